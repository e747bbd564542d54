//! What can be wrong with a request, and what can stop it.

crate::base::message::messages! {
    unknown_command() { "unknown command", "commande inconnue" }
    unknown_algorithm() { "unknown algorithm", "algorithme inconnu" }
    algorithm_or_exam(list) {
        "no exam is there either; give an exam's file or folder, or one of {list}, heuristic, hill-climbing",
        "il n’y a pas non plus d’examen de ce nom ; donnez le fichier ou le dossier d’un examen, ou l’un de {list}, heuristic, hill-climbing"
    }
    unknown_local_search() { "unknown local search", "recherche locale inconnue" }
    unknown_example() { "unknown bundled problem", "problème fourni inconnu" }
    invalid_value(typed, option) { "invalid value `{typed}` for {option}", "valeur incorrecte `{typed}` pour {option}" }

    on(what) { "on {what}", "sur {what}" }
    with(option) { "with {option}", "avec {option}" }
    without(option) { "without {option}", "sans {option}" }
    except_on(what) { "except on {what}", "sauf sur {what}" }
    except_on_a_puzzle() { "except on a puzzle", "sauf sur un taquin" }
    on_queens() { "on queens", "sur des reines" }
    blind(algorithm) { "on {algorithm}, which does not look at h", "sur {algorithm}, qui ne regarde pas h" }
    all_blind() { "on searches that do not look at h", "sur des recherches qui ne regardent pas h" }
    follows_robot() { "on dstar-lite, whose h follows the robot", "sur dstar-lite, dont h suit le robot" }
    nothing_to_repair() { "with no change to repair", "sans changement à réparer" }
    nothing_drawn() { "where nothing is drawn at random", "quand rien n’est tiré au hasard" }
    on_curves() { "on the curves of annealing", "sur les courbes du recuit" }
    two_trees() { "on a search that grows two", "sur une recherche qui a deux arbres" }
    no_listing() { "on a search that has no single frontier", "sur une recherche qui n’a pas une frontière unique" }
    no_figure() { "with no figure: it is for svg, html and --figure", "sans figure : il sert avec svg, html et --figure" }
    without_a_figure() { "on a report that has no figure", "sur un rapport qui n’a pas de figure" }
    not_typeset(format) { "on {format}: it is for latex and typst", "sur {format} : il sert avec latex et typst" }
    table_alone(format) { "on {format}, which holds the table alone", "sur {format}, qui ne contient que la table" }
    figure_alone() { "on svg, which holds the figure alone", "sur svg, qui ne contient que la figure" }
    no_ties() {
        "where no choice among equal priorities is followed through", "quand aucun choix entre priorités égales n’est suivi"
    }
    no_frontier() { "on a table that has no frontier", "sur une table sans frontière" }
    the_heuristic() { "the heuristic", "l’heuristique" }
    an_audit() { "the check of a heuristic", "vérifier une heuristique" }

    cannot_read(path, cause) { "cannot read {path}: {cause}", "impossible de lire {path} : {cause}" }
    larger_than(most) { "it is larger than the limit of {most} MiB", "il dépasse la limite de {most} Mio" }
    give_a_problem() {
        "give a problem file in TOML; `search example senegal` prints a model",
        "donnez un fichier de problème en TOML ; `search example senegal` donne un modèle"
    }
    give_marks() {
        "give --marks a CSV file of student,question,mark,comment",
        "donnez à --marks un fichier CSV étudiant;question;note;commentaire"
    }
    perhaps_bundled(name) { "did you mean the bundled problem `{name}`?", "vouliez-vous dire le problème fourni `{name}` ?" }
    no_format_for(path) { "no format goes with the name {path}", "aucun format ne correspond au nom {path}" }
    write_html() {
        "write a .docx file for Word, or a .html file, which a browser prints to PDF",
        "écrivez un fichier .docx pour Word, ou un fichier .html, qu’un navigateur imprime en PDF"
    }
    write_csv() { "write a .xlsx or .csv file, which Excel opens", "écrivez un fichier .xlsx ou .csv, qu’Excel ouvre" }
    add_format(endings) {
        "add --format, or end the name with one of: {endings}; for a figure, .svg",
        "ajoutez --format, ou finissez le nom par : {endings} ; pour une figure, .svg"
    }
    no_such_format(format) { "this command has no {format} format", "cette commande n’a pas de format {format}" }
    svg_owners() {
        "svg is for one search, heuristic, growth, cooling, and a batch of puzzles",
        "svg sert pour une recherche, heuristic, growth, cooling, et un lot de taquins"
    }
    only_for(format, command) { "{format} is for `search {command}`", "{format} sert avec `search {command}`" }

    searching() { "searching", "recherche" }
    planning() { "planning", "planification" }
    measuring() { "measuring", "mesure" }
    making_maps() { "making maps", "création des cartes" }
    stopped_after(why, nodes) { "{why} It had expanded {nodes} nodes.", "{why} Elle avait développé {nodes} nœuds." }
    beginning_only(cause) { "{cause} Only its beginning is shown.", "{cause} Seul son début est montré." }
    raise(option) { "raise {option}", "augmentez {option}" }
    true_costs_overflow() { "the cost of a path to the goal is too large to be exact", "le coût d’un chemin vers le but est trop grand pour être exact" }
    larger_unit() { "write the costs in a larger unit", "écrivez les coûts dans une unité plus grande" }
    fewer_changes() { "make fewer changes", "faites moins de changements" }
    try_path(otherwise) { "try --duplicates path, or {otherwise}", "essayez --duplicates path, ou {otherwise}" }
    smaller_problem() { "try a smaller problem of the same kind", "essayez un problème plus petit du même type" }
    after_change(number) { "after change {number}", "après le changement {number}" }
    turns_of(algorithm) { "turns of {algorithm}", "tours de {algorithm}" }
    no_trace(path) { "cannot read a trace in {path}", "impossible de lire une trace dans {path}" }
}

crate::base::diagnostic::diagnostics! {
    exam_as_problem(name) {
        "{name} is an exam, not a problem", "{name} est un examen, et non un problème"
        => "an exam goes straight after `search generate` or `search check`",
        "un examen se donne juste après `search generate` ou `search check`"
    }
    missing_argument(name, command) {
        "{name} is missing", "il manque {name}"
        => "`search {command} --help` shows examples", "`search {command} --help --lang fr` donne des exemples"
    }
    extra_argument(typed, command) {
        "unexpected argument `{typed}`", "l’argument `{typed}` est de trop"
        => "put a name that has spaces in quotes; `search {command} --help` shows examples",
        "mettez entre guillemets un nom qui a des espaces ; `search {command} --help --lang fr` donne des exemples"
    }
    unknown_option(typed, command) {
        "unknown option `{typed}`", "option inconnue `{typed}`"
        => "`search {command} --help` lists the options", "`search {command} --help --lang fr` liste les options"
    }
    conflict(option, other) {
        "{option} cannot be used with {other}", "{option} ne peut pas s’utiliser avec {other}"
        => "keep one of the two", "ne gardez que l’un des deux"
    }
    no_effect(option, why) {
        "{option} has no effect {why}", "{option} est sans effet {why}" => "remove {option}", "retirez {option}"
    }
    idle_key(key, algorithm) {
        "`{key}` has no effect on {algorithm}", "`{key}` est sans effet sur {algorithm}"
        => "remove this line", "retirez cette ligne"
    }
    needs_depth(algorithm) {
        "{algorithm} needs a limit", "{algorithm} demande une limite" => "add --depth N", "ajoutez --depth N"
    }
    needs_width(algorithm) {
        "{algorithm} needs a width", "{algorithm} demande une largeur" => "add --width K", "ajoutez --width K"
    }
    no_such_problem(path) {
        "there is no file or bundled problem called {path}", "aucun fichier ni problème fourni ne s’appelle {path}"
        => "check the path; `search example` lists the bundled problems",
        "vérifiez le chemin ; `search example` liste les problèmes fournis"
    }
    not_plain_text(name) {
        "{name} is not a plain text file", "{name} n’est pas un fichier de texte brut"
        => "save the problem as plain text, with Notepad for one",
        "enregistrez le problème en texte brut, par exemple avec le Bloc-notes"
    }

    no_vertex_columns(most) {
        "this table cannot have a column for each state", "cette table ne peut pas avoir une colonne par sommet"
        => "that takes a graph of at most {most} states, and ucs, greedy or astar",
        "il faut un graphe d’au plus {most} sommets, et ucs, greedy ou astar"
    }
    result_is_no_column() {
        "the result is no column of the table", "le résultat n’est pas une colonne de la table"
        => "to print it alone, use --only result", "pour l’afficher seul, utilisez --only result"
    }
    no_such_turn(turn) {
        "this run has no turn {turn}", "cette exécution n’a pas de tour {turn}"
        => "choose earlier turns, or remove --turns", "choisissez des tours antérieurs, ou retirez --turns"
    }
    too_long(most) {
        "this table would list more than {most} entries", "cette table aurait plus de {most} entrées"
        => "ask for part of it with --turns 0..50, or for the result alone with --summary",
        "demandez-en une partie avec --turns 0..50, ou le seul résultat avec --summary"
    }
    too_many_to_fill() {
        "this problem has too many states for a table to fill in", "ce problème a trop d’états pour une table à remplir"
        => "remove --blank", "retirez --blank"
    }
    too_many_starts(most) {
        "starts are drawn among at most {most} states", "les départs se tirent parmi {most} états au plus"
        => "give one start with --from", "donnez un seul départ avec --from"
    }
    too_many_runs(most) {
        "a batch of this problem takes a number of runs, at most {most}", "un lot de ce problème demande un nombre d’essais, au plus {most}"
        => "try --runs 1000", "essayez --runs 1000"
    }
    batch_too_long(runs) {
        "{runs} runs of this problem would pass the limit on neighbours evaluated", "{runs} essais de ce problème dépasseraient la limite de voisins évalués"
        => "ask for fewer, as with --runs 10", "demandez-en moins, comme avec --runs 10"
    }
    one_algorithm() {
        "--presets takes one algorithm", "--presets prend un seul algorithme" => "name one", "n’en nommez qu’un"
    }
    some_stopped() {
        "a limit stopped some of the searches", "une limite a arrêté certaines recherches"
        => "raise --max-expansions or --max-memory, or choose --algorithms",
        "augmentez --max-expansions ou --max-memory, ou choisissez --algorithms"
    }
    no_board_so_far(depth) {
        "no board is more than {depth} moves from the goal", "aucun état n’est à plus de {depth} coups du but"
        => "lower --depths", "baissez --depths"
    }
    too_many_boards(depth) {
        "the boards at depth {depth} are too many to list", "les états à la profondeur {depth} sont trop nombreux"
        => "lower --depths", "baissez --depths"
    }

    cannot_change(planner) {
        "{planner} is for a world that can change", "{planner} sert pour un monde qui peut changer"
        => "give it a grid or a graph, such as corridor", "donnez-lui une grille ou un graphe, comme corridor"
    }
    moving_start() {
        "the start of LPA* cannot move", "le départ de LPA* ne peut pas bouger" => "use dstar-lite", "utilisez dstar-lite"
    }
    free_edge(from, to) {
        "the edge from {from} to {to} costs 0", "l’arête de {from} à {to} coûte 0"
        => "this search needs costs above 0; astar does not", "cette recherche demande des coûts supérieurs à 0 ; astar, non"
    }
    steep_edge(fall, from, to, cost) {
        "h changes by {fall} along the edge from {from} to {to}, which costs {cost}",
        "h varie de {fall} sur l’arête de {from} à {to}, qui coûte {cost}"
        => "this search needs a consistent heuristic: mend h, or use --heuristic zero",
        "cette recherche demande une heuristique consistante : corrigez h, ou utilisez --heuristic zero"
    }
    goal_not_zero(goal) {
        "h is not 0 at the goal {goal}", "h ne vaut pas 0 au but {goal}"
        => "this search needs a consistent heuristic: mend h, or use --heuristic zero",
        "cette recherche demande une heuristique consistante : corrigez h, ou utilisez --heuristic zero"
    }
    nothing_to_glue() {
        "glue needs a grid with `zones` and `portals`", "glue demande une grille avec `zones` et `portals`"
        => "`search example zones` prints a model", "`search example zones` donne un modèle"
    }
    unreachable_portal(zone, portal) {
        "within zone {zone}, no path leads from the reference to the portal {portal}",
        "dans la zone {zone}, aucun chemin ne mène de la référence au portail {portal}"
        => "open a wall, or move the portal", "ouvrez un mur, ou déplacez le portail"
    }
    too_many_links(most) {
        "these zones would need more than {most} links", "ces zones demanderaient plus de {most} liens"
        => "let fewer zones share each portal", "faites partager chaque portail par moins de zones"
    }
    too_many_cells(most) {
        "the searches from these portals would cover more than {most} cells",
        "les recherches depuis ces portails couvriraient plus de {most} cases"
        => "use fewer portals, or smaller zones", "mettez moins de portails, ou des zones plus petites"
    }

    no_such_answer(path) {
        "there is no file or folder called {path}", "aucun fichier ni dossier ne s’appelle {path}"
        => "check the path", "vérifiez le chemin"
    }
    no_answers(path) {
        "{path} holds no answer", "{path} ne contient aucune réponse"
        => "give the folder or the zip archive that holds the students' files",
        "donnez le dossier ou l’archive zip qui contient les fichiers des étudiants"
    }
    no_problems(path) {
        "{path} holds no problem", "{path} ne contient aucun problème"
        => "give the folder that `search generate` wrote, before the answers",
        "donnez le dossier écrit par `search generate`, avant les réponses"
    }
    not_asked(algorithm, asked) {
        "this exam does not ask for {algorithm}", "cet examen ne demande pas {algorithm}" => "mark {asked}", "corrigez {asked}"
    }
    hopeless() {
        "this board cannot reach its goal, so no search takes a turn",
        "ce taquin ne peut pas atteindre son but : aucune recherche ne fait un tour"
        => "swap two tiles of the start", "échangez deux tuiles du départ"
    }
    too_large_to_mark(most, things) {
        "this problem takes more than {most} {things}, too many to mark",
        "ce problème demande plus de {most} {things}, trop pour être corrigé"
        => "set a smaller problem, or compare two traces with `search diff`",
        "posez un problème plus petit, ou comparez deux traces avec `search diff`"
    }
    marks_to_confirm(waiting, students) {
        "students with a mark to confirm: {waiting} of {students}", "étudiants dont une note est à confirmer : {waiting} sur {students}"
        => "run without -o to see why, then give your own marks with --marks FILE",
        "relancez sans -o pour voir pourquoi, puis donnez vos notes avec --marks FICHIER"
    }

    not_a_sheet(format) {
        "a sheet cannot be {format}", "un sujet ne peut pas être en {format}"
        => "use html, docx, markdown, latex, typst or moodle", "utilisez html, docx, markdown, latex, typst ou moodle"
    }
    not_a_folder(path) {
        "{path} is not a folder", "{path} n’est pas un dossier" => "give --out a new folder", "donnez à --out un nouveau dossier"
    }
    earlier_exam(path) {
        "{path} is there already, and may be an earlier exam's", "{path} existe déjà, et vient peut-être d’un autre examen"
        => "give --out a new folder", "donnez à --out un nouveau dossier"
    }
    no_seed(cause) {
        "the system gives no random seed: {cause}", "le système ne fournit pas de graine aléatoire : {cause}"
        => "give --seed a secret number of 35 digits", "donnez à --seed un nombre secret de 35 chiffres"
    }
    contradiction(first, second) {
        "the requirements {first} and {second} contradict each other", "les exigences {first} et {second} se contredisent"
        => "keep one of the two", "ne gardez que l’une des deux"
    }
    no_fit_map(nodes) {
        "no map of {nodes} nodes was found where these searches end in a number of turns that is fit for a sheet",
        "aucune carte de {nodes} nœuds n’a été trouvée où ces recherches finissent en un nombre de tours qui convienne à un sujet"
        => "change --nodes, the rules, a depth or a width, or ask for less with --require",
        "changez --nodes, les règles, une profondeur ou une largeur, ou demandez moins avec --require"
    }
    no_map(nodes, lacking) {
        "no map of {nodes} nodes was found that meets {lacking} with the rest, under these rules",
        "aucune carte de {nodes} nœuds n’a été trouvée qui vérifie {lacking} avec le reste, sous ces règles"
        => "ask for less with --require, raise --nodes, or change the rules",
        "demandez moins avec --require, augmentez --nodes, ou changez les règles"
    }
    too_few_variants(count, safe) {
        "only {count} variants with different answers were found", "seuls {count} sujets aux réponses différentes ont été trouvés"
        => "raise --nodes, or lower --count to {safe}", "augmentez --nodes, ou baissez --count à {safe}"
    }
}

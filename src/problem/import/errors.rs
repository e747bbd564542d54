//! What can be wrong with a graph in another notation than TOML.

crate::base::message::messages! {
    a_name() { "a name", "un nom" }
    a_name_or(sign) { "a name or `{sign}`", "un nom ou `{sign}`" }
    a_number() { "a number", "un nombre" }
    a_literal() { "a text, a number, a list or a dict", "un texte, un nombre, une liste ou un dictionnaire" }
    the_end() { "nothing more", "plus rien" }
    unknown_graph() { "unknown graph", "graphe inconnu" }
    on_toml() { "on a TOML file or a map", "sur un fichier TOML ou une carte" }
}

crate::base::diagnostic::diagnostics! {
    expected(what) {
        "this is not understood", "ceci n’est pas compris"
        => "what may come here: {what}", "ce qui peut venir ici : {what}"
    }
    never_closed(sign) {
        "this `{sign}` is never closed", "ce `{sign}` n’est jamais refermé" => "close it, or remove it", "fermez-le, ou retirez-le"
    }
    no_edges() {
        "the file has no edge", "le fichier n’a aucune arête"
        => "write one edge a line, such as: A B 3", "écrivez une arête par ligne, par exemple : A B 3"
    }
    not_an_edge(line) {
        "`{line}` is not an edge", "`{line}` n’est pas une arête"
        => "write A B 3; or Saint-Louis - Room 2 : 73 if a name has spaces or a number; or start the line with # if it is a comment",
        "écrivez A B 3 ; ou Saint-Louis - Salle 2 : 73 si un nom a des espaces ou un nombre ; ou commencez la ligne par # si c’est un commentaire"
    }
    not_an_estimate() {
        "this is not a value of h", "ceci n’est pas une valeur de h" => "write h(A) = 5", "écrivez h(A) = 5"
    }
    two_starts() {
        "there are two starts", "il y a deux départs" => "keep one of them", "n’en gardez qu’un"
    }
    keyword_or_state(word) {
        "`{word}` is a state too, so this line may be an edge", "`{word}` est aussi un état : cette ligne peut être une arête"
        => "write a dash between the names if it is an edge, and a colon after `{word}` if not",
        "mettez un tiret entre les noms si c’est une arête, et sinon un deux-points après `{word}`"
    }
    not_a_row() {
        "this row is not an edge", "cette ligne n’est pas une arête"
        => "give it two names and perhaps a cost; for a matrix, leave the first cell of the headings empty",
        "donnez-lui deux noms et peut-être un coût ; pour une matrice, laissez vide la première case des en-têtes"
    }
    not_a_matrix() {
        "the rows of this matrix do not match its columns", "les lignes de cette matrice ne correspondent pas à ses colonnes"
        => "give each state one column and one row, each under its name", "donnez à chaque état une colonne et une ligne, chacune à son nom"
    }
    other_cost(key) {
        "`{key}` may be this edge’s cost", "`{key}` est peut-être le coût de cette arête"
        => "give the cost as `weight` or as `label`", "donnez le coût dans `weight` ou dans `label`"
    }
    comma_or_thousands(digits, whole, decimal) {
        "`{digits}` may be {whole} or {decimal}", "`{digits}` peut valoir {whole} ou {decimal}"
        => "write {whole} or {decimal}", "écrivez {whole} ou {decimal}"
    }
    may_be_headings() {
        "this line may be headings, since no other edge touches it", "cette ligne est peut-être un en-tête, car aucune autre arête ne la touche"
        => "remove it; or, if it is an edge, move it lower", "retirez-la ; ou, si c’est une arête, placez-la plus bas"
    }
    other_columns() {
        "these columns are not in the order of an edge", "ces colonnes ne sont pas dans l’ordre d’une arête"
        => "give each edge a row: where it starts, where it ends, and its cost", "donnez une ligne à chaque arête : son origine, son extrémité, puis son coût"
    }
    no_names() {
        "this looks like a matrix with no names", "ceci ressemble à une matrice sans noms"
        => "save it as CSV, with the name of each state above its column and before its row",
        "enregistrez-la en CSV, avec le nom de chaque état au-dessus de sa colonne et devant sa ligne"
    }
    cost_first() {
        "the costs may come first in these pairs", "le coût vient peut-être en premier dans ces paires"
        => "write each as (state, cost), and give every state a key", "écrivez chacune (état, coût), et donnez une clé à chaque état"
    }
    edge_to_group() {
        "this is a subgraph, and no state", "ceci est un sous-graphe, et non un état" => "draw the edge to one of its nodes", "menez l’arête à l’un de ses nœuds"
    }
    h_for_all() {
        "this h is for no one node", "ce h n’est celui d’aucun nœud" => "give each node its own, as in A [h=5]", "donnez à chaque nœud le sien, comme dans A [h=5]"
    }
    backwards() {
        "this edge is drawn backwards", "cette arête est dessinée à l’envers"
        => "swap its ends, and remove dir=back", "échangez ses extrémités, et retirez dir=back"
    }
    two_charts() {
        "the file has several Mermaid charts", "le fichier a plusieurs diagrammes Mermaid"
        => "put the one to search in a file of its own", "mettez celui qu’il faut explorer dans un fichier à part"
    }
    not_a_name() {
        "this label is more than a name", "cette étiquette est plus qu’un nom"
        => "keep only the name; give the values of h with --h, as in --heuristic zero --h A=5",
        "ne gardez que le nom ; donnez les valeurs de h avec --h, comme dans --heuristic zero --h A=5"
    }
    two_labels(id) {
        "the node {id} has two labels", "le nœud {id} a deux étiquettes" => "keep one of them", "n’en gardez qu’une"
    }
    same_label(name) {
        "two nodes are called {name}", "deux nœuds s’appellent {name}" => "give each its own label", "donnez à chacun son étiquette"
    }
    no_graph() {
        "no graph is written out in this file", "aucun graphe n’est écrit en toutes lettres dans ce fichier"
        => "write it as a dict of dicts, or as a list such as [(\"A\", \"B\", 3)]; nothing in the file is run",
        "écrivez-le comme un dictionnaire de dictionnaires, ou une liste telle que [(\"A\", \"B\", 3)] ; rien n’est exécuté"
    }
    several_graphs(names, first) {
        "the file has several graphs: {names}", "le fichier a plusieurs graphes : {names}"
        => "choose one, as in --graph {first}", "choisissez-en un, comme dans --graph {first}"
    }
    one_graph() {
        "--graph has no effect on this file, which holds one graph", "--graph est sans effet sur ce fichier, qui ne contient qu’un graphe"
        => "remove it", "retirez-le"
    }
    changed(name) {
        "`{name}` is changed here, and nothing in the file is run", "`{name}` est modifié ici, et rien dans le fichier n’est exécuté"
        => "write it once, as it ends up", "écrivez-le une seule fois, tel qu’il est à la fin"
    }
    same_key(key) {
        "`{key}` is in this dict twice", "`{key}` figure deux fois dans ce dictionnaire" => "keep one of the two", "ne gardez que l’un des deux"
    }
    unknown_field(name) {
        "`{name}` is not understood", "`{name}` n’est pas compris"
        => "keep the graph, its values of h, and the fields start, goal and directed",
        "gardez le graphe, ses valeurs de h, et les champs start, goal et directed"
    }
    only_graphs() {
        "only a graph can be converted", "seul un graphe peut être converti"
        => "print a bundled problem with `search example`", "affichez un problème fourni avec `search example`"
    }
    unknown_notation(path) {
        "the extension of {path} names no notation", "l’extension de {path} ne désigne aucune notation"
        => "end it in .toml, .txt, .py or .dot", "terminez-le par .toml, .txt, .py ou .dot"
    }
    left_out() {
        "only the graph, its start, its goals and one heuristic are written", "seuls le graphe, son départ, ses buts et une heuristique sont écrits"
        => "keep the first file for its other keys, such as its rules and its coordinates", "gardez le premier fichier pour ses autres clés, comme ses règles et ses coordonnées"
    }
    cannot_hold() {
        "this notation cannot hold this graph as it is", "cette notation ne peut pas contenir ce graphe tel qu’il est"
        => "write it to a .toml file, which takes any name and any edge", "écrivez-le dans un fichier .toml, qui accepte tout nom et toute arête"
    }
}

//! What can be wrong with an exam.

crate::base::message::messages! {
    unknown_cause() { "unknown cause", "cause inconnue" }
    give_roster() {
        "give --roster the class list: a CSV or Excel file, or one name a line",
        "donnez à --roster la liste de classe : un fichier CSV ou Excel, ou un nom par ligne"
    }
    give_worksheet() {
        "give --worksheet the CSV file that Moodle calls the grading worksheet",
        "donnez à --worksheet le fichier CSV que Moodle appelle formulaire d’évaluation"
    }
    on_an_exam() {
        "on an exam, whose questions have their own options", "sur un examen, dont les questions ont leurs propres options"
    }
    without_maps() { "where no question is on the student’s own map", "quand aucune question ne porte sur la carte de l’étudiant" }
    with_a_worksheet() { "with --worksheet, which gives Moodle’s own CSV file", "avec --worksheet, qui donne le fichier CSV de Moodle" }
    wrote(count, folder) { "Wrote {count} variant(s) to {folder}", "{count} sujet(s) écrit(s) dans {folder}" }
    each_with(done, requirements) { "{done}, each with: {requirements}", "{done}, chacun avec : {requirements}" }
    and_mixed(done) {
        "{done}; h is consistent on some, only admissible on others, and overestimates on the rest",
        "{done} ; h est consistante sur certains, seulement admissible sur d’autres, et surestime sur le reste"
    }
    writing_sheets() { "writing sheets", "écriture des sujets" }
    marking() { "marking", "correction" }
}

crate::base::diagnostic::diagnostics! {
    not_an_exam() {
        "this is a problem, not an exam", "ceci est un problème, et non un examen"
        => "name the algorithms first, as in `search check ucs PROBLEM ANSWERS`; `search example exercise-1` prints an exam",
        "nommez d’abord les algorithmes, comme dans `search check ucs PROBLÈME RÉPONSES` ; `search example exercise-1` donne un examen"
    }
    no_questions() {
        "this exam has no question", "cet examen n’a pas de question"
        => "add [[questions]], and under it algorithm = \"ucs\" and points = 20",
        "ajoutez [[questions]], et dessous algorithm = \"ucs\" et points = 20"
    }
    too_many_questions(most) {
        "an exam has at most {most} questions", "un examen compte au plus {most} questions"
        => "make two exams of it", "faites-en deux examens"
    }
    bad_amount(key, typed) {
        "`{key}` cannot be {typed}", "`{key}` ne peut pas valoir {typed}"
        => "write a number from 0.01 to 1000, with two decimals at most",
        "écrivez un nombre de 0.01 à 1000, avec deux décimales au plus"
    }
    coarse_step() {
        "`round` is larger than the whole mark", "`round` dépasse la note totale"
        => "write the step between two marks, such as round = 0.5", "écrivez l’écart entre deux notes, comme round = 0.5"
    }
    bad_id(most) {
        "an id is a short label of at most {most} characters", "un id est une courte étiquette de {most} caractères au plus"
        => "write it like id = \"2a\"", "écrivez par exemple id = \"2a\""
    }
    same_id(id) {
        "two questions are called `{id}`", "deux questions s’appellent `{id}`"
        => "give each an `id` of its own; without one, it has its number",
        "donnez à chacune son `id` ; à défaut, elle porte son numéro"
    }
    long_text(most) {
        "this text has more than {most} characters", "ce texte dépasse {most} caractères" => "shorten it", "raccourcissez-le"
    }
    needs_fixed_problem(key) {
        "`{key}` cannot apply to a problem that differs for each student",
        "`{key}` ne peut pas porter sur un problème qui diffère pour chaque étudiant"
        => "remove it, or give this question a `problem`", "retirez-le, ou donnez un `problem` à cette question"
    }
    needs_variants(exam) {
        "this question is on each student’s own variant, and those have not been made",
        "cette question porte sur le sujet de chaque étudiant, et ces sujets n’ont pas été créés"
        => "run `search generate {exam} --out DIR` with --roster or --count, then give that folder to `check`",
        "lancez `search generate {exam} --out DOSSIER` avec --roster ou --count, puis donnez ce dossier à `check`"
    }
    needs_class() {
        "nothing says how many variants to make", "rien ne dit combien de sujets créer"
        => "add --roster FILE with the class list, or --count N", "ajoutez --roster FICHIER avec la liste de classe, ou --count N"
    }
    large_class(count, most) {
        "the roster has {count} students, and an exam at most {most} variants",
        "la liste compte {count} étudiants, et un examen au plus {most} sujets"
        => "set an exam for each group", "faites un examen par groupe"
    }
    other_code(code) {
        "the code {code} is given twice, or is none of this exam’s", "le code {code} est donné deux fois, ou n’est pas de cet examen"
        => "empty this cell to give the student a free variant", "videz cette case pour donner à l’étudiant un sujet libre"
    }
    lost_variant(code) {
        "the exam’s folder lacks the problem of the variant {code}", "il manque au dossier de l’examen le problème du sujet {code}"
        => "check the code, or make the folder again: `search generate DIR/exam.toml --out NEW`",
        "vérifiez le code, ou refaites le dossier : `search generate DOSSIER/exam.toml --out NOUVEAU`"
    }
    has_own_questions(folder) {
        "the exam in {folder} has its own questions and points", "l’examen de {folder} a ses propres questions et son barème"
        => "leave out the algorithms: `search check {folder} ANSWERS`", "omettez les algorithmes : `search check {folder} RÉPONSES`"
    }
    too_few_boards(count) {
        "only {count} different boards were found", "seuls {count} échiquiers différents ont été trouvés"
        => "raise `queens` under [variants]", "augmentez `queens` sous [variants]"
    }
    not_for_a_quiz() {
        "a Moodle quiz holds only searches on the student’s own map",
        "un test Moodle ne contient que des recherches sur la carte de l’étudiant"
        => "use --format docx or html, and collect the files in an assignment",
        "utilisez --format docx ou html, et ramassez les fichiers dans un devoir"
    }
    waived(requirements) {
        "no map of this size meets {requirements} with the rest, so the maps go without",
        "aucune carte de cette taille ne vérifie {requirements} avec le reste : les cartes s’en passent"
        => "to insist, change --nodes, and list what you need with --require",
        "pour l’exiger, changez --nodes, et listez vos exigences avec --require"
    }
    worksheet_needs_output() {
        "--worksheet needs a file to write the filled worksheet to", "--worksheet demande un fichier où écrire le formulaire rempli"
        => "add -o filled.csv", "ajoutez -o rempli.csv"
    }
    no_marks() {
        "it holds no mark yet", "ce fichier ne contient encore aucune note"
        => "type the marks and save it, or give the students’ answers too",
        "saisissez les notes et enregistrez-le, ou donnez aussi les réponses des étudiants"
    }
    nobodys_files(files) {
        "these files can be given to no student: {files}", "ces fichiers ne peuvent être attribués à aucun étudiant : {files}"
        => "name each after its student, or after the code on the sheet",
        "donnez à chacun le nom de son étudiant, ou le code du sujet"
    }
    only_by_hand(key) {
        "`{key}` is for a question that is marked by hand", "`{key}` concerne une question corrigée à la main"
        => "remove it, or write by-hand = true in place of the algorithm",
        "retirez-le, ou écrivez by-hand = true à la place de l’algorithme"
    }
    not_by_hand(key) {
        "a question that is marked by hand has no `{key}`", "une question corrigée à la main n’a pas de `{key}`"
        => "keep only points, text, id, lines and answer", "ne gardez que points, text, id, lines et answer"
    }
    worksheet_first() {
        "Moodle ignores a worksheet that is older than the feedback files", "Moodle ignore un formulaire plus ancien que les fichiers de feedback"
        => "upload the worksheet first, then the archive", "déposez d’abord le formulaire, puis l’archive"
    }
    nobody_from_moodle() {
        "no paper has a number from Moodle, which the feedback archive needs",
        "aucune copie n’a de numéro Moodle, dont l’archive de feedback a besoin"
        => "mark Moodle’s own download, add --worksheet, or give --feedback a folder",
        "corrigez le téléchargement de Moodle, ajoutez --worksheet, ou donnez un dossier à --feedback"
    }
    not_in_archive(names) {
        "these students have no number from Moodle, and so no page in the archive: {names}",
        "ces étudiants n’ont pas de numéro Moodle, et donc pas de page dans l’archive : {names}"
        => "give --feedback a folder to get their pages", "donnez un dossier à --feedback pour avoir leurs pages"
    }
}

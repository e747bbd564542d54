//! What can be wrong with any TOML file.

use crate::base::diagnostic::diagnostics;
use crate::base::message::messages;

messages! {
    a_text() { "a text", "un texte" }
    a_number() { "a number", "un nombre" }
    a_cost() { "a cost", "un coût" }
    a_name() { "a name in quotes", "un nom entre guillemets" }
    a_boolean() { "true or false", "true ou false" }
    a_date() { "a date", "une date" }
    a_list() { "a list", "une liste" }
    a_table() { "a table", "une table" }
    whole_numbers() { "whole numbers", "des nombres entiers" }
    a_whole_number(least, most) { "a whole number from {least} to {most}", "un nombre entier de {least} à {most}" }
    a_real(most) {
        "a number from -{most} to {most}, with a decimal point", "un nombre de -{most} à {most}, avec un point décimal"
    }
    the_cost(digits) { "the cost {digits}", "le coût {digits}" }
    the_estimate(digits) { "the estimate {digits}", "la valeur estimée {digits}" }
    unknown_key() { "unknown key", "clé inconnue" }
    unknown_value(key) { "unknown value of `{key}`:", "valeur inconnue pour `{key}` :" }
    keys_are_english(key) { "keys are in English: write `{key}`", "les clés sont en anglais : écrivez `{key}`" }
    missing_sign(sign) { "`{sign}` is missing", "il manque `{sign}`" }
    missing_value() { "a value is missing", "il manque une valeur" }
    extra_comma() { "there is a comma too many", "il y a une virgule de trop" }
    leading_zero() { "a number cannot start with 0", "un nombre ne peut pas commencer par 0" }
    line_goes_on() { "the line should end here", "la ligne devrait finir ici" }
    not_toml() { "this is not valid TOML", "ce n’est pas du TOML correct" }
    decimal_point(number) { "use a decimal point: {number}", "mettez un point décimal : {number}" }
}

diagnostics! {
    too_many_values() {
        "this file holds too many values", "ce fichier contient trop de valeurs"
        => "keep it to about 500,000 edges", "restez sous 500 000 arêtes environ"
    }
    wrong_type(key, wanted, found, example) {
        "`{key}` needs {wanted} here, not {found}", "`{key}` demande ici {wanted}, et non {found}"
        => "write it like {example}", "écrivez par exemple {example}"
    }
    cannot_take(key, typed, wanted) {
        "`{key}` cannot take {typed}", "`{key}` ne peut pas valoir {typed}" => "write {wanted}", "écrivez {wanted}"
    }
    missing(key, example) {
        "`{key}` is missing", "il manque `{key}`" => "add {key} = {example}", "ajoutez {key} = {example}"
    }
    twice(key) { "`{key}` is given twice", "`{key}` figure deux fois" => "keep one", "n’en gardez qu’un" }
    strayed(key) {
        "`{key}` does not belong in this table", "`{key}` n’a pas sa place dans cette table"
        => "move it to the top of the file, above every line in [brackets]",
        "remontez cette ligne en haut du fichier, avant toute ligne entre [crochets]"
    }
    empty_name() {
        "this name is empty", "ce nom est vide" => "write a name between the quotes", "écrivez un nom entre les guillemets"
    }
    long_name(most) {
        "this name is longer than {most} characters", "ce nom dépasse {most} caractères" => "shorten it", "abrégez-le"
    }
    invisible(code) {
        "this name holds the invisible character U+{code}", "ce nom contient le caractère invisible U+{code}"
        => "type the name again", "retapez le nom"
    }
    not_a_number(what) {
        "{what} is not a number", "{what} n’est pas un nombre"
        => "write a number with no unit, such as 26 or 2.5", "écrivez un nombre sans unité, comme 26 ou 2.5"
    }
    negative(what) {
        "{what} is negative", "{what} est un nombre négatif"
        => "write zero or more: these algorithms give wrong answers with negative numbers",
        "écrivez zéro ou plus : avec des nombres négatifs, ces algorithmes se trompent"
    }
    too_precise(what) {
        "{what} has more than 9 decimals", "{what} a plus de 9 décimales"
        => "round it to 9 decimals or fewer", "arrondissez à 9 décimales au plus"
    }
    too_large(what) {
        "{what} is above 10,000,000,000", "{what} dépasse 10 000 000 000"
        => "use a larger unit", "prenez une unité plus grande"
    }

    syntax(cause) {
        "{cause}", "{cause}"
        => "look for a missing comma, quote or bracket here or just above; `search example senegal` prints a model",
        "cherchez une virgule, un guillemet ou un crochet oublié, ici ou juste avant ; `search example senegal` donne un modèle"
    }
    duplicate_key() {
        "duplicate key", "cette clé figure deux fois" => "keep only one of the two", "n’en gardez qu’une"
    }
    bad_escape() {
        "this backslash starts no escape that TOML knows", "TOML ne comprend pas cette barre oblique inverse"
        => "write a backslash twice, or put the text in 'single quotes'",
        "doublez la barre, ou mettez le texte entre 'apostrophes'"
    }
    too_deep() {
        "this is nested too deep", "l’imbrication est trop profonde"
        => "lists and tables nest at most 80 deep", "listes et tables s’imbriquent sur 80 niveaux au plus"
    }
    curly_quotes() {
        "these are a word processor's quotes", "ce sont des guillemets de traitement de texte"
        => "type straight quotes (\"), in Notepad or another plain text editor",
        "tapez des guillemets droits (\"), dans le Bloc-notes ou un autre éditeur de texte brut"
    }
    markdown() {
        "this line is Markdown, copied with the problem", "cette ligne est du Markdown, copié avec le problème"
        => "remove it, and the like line at the end", "supprimez-la, ainsi que sa pareille à la fin"
    }
    decimal_comma(number, pointed) {
        "{number} has a decimal comma", "le nombre {number} a une virgule décimale"
        => "use a decimal point: {pointed}", "mettez un point décimal : {pointed}"
    }
    semicolons() {
        "values are separated by commas, not semicolons", "les valeurs se séparent par des virgules, pas des points-virgules"
        => "replace ; with ,", "remplacez ; par ,"
    }
    round_brackets() {
        "a list goes in square brackets", "une liste se met entre crochets"
        => "write [\"A\", \"B\", 4]", "écrivez [\"A\", \"B\", 4]"
    }
    one_quote() {
        "a text of several lines needs three quotes", "un texte de plusieurs lignes demande trois guillemets"
        => "put \"\"\" before and after the map", "mettez \"\"\" avant et après la carte"
    }
    h_of(state) {
        "a value of h goes under the state's name alone", "une valeur de h se donne sous le seul nom de l’état"
        => "write \"{state}\" = …", "écrivez \"{state}\" = …"
    }
    french_key(key) { "keys are in English", "les clés sont en anglais" => "write {key} = …", "écrivez {key} = …" }
    infinity() { "∞ is not a number in TOML", "∞ n’est pas un nombre en TOML" => "write inf", "écrivez inf" }
    spaced_number(number) {
        "a number takes no space and no unit", "un nombre ne prend ni espace ni unité"
        => "write {number}, or put a comma if they are two values",
        "écrivez {number}, ou mettez une virgule s’il s’agit de deux valeurs"
    }
    bare_key(key, mended) {
        "the key {key} needs quotes, for its accent, space or sign",
        "la clé {key} demande des guillemets, pour son accent, son espace ou son signe"
        => "write {mended}", "écrivez {mended}"
    }
    not_a_boolean(word) {
        "{word} is not a value", "{word} n’est pas une valeur"
        => "write true or false, in lower case", "écrivez true ou false, en minuscules"
    }
    no_key() {
        "this line is not of the form key = value", "cette ligne n’est pas de la forme clé = valeur"
        => "write key = value, or put # before a title or a comment",
        "écrivez clé = valeur, ou mettez # devant un titre ou un commentaire"
    }
    bare_text(word) {
        "{word} needs quotes", "{word} demande des guillemets" => "write \"{word}\"", "écrivez \"{word}\""
    }
}

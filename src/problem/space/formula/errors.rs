//! What can be wrong with a formula.

use super::{Names, Value};
use crate::base::diagnostic::{Diagnostic, diagnostics};
use crate::base::message::{Message, message, messages};

/// How Python writes a word of French or of another programming language.
pub fn python_for(word: &str) -> Option<&'static str> {
    Some(match word.to_lowercase().as_str() {
        "and" | "et" => "and",
        "or" | "ou" => "or",
        "not" | "non" => "not",
        "in" | "dans" => "in",
        "is" => "==",
        "mod" => "%",
        "div" => "//",
        "true" | "vrai" => "True",
        "false" | "faux" => "False",
        "if" | "then" | "else" | "si" | "alors" | "sinon" => "x if condition else y",
        _ => return None,
    })
}

pub fn unknown_function<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let error = Diagnostic::unknown(
        message!("unknown function", "fonction inconnue"),
        word,
        known,
    );
    match word {
        "int" | "floor" => error.with_help(message!(
            "a // b divides and rounds down",
            "a // b divise et arrondit par défaut"
        )),
        "ceil" => error.with_help(message!(
            "-(-a // b) divides and rounds up",
            "-(-a // b) divise et arrondit par excès"
        )),
        "relax" => error.with_help(message!(
            "relax(…) is a whole heuristic, and cannot be part of a formula",
            "relax(…) est une heuristique à part entière, et n’entre pas dans une formule"
        )),
        _ => error,
    }
}

pub fn described(value: &Value, names: &Names) -> Message {
    let shown = Message::typed(&names.show(value));
    match value {
        Value::Number(_) => message!("the number {shown}", "le nombre {shown}", shown),
        Value::Name(_) => message!("the name '{shown}'", "le nom '{shown}'", shown),
        Value::List(_) => message!("the list {shown}", "la liste {shown}", shown),
    }
}

messages! {
    unknown_name() { "unknown name", "nom inconnu" }
    declare_it() { "give it a value under `constants`", "donnez-lui une valeur dans `constants`" }
}

diagnostics! {
    too_long(most) {
        "this formula is longer than {most} characters", "cette formule dépasse {most} caractères"
        => "shorten it, with a comprehension or a list under `constants`",
        "raccourcissez-la, avec une compréhension ou une liste dans `constants`"
    }
    too_deep(most) {
        "this formula nests more than {most} deep", "cette formule s’imbrique sur plus de {most} niveaux"
        => "use fewer brackets, or look values up in a list", "mettez moins de parenthèses, ou lisez les valeurs dans une liste"
    }
    too_large(most) {
        "written out for each action, the formulas have more than {most} terms",
        "écrites pour chaque action, les formules ont plus de {most} termes"
        => "shorten them, or narrow the ranges under `for`", "raccourcissez-les, ou réduisez les intervalles de `for`"
    }
    foreign(typed, python) {
        "formulas are a small part of Python, with no `{typed}`", "les formules sont une petite partie de Python, sans `{typed}`"
        => "write `{python}`", "écrivez `{python}`"
    }
    single_equals() {
        "`=` does not compare", "`=` ne compare pas"
        => "write `==` to test that two values are equal", "écrivez `==` pour tester une égalité"
    }
    stray_sign(sign) {
        "`{sign}` has no meaning here", "`{sign}` n’a pas de sens ici"
        => "a formula has numbers, names, lists, + - * / // % **, comparisons, and, or, not, if and for",
        "une formule contient des nombres, des noms, des listes, + - * / // % **, des comparaisons, and, or, not, if et for"
    }
    comma() {
        "a formula has one value, and this comma starts another", "une formule n’a qu’une valeur, et cette virgule en ouvre une autre"
        => "join conditions with `and`, write decimals as 0.5, and put a list in [square brackets]",
        "reliez les conditions par `and`, écrivez les décimaux comme 0.5, et mettez une liste entre [crochets]"
    }
    tuple() {
        "round brackets hold one value", "des parenthèses ne contiennent qu’une valeur"
        => "put a list in square brackets, as in [a, b] == [2, 0], and write decimals as 0.5",
        "mettez une liste entre crochets, comme dans [a, b] == [2, 0], et écrivez les décimaux comme 0.5"
    }
    unclosed(open, close) {
        "this {open} is never closed", "ce signe {open} n’est jamais refermé" => "add the missing {close}", "ajoutez le {close} qui manque"
    }
    unopened(close) {
        "this {close} closes nothing", "ce signe {close} ne ferme rien" => "remove it, or open it earlier", "retirez-le, ou ouvrez-le plus tôt"
    }
    unfinished() {
        "the formula ends where a value should come", "la formule s’arrête là où il faut une valeur"
        => "add a number or a name", "ajoutez un nombre ou un nom"
    }
    no_value_before(sign) {
        "a value is missing before `{sign}`", "il manque une valeur avant `{sign}`"
        => "add a number or a name, or remove a sign", "ajoutez un nombre ou un nom, ou retirez un signe"
    }
    no_operator(next) {
        "an operator is missing before `{next}`", "il manque un opérateur avant `{next}`"
        => "write a product as 2 * x, and join conditions with `and`", "écrivez un produit comme 2 * x, et reliez les conditions par `and`"
    }
    no_else() {
        "`if` needs a value before it, and an `else` after", "`if` demande une valeur avant lui, et un `else` après"
        => "write it like 0 if a == 2 else 1", "écrivez par exemple 0 if a == 2 else 1"
    }
    malformed_for() {
        "`for` takes one name, then `in`", "`for` demande un seul nom, puis `in`"
        => "write it like sum(x[i] for i in range(3))", "écrivez par exemple sum(x[i] for i in range(3))"
    }
    bare_generator() {
        "a `for` needs brackets of its own", "un `for` demande ses propres parenthèses"
        => "write it like all(x > 0 for x in list)", "écrivez par exemple all(x > 0 for x in liste)"
    }
    named_argument(key) {
        "functions take no `{key}=` here", "les fonctions ne prennent pas de `{key}=` ici"
        => "write max([0] + list) for a default, and list[::-1] to reverse",
        "écrivez max([0] + liste) pour une valeur par défaut, et liste[::-1] pour inverser"
    }
    arguments(function, count, example) {
        "`{function}` cannot take {count} values", "`{function}` ne peut pas prendre {count} valeurs"
        => "write it like {example}", "écrivez par exemple {example}"
    }
    unquoted(word) {
        "`{word}` is a value, and not a variable", "`{word}` est une valeur, et non une variable"
        => "put it in quotes: '{word}'", "mettez-la entre apostrophes : '{word}'"
    }
    not_constant() {
        "this formula is worked out before there is a state, so it cannot use a variable",
        "cette formule est calculée avant qu’il y ait un état : elle ne peut pas utiliser de variable"
        => "use numbers and constants; under `for`, give the widest range, and narrow it with `when`",
        "utilisez des nombres et des constantes ; dans `for`, donnez l’intervalle le plus large, et restreignez-le par `when`"
    }

    endless(most) {
        "the formulas take more than {most} steps", "les formules demandent plus de {most} opérations"
        => "use shorter ranges and lists", "utilisez des intervalles et des listes plus courts"
    }
    overflow() {
        "this number needs more than 18 digits to be exact", "ce nombre demande plus de 18 chiffres pour être exact"
        => "use smaller numbers, or fewer decimals", "utilisez des nombres plus petits, ou moins de décimales"
    }
    division_by_zero() {
        "division by zero", "division par zéro"
        => "rule this case out with `when`, or with x if condition else y", "écartez ce cas par `when`, ou par x if condition else y"
    }
    root(exponent) {
        "the exponent {exponent} is not a whole number", "l’exposant {exponent} n’est pas entier"
        => "roots are not exact: compare squares, or use abs and max", "les racines ne sont pas exactes : comparez des carrés, ou utilisez abs et max"
    }
    not_a_number(found) {
        "a number is needed here, not {found}", "il faut ici un nombre, et non {found}"
        => "compare a name with ==, and take from a list with list[i] or sum(list)",
        "comparez un nom avec ==, et lisez une liste avec liste[i] ou sum(liste)"
    }
    not_whole(number) {
        "a whole number is needed here, not {number}", "il faut ici un entier, et non {number}"
        => "divide with // to round down", "divisez avec // pour arrondir par défaut"
    }
    not_a_list(found) {
        "a list is needed here, not {found}", "il faut ici une liste, et non {found}"
        => "write it like [1, 2], ['A', 'B'] or range(3)", "écrivez par exemple [1, 2], ['A', 'B'] ou range(3)"
    }
    unordered(left, right) {
        "there is no order between {left} and {right}", "il n’y a pas d’ordre entre {left} et {right}"
        => "compare two numbers, two names or two lists", "comparez deux nombres, deux noms ou deux listes"
    }
    outside(index, length) {
        "a list of {length} has no position {index}", "une liste de longueur {length} n’a pas de position {index}"
        => "positions start at 0; rule this case out with `when`", "les positions commencent à 0 ; écartez ce cas par `when`"
    }
    no_step() { "a step cannot be 0", "un pas ne peut pas être nul" => "write 1, or -1 to go down", "écrivez 1, ou -1 pour descendre" }
    empty(function) {
        "`{function}` of an empty list has no value", "`{function}` d’une liste vide n’a pas de valeur"
        => "add a default, as in {function}([0] + […])", "ajoutez une valeur par défaut, comme dans {function}([0] + […])"
    }
}

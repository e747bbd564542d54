//! What can be wrong with a graph.

crate::base::diagnostic::diagnostics! {
    unknown_state(typed, names) {
        "unknown state `{typed}`", "état inconnu `{typed}`" => "the states are {names}", "les états sont {names}"
    }
    ambiguous(typed, names) {
        "`{typed}` could be any of {names}", "`{typed}` peut désigner {names}"
        => "write it with its exact case and accents", "écrivez-le avec ses majuscules et ses accents exacts"
    }
    no_coordinates(metric, first, second, node) {
        "the heuristic {metric} needs `{first}` and `{second}`, which `{node}` lacks",
        "l’heuristique {metric} demande `{first}` et `{second}`, qui manquent à `{node}`"
        => "give them for every node in `nodes`, or choose another heuristic",
        "donnez-les pour chaque nœud dans `nodes`, ou choisissez une autre heuristique"
    }
    half_a_place() {
        "these coordinates are not a pair", "ces coordonnées ne forment pas une paire"
        => "give `lat` and `lon`, or `x` and `y`", "donnez `lat` et `lon`, ou `x` et `y`"
    }
    no_cost(example) {
        "this edge has no cost, though others have one", "cette arête n’a pas de coût, alors que d’autres en ont un"
        => "add its cost, as in {example}", "ajoutez son coût, comme dans {example}"
    }
    no_listed_cost() {
        "this edge has no cost, though others have one", "cette arête n’a pas de coût, alors que d’autres en ont un"
        => "give it one, as the others have", "donnez-lui-en un, comme aux autres"
    }
    two_numbers(whole, fraction) {
        "{whole},{fraction} reads as two numbers", "{whole},{fraction} se lit comme deux nombres"
        => "use a decimal point: {whole}.{fraction}", "mettez un point décimal : {whole}.{fraction}"
    }
    not_an_edge(example) {
        "an edge is two names and a cost", "une arête se compose de deux noms et d’un coût"
        => "write it like {example}", "écrivez par exemple {example}"
    }
    listed_twice(name) {
        "the node `{name}` is listed twice", "le nœud `{name}` figure deux fois" => "keep one", "n’en gardez qu’un"
    }
    two_spellings(name, other) {
        "`{name}` and `{other}` differ only by case or accents",
        "`{name}` et `{other}` ne diffèrent que par les majuscules ou les accents"
        => "spell it one way everywhere; if they are two nodes, list both in `nodes`",
        "écrivez-le partout de même ; si ce sont deux nœuds, mettez les deux dans `nodes`"
    }
    not_listed(name) {
        "`{name}` is not in `nodes`", "`{name}` n’est pas dans `nodes`" => "add it to `nodes`", "ajoutez-le à `nodes`"
    }
    misspelt(name, nearest) {
        "`{name}` is not in `nodes`", "`{name}` n’est pas dans `nodes`"
        => "did you mean `{nearest}`? If not, add it to `nodes`",
        "vouliez-vous dire `{nearest}` ? Sinon, ajoutez-le à `nodes`"
    }
    likely_typo(name, other) {
        "`{name}` comes only once, and looks like `{other}`", "`{name}` ne figure qu’une fois, et ressemble à `{other}`"
        => "if they are one node, spell it one way; if they are two, list all the nodes in `nodes`",
        "si c’est le même nœud, écrivez-le partout de même ; sinon, listez tous les nœuds dans `nodes`"
    }
    two_costs(from, to, cost, back) {
        "{from} to {to} costs {cost}, but {to} to {from} costs {back}",
        "de {from} à {to} le coût est {cost}, mais de {to} à {from} il est {back}"
        => "if edges are one-way, add directed = true; if not, keep one cost",
        "si les arêtes sont à sens unique, ajoutez directed = true ; sinon, ne gardez qu’un coût"
    }
}

crate::base::message::messages! {
    one_way_or_one_cost() {
        "if edges are one-way, add --directed; if not, keep one cost",
        "si les arêtes sont à sens unique, ajoutez --directed ; sinon, ne gardez qu’un coût"
    }
}

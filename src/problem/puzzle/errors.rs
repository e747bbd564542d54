//! What can be wrong with a board.

crate::base::message::messages! {
    other_shape(typed, rows, columns) {
        "`{typed}` is not a board of {rows} rows of {columns}", "`{typed}` n’est pas un taquin de {rows} lignes de {columns}"
    }
    tile_twice(typed, tile, absent) {
        "`{typed}` has the tile {tile} twice, and no {absent}", "`{typed}` a deux fois la tuile {tile}, et pas de {absent}"
    }
    no_blank(typed) { "`{typed}` has no 0, which stands for the blank", "`{typed}` n’a pas de 0, qui désigne la case vide" }
    no_tile(typed, absent) { "`{typed}` has no tile {absent}", "`{typed}` n’a pas de tuile {absent}" }
}

crate::base::diagnostic::diagnostics! {
    not_a_board(cause, last, example) {
        "{cause}", "{cause}"
        => "write each number from 0 to {last} once, as in {example}",
        "écrivez une fois chaque nombre de 0 à {last}, comme dans {example}"
    }
    ragged(example) {
        "the rows of this board differ in length", "les lignes de ce taquin n’ont pas la même longueur"
        => "write it like {example}", "écrivez par exemple {example}"
    }
    bad_size(example) {
        "a board has at least 2 cells, and at most 5 rows of 5", "un taquin a au moins 2 cases, et au plus 5 lignes de 5"
        => "write it like {example}", "écrivez par exemple {example}"
    }
}

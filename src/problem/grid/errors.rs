//! What can be wrong with a grid.

crate::base::message::messages! {
    not_a_cell(typed) { "`{typed}` is not the name of a cell", "`{typed}` n’est pas un nom de case" }
    outside(typed) { "`{typed}` is outside the map", "`{typed}` est hors de la carte" }
    unknown_zone() { "unknown zone", "zone inconnue" }
    beside_the_problem() {
        "give its path from the folder of the problem file", "donnez son chemin depuis le dossier du problème"
    }
    no_size() { "the map file gives no width and height", "le fichier de carte ne donne ni largeur ni hauteur" }
    unknown_sign(line, column) {
        "the map file has an unknown sign in line {line}, column {column}",
        "le fichier de carte a un signe inconnu ligne {line}, colonne {column}"
    }
    other_size(width, height, columns, rows) {
        "the map file announces {width} by {height} cells, and holds {columns} by {rows}",
        "le fichier de carte annonce {width} cases sur {height}, et en contient {columns} sur {rows}"
    }
}

crate::base::diagnostic::diagnostics! {
    no_such_cell(cause, first, last, naming) {
        "{cause}", "{cause}"
        => "cells go from {first} at the top left to {last}, as cells = \"{naming}\" says",
        "les cases vont de {first}, en haut à gauche, à {last}, selon cells = \"{naming}\""
    }
    two_maps() {
        "the map is given twice", "la carte est donnée deux fois" => "keep `map` or `map-file`", "gardez `map` ou `map-file`"
    }
    no_map() {
        "the grid has no map", "la grille n’a pas de carte"
        => "add `map`, or `width` and `height`, or `map-file`", "ajoutez `map`, ou `width` et `height`, ou `map-file`"
    }
    other_side(key, real) {
        "the map's {key} is {real}", "sur la carte, `{key}` vaut {real}" => "remove `{key}`", "retirez `{key}`"
    }
    unknown_naming() {
        "unknown way to name cells", "façon inconnue de nommer les cases"
        => "use \"x,y\", \"row,col\", \"A1\" or \"A0\"", "utilisez \"x,y\", \"row,col\", \"A1\" ou \"A0\""
    }
    other_moves() {
        "a cell has 4 or 8 moves", "une case a 4 ou 8 déplacements"
        => "write moves = 4, or moves = 8 for diagonals too", "écrivez moves = 4, ou moves = 8 avec les diagonales"
    }
    no_diagonals(key) {
        "`{key}` has no effect with 4 moves", "`{key}` est sans effet avec 4 déplacements"
        => "add moves = 8, or remove this line", "ajoutez moves = 8, ou retirez cette ligne"
    }
    bad_diagonal() {
        "a diagonal cannot cost this", "une diagonale ne peut pas avoir ce coût"
        => "write a cost from 1 to 2, or remove this line for √2", "écrivez un coût de 1 à 2, ou retirez cette ligne pour √2"
    }
    ragged(row, length, width) {
        "row {row} of the map has {length} cells, and the first has {width}",
        "la ligne {row} de la carte a {length} cases, et la première en a {width}"
        => "make all rows as long, with . for a free cell", "donnez à toutes la même longueur, avec . pour une case libre"
    }
    too_large() {
        "this grid is too large", "cette grille est trop grande"
        => "keep it to 16,777,216 cells, which is 4096 by 4096, and to 100,000 a side",
        "restez sous 16 777 216 cases, soit 4096 sur 4096, et sous 100 000 de côté"
    }
    empty() {
        "the map is empty", "la carte est vide"
        => "draw it with . for a free cell and # for a wall", "dessinez-la avec . pour une case libre et # pour un mur"
    }
    second_start() { "the map has a second S", "la carte a un second S" => "keep one start", "ne gardez qu’un départ" }
    stray_sign(sign) {
        "`{sign}` means nothing in a map", "`{sign}` ne veut rien dire dans une carte"
        => "use . for a free cell, # for a wall, S, G, or 1 to 9 for terrain",
        "utilisez . pour une case libre, # pour un mur, S, G, ou 1 à 9 pour le terrain"
    }
    not_moving_ai(cause) {
        "{cause}", "{cause}"
        => "give a whole .map file of Moving AI: `type`, `height`, `width`, `map`, then the rows",
        "donnez un fichier .map de Moving AI entier : `type`, `height`, `width`, `map`, puis les lignes"
    }

    too_many(key, most) { "there are more than {most} {key}", "il y a plus de {most} `{key}`" => "use fewer", "mettez-en moins" }
    two_zones(name) { "two zones are called {name}", "deux zones s’appellent {name}" => "rename one", "renommez-en une" }
    portal_twice(cell) {
        "the portal {cell} is listed twice", "le portail {cell} figure deux fois" => "keep one", "n’en gardez qu’un"
    }
    portal_outside(cell) {
        "the portal {cell} is in no zone", "le portail {cell} n’est dans aucune zone"
        => "move it, or widen a zone", "déplacez-le, ou élargissez une zone"
    }
    bad_reference(zone) {
        "the reference of zone {zone} is a wall, or outside it", "la référence de la zone {zone} est un mur, ou hors de la zone"
        => "give `reference` a free cell of the zone", "donnez à `reference` une case libre de la zone"
    }
    self_link() {
        "this link joins a zone to itself", "ce lien relie une zone à elle-même" => "name two zones", "nommez deux zones"
    }
    no_such_portal(zone, count) {
        "zone {zone} has {count} portals, numbered from 0, so none with this number",
        "la zone {zone} a {count} portails, numérotés depuis 0, donc aucun de ce numéro"
        => "`search glue` on the file without its links shows each zone's numbers",
        "`search glue` sur le fichier sans ses liens montre les numéros de chaque zone"
    }
    not_a_pair() {
        "a pair is a portal's number in each zone", "une paire donne le numéro d’un portail dans chaque zone"
        => "write it like [0, 2]", "écrivez par exemple [0, 2]"
    }
}

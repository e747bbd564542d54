//! The words of figures and of the player.

super::phrases! {
    start() { "start", "départ" }
    is_expanded() { "expanded", "développé" }
    is_waiting() { "frontier", "frontière" }
    is_unreached() { "not reached or dropped", "non atteint ou écarté" }
    is_refused() { "refused", "écarté" }
    is_just_popped() { "just popped", "vient de sortir" }
    is_path() { "path", "chemin" }
    is_repeat() { "repeated state", "état répété" }
    is_new_wall() { "newly blocked", "nouvellement bloqué" }
    in_place() { "Tinted tiles are in their place.", "Les tuiles teintées sont à leur place." }
    picture_is_here() { "[A picture, which only the file itself shows.]", "[Une image, que seul le fichier montre.]" }
    log_scale(what) { "{what} (log scale)", "{what} (échelle logarithmique)" }
    temperature() { "Temperature $T$", "Température $T$" }

}

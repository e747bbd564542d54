//! Why programs cannot be run.

crate::base::diagnostic::diagnostics! {
    no_python() {
        "Python 3.8 or later was not found", "Python 3.8 ou plus récent est introuvable"
        => "install it from python.org, so that `python3` or `py` starts it; for another language, use --command",
        "installez-le depuis python.org, pour que `python3` ou `py` le lance ; pour un autre langage, utilisez --command"
    }
    cannot_run(cause) {
        "Python does not start: {cause}", "Python ne démarre pas : {cause}"
        => "check that `python3` runs in this terminal", "vérifiez que `python3` se lance dans ce terminal"
    }
    cannot_confine(cause) {
        "other people's programs only run confined, and that cannot be done here: {cause}",
        "les programmes d’autrui ne s’exécutent que confinés, ce qui est impossible ici : {cause}"
        => "on Linux, install bubblewrap 0.7 or later; or add --trust, which lets each program read and change all your files",
        "sous Linux, installez bubblewrap 0.7 ou plus récent ; ou ajoutez --trust, qui laisse chaque programme lire et modifier tous vos fichiers"
    }
    bad_call(error) {
        "--call is not a Python expression: {error}", "--call n’est pas une expression Python : {error}"
        => "write it as in --call \"search(graph, start, goal)\"", "écrivez-le comme dans --call \"recherche(graph, start, goal)\""
    }
}

crate::base::message::messages! {
    no_bubblewrap() { "bubblewrap is not installed", "bubblewrap n’est pas installé" }
    ends_on_loading(words) { "it stops before it is loaded ({words})", "il s’arrête avant d’être chargé ({words})" }
    slow_to_load(seconds) { "it takes more than {seconds} s to load", "il met plus de {seconds} s à se charger" }
}

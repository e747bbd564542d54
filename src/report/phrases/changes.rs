//! LPA*, D* Lite, and gluing zones.

super::phrases! {
    plan() { "Plan", "Plan" }
    change() { "Change", "Changement" }
    first_plan() { "first plan", "premier plan" }
    no_change() { "nothing", "rien" }
    robot_at(state) { "robot at {state}", "robot en {state}" }
    blocks(states) { "block {states}", "blocage de {states}" }
    opens(states) { "open {states}", "ouverture de {states}" }
    edge_costs(edge, cost) { "{edge} costs {cost}", "{edge} coûte {cost}" }
    cuts(edge) { "cut {edge}", "coupure de {edge}" }
    cost_of(method) { "{method}: cost", "{method} : coût" }
    expansions_of(method) { "{method}: expansions", "{method} : expansions" }
    scratch() { "A* from scratch", "A* à neuf" }
    naive() { "Naive repair", "Réparation naïve" }
    debt() { "Debt", "Dette" }
    stale() { "Old $g$, unrepaired", "Ancien $g$, sans propagation" }
    fails() { "fails", "échec" }
    intact() { "nothing to repair", "rien à réparer" }
    total_of_repairs() { "total of the repairs", "total des réparations" }
    plan_number(number) { "Plan {number}", "Plan {number}" }
    key() { "Key", "Clé" }
    kind_of_inconsistency() { "Inconsistency", "Incohérence" }
    overconsistent() { "overconsistent", "sur-consistant" }
    underconsistent() { "underconsistent", "sous-consistant" }
    queue_by_key() { "Queue after the turn, by increasing key", "File après le tour, par clé croissante" }
    key_modifier() { "Key modifier", "Modificateur de clé" }
    route_walked() { "Route walked", "Trajet parcouru" }
    robot_is_stuck() { "The robot stops: the walls that it has seen leave no way to the goal.", "Le robot s’arrête : les murs qu’il a vus ne laissent aucun chemin vers le but." }
    more_plans(count, all) { "Only the first {count} plans are detailed. {all} details them all.", "Seuls les {count} premiers plans sont détaillés. {all} les détaille tous." }
    repair_legend() {
        "S start, G goal, # wall, X newly blocked, * path, o expanded in this plan, @ both",
        "S départ, G but, # mur, X nouvellement bloquée, * chemin, o développée pour ce plan, @ les deux",
    }
    route_legend() { "S start, G goal, # wall, X wall found, * route", "S départ, G but, # mur, X mur découvert, * trajet" }
    leaves_with_key(state, key) { "{state} leaves, with the smallest key, {key}.", "{state} sort, avec la plus petite clé, {key}." }
    g_falls(values) { "As {values}, a better way has been found: $g$ falls to rhs.", "Comme {values}, un meilleur chemin est connu : $g$ descend à rhs." }
    g_rises(values) { "As {values}, its way is lost: $g$ rises to $∞$.", "Comme {values}, son chemin n’existe plus : $g$ monte à $∞$." }
    rhs_changes(state, from, to) { "The rhs of {state} goes from {from} to {to}.", "Le rhs de {state} passe de {from} à {to}." }
    key_changes(state, from, to) {
        "The key of {state} dates from before the robot moved: it goes from {from} to {to}, which is not an expansion.",
        "La clé de {state} date d’avant le déplacement du robot : elle passe de {from} à {to}, sans expansion.",
    }
    no_rhs_changes() { "No rhs changes.", "Aucun rhs ne change." }
    settled(state) {
        "The search stops: {state} is consistent, and no key in the queue is smaller than its own.",
        "La recherche s’arrête : {state} est consistant, et aucune clé de la file n’est plus petite que la sienne.",
    }
    queue_is_empty() { "The queue is empty.", "La file est vide." }

    gluing() { "Gluing the zones", "Recollement des zones" }
    coverage() { "Coverage", "Couverture" }
    zones_per_cell() { "Each cell shows how many zones cover it.", "Chaque case donne le nombre de zones qui la couvrent." }
    zone_from(name, reference) { "Zone {name}, numbered from {reference}", "Zone {name}, numérotée depuis {reference}" }
    number_heading() { "Number", "Numéro" }
    portal() { "Portal", "Portail" }
    from_reference() { "From the reference", "Depuis la référence" }
    links() { "Links", "Liens" }
    link() { "Link", "Lien" }
    pairs() { "Pairs", "Paires" }
    bijection() { "Bijection", "Bijection" }
    same_profiles() { "Same distances", "Mêmes distances" }
    same_cells() { "Same cells", "Mêmes cases" }
    against(one, other) { "{one} against {other}", "{one} contre {other}" }
    cycle() { "Cycle", "Cycle" }
    composition() { "Composition", "Composition" }
    identity() { "identity", "identité" }
    carries_nothing() { "no portal goes all the way round", "aucun portail ne fait le tour" }
    no_cycle() { "The links form no cycle.", "Les liens ne forment aucun cycle." }
    gluable() { "The zones glue together.", "Les zones se recollent." }
    not_gluable() { "The zones do not glue together.", "Les zones ne se recollent pas." }
    numberings(count, all) { "Coherent global numberings: {count} of {all}.", "Numérotations globales cohérentes : {count} sur {all}." }
    link_mispairs(link, pairs) { "The link {link} is at fault: it pairs {pairs}.", "Le lien {link} est en cause : il associe {pairs}." }
    paired(one, other) { "{one} with {other}", "{one} à {other}" }
    link_not_bijective(link) {
        "The link {link} is at fault: it must pair the portals that its zones share, each once.",
        "Le lien {link} est en cause : il doit associer les portails communs à ses zones, chacun une fois.",
    }
    hidden_by_cycles() {
        "No cycle shows this: the links compose to the identity, yet pair the wrong cells.",
        "Aucun cycle ne le montre : les liens se composent en l’identité, mais associent de mauvaises cases.",
    }
    witness() { "A query with two answers", "Une requête à deux réponses" }
    two_answers(from, to, truth, believed, zone, claimed) {
        "From {from} to {to}, the distance is {truth}. But through the links the start is taken for {believed}, and zone {zone} answers {claimed}.",
        "De {from} à {to}, la distance vaut {truth}. Mais par les liens le départ est pris pour {believed}, et la zone {zone} répond {claimed}.",
    }
    believed_position() { "Believed position", "Position supposée" }
    true_position() { "True position", "Position réelle" }
    ends_elsewhere(end, target) { "The walk ends at {end}, not at {target}.", "La marche finit en {end}, et non en {target}." }
    meets_a_wall(end) { "At {end}, the next move meets a wall or the edge of the map.", "En {end}, le pas suivant heurte un mur ou le bord de la carte." }
    mended_links() { "The right links", "Les liens corrigés" }
    glued_distances() { "Glued distances", "Distances recollées" }
    portals() { "Portals", "Portails" }
    glued() { "By the zones", "Par les zones" }
    whole_map() { "On the whole map", "Sur la carte entière" }
}

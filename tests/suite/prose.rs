//! Made-up answers in the layouts of lecture notes, forums and programs, with the prose that comes with them.

use serde_json::json;

use crate::support::{assert_holds, graph, mark, mark_on};

const TWO_COLUMNS: &str = "ucs cheikh --columns popped,frontier";
const HEAP: &str = "Sort | Tas\nP | M 3, L 7\nM | C 6, L 7, F 13\nC | L 7, F 9\nL | F 9, O 15\nF | O 11\nO | vide\n";

#[track_caller]
fn assert_right(exercise: &str, answer: &str) {
    assert_holds(
        &mark(exercise, answer),
        json!({"verdict": "correct", "sure": true}),
    );
}

#[test]
fn rounds_are_read_from_lines() {
    for answer in [
        "Tiefenlimit 0: P\nTiefenlimit 1: P L M\nTiefenlimit 2: P L C O",
        "1st iteration --> P\n2nd iteration --> P, L, M\n3rd iteration --> P, L, C, O",
        "-- limit 0 --\nvisit P\n-- limit 1 --\nvisit P\nvisit L\nvisit M\n-- limit 2 --\nP L C O",
    ] {
        assert_right("ids cheikh --columns popped", answer);
    }
    let rounds = "Tour 1 (seuil 9) : P (M dépasse, L aussi)\nTour 2 (seuil 10) : P, M, C\nTour 3 (seuil 11) : P, M, C, F, O";
    assert_right("idastar cheikh --columns popped", rounds);
}

#[test]
fn a_program_may_print_objects_and_arrays() {
    let objects = [
        r#"{"node": "P", "open": [["M", 3], ["L", 7]]}"#,
        r#"{"node": "M", "open": [["C", 6], ["L", 7], ["F", 13]]}"#,
        r#"{"node": "C", "open": [["L", 7], ["F", 9]]}"#,
        r#"{"node": "L", "open": [["F", 9], ["O", 15]]}"#,
        r#"{"node": "F", "open": [["O", 11]]}"#,
        r#"{"node": "O", "open": []}"#,
    ];
    assert_right(TWO_COLUMNS, &objects.join("\n"));
    // C, F, L, M, O, P
    let arrays = [
        "u = P, dist = [inf, inf, 7, 3, inf, 0]",
        "u = M, dist = [6, 13, 7, 3, inf, 0]",
        "u = C, dist = [6, 9, 7, 3, inf, 0]",
        "u = L, dist = [6, 9, 7, 3, 15, 0]",
        "u = F, dist = [6, 9, 7, 3, 11, 0]",
        "u = O, dist = [6, 9, 7, 3, 11, 0]",
    ];
    assert_right("ucs cheikh", &arrays.join("\n"));
    assert_holds(
        &mark("ucs cheikh", arrays.join("\n").replace("15", "14")),
        json!({"first_wrong_turn": 4}),
    );
}

#[test]
fn a_remark_is_no_entry_and_no_cost() {
    assert_right(TWO_COLUMNS, &HEAP.replace("M | C", "M car 3 < 7 | C"));
    assert_right(
        TWO_COLUMNS,
        &HEAP.replace("C 6, L 7, F 13", "C 6, F 13, etc."),
    );
    for remark in [
        "Chemin : P-M-C-F-O. On voit que g(L) = 7 reste sous le coût optimal.",
        "Chemin : P-M-C-F-O\nEDIT: fixed a typo in step 3, thanks.",
    ] {
        assert_right(TWO_COLUMNS, &format!("{HEAP}\n{remark}"));
    }
}

#[test]
fn a_number_that_may_be_a_wrong_cost_is_doubted() {
    assert_holds(
        &mark(TWO_COLUMNS, format!("{HEAP}\nd(P, O) = 12")),
        json!({"sure": false}),
    );
}

#[test]
fn the_order_of_a_round_is_told_by_its_cells() {
    for answer in [
        "Limite | Nœuds sortis | Nombre\n0 | P | 1\n1 | P, L, M | 3\n2 | P, L, C, O | 4",
        "Limite;Visite\n0;P\n1;P, L, M\n2;P, L, C, O\nChemin;P, L, O;15 min",
        "Limite 0\n\nSort | Pile\nP | vide\n\nLimite 1\n\nSort | Pile\nP | M, L\nL | M\nM | vide\n\n\
         Limite 2\n\nSort | Pile\nP | M, L\nL | M, O, C\nC | M, O\nO | M",
    ] {
        assert_right("ids cheikh", answer);
    }
    for answer in [
        "Seuil | Nœuds développés | Nœuds coupés\n9 | P | L 13, M 10\n10 | P, M, C | L 13, F 11\n11 | P, M, C, F, O | L 13",
        "Seuil = h(P) = 9 : on visite P.\nSeuil = 10 : on visite P, M, C.\nSeuil = 11 : on visite P, M, C, F, O.",
    ] {
        assert_right("idastar cheikh", answer);
    }
}

#[test]
fn a_result_in_the_last_row_of_a_sheet_is_judged() {
    let sheet = "tour;sort;tas\n1;P;M 3, L 7\n2;M;C 6, L 7, F 13\n3;C;L 7, F 9\n4;L;F 9, O 15\n5;F;O 11\n6;O;vide\n";
    assert_right(TWO_COLUMNS, &format!("{sheet}chemin;P M C F O;11 min"));
    let wrong = mark(TWO_COLUMNS, format!("{sheet}chemin;P L O;15 min"));
    assert_holds(
        &wrong,
        json!({"sure": true, "findings": [{"column": "path"}]}),
    );
}

#[test]
fn a_way_that_is_only_hinted_at_is_doubted_unless_it_is_right() {
    assert_right(
        TWO_COLUMNS,
        &format!("{HEAP}\nIl faut passer par M puis F, en 11 min."),
    );
    for hint in [
        "Il faut passer par L.",
        "On passe par M, en 15 min.",
        "On arrive en 3 déplacements.",
    ] {
        assert_holds(
            &mark(TWO_COLUMNS, format!("{HEAP}\n{hint}")),
            json!({"sure": false}),
        );
    }
}

#[test]
fn moves_in_a_sentence_and_a_maps_letters_are_a_result() {
    let grid = "kind = 'grid'\nmap = ['S.#', '#..', '##G']";
    let order =
        "Sort | File\n(0,0) | (1,0)\n(1,0) | (1,1)\n(1,1) | (2,1)\n(2,1) | (2,2)\n(2,2) | vide\n";
    for (result, sure) in [
        ("Le robot va à droite, en bas, à droite puis en bas.", true),
        ("Chemin : S → (1,0) → (1,1) → (2,1) → G", true),
        ("Le robot va à droite, à droite, en bas puis en bas.", false),
    ] {
        let found = mark_on(
            grid,
            "bfs p.toml --columns popped,frontier",
            format!("{order}\n{result}"),
        );
        assert_holds(&found, json!({"verdict": "correct", "sure": sure}));
    }
}

#[test]
fn a_column_of_additions_may_add_nothing() {
    let answer = "Sort | File | Atteints\n– | P | P\nP | L, M | + L, M\nL | M, C, O | + C, O\nM | C, O, F | + F\nC | O, F | rien\nO | F | –";
    assert_right("bfs cheikh", answer);
}

#[test]
fn the_closed_list_says_what_is_popped() {
    let answer = "Ouvert | Fermé\nP 0 | ∅\nM 3, L 7 | P\nC 6, L 7, F 13 | P, M\nL 7, F 9 | P, M, C\n\
                  F 9, O 15 | P, M, C, L\nO 11 | P, M, C, L, F\n∅ | P, M, C, L, F, O";
    assert_right("ucs cheikh", answer);
}

#[test]
fn a_program_may_announce_the_goal_in_place_of_its_last_turn() {
    let turns = "sort: P | file: [L, M]\nsort: L | file: [M, C, O]\nsort: M | file: [C, O, F]\nsort: C | file: [O, F]\n";
    assert_right(
        "bfs cheikh --columns popped,frontier",
        &format!("{turns}But atteint : O"),
    );
}

#[test]
fn an_initial_after_a_name_is_no_other_state() {
    let order = "Ordre : Arad, Sibiu, Rimnicu V., Fagaras, Pitesti, Bucharest\nChemin : Arad, Sibiu, Rimnicu V., Pitesti, Bucharest";
    assert_right("astar romania --columns popped", order);
}

#[test]
fn a_letter_beside_a_word_is_a_turn_and_no_header() {
    let problem = graph(true, "S A 1, S B 2, B G 3", "");
    let answer = "Sort | File\nS | A, B\nA | rien de neuf : B\nB | G\nG | vide";
    let found = mark_on(&problem, "bfs p.toml --columns popped,frontier", answer);
    assert_holds(&found, json!({"verdict": "correct", "sure": true}));
}

#[test]
fn a_last_row_that_holds_a_path_is_the_result_under_any_label() {
    let sheet = "tour;sort;tas\n1;P;M 3, L 7\n2;M;C 6, L 7, F 13\n3;C;L 7, F 9\n4;L;F 9, O 15\n5;F;O 11\n6;O;vide\n";
    assert_right(TWO_COLUMNS, &format!("{sheet}Bilan;P > M > C > F > O;11"));
    assert_right(TWO_COLUMNS, &format!("{sheet}Résultat;O;PMCFO"));
    assert_holds(
        &mark(TWO_COLUMNS, format!("{sheet}Bilan;P > L > O;15")),
        json!({"findings": [{"column": "path"}]}),
    );
}

#[test]
fn a_count_is_judged_in_a_sentence_and_under_rounds() {
    let rounds = "Limite 0 : P\nLimite 1 : P, L, M\nLimite 2 : P, L, C, O\n";
    for (exercise, answer, right) in [
        (TWO_COLUMNS, format!("{HEAP}\nOn a développé # nœuds."), "6"),
        ("ids cheikh", format!("{rounds}Total : #"), "8"),
    ] {
        assert_right(exercise, &answer.replace('#', right));
        assert_holds(
            &mark(exercise, answer.replace('#', "12")),
            json!({"verdict": "wrong"}),
        );
    }
}

#[test]
fn a_column_of_parents_is_judged() {
    let answer = "Sort | Parent | Tas\nP | – | M 3, L 7\nM | P | C 6, L 7, F 13\nC | M | L 7, F 9\nL | P | F 9, O 15\nF | # | O 11\nO | F | vide";
    assert_right(TWO_COLUMNS, &answer.replace('#', "C"));
    assert_holds(
        &mark(TWO_COLUMNS, answer.replace('#', "M")),
        json!({"verdict": "wrong", "first_wrong_turn": 5}),
    );
}

#[test]
fn a_slip_after_the_goals_entry_is_no_early_goal_test() {
    let problem = graph(true, "S G 1, S Z 5", "");
    let found = mark_on(
        &problem,
        "ucs p.toml --columns popped,frontier",
        "Sort | Tas\n– | S 0\nS | G 1, Z 6\nG | Z 6",
    );
    assert_holds(&found, json!({"explanations": ["arithmetic"]}));
}

#[test]
fn a_miscopied_h_is_one_slip_wherever_it_is_carried() {
    let answer = "Sort | Tas\nDakar (h=169) | Mbour (h=126), Rufisque (h=194)\n\
                  Mbour (h=126) | Diourbel (h=43), Thiès (h=112), Rufisque (h=194)\n\
                  Diourbel (h=43) | Touba (h=0), Thiès (h=112), Rufisque (h=194)\nTouba (h=0) | Thiès (h=112), Rufisque (h=194)";
    let found = mark("greedy senegal --columns popped,frontier", answer);
    assert_holds(
        &found,
        json!({"sure": true, "findings": [{"turn": 1}], "sum": {"price": null}}),
    );
}

#[test]
fn the_blanks_of_two_boards_are_no_emphasis() {
    let puzzle = "kind = 'puzzle'\nstart = '1 2 3 / 4 0 6 / 7 5 8'";
    let order = "Ordre : 123/4_6/758, 123/456/7_8, 123/456/78_";
    assert_holds(
        &mark_on(puzzle, "astar p.toml --columns popped", order),
        json!({"verdict": "correct"}),
    );
    let far = "kind = 'puzzle'\nstart = '0 2 3 / 1 5 6 / 4 7 8'";
    let order = "Ordre : _23/156/478, 123/_56/478, 123/456/_78, 123/456/7_8, 123/456/78_";
    assert_holds(
        &mark_on(far, "astar p.toml --columns popped", order),
        json!({"verdict": "correct", "sure": true}),
    );
}

#[test]
fn a_next_bound_that_is_not_the_next_rounds_is_doubted() {
    let rounds =
        "Seuil | Sortis | Prochain seuil\n9 | P | #\n10 | P, M, C | 11\n11 | P, M, C, F, O | –";
    assert_right("idastar cheikh", &rounds.replace('#', "10"));
    assert_holds(
        &mark("idastar cheikh", rounds.replace('#', "13")),
        json!({"sure": false}),
    );
}

#[test]
fn one_node_left_out_of_an_order_is_no_misconception() {
    let found = mark(
        "astar romania --columns popped",
        "Ordre : Arad, Sibiu, Rimnicu, Pitesti, Bucharest",
    );
    assert!(found["score"].as_f64() > Some(0.6), "{found}");
}

#[test]
fn a_later_remark_does_not_replace_the_cost() {
    let with = |remark| format!("{HEAP}\nChemin P-M-C-F-O, 11 min.\n\n{remark}");
    assert_right(
        TWO_COLUMNS,
        &with("BFS compte les routes, UCS le temps : on gagne 4 minutes."),
    );
    let unclear = with("En prenant cette route, il arrive donc en avance de 4 minutes.");
    assert_holds(
        &mark(TWO_COLUMNS, unclear),
        json!({"sure": false, "score": 1.0}),
    );
}

#[test]
fn a_closing_sentence_with_another_number_is_doubted() {
    for sentence in [
        "The best that we can do is #.",
        "The best that we can do is #, through M and C.",
    ] {
        let with = |cost| format!("{HEAP}\n{}", sentence.replace('#', cost));
        assert_right(TWO_COLUMNS, &with("11"));
        assert_holds(&mark(TWO_COLUMNS, with("13")), json!({"sure": false}));
    }
}

#[test]
fn a_step_may_speak_of_states_that_stay() {
    let steps = "We expand P. The frontier is now M (3) and L (7).
We expand M. The frontier is now C (6), L (7) and F (13).
We expand C. The frontier is now L (7) and F (9).
We expand L. The frontier is now F (9) and O (15).
We can't stop yet because O is not the cheapest, so we expand F. The frontier is now O (11).
Finally we pop O and stop.";
    assert_right(TWO_COLUMNS, steps);
}

#[test]
fn a_queue_given_for_a_stack_is_another_search() {
    let tree = graph(true, "S A 1, S B 1, A C 1, A D 1, B E 1, B G 1", "");
    let table = "S | A, B\nA | B, C, D\nB | C, D, E, G\nC | D, E, G\nD | E, G\nE | G\nG | -";
    let found = mark_on(&tree, "dfs p.toml --columns popped,frontier", table);
    assert_holds(
        &found,
        json!({"explanations": ["other-algorithm"], "points": 4.0}),
    );
}

#[test]
fn a_program_may_trace_its_calls() {
    let calls = "dfs(P)\n  dfs(L)\n    dfs(C)\n      dfs(F)\n        dfs(M)\n        dfs(O)";
    assert_right("dfs cheikh --columns popped", calls);
}

#[test]
fn what_a_program_prints_around_its_search_is_no_work() {
    let exit = format!("{HEAP}\nP -> M -> C -> F -> O\n\nProcess finished with exit code 0");
    assert_right(TWO_COLUMNS, &exit);
    let rounds = "Limit 0\nVisited: P\nLimit 1\nVisited: P L M\nLimit 2\nVisited: P L C O\nGoal found at depth 2\nPath: P -> L -> O";
    assert_right("ids cheikh", rounds);
    let found = "Limit 0\nvisit: P\nLimit 1\nvisit: P\nvisit: L\nvisit: M\nLimit 2\nvisit: P\nvisit: L\nvisit: C\ngoal: O";
    assert_right("ids cheikh", found);
    let cut = "f-limit = 9\nexpanded: P\npruned: L, M\nf-limit = 10\nexpanded: P, M, C\npruned: F\nf-limit = 11\nexpanded: P, M, C, F, O";
    assert_right("idastar cheikh", cut);
}

#[test]
fn a_column_may_announce_the_next_bound() {
    let table = "Ronda | Cota | Nodos | Nueva cota\n1 | 9 | P | 10\n2 | 10 | P, M, C | 11\n3 | 11 | P, M, C, F, O | -";
    assert_right("idastar cheikh", table);
}

#[test]
fn a_wrong_result_is_seen_wherever_it_stands() {
    let is_let_through = |result: &str| {
        let found = mark(TWO_COLUMNS, format!("{HEAP}\n{result}"));
        found["sure"] == true && found["verdict"] == "correct"
    };
    for (right, wrong) in [
        (
            "Table 1: UCS on the map\nThe path is P-M-C-F-O.",
            "Table 1: UCS on the map\nThe path is P-L-O.",
        ),
        (
            "P-M-C-F-O, 11 min, mieux que BFS.",
            "P-M-C-F-O, 12 min, mieux que BFS.",
        ),
        (
            "Ruta: P, M, C, F, O. Costo: 11",
            "Ruta: P, M, C, L, F, O. Costo: 11",
        ),
        ("هزینه: ۱۱", "هزینه: ۱۲"),
    ] {
        assert!(is_let_through(right), "{right}");
        assert!(!is_let_through(wrong), "{wrong}");
    }
    assert!(is_let_through("BFS\nChemin : P-L-O\nCoût : 15"));
}

#[test]
fn turns_as_columns_may_have_their_result_under_them() {
    let sheet = "Tour;1;2;3;4;5;6\nSort;P;M;C;L;F;O\nTas;M 3, L 7;C 6, L 7, F 13;L 7, F 9;F 9, O 15;O 11;vide\n\nChemin;P-M-C-F-O\nCoût;11";
    assert_right(TWO_COLUMNS, sheet);
}

/// A state, its g and its h.
type Entry = (&'static str, u32, u32);

/// The pop and the heap at each turn of A* on Cheikh's map.
const ASTAR: [(&str, &[Entry]); 5] = [
    ("P", &[("M", 3, 7), ("L", 7, 6)]),
    ("M", &[("C", 6, 4), ("L", 7, 6), ("F", 13, 2)]),
    ("C", &[("F", 9, 2), ("L", 7, 6)]),
    ("F", &[("O", 11, 0), ("L", 7, 6)]),
    ("O", &[("L", 7, 6)]),
];

#[test]
fn an_entry_may_give_g_and_h_or_have_its_f_in_the_next_column() {
    let mut pairs = String::from("Sort | Tas\n");
    let mut apart = String::from("Sort | Tas | f\n");
    for (pop, heap) in ASTAR {
        let list = |entry: fn(&Entry) -> String| Vec::from_iter(heap.iter().map(entry)).join(", ");
        pairs += &format!(
            "{pop} | {}\n",
            list(|(state, g, h)| format!("{state}({g}, {h})"))
        );
        let (states, values) = (
            list(|entry| entry.0.to_owned()),
            list(|(_, g, h)| (g + h).to_string()),
        );
        apart += &format!("{pop} | {states} | {values}\n");
    }
    for table in [pairs, apart] {
        assert_right(
            "astar cheikh --columns popped,frontier",
            &format!("{table}Chemin : P-M-C-F-O\nCoût : 11"),
        );
    }
}

#[test]
fn a_program_may_announce_the_goal_in_place_of_its_last_pop() {
    let rounds = "Limit 0\nvisit: P\nLimit 1\nvisit: P\nvisit: L\nvisit: M\nLimit 2\nvisit: P\nvisit: L\nvisit: C\ngoal: O";
    let result = "Chemin : P-L-O\nCoût : 15";
    assert_right("ids cheikh", &format!("{rounds}\n{result}"));
    let turns = "Tour 1 : sort P ; file : L, M\nTour 2 : sort L ; file : M, C, O\nTour 3 : sort M ; file : C, O, F\nTour 4 : sort C ; file : O, F\nBut trouvé : O";
    assert_right(
        "bfs cheikh --columns popped,frontier",
        &format!("{turns}\n{result}"),
    );
}

#[test]
fn a_list_may_have_a_line_for_each_entry() {
    let turns = [
        ("P", "L M"),
        ("L", "M C O"),
        ("M", "C O F"),
        ("C", "O F"),
        ("O", "F"),
    ];
    let block = |(turn, (pop, queue)): (u32, (&str, &str))| {
        format!(
            "Tour {turn}\nSort : {pop}\nFile :\n- {}\n",
            queue.replace(' ', "\n- ")
        )
    };
    let blocks: String = (1..).zip(turns).map(block).collect();
    assert_right(
        "bfs cheikh --columns popped,frontier",
        &format!("{blocks}Chemin : P-L-O\nCoût : 15"),
    );
}

#[test]
fn a_count_of_steps_is_no_cost() {
    assert_right(
        TWO_COLUMNS,
        &format!("{HEAP}Chemin : P-M-C-F-O (4 étapes)\nCoût : 11"),
    );
}

#[test]
fn two_ends_are_no_path() {
    assert_right(TWO_COLUMNS, &format!("{HEAP}Chemin : P vers O, coût 11"));
}

#[test]
fn the_label_of_a_round_may_change() {
    let rounds = "Tour 1, limite 0 : P\nLimite 1 : P, L, M\nLimite 2 : P, L, C, O";
    assert_right(
        "ids cheikh",
        &format!("{rounds}\nChemin : P-L-O\nCoût : 15"),
    );
}

#[test]
fn the_roads_may_be_copied_from_the_statement() {
    let roads = "| De | Vers | Coût |\n|---|---|---|\n| P | L | 7 |\n| P | M | 3 |\n| M | C | 3 |\n| M | F | 10 |\n\n";
    assert_right(
        TWO_COLUMNS,
        &format!("{roads}{HEAP}Chemin : P-M-C-F-O\nCoût : 11"),
    );
}

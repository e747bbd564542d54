//! What each command takes.

use crate::app::options::Opt;
use crate::app::options::groups::*;
use crate::base::lang::Phrase;

pub struct Argument {
    pub name: &'static str,
    pub count: Count,
    pub help: Phrase,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    /// Several, or none.
    Any,
}

impl Count {
    pub fn is_required(self) -> bool {
        matches!(self, Self::One)
    }

    pub fn may_repeat(self) -> bool {
        matches!(self, Self::Any)
    }
}

pub struct Spec {
    /// Its name, then its aliases.
    pub names: &'static [&'static str],
    pub about: Phrase,
    pub arguments: &'static [Argument],
    pub options: &'static [&'static [Opt]],
    /// What follows its name in each example.
    pub examples: &'static [&'static str],
}

const fn one(name: &'static str, english: &'static str, french: &'static str) -> Argument {
    Argument {
        name,
        count: Count::One,
        help: Phrase(english, french),
    }
}

const PROBLEM: Argument = one(
    "PROBLEM",
    "A TOML file, a graph in another notation, - for standard input, or a bundled problem such as senegal",
    "Un fichier TOML, un graphe dans une autre notation, - pour l’entrée standard, ou un problème fourni comme senegal",
);

pub const SEARCH: Spec = Spec {
    names: &[],
    about: Phrase::same(""),
    arguments: &[PROBLEM],
    options: &[
        ROUTE,
        READING,
        ESTIMATES,
        TUNING,
        VIEW,
        &[Opt::Tree, Opt::Code, Opt::Style, Opt::Only],
        LAYOUT,
        OUTPUT,
        RULES,
        LIMITS,
    ],
    examples: &[
        "senegal --explain",
        "senegal --from Louga --to Mbour -o answer.html",
    ],
};

pub const LPASTAR: Spec = Spec {
    names: &["lpastar", "lpa*", "lpa"],
    about: Phrase(
        "LPA*: repair a plan when the world changes",
        "LPA* : réparer un plan quand le monde change",
    ),
    arguments: &[PROBLEM],
    options: &[
        &[Opt::Block, Opt::Drain],
        ROUTE,
        READING,
        ESTIMATES,
        VIEW,
        &[Opt::Style],
        OUTPUT,
        RULES,
        &[Opt::BlockedCells],
        LIMITS,
    ],
    examples: &["corridor --block 6,1"],
};

pub const DSTAR_LITE: Spec = Spec {
    names: &["dstar-lite", "d*lite", "dstarlite", "dstar"],
    about: Phrase(
        "D* Lite: repair the plan of a robot that moves",
        "D* Lite : réparer le plan d’un robot qui avance",
    ),
    examples: &["robot"],
    ..LPASTAR
};

pub const GLUE: Spec = Spec {
    names: &["glue"],
    about: Phrase(
        "Check whether the tables of overlapping zones fit together",
        "Vérifier que les tables de zones qui se chevauchent se recollent",
    ),
    arguments: &[PROBLEM],
    options: &[&[Opt::Repair], OUTPUT],
    examples: &["zones", "zones --repair"],
};

pub const HILL_CLIMBING: Spec = Spec {
    names: &["hill-climbing", "hill"],
    about: Phrase(
        "Hill climbing: move to the best neighbour while that lowers h",
        "Hill climbing : aller au meilleur voisin tant que h baisse",
    ),
    arguments: &[PROBLEM],
    options: &[
        &[Opt::Sideways, Opt::Restarts],
        LOCAL,
        &[Opt::To],
        READING,
        ESTIMATES,
        VIEW,
        OUTPUT,
    ],
    examples: &[
        "queens4 --explain",
        "queens8 --runs 1000 --sideways 100",
        "senegal",
    ],
};

pub const ANNEALING: Spec = Spec {
    names: &["annealing", "simulated-annealing", "recuit"],
    about: Phrase(
        "Simulated annealing: accept a rise of h, less and less often",
        "Recuit simulé : accepter une hausse de h, de moins en moins souvent",
    ),
    arguments: &[PROBLEM],
    options: &[
        SCHEDULE,
        &[Opt::MaxSteps],
        LOCAL,
        &[Opt::To],
        READING,
        ESTIMATES,
        VIEW,
        OUTPUT,
    ],
    examples: &["queens8 --turns 0..20 --explain", "queens8 --runs 1000"],
};

pub const COOLING: Spec = Spec {
    names: &["cooling"],
    about: Phrase(
        "The probability that annealing accepts a rise, and the step at which it has cooled",
        "La probabilité que le recuit accepte une hausse, et le pas où il a refroidi",
    ),
    arguments: &[],
    options: &[
        &[Opt::Delta, Opt::Temperature, Opt::Below],
        SCHEDULE,
        OUTPUT,
    ],
    examples: &[
        "--delta 2 --temperature 1",
        "--t0 10 --alpha 0.9 --below 0.5",
    ],
};

pub const COMPARE: Spec = Spec {
    names: &["compare"],
    about: Phrase(
        "Run several algorithms side by side",
        "Comparer plusieurs algorithmes",
    ),
    arguments: &[PROBLEM],
    options: &[
        &[
            Opt::Algorithms,
            Opt::Presets,
            Opt::Depths,
            Opt::BatchRuns,
            Opt::Seed,
        ],
        ROUTE,
        READING,
        ESTIMATES,
        TUNING,
        &[Opt::Style],
        OUTPUT,
        RULES,
        LIMITS,
    ],
    examples: &[
        "cheikh --algorithms bfs,dfs,ucs,astar",
        "taquin --depths 4,8,12 --runs 50",
        "--presets dfs senegal",
        "queens8",
    ],
};

pub const HEURISTIC: Spec = Spec {
    names: &["heuristic", "heuristique"],
    about: Phrase(
        "Check whether heuristics are admissible, consistent, dominant",
        "Vérifier si des heuristiques sont admissibles, consistantes, dominantes",
    ),
    arguments: &[PROBLEM],
    options: &[
        ROUTE,
        READING,
        &[
            Opt::Heuristics,
            Opt::H,
            Opt::Summary,
            Opt::Blank,
            Opt::Style,
        ],
        OUTPUT,
        RULES,
    ],
    examples: &[
        "cheikh --h M=12",
        "taquin --heuristic misplaced --heuristic manhattan",
    ],
};

pub const INFO: Spec = Spec {
    names: &["info"],
    about: Phrase(
        "Measure a problem: b, d, m, C*, ε, and its paths with no cycle",
        "Mesurer un problème : b, d, m, C*, ε, et ses chemins sans cycle",
    ),
    arguments: &[PROBLEM],
    options: &[ROUTE, READING, &[Opt::Style], OUTPUT],
    examples: &["senegal"],
};

pub const GROWTH: Spec = Spec {
    names: &["growth"],
    about: Phrase(
        "The nodes, time and memory of a uniform tree",
        "Les nœuds, le temps et la mémoire d’un arbre uniforme",
    ),
    arguments: &[],
    options: &[
        &[Opt::Branching, Opt::Levels, Opt::Rate, Opt::NodeSize],
        OUTPUT,
    ],
    examples: &["--branching 10 --depths 4,6,8"],
};

pub const CHECK: Spec = Spec {
    names: &["check"],
    about: Phrase(
        "Mark students' answers",
        "Corriger les réponses des étudiants",
    ),
    arguments: &[
        one(
            "EXAM",
            "An exam's file or folder, or the archive that the page saves; or else ALGORITHMS, with commas, and then a PROBLEM",
            "Le fichier ou le dossier d’un examen, ou l’archive que la page enregistre ; ou bien des ALGORITHMES, avec des virgules, puis un PROBLÈME",
        ),
        Argument {
            name: "ANSWERS",
            count: Count::Any,
            help: Phrase(
                "The students' files, or folders or zip archives of them; none if --marks has the marks of papers",
                "Les fichiers des étudiants, ou des dossiers ou des archives zip qui les contiennent ; rien si --marks donne les notes des copies",
            ),
        },
    ],
    options: &[
        &[
            Opt::OutOf,
            Opt::Marks,
            Opt::Feedback,
            Opt::Worksheet,
            Opt::Roster,
            Opt::Columns,
            Opt::AnyTies,
        ],
        ROUTE,
        READING,
        ESTIMATES,
        TUNING,
        RULES,
        OUTPUT,
    ],
    examples: &[
        "exam download.zip --worksheet grades.csv -o filled.csv --feedback feedback.zip",
        "exam --marks exam/marks.xlsx -o gradebook.xlsx",
        "ucs cheikh answer.docx",
        "bfs,dfs,ucs,astar cheikh download.zip",
        "bfs,ucs cheikh answers --marks decisions.csv -o marks.csv --feedback feedback",
    ],
};

pub const TEST: Spec = Spec {
    names: &["test"],
    about: Phrase(
        "Test students' programs, and show the smallest map that breaks them",
        "Tester les programmes des étudiants, et montrer la plus petite carte qui les met en défaut",
    ),
    arguments: &[
        one(
            "ALGORITHM",
            "The search that the programs should be, such as bfs",
            "La recherche que les programmes doivent faire, comme bfs",
        ),
        Argument {
            name: "PROGRAM",
            count: Count::Any,
            help: Phrase(
                "A .py file or a notebook, or a class's folder or zip archive",
                "Un fichier .py ou un notebook, ou le dossier ou l’archive zip d’une classe",
            ),
        },
    ],
    options: &[
        &[
            Opt::Call,
            Opt::Set,
            Opt::Command,
            Opt::Strict,
            Opt::Problems,
            Opt::TestSeed,
            Opt::Trust,
        ],
        &[
            Opt::OutOf,
            Opt::Marks,
            Opt::Feedback,
            Opt::Worksheet,
            Opt::Roster,
            Opt::Depth,
            Opt::Width,
        ],
        RULES,
        OUTPUT,
    ],
    examples: &[
        "astar program.py",
        "bfs program.ipynb --set G=graph --call \"largeur(start, goal)\"",
        "ucs download.zip -o marks.csv --feedback feedback",
        "dfs --command \"java Dfs\"",
    ],
};

pub const GENERATE: Spec = Spec {
    names: &["generate"],
    about: Phrase(
        "Make a different exercise for every student, with its key",
        "Créer un sujet différent pour chaque étudiant, avec son corrigé",
    ),
    arguments: &[one(
        "EXAM",
        "An exam's file, a bundled exam, or ALGORITHMS with commas",
        "Le fichier d’un examen, un examen fourni, ou des ALGORITHMES avec des virgules",
    )],
    options: &[
        &[
            Opt::Out,
            Opt::Roster,
            Opt::Count,
            Opt::Nodes,
            Opt::ExamSeed,
            Opt::Require,
            Opt::SheetFormat,
            Opt::Lang,
        ],
        TUNING,
        RULES,
    ],
    examples: &[
        "test.toml --roster class.xlsx --format docx --out exam",
        "ucs,astar --count 60 --out exam --lang fr",
        "astar --require inconsistent,reopening --format latex --out exam",
    ],
};

pub const DIFF: Spec = Spec {
    names: &["diff"],
    about: Phrase(
        "Compare two traces, cell by cell",
        "Comparer deux traces, case par case",
    ),
    arguments: &[
        one(
            "EXPECTED",
            "The right trace, in any format that `check` reads",
            "La bonne trace, dans un format que `check` lit",
        ),
        one(
            "ANSWER",
            "The trace to compare with it, or a folder of them",
            "La trace à lui comparer, ou un dossier de traces",
        ),
    ],
    options: &[OUTPUT],
    examples: &["traces/cheikh-ucs.snap answer.xlsx"],
};

pub const CONVERT: Spec = Spec {
    names: &["convert"],
    about: Phrase(
        "Write a graph as .toml, .txt, .py or .dot",
        "Écrire un graphe en .toml, .txt, .py ou .dot",
    ),
    arguments: &[PROBLEM],
    options: &[ROUTE, READING, ESTIMATES, &[Opt::Output, Opt::Lang]],
    examples: &["cheikh -o cheikh.py", "map.dot --from A --to G -o map.toml"],
};

pub const EXAMPLE: Spec = Spec {
    names: &["example"],
    about: Phrase(
        "List the bundled problems, or print one to start from",
        "Lister les problèmes fournis, ou en afficher un comme modèle",
    ),
    arguments: &[Argument {
        name: "NAME",
        count: Count::Optional,
        help: Phrase("A bundled problem", "Un problème fourni"),
    }],
    options: &[&[Opt::Output, Opt::Lang]],
    examples: &["cheikh -o mine.toml"],
};

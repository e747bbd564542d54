//! Every option, once: its name, its value and its help. Flags, files and the page all read this.

use std::ffi::OsStr;
use std::path::PathBuf;

use super::declare::{Arity, options};
use super::values::*;
use crate::app::presentation::Format;
use crate::base::cost::Cost;
use crate::base::lang::{Lang, Phrase, Style};
use crate::base::message::Message;
use crate::engine::MAX_DEPTH;
use crate::engine::rules::{BlockedCells, GoalTest, Preset, Successors, Ties};
use crate::engine::trace::TurnRange;
use crate::judge::AskedColumn;
use crate::report::layout::Entries;
use crate::report::search::Part;
use crate::study::Runs;
use crate::study::exercise::{MAX_VARIANTS, NODES, Requirement, Seed};

const MAX_WIDTH: u32 = 1_000_000;

options! {
    "Problem", "Problème" {
        From from "from" "STATE": One<String> = (text)
        { "Start here, whatever the file says", "Partir d’ici, quoi qu’en dise le fichier" }
        To to "to" "STATE": Many<String> = (text)
        { "Search for this goal; repeat it for several", "Chercher ce but ; à répéter pour en donner plusieurs" }
        Directed directed "directed" "": Flag<bool> = (boolean)
        { "Every edge of a graph that is not TOML goes one way", "Chaque arête d’un graphe qui n’est pas en TOML est à sens unique" }
        Graph graph "graph" "NAME": One<String> = (text)
        { "Which of the graphs of a Python file to read", "Le graphe à lire, dans un fichier Python qui en a plusieurs" }
        Heuristic heuristic "heuristic" "NAME": One<String> = (text) {
            "A table or a formula of the file; zero, haversine, euclidean, manhattan, octile, chebyshev, misplaced, linear-conflict; max(a,b); or relax(a,b)",
            "Une table ou une formule du fichier ; zero, haversine, euclidean, manhattan, octile, chebyshev, misplaced, linear-conflict ; max(a,b) ; ou relax(a,b)",
        }
        Heuristics heuristics "heuristic" "NAME": Many<String> = (text) {
            "A heuristic to check; repeat it to compare several [default: the problem's]",
            "Une heuristique à vérifier ; à répéter pour en comparer [par défaut : celle du problème]",
        }
        H h "h" "STATE=VALUE": Many<String> = (text)
        { "Change one value of h; repeatable", "Changer une valeur de h ; peut se répéter" }
        Block block "block" "STATE": Many<String> = (text) {
            "One change, in place of the file's: block this state; repeatable",
            "Un seul changement, à la place de ceux du fichier : bloquer cet état ; peut se répéter",
        }
    }
    "Algorithm", "Algorithme" {
        Depth depth "depth" "N": One<u32> = (whole(0..=MAX_DEPTH)) { "The limit of dls", "La limite de dls" }
        Weight weight "weight" "W": One<Cost> = (weight) { "For astar: f = g + W × h", "Pour astar : f = g + W × h" }
        Width width "width" "K": One<u32> = (whole(1..=MAX_WIDTH))
        { "How many nodes of each level beam keeps", "Le nombre de nœuds que beam garde à chaque niveau" }
        Drain drain "drain" "": Flag<bool> = (boolean) {
            "Empty the queue in each repair, with no stop clause",
            "Vider la file à chaque réparation, sans condition d’arrêt",
        }
        Repair repair "repair" "": Flag<bool> = (boolean)
        { "Mend the links first, and print them", "Corriger d’abord les liens, et les afficher" }
        Sideways sideways "sideways" "N": One<u32> = (whole(0..=u32::MAX))
        { "Allow N moves in a row that leave h as it is", "Permettre N pas de suite qui ne changent pas h" }
        Restarts restarts "restarts" "": Flag<bool> = (boolean) {
            "Start again from a random state, until a solution is found",
            "Repartir d’un état tiré au hasard, jusqu’à trouver une solution",
        }
        T0 t0 "t0" "T": One<f64> = (positive)
        { "The first temperature [default: 2]", "La température initiale [par défaut : 2]" }
        Alpha alpha "alpha" "A": One<f64> = (factor) {
            "What the temperature is multiplied by at each step [default: 0.995]",
            "Le facteur appliqué à la température à chaque pas [par défaut : 0.995]",
        }
        MaxSteps max_steps "max-steps" "N": One<u64> = (whole(0..=u64::MAX))
        { "Give up after N steps [default: 3000]", "Abandonner après N pas [par défaut : 3000]" }
    }
    "What to measure", "Ce qu’on mesure" {
        Runs runs "runs" "N|all": One<Runs> = (runs) {
            "Measure the success rate on N random starts, or on all",
            "Mesurer le taux de succès sur N départs tirés au hasard, ou sur tous",
        }
        BatchRuns batch_runs "runs" "N|all": One<Runs> = (runs) {
            "Boards at each depth [default: 50], or starts of queens [default: 1000]",
            "Les taquins par profondeur [par défaut : 50], ou les départs des reines [par défaut : 1000]",
        }
        Seed seed "seed" "N": One<u64> = (whole(0..=u64::MAX))
        { "As in Python's random.Random(N) [default: 221]", "Comme random.Random(N) en Python [par défaut : 221]" }
        Algorithms algorithms "algorithms" "LIST": One<String> = (text) {
            "What to run, such as ids,astar:misplaced,astar:manhattan",
            "Ce qu’il faut lancer, comme ids,astar:misplaced,astar:manhattan",
        }
        Presets presets "presets" "ALGORITHM": One<String> = (text)
        { "Run this one algorithm under every preset", "Lancer ce seul algorithme selon chaque convention" }
        Depths depths "depths" "LIST": List<u32> = (whole(0..=u32::MAX)) {
            "On a puzzle, measure a batch of boards at these distances from the goal",
            "Sur un taquin, mesurer un lot d’états à ces distances du but",
        }
        Delta delta "delta" "ΔE": Many<f64> = (real)
        { "A rise of h; repeatable [default: 1, 2 and 3]", "Une hausse de h ; peut se répéter [par défaut : 1, 2 et 3]" }
        Temperature temperature "temperature" "T": Many<f64> = (positive) {
            "A temperature; repeatable [default: 2, 1 and 0.25]",
            "Une température ; peut se répéter [par défaut : 2, 1 et 0.25]",
        }
        Below below "below" "T": Many<f64> = (positive) {
            "Give the step at which the temperature falls below this [default: 0.01]",
            "Donner le pas où la température passe sous cette valeur [par défaut : 0.01]",
        }
        Branching branching "branching" "B": List<u32> = (whole(1..=u32::MAX)) {
            "The successors of each node; several with commas [default: 10]",
            "Les successeurs de chaque nœud ; plusieurs avec des virgules [par défaut : 10]",
        }
        Levels levels "depths" "LIST": List<u32> = (whole(0..=10_000u32)) {
            "The depths, with commas [default: 4,6,8,10,12,14]",
            "Les profondeurs, avec des virgules [par défaut : 4,6,8,10,12,14]",
        }
        Rate rate "rate" "N": One<u64> = (whole(1..=u64::MAX))
        { "Nodes generated in a second [default: 1000000]", "Les nœuds générés par seconde [par défaut : 1000000]" }
        NodeSize node_size "node-size" "SIZE": One<u64> = (size)
        { "The memory that a node takes [default: 1kB]", "La mémoire que prend un nœud [par défaut : 1kB]" }
    }
    "What to show", "Ce qu’on affiche" {
        Explain explain "explain" "": Flag<bool> = (boolean)
        { "Say in words what happens in each turn", "Expliquer ce qui se passe à chaque tour" }
        Blank blank "blank" "": Flag<bool> = (boolean) { "The table to fill in", "La table à remplir" }
        Summary summary "summary" "": Flag<bool> = (boolean)
        { "The result alone, with no table", "Le résultat seul, sans table" }
        Turns turns "turns" "RANGE": One<TurnRange> = (turns)
        { "Which turns to show, such as 3..8 or all", "Les tours à montrer, comme 3..8 ou all" }
        Tree tree "tree" "": Flag<bool> = (boolean)
        { "Draw the search tree, not the map", "Dessiner l’arbre de recherche, et non la carte" }
        Code code "code" "": Flag<bool> = (boolean) {
            "Put the algorithm's code beside the figure, with the turn's lines marked",
            "Mettre le code de l’algorithme à côté de la figure, avec les lignes du tour marquées",
        }
        Style style "style" "STYLE": One<Style> = (KeywordParser) {
            "The layout of the lecture's worked examples or of its exercises, or a column for each state",
            "La présentation des exemples du cours ou de ses exercices, ou une colonne par sommet",
        }
        ShownColumns shown_columns "columns" "LIST": List<AskedColumn> = (KeywordParser) {
            "The columns after the turn's number, in order [default: popped,frontier,reached]",
            "Les colonnes qui suivent le numéro du tour, dans l’ordre [par défaut : popped,frontier,reached]",
        }
        Entries entries "entries" "FORM": One<Entries> = (KeywordParser)
        { "Write an entry as F 9, as F 9 (C) or as P–M–C–F 9", "Écrire une entrée F 9, F 9 (C) ou P–M–C–F 9" }
        Only only "only" "LIST": List<Part> = (KeywordParser) { "Print just these parts", "N’afficher que ces parties" }
    }
    "Output", "Sortie" {
        Format format "format" "FORMAT": One<Format> = (Formats::OfReports) { "The format [default: text]", "Le format [par défaut : text]" }
        Output output "output" "FILE": One<PathBuf> = (AnyPath)
        { "Write to this file; its extension gives the format", "Écrire dans ce fichier ; son extension donne le format" }
        Standalone standalone "standalone" "": Flag<bool> = (boolean)
        { "A whole LaTeX or Typst document, not a fragment", "Un document LaTeX ou Typst complet, et non un fragment" }
        Figure figure "figure" "": Flag<bool> = (boolean) {
            "Put the figure in a LaTeX, Typst or Markdown document",
            "Mettre la figure dans un document LaTeX, Typst ou Markdown",
        }
        Lang lang "lang" "LANG": One<Lang> = (KeywordParser)
        { "The language [default: the file's, else en]", "La langue [par défaut : celle du fichier, sinon en]" }
    }
    "Rules (the lecture's by default)", "Règles (par défaut, celles du cours)" {
        Preset preset "preset" "NAME": One<Preset> = (KeywordParser)
        { "Another course's rules, in place of the file's", "Les règles d’un autre cours, à la place de celles du fichier" }
        Successors successors "successors" "ORDER": One<Successors> = (KeywordParser)
        { "The order of a node's successors", "L’ordre des successeurs d’un nœud" }
        Ties ties "ties" "RULE": One<Ties> = (KeywordParser)
        { "Who leaves first at equal priority", "Qui sort en premier à priorité égale" }
        GoalTest goal_test "goal-test" "WHEN": One<GoalTest> = (KeywordParser) { "When the goal is tested", "Quand le but est testé" }
        CountGoal count_goal "count-goal" "BOOL": One<bool> = (boolean)
        { "Whether the goal counts as expanded: true or false", "Si le but compte parmi les nœuds développés : true ou false" }
        Duplicates duplicates "duplicates" "RULE": One<DuplicatesAsked> = (DuplicatesWord)
        { "What becomes of a state met before", "Ce que devient un état déjà rencontré" }
        FirstDepth first_depth "first-depth" "N": One<u32> = (whole(0..=MAX_DEPTH))
        { "The first limit of ids", "La première limite d’ids" }
        BlockedCells blocked_cells "blocked-cells" "RULE": One<BlockedCells> = (KeywordParser) {
            "Whether a newly blocked cell goes through the queue, or loses its g at once",
            "Si une case nouvellement bloquée passe par la file, ou perd aussitôt son g",
        }
    }
    "Limits", "Limites" {
        MaxExpansions max_expansions "max-expansions" "N": One<u64> = (whole(0..=u64::MAX)) {
            "Stop after expanding N nodes; in a local search, after evaluating N neighbours",
            "S’arrêter après N nœuds développés ; en recherche locale, après N voisins évalués",
        }
        MaxMemory max_memory "max-memory" "SIZE": One<u64> = (size) {
            "Stop before using this much memory, such as 500MB or 4GiB [default: 1GiB]",
            "S’arrêter avant d’occuper cette mémoire, comme 500MB ou 4GiB [par défaut : 1GiB]",
        }
    }
    "Marking", "Correction" {
        OutOf out_of "out-of" "N": One<f64> = (maximum)
        { "The mark of a right paper [default: the exam's points, else 20]", "La note d’une copie juste [par défaut : le barème de l’examen, sinon 20]" }
        Marks marks "marks" "FILE": One<PathBuf> = (AnyPath) {
            "Your own marks, which settle doubts: a CSV file of student,question,mark,comment",
            "Vos propres notes, qui lèvent les doutes : un fichier CSV étudiant;question;note;commentaire",
        }
        Feedback feedback "feedback" "DIR": One<PathBuf> = (AnyPath)
        { "Write a page for each student into this folder, or into a .zip for Moodle", "Écrire une page par étudiant dans ce dossier, ou dans un .zip pour Moodle" }
        Worksheet worksheet "worksheet" "FILE": One<PathBuf> = (AnyPath) {
            "Moodle's grading worksheet, which -o writes back with the marks in it",
            "Le formulaire d’évaluation de Moodle, que -o réécrit avec les notes",
        }
        Columns columns "columns" "LIST": List<AskedColumn> = (KeywordParser) {
            "The columns that the exercise asked for, or result for the path and its cost alone [default: all]",
            "Les colonnes que l’exercice demandait, ou result pour le chemin et son coût seuls [par défaut : toutes]",
        }
        AnyTies any_ties "any-ties" "": Flag<bool> = (boolean)
        { "Accept any choice among equal priorities, and any order of successors", "Accepter tout choix entre priorités égales, et tout ordre des successeurs" }
    }
    "Programs", "Programmes" {
        Call call "call" "EXPR": One<String> = (text) {
            "The Python that calls the program, with graph, start, goal and h [default: as in bfs(graph, start, goal)]",
            "Le Python qui appelle le programme, avec graph, start, goal et h [par défaut : comme bfs(graph, start, goal)]",
        }
        Set set "set" "NAME=VALUE": List<String> = (text)
        { "Set the program's own globals before each call, as in G=graph,H=h", "Fixer les variables globales du programme avant chaque appel, comme G=graph,H=h" }
        Command command "command" "CMD": One<String> = (text)
        { "Test a program in any language, which reads and prints lines of JSON", "Tester un programme dans tout langage, qui lit et écrit des lignes de JSON" }
        Strict strict "strict" "": Flag<bool> = (boolean)
        { "Also ask for the very path and order of expansion that the rules give", "Exiger aussi le chemin et l’ordre de développement que donnent les règles" }
        Problems problems "problem" "PROBLEM": Many<PathBuf> = (AnyPath)
        { "Also try this graph; repeat it for several", "Essayer aussi ce graphe ; à répéter pour en donner plusieurs" }
        TestSeed test_seed "seed" "N": One<u64> = (whole(0..=u64::MAX))
        { "Draw other maps [default: 221]", "Tirer d’autres cartes [par défaut : 221]" }
        Trust trust "trust" "": Flag<bool> = (boolean)
        { "Run a class's programs with no confinement: they can then read and change your files", "Lancer les programmes d’une classe sans confinement : ils peuvent alors lire et modifier vos fichiers" }
    }
    "Exam", "Examen" {
        Out out "out" "DIR": One<PathBuf> = (AnyPath)
        { "The folder to write the exam in [default: exam]", "Le dossier où écrire l’examen [par défaut : exam]" }
        Roster roster "roster" "FILE": One<PathBuf> = (AnyPath) {
            "The class list: a CSV or Excel file, or one name a line",
            "La liste de classe : un fichier CSV ou Excel, ou un nom par ligne",
        }
        Count count "count" "N": One<u32> = (whole(1..=MAX_VARIANTS))
        { "How many variants; a class takes them in turn [default: one for each student]", "Le nombre de sujets, distribués à tour de rôle [par défaut : un par étudiant]" }
        Nodes nodes "nodes" "N": One<u32> = (whole(NODES))
        { "The places on each map [default: 7]", "Les lieux de chaque carte [par défaut : 7]" }
        ExamSeed exam_seed "seed" "N": One<Seed> = (seed) {
            "Make an exam again, from the seed in its exam.toml [default: drawn at random]",
            "Refaire un examen, avec la graine de son exam.toml [par défaut : tirée au hasard]",
        }
        Require require "require" "LIST": List<Requirement> = (KeywordParser) {
            "What every variant must have, in place of the default",
            "Ce que chaque sujet doit avoir, à la place des exigences par défaut",
        }
        SheetFormat sheet_format "format" "FORMAT": One<Format> = (Formats::OfSheets)
        { "The format of the sheets [default: html]", "Le format des sujets [par défaut : html]" }
    }
}

//! What students write around their tables: the algorithm, the order of expansion, the result.

use super::atom::{Atom, Kind, among, atoms, words};
use super::cell::Cell;
use super::heading::{Column, Role};
use super::lexicon::Lexicon;
use super::{Script, Section};
use crate::cost::Cost;
use crate::problem::State;
use crate::rules::Algorithm;

const PATH: &str = "chemin path solution itineraire trajet route rend returns resultat result";
const COST: &str = "cout cost longueur length distance duree";
const ORDER: &str = "ordre order sortis developpes expanded visites visited expansion explores explored parcours";
/// Longer lines are sentences, or whole files with no line breaks.
const LONGEST_LINE: usize = 100_000;

/// The algorithm that a title names, if it names just one.
pub fn algorithm(line: &str) -> Option<Algorithm> {
    let words = words(line.get(..line.floor_char_boundary(300))?);
    let phrase = format!(" {} ", words.join(" "));
    let has = |phrases: &[&str]| phrases.iter().any(|known| phrase.contains(&format!(" {known} ")));
    let deepens = has(&["ids", "iddfs", "iteratif", "iterative"]);
    let is_astar = has(&["a*", "astar", "a star", "a etoile"]);
    let is_limited = has(&["dls", "limitee", "limited"]);
    let is_two_way = has(&["bidirectional", "bidirectionnelle", "bidirectionnel"]);
    let named = [
        (Algorithm::Dls, is_limited && !deepens),
        (Algorithm::Rbfs, has(&["rbfs", "recursive best first"])),
        (Algorithm::Beam, has(&["beam", "faisceau"])),
        (Algorithm::Bidirectional, is_two_way),
        (Algorithm::Bfs, has(&["bfs", "largeur", "breadth"])),
        (Algorithm::Dfs, has(&["dfs", "en profondeur", "depth first"]) && !deepens && !is_limited),
        (Algorithm::Ids, deepens && !is_astar),
        (Algorithm::Ucs, has(&["ucs", "uniforme", "uniform", "dijkstra"]) && !is_two_way),
        (Algorithm::Greedy, has(&["greedy", "glouton", "gloutonne", "gbfs"])),
        (Algorithm::Astar, is_astar && !deepens),
        (Algorithm::Idastar, has(&["ida*", "idastar", "ida"]) || (is_astar && deepens)),
    ];
    let mut found = named.into_iter().filter(|&(_, named)| named).map(|(algorithm, _)| algorithm);
    found.next().filter(|_| found.next().is_none())
}

/// The algorithm that the text above a table announces.
pub fn announced(above: &[String]) -> Option<Algorithm> {
    // "BFS returns P–L–O" closes the table before.
    let concludes =
        |line: &String| words(line).iter().take(4).any(|word| among(word, "rend returns trouve finds donne gives"));
    above.iter().rev().filter(|line| !concludes(line)).find_map(|line| algorithm(line))
}

/// The result that a student states under a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    /// An empty path says that there is none.
    pub path: Option<Vec<State>>,
    pub cost: Option<Cost>,
    /// How many nodes were expanded.
    pub expanded: Option<Cost>,
    /// A line that asks for the path or the cost is left empty.
    pub is_left_open: bool,
    /// A line that gives the path in a way that was not understood.
    pub unread: Option<String>,
}

impl Stated {
    pub fn read(lines: &[String], lexicon: &Lexicon) -> Self {
        let (mut stated, mut asks_path, mut asks_cost) = (Self::default(), false, false);
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.len() < LONGEST_LINE) {
            let words = words(line);
            let opens_with = |list| words.iter().take(4).any(|word| among(word, list));
            // Remarks on the optimum, and explanations of turns, state no result.
            let is_remark = words.iter().any(|word| among(word, "optimum cheapest")) && opens_with("ce this");
            if is_remark || opens_with("tour turn") {
                continue;
            }
            let is_form =
                line.split_once(':').is_some_and(|(label, rest)| super::words(label).len() < 3 && says_nothing(rest));
            // What follows a bare label may be on the next line.
            let next = lines.get(index + 1).filter(|next| is_form && next.len() < LONGEST_LINE && !next.contains(':'));
            let atoms =
                atoms(&next.map_or(line.clone(), |next| format!("{} {next}", line.trim_end_matches(['_', '.', ' ']))));
            if words.len() < 6 && opens_with("noeuds nodes") && opens_with("developpes expanded") && !lexicon.numeric {
                stated.expanded = line.split_once(':').and_then(|(_, count)| count.trim().parse().ok());
            } else if stated.path.is_none() && opens_with(PATH) && !opens_with(COST) {
                if opens_with("aucun no pas") && !words.iter().any(|word| word.starts_with(char::is_numeric)) {
                    stated.path = Some(Vec::new());
                } else if let Some((path, end)) = path(&atoms, lexicon) {
                    stated.path = Some(path);
                    stated.cost = stated.cost.or(cost(&atoms[end..]));
                } else if let Some(path) = glued_path(line, lexicon) {
                    stated.path = Some(path);
                } else if !is_form && words.first().is_some_and(|word| among(word, "chemin path")) && line.contains(':')
                {
                    stated.unread = Some(crate::name::excerpt(&super::quoted(line)));
                }
                asks_path |= is_form && words.first().is_some_and(|word| among(word, "chemin path"));
            } else if stated.cost.is_none()
                && words.first().is_some_and(|word| among(word, COST) || among(word, "le the total"))
                && opens_with(COST)
            {
                let after_sign = atoms.iter().position(|atom| atom.is(":=")).map_or(0, |sign| sign + 1);
                stated.cost = cost(&atoms[after_sign..]);
                asks_cost |= is_form;
            }
        }
        let has_no_path = stated.path.as_ref().is_some_and(Vec::is_empty);
        stated.is_left_open =
            (asks_path && stated.path.is_none()) || (asks_cost && stated.cost.is_none() && !has_no_path);
        stated.unread.take_if(|_| stated.path.is_some());
        stated
    }
}

/// A path written as one word, such as `PMCFO`.
fn glued_path(line: &str, lexicon: &Lexicon) -> Option<Vec<State>> {
    let word = Some(line.split_once(':')?.1.trim()).filter(|word| word.chars().all(char::is_uppercase))?;
    Some(Cell::read(word, lexicon, false).ok()?.states()).filter(|path| path.len() > 1)
}

fn says_nothing(text: &str) -> bool {
    text.chars().all(|sign| " _.…?\u{a0}".contains(sign)) || words(text).iter().any(|word| among(word, "sais know"))
}

/// The longest run of names that is not a mere mention of one, and where it ends.
fn path(atoms: &[Atom], lexicon: &Lexicon) -> Option<(Vec<State>, usize)> {
    let colon = atoms
        .iter()
        .position(|atom| atom.is(":="))
        .filter(|&colon| (colon..atoms.len()).any(|at| lexicon.name(&atoms[at..]).is_some()));
    let mut at = colon.map_or(0, |colon| colon + 1);
    let (mut best, mut run, mut joint): ((Vec<State>, usize), Vec<State>, Option<Kind>) = Default::default();
    let mut end = at;
    let mut close = |run: &mut Vec<State>, end| {
        if !run.is_empty() && run.len() >= best.0.len() {
            best = (run.clone(), end);
        }
        run.clear();
    };
    while let Some(atom) = atoms.get(at) {
        let is_article = atom.written == "à"
            || (atom.kind == Kind::Word && atoms.get(at + 1).is_some_and(|next| next.is("'")) && atom.folded == "l");
        let name = lexicon.name(&atoms[at..]).or_else(|| lexicon.guess(&atoms[at..]).filter(|_| atom.folded.len() > 3));
        // In `1–2–5, 12 km`, the comma ends the path.
        let is_amount = atom.kind == Kind::Number
            && run.len() > 1
            && (Some(atoms[at - 1].kind) != joint || ends_amount(&atoms[at + 1..], lexicon));
        match name.filter(|_| !is_article && !is_amount) {
            Some((state, length)) => {
                joint = if run.len() == 1 { Some(atoms[at - 1].kind) } else { joint };
                run.push(state);
                at += length;
                end = at;
                continue;
            }
            // A shortened path cannot be checked.
            None if atom.is(".") && atoms.get(at + 1).is_some_and(|next| next.is(".")) => return None,
            None if atom.is("-–—→⇒>,;=➔⟶/←⇐⟵<") => {}
            None => close(&mut run, end),
        }
        at += 1;
    }
    close(&mut run, end);
    // Read back from the goal, through the parents.
    if best.0.last().copied() == lexicon.start && best.0.first().copied() != lexicon.start {
        best.0.reverse();
    }
    let is_whole_remainder = colon.is_some() && best.0.first().copied() == lexicon.start && best.1 == atoms.len();
    (best.0.len() > 1 || is_whole_remainder).then_some(best)
}

fn ends_amount(rest: &[Atom], lexicon: &Lexicon) -> bool {
    rest.first().is_some_and(|next| lexicon.unit.contains(&next.folded))
}

/// The first number that counts neither steps nor nodes. Of a sum, its total.
fn cost(atoms: &[Atom]) -> Option<Cost> {
    const COUNTS: &str = "etapes etape routes steps step noeuds nodes tours turns actions aretes edges sommets villes";
    let is_arithmetic = |atom: &Atom| atom.kind == Kind::Number || atom.is("+=") || (atom.is(",") && !atom.spaced);
    let mut runs = atoms.chunk_by(|a, b| is_arithmetic(a) == is_arithmetic(b) && !(a.is(",") && b.spaced)).peekable();
    let mut announces_count = false;
    while let Some(run) = runs.next() {
        let is_count = announces_count || runs.peek().is_some_and(|next| next[0].is_among(COUNTS));
        if run.iter().any(|atom| atom.kind == Kind::Number) && !is_count {
            let text: String = run.iter().map(|atom| atom.written.as_str()).collect();
            let total = text.trim_matches([',', '=']).rsplit('=').next()?;
            return total.split('+').try_fold(Cost::ZERO, |sum, term| Some(sum + number(term)?));
        }
        announces_count = run.len() > 1
            && run[1..].iter().any(|atom| atom.is_among(COUNTS))
            && run.last().is_some_and(|atom| atom.is(":"));
    }
    None
}

/// The number in a cell that holds one; of `|9-7|=2`, the last.
pub fn number(cell: &str) -> Option<Cost> {
    let last = cell.rsplit('=').next()?;
    if last.contains('∞') || words(last).first().is_some_and(|word| among(word, "inf infini infinity")) {
        return Some(Cost::INFINITE);
    }
    let digits = last.trim_start_matches(|letter: char| !letter.is_ascii_digit());
    let digits = &digits
        [..digits.find(|letter: char| !letter.is_ascii_digit() && !".,".contains(letter)).unwrap_or(digits.len())];
    digits.trim_end_matches(['.', ',']).replace(',', ".").parse().ok()
}

/// What a cell says, whatever its language, case and punctuation.
pub fn gist(cell: &str) -> Vec<String> {
    let translated = |word: String| match word.as_str() {
        "oui" => "yes".to_owned(),
        "non" => "no".to_owned(),
        "but" => "goal".to_owned(),
        "vide" => "empty".to_owned(),
        "avant" => "forward".to_owned(),
        "arriere" => "backward".to_owned(),
        _ => word,
    };
    let words =
        words(if cell.starts_with(char::is_alphabetic) { cell } else { cell.rsplit('=').next().unwrap_or_default() })
            .into_iter()
            .filter(|word| !among(word, "arret stop"));
    words.flat_map(|word| word.split('.').map(str::to_owned).collect::<Vec<_>>()).map(translated).collect()
}

/// The lines that give a bare order of expansion, each as a table of one cell.
pub fn orders(script: &Script, lexicon: &Lexicon) -> Vec<Section> {
    const CONTEXT: usize = 6;
    let mut sections: Vec<Section> = Vec::new();
    let mut above = 0;
    for (index, line) in script.lines.iter().enumerate().filter(|(_, line)| line.len() < LONGEST_LINE) {
        let (label, list) = line.rsplit_once(" : ").or(line.split_once(':')).unwrap_or(("", line));
        let label_words = words(label);
        let says = |list| label_words.iter().any(|word| among(word, list));
        let is_introduced =
            says(ORDER) || (!says(PATH) && (label_words.len() < 2 && !says(COST) || algorithm(label).is_some()));
        let follows_path_label = label.is_empty()
            && index > 0
            && words(&script.lines[index - 1]).first().is_some_and(|word| among(word, PATH));
        let is_order = |cell: Cell| cell.items.len() > 1 || (cell.items.len() == 1 && says("ordre order"));
        // The rows of a table that was not understood are no order.
        let is_row = label.is_empty()
            && (script.has_unread_parts || (list.trim_start().starts_with(char::is_numeric) && !lexicon.numeric));
        if is_introduced && !follows_path_label && !is_row && Cell::read(list, lexicon, false).is_ok_and(is_order) {
            if let Some(last) = sections.last_mut() {
                last.below.truncate(index - above);
            }
            sections.push(Section {
                above: script.lines[above.max(index.saturating_sub(CONTEXT))..index]
                    .iter()
                    .cloned()
                    .chain([label.to_owned()])
                    .collect(),
                columns: vec![Column::new(label, Role::Order)],
                rows: vec![vec![list.to_owned()]],
                below: script.lines[index + 1..].iter().take(CONTEXT).cloned().collect(),
            });
            above = index + 1;
        }
    }
    sections
}

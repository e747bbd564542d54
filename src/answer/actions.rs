//! A result that is given as actions, and not as the states that they lead through.

use super::action_names::Actions;
use super::atom::{Atom, AtomKind, among, text_of, words};
use super::chain::PATH;
use super::fragment::Fragment;
use super::lexicon::Lexicon;
use crate::problem::{Direction, State, World};

/// The words that announce actions, and those that may stand between two.
pub const LABELS: &str =
    "actions action moves coups deplacements mouvements plan operations operateurs acciones acoes";
const LINKS: &str = "puis ensuite enfin et then next finally and";
/// "À droite", "to the left".
const TOWARDS: &str = "a en vers le la au to the";
/// With no colon, the first action must come within this number of atoms.
const LONGEST_LABEL: usize = 20;
/// The atoms of a line that are searched for stray actions.
const SCANNED: usize = 200;
const SEPARATORS: &str = ",;.→⟶⇒>-–—/|[]'\"•*";

/// The initials of up, left, right and down, in each language that has its own.
const INITIALS: [[&str; 4]; 2] = [["u", "l", "r", "d"], ["h", "g", "d", "b"]];

/// What a line says, if it lists actions.
pub enum ActionReading {
    /// The same line, with the states in place of the actions.
    Path(Fragment),
    Unclear,
}

/// The actions at the start of some atoms, played from the start.
struct Walk {
    states: Vec<State>,
    /// The atoms that they take.
    length: usize,
    /// An action does not apply where it is played. The walk then stays in place, which no path does.
    is_broken: bool,
    /// A name stands for several actions, or a state beside one is not its result.
    is_unclear: bool,
}

impl Walk {
    fn has_arrived(&self, lexicon: &Lexicon) -> bool {
        !self.is_broken && lexicon.ends_at_goal(&self.states)
    }

    /// Whether the student may have meant other moves, or more of them in the `rest` of the line.
    fn may_be_misread(&self, rest: &[Atom], lexicon: &Lexicon) -> bool {
        // On a board, a student may name the way that the tile goes, or turn the grid round.
        let is_board = !matches!(*lexicon.world, World::Space(_));
        self.is_unclear
            || (0..rest.len()).any(|at| lexicon.actions.at(&rest[at..]).is_some())
            || (!self.has_arrived(lexicon) && (is_board || has_words(rest)))
    }
}

/// Whether words or dots come before any remark in brackets.
fn has_words(atoms: &[Atom]) -> bool {
    let mut outside = atoms.iter().take_while(|atom| !atom.is("("));
    outside.any(|atom| atom.kind == AtomKind::Word || atom.is("…"))
}

/// None if the line lists no actions.
pub fn read(line: &Fragment, lexicon: &Lexicon) -> Option<ActionReading> {
    if lexicon.actions.longest == 0 {
        return None;
    }
    let atoms = &line.atoms;
    let colon = atoms.iter().position(|atom| atom.is(":"));
    let first = || {
        (0..atoms.len().min(LONGEST_LABEL)).find(|&at| lexicon.actions.at(&atoms[at..]).is_some())
    };
    let (label, value) = atoms.split_at(colon.map(|colon| colon + 1).or_else(first)?);
    let label_words = words(&text_of(label));
    let has = |list| colon.is_some() && label_words.iter().any(|word| among(word, list));
    let is_announced = has(LABELS) || has(PATH);

    let named = walk(value, &lexicon.actions, lexicon)?;
    let walk = if is_announced && named.length == 0 {
        by_initials(value, lexicon).unwrap_or(named)
    } else {
        named
    };
    let rest = &value[walk.length..];
    if walk.length == 0 {
        let has_states = (0..value.len()).any(|at| lexicon.name(&value[at..]).is_some());
        return (has(LABELS) && has_words(rest) && !has_states).then_some(ActionReading::Unclear);
    }
    let is_plainly_a_result = is_announced || (walk.has_arrived(lexicon) && walk.states.len() > 2);
    if !is_plainly_a_result {
        let names =
            (0..value.len().min(SCANNED)).filter(|&at| lexicon.actions.at(&value[at..]).is_some());
        return (names.count() > 2).then_some(ActionReading::Unclear);
    }
    if walk.may_be_misread(rest, lexicon) {
        return Some(ActionReading::Unclear);
    }
    let label: Vec<_> = label_words
        .iter()
        .map(|word| if among(word, LABELS) { "path" } else { word })
        .collect();
    let states: Vec<_> = walk
        .states
        .iter()
        .map(|&state| lexicon.world.name(state))
        .collect();
    let colon = if colon.is_some() { ":" } else { "" };
    let path = format!("{}{colon} {} ", label.join(" "), states.join(" → "));
    Some(ActionReading::Path(
        Fragment::of(rest.to_vec()).between(&path, ""),
    ))
}

/// `D, D, B`. D is down or droite, so only letters that lead to the goal are taken for moves.
fn by_initials(value: &[Atom], lexicon: &Lexicon) -> Option<Walk> {
    if matches!(*lexicon.world, World::Space(_)) {
        return None;
    }
    let read = |initials: &[&str; 4]| {
        let spellings = initials
            .iter()
            .zip(Direction::STRAIGHT)
            .map(|(&letter, way)| (letter.to_owned(), way.to_string()));
        walk(value, &Actions::new(spellings), lexicon)
    };
    let mut walks = INITIALS.iter().filter_map(read);
    walks.find(|walk| walk.has_arrived(lexicon))
}

/// None where no map is known.
fn walk(atoms: &[Atom], actions: &Actions, lexicon: &Lexicon) -> Option<Walk> {
    let mut here = lexicon.start()?;
    let mut walk = Walk {
        states: vec![here],
        length: 0,
        is_broken: false,
        is_unclear: false,
    };
    let mut at = 0;
    while let [atom, after @ ..] = &atoms[at..] {
        let is_rank = atom.kind == AtomKind::Number
            && after
                .first()
                .is_some_and(|next| next.is(".)") && !next.spaced);
        let state = lexicon.name(&atoms[at..]);
        match actions.at(&atoms[at..]) {
            Some((name, length)) if state.is_none_or(|(_, own)| own < length) => {
                let moves = lexicon.world.moves(here);
                let mut results = moves
                    .iter()
                    .filter(|next| next.action == name)
                    .map(|next| next.to);
                let result = results.next();
                walk.is_unclear |= name.is_empty() || results.any(|other| Some(other) != result);
                walk.is_broken |= result.is_none();
                here = result.unwrap_or(here);
                walk.states.push(here);
                at += length;
                walk.length = at;
            }
            _ if is_rank => at += 2,
            _ if state.is_none() && atom.is_among(TOWARDS) => at += 1,
            _ if atom.struck || atom.is(SEPARATORS) || atom.is_among(LINKS) => at += 1,
            _ => match state {
                Some((state, length)) if walk.length > 0 && (length > 1 || state == here) => {
                    walk.is_unclear |= state != here;
                    at += length;
                    walk.length = at;
                }
                _ => break,
            },
        }
    }
    Some(walk)
}

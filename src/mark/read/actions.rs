//! A result that is given as actions, and not as the states that they lead through.

use rustc_hash::FxHashMap;
use strum::VariantArray;

use super::atom::{Atom, Kind, among, atoms, text_of, words};
use super::chain::PATH;
use super::lexicon::Lexicon;
use crate::base::lang::Lang;
use crate::problem::{Direction, State, World};

/// The words that announce actions, and those that may stand between two.
pub const LABELS: &str =
    "actions action moves coups deplacements mouvements plan operations operateurs acciones acoes";
const LINKS: &str = "puis ensuite enfin et then next finally and";
const SEPARATORS: &str = ",;.→⟶⇒>-–—/|[]'\"•*";

/// The initials of up, left, right and down, in each language that has its own.
const INITIALS: [[&str; 4]; 2] = [["u", "l", "r", "d"], ["h", "g", "d", "b"]];

/// The names of a problem's actions, as students write them.
#[derive(Default)]
pub struct Actions {
    /// From a name's atoms, folded and run together, to the name.
    names: FxHashMap<String, String>,
    /// In atoms.
    longest: usize,
}

/// What a line says, if it lists actions.
pub enum Reading {
    /// The same line, with the states in place of the actions.
    Path(String),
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

impl Actions {
    pub fn of(world: &World) -> Self {
        let directions = |ways: &[Direction]| {
            let both = |way: &Direction| {
                Lang::VARIANTS
                    .iter()
                    .map(|&lang| (way.name(lang).to_owned(), way.to_string()))
                    .collect::<Vec<_>>()
            };
            Self::new(ways.iter().flat_map(both))
        };
        match world {
            World::Graph(_) => Self::default(),
            World::Grid(grid) => directions(&grid.moves().order),
            World::Puzzle(_) => directions(&Direction::STRAIGHT),
            World::Space(space) => Self::new(
                space
                    .action_names()
                    .map(|name| (name.to_owned(), name.to_owned())),
            ),
        }
    }

    /// Each spelling comes with the name that it stands for.
    fn new(spellings: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut actions = Self::default();
        for (spelling, name) in spellings {
            let atoms = atoms(&spelling);
            actions.longest = actions.longest.max(atoms.len());
            let key: String = atoms.iter().map(piece).collect();
            // Of two names that differ only by case or spaces, neither can be told from the other.
            actions
                .names
                .entry(key)
                .and_modify(|known| {
                    if *known != name {
                        known.clear()
                    }
                })
                .or_insert(name);
        }
        actions
    }

    /// The longest name at the start of `atoms`, and how many of them it takes.
    pub fn at(&self, atoms: &[Atom]) -> Option<(&str, usize)> {
        let (mut key, mut found) = (String::new(), None);
        for (index, atom) in atoms
            .iter()
            .take(self.longest)
            .take_while(|atom| !atom.struck)
            .enumerate()
        {
            key += piece(atom);
            found = self
                .names
                .get(&key)
                .map(|name| (name.as_str(), index + 1))
                .or(found);
        }
        found
    }

    /// Whether a line of a list holds one action, after its number or its bullet.
    fn is_alone_on(&self, line: &str) -> bool {
        let atoms = atoms(line);
        let is_bare = |atoms: &[Atom]| atoms.iter().all(|atom| atom.kind != Kind::Word);
        (0..atoms.len().min(3)).any(|start| {
            is_bare(&atoms[..start])
                && self
                    .at(&atoms[start..])
                    .is_some_and(|(_, length)| is_bare(&atoms[start + length..]))
        })
    }

    /// The same lines, with each list of actions on one.
    pub fn gathered(&self, lines: &[String]) -> Vec<String> {
        let is_listed =
            |line: &String| self.longest > 0 && line.len() < 400 && self.is_alone_on(line);
        lines
            .chunk_by(|above, below| is_listed(above) && is_listed(below))
            .map(|list| list.join(", "))
            .collect()
    }
}

fn piece(atom: &Atom) -> &str {
    if atom.is("×*") { "x" } else { &atom.folded }
}

/// None if the line lists no actions.
pub fn read(line: &str, lexicon: &Lexicon) -> Option<Reading> {
    if lexicon.actions.longest == 0 {
        return None;
    }
    let atoms = atoms(line);
    let colon = atoms.iter().position(|atom| atom.is(":"));
    let first = || (0..atoms.len().min(20)).find(|&at| lexicon.actions.at(&atoms[at..]).is_some());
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
    let has_arrived = !walk.is_broken
        && walk
            .states
            .last()
            .is_some_and(|&last| lexicon.is_goal(last));
    let has_words = rest
        .iter()
        .take_while(|atom| !atom.is("("))
        .any(|atom| atom.kind == Kind::Word || atom.is("…"));
    if walk.length == 0 {
        let has_states = (0..value.len()).any(|at| lexicon.name(&value[at..]).is_some());
        return (has(LABELS) && has_words && !has_states).then_some(Reading::Unclear);
    }
    let is_plainly_a_result = is_announced || (has_arrived && walk.states.len() > 2);
    if !is_plainly_a_result {
        return (walk.states.len() > 3).then_some(Reading::Unclear);
    }
    // On a board, a student may name the way that the tile goes, or turn the grid round.
    let may_be_turned = !has_arrived && !matches!(*lexicon.world, World::Space(_));
    let goes_on = (0..rest.len()).any(|at| lexicon.actions.at(&rest[at..]).is_some())
        || (has_words && !has_arrived);
    if walk.is_unclear || may_be_turned || goes_on {
        return Some(Reading::Unclear);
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
    Some(Reading::Path(format!(
        "{}{colon} {} {}",
        label.join(" "),
        states.join(" → "),
        text_of(rest)
    )))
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
    let has_arrived = |walk: &Walk| {
        !walk.is_broken
            && walk
                .states
                .last()
                .is_some_and(|&last| lexicon.is_goal(last))
    };
    INITIALS.iter().filter_map(read).find(has_arrived)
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
        let is_rank = atom.kind == Kind::Number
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

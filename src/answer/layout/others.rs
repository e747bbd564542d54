//! The other columns that the judge looks at: what the search remembers, and the parents of the pops.

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{CellTiming, TIMINGS, TableColumn, set};
use super::{LastColumn, ListFit, MainColumns, SAMPLE};
use crate::answer::cell::Cell;
use crate::answer::heading::Role;
use crate::answer::item::Item;
use crate::answer::lexicon::Lexicon;
use crate::answer::rate::Rate;
use crate::engine::rules::Memory;
use crate::problem::State;

/// The least fit, from 0 to 1, at which a column takes a role.
const FAIR: f64 = 0.6;
/// The same for a column of sentences, which mention states by chance.
const CLOSE: f64 = 0.85;
/// The fit of a short table with one wrong row.
const ONE_SLIP: f64 = 0.75;
/// Added to the fit of the role that the heading names: enough to settle a near tie, and no more.
const HEADED: f64 = 0.04;
/// No list that is written out for the student is longer.
const LONGEST_LIST: usize = 1000;

/// The likelier first, where two fit as well.
const LISTS: [(Memory, CellTiming); 5] = [
    (Memory::Reached, TIMINGS[0]),
    (Memory::Reached, TIMINGS[1]),
    (Memory::Expanded, TIMINGS[0]),
    (Memory::Expanded, TIMINGS[1]),
    (Memory::Path, CellTiming::After),
];

/// What the student's own pops and frontier say at each turn.
pub struct History<'a> {
    chosen: &'a MainColumns,
    lexicon: &'a Lexicon,
    popped: GrowingSet,
    reached: GrowingSet,
}

#[derive(Default)]
struct GrowingSet {
    /// The turn at which each state enters.
    turns: FxHashMap<State, usize>,
    /// After each turn.
    sizes: Vec<usize>,
}

impl GrowingSet {
    fn add_turn(&mut self, states: impl IntoIterator<Item = State>) {
        for state in states {
            self.turns.entry(state).or_insert(self.sizes.len());
        }
        self.sizes.push(self.turns.len());
    }

    fn has(&self, state: State, turn: usize) -> bool {
        self.turns.get(&state).is_some_and(|&since| since <= turn)
    }

    /// The Jaccard index of a cell that has states. Dots stand for whatever it lacks.
    fn likeness(&self, cell: &Cell, turn: usize) -> f64 {
        let states = set(cell);
        let common = states.iter().filter(|&&own| self.has(own, turn)).count();
        let lacking = self.sizes[turn] - common;
        let union = states.len() + if cell.is_partial { 0 } else { lacking };
        common as f64 / union.max(1) as f64
    }
}

impl<'a> History<'a> {
    pub fn new(chosen: &'a MainColumns, lexicon: &'a Lexicon) -> Self {
        let (mut popped, mut reached): (GrowingSet, GrowingSet) = Default::default();
        for turn in 0..=chosen.pops.cells.len() {
            let pop = chosen.pops.state(turn);
            let mut entered = Vec::from_iter(pop.into_iter().chain(lexicon.start()));
            if let Some(frontier) = &chosen.frontier {
                let items = frontier
                    .at(turn)
                    .into_iter()
                    .flat_map(|own| &own.cell.items);
                entered.extend(items.map(|item| item.state));
            } else if let Some(state) = pop.filter(|&state| !lexicon.is_goal(state)) {
                entered.extend(lexicon.moves(state).unwrap_or_default().into_keys());
            }
            popped.add_turn(pop);
            reached.add_turn(entered);
        }
        Self {
            chosen,
            lexicon,
            popped,
            reached,
        }
    }

    /// `column` as what the search remembers, if it behaves so or its heading says so.
    pub fn last_column(&self, column: &TableColumn) -> Option<LastColumn> {
        // In a short table, the children may happen to be all that is reached.
        if column.header.role == Role::Successors {
            return None;
        }
        let named = column.header.role.memory();
        // Along a chain, a path with one slip may be exactly the expanded states. Its heading says which is meant.
        if named == Some(Memory::Path)
            && self.fit(column, Memory::Path, CellTiming::After) >= ONE_SLIP
        {
            return Some(LastColumn::new(
                column,
                vec![Memory::Path],
                CellTiming::After,
            ));
        }
        let fits = LISTS.map(|(memory, timing)| {
            let fit = self.fit(column, memory, timing);
            // A column that is exactly one list is that list, whatever its heading.
            let exactness = if fit == 1.0 { HEADED } else { 0.0 };
            fit + exactness + if Some(memory) == named { HEADED } else { 0.0 }
        });
        let best = fits.into_iter().fold(0.0, f64::max);
        if best >= least_fit(column) {
            let tied = (0..LISTS.len()).filter(|&list| fits[list] >= best - f64::EPSILON);
            let mut tied = tied.map(|list| LISTS[list]).peekable();
            let timing = tied.peek()?.1;
            let memories = tied.filter(|list| list.1 == timing).map(|list| list.0);
            return Some(LastColumn {
                fit: if best >= 1.0 + HEADED {
                    ListFit::Exact
                } else {
                    ListFit::Loose
                },
                ..LastColumn::new(column, memories.collect(), timing)
            });
        }
        let memory = named.filter(|_| !column.is_wordy())?;
        // It may give only the newly reached states, or the newly closed one.
        let whole = accumulated(
            column,
            self.lexicon.start().filter(|_| memory == Memory::Reached),
        );
        let is_of_gains = memory != Memory::Path
            && !column.only_grows()
            && self.fit(&whole, memory, CellTiming::After) >= CLOSE;
        let column = if is_of_gains { &whole } else { column };
        Some(LastColumn {
            fit: if is_of_gains {
                ListFit::OfGains
            } else {
                ListFit::Loose
            },
            ..LastColumn::new(column, vec![memory], CellTiming::After)
        })
    }

    /// Whether `column` gives the parent of each pop, and is not just the pops again, a row later.
    pub fn gives_parents(&self, column: &TableColumn) -> bool {
        let (mut rate, mut is_late_copy) = (Rate::default(), true);
        for (turn, state) in self.chosen.pops.turns().take(SAMPLE) {
            let states = column.cells[turn - 1].cell.states();
            is_late_copy &= states.first().copied() == self.chosen.pops.state(turn - 1);
            match states[..] {
                [] => {}
                [parent] => rate
                    .test(self.popped.has(parent, turn - 1) && self.lexicon.leads(parent, state)),
                _ => rate.test(false),
            }
        }
        !is_late_copy && rate.proven() >= least_fit(column)
    }

    /// How well a column lists `memory`, from 0 to 1.
    fn fit(&self, column: &TableColumn, memory: Memory, timing: CellTiming) -> f64 {
        if memory != Memory::Path && column.loses_states() {
            return 0.0;
        }
        let mut rate = Rate::default();
        let turns = self.chosen.pops.turns().take(SAMPLE).map(|(turn, _)| turn);
        let opening = turns.clone().next().map(|turn| turn - 1);
        for turn in opening.into_iter().chain(turns) {
            let cell = column.at(timing, turn).map(|written| &written.cell);
            let cell = cell.filter(|cell| !cell.items.is_empty());
            if let Some(likeness) = cell.and_then(|cell| self.likeness(cell, memory, turn)) {
                rate.add(likeness);
            }
        }
        rate.proven()
    }

    fn likeness(&self, cell: &Cell, memory: Memory, turn: usize) -> Option<f64> {
        let pop = self.chosen.pops.state(turn);
        Some(match memory {
            // Every closed state is reached too, so dots and closed states say little.
            Memory::Reached if cell.is_partial && self.popped.likeness(cell, turn) == 1.0 => CLOSE,
            Memory::Reached => self.reached.likeness(cell, turn),
            Memory::Expanded => {
                // Courses differ on whether the goal is ever closed.
                let lacks_goal =
                    pop.is_some_and(|pop| self.lexicon.is_goal(pop) && !set(cell).contains(&pop));
                self.popped.likeness(cell, turn - usize::from(lacks_goal))
            }
            Memory::Path => self.path_likeness(cell.states(), pop?),
        })
    }

    /// A path runs from the start to the popped state, or back.
    fn path_likeness(&self, mut path: Vec<State>, popped: State) -> f64 {
        if path.first() == Some(&popped) {
            path.reverse();
        }
        let starts = self
            .lexicon
            .start()
            .is_none_or(|start| path.first() == Some(&start));
        match (
            starts && path.last() == Some(&popped),
            self.lexicon.is_path(&path),
        ) {
            (true, true) => 1.0,
            (true, false) => FAIR,
            (false, _) => 0.0,
        }
    }
}

impl LastColumn {
    /// `memories` is not empty.
    pub(super) fn new(column: &TableColumn, memories: Vec<Memory>, timing: CellTiming) -> Self {
        let mut cells: Vec<_> = (0..=column.cells.len())
            .map(|turn| column.at(timing, turn).cloned())
            .collect();
        // Only a path ever loses a state. In another list, a dash or a word says that it is unchanged.
        for turn in (1..cells.len()).filter(|_| memories != [Memory::Path]) {
            if let [Some(above), Some(own)] = &mut cells[turn - 1..=turn]
                && own.cell.items.is_empty()
                && !(own.cell.is_blank || own.cell.is_partial)
                && above.cell.items.len() < LONGEST_LIST
            {
                own.cell.items = above.cell.items.iter().map(Item::implied).collect();
                own.cell.is_partial = above.cell.is_partial;
            }
        }
        Self {
            column: column.header.with_role(Role::of_memory(memories[0])),
            memories,
            cells,
            fit: ListFit::Loose,
        }
    }
}

/// With each cell holding `first` and the cells above it too.
fn accumulated(column: &TableColumn, first: Option<State>) -> TableColumn {
    let mut column = column.clone();
    let mut items = Vec::from_iter(first.map(Item::new));
    for written in column.cells.iter_mut().take(LONGEST_LIST) {
        let renewed: FxHashSet<_> = set(&written.cell);
        items.retain(|item| !renewed.contains(&item.state));
        items.extend(written.cell.live().map(Item::implied));
        items.truncate(LONGEST_LIST);
        written.cell = Cell::of(items.clone());
    }
    column
}

fn least_fit(column: &TableColumn) -> f64 {
    if column.is_wordy() { CLOSE } else { FAIR }
}

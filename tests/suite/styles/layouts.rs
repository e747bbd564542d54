//! The ways to lay a search out on a page.

use super::cells::{Hand, Moment, Part};
use super::container::{Block, Row};
use super::dice::Dice;
use super::notation::Author;
use super::words::{Words, fill};
use super::work::{Algorithm, Work};
use super::{prose, steps, vertices};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Rows,
    TurnsAsColumns,
    Lines,
    BareLines,
    Sentences,
    Blocks,
    Printout,
    TablesOfLabels,
    TablesOfEntries,
    ColumnPerVertex,
    OrderOnly,
    HalfTurns,
    /// The popped states and their distances, with no frontier.
    Distances,
}

/// What the exercise asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asked {
    All,
    PoppedAndFrontier,
    NoPopped,
    Popped,
    Frontier,
}

impl Asked {
    pub fn flags(self) -> &'static str {
        match self {
            Self::All => "",
            Self::PoppedAndFrontier => " --columns popped,frontier",
            Self::NoPopped => " --columns frontier,reached",
            Self::Popped => " --columns popped",
            Self::Frontier => " --columns frontier",
        }
    }
}

impl Layout {
    pub fn draw(dice: &mut Dice) -> (Self, Asked) {
        use {Asked::*, Layout::*};
        let common = [
            Rows,
            Rows,
            Rows,
            Rows,
            Rows,
            Rows,
            Rows,
            Lines,
            Blocks,
            Printout,
            TurnsAsColumns,
        ];
        let rare = [
            BareLines,
            Sentences,
            TablesOfLabels,
            TablesOfEntries,
            OrderOnly,
            HalfTurns,
        ];
        // The last two fit one algorithm only, so they are seldom kept.
        let layout = dice.pick(
            "layout",
            &[
                &common[..],
                &common,
                &rare,
                &[ColumnPerVertex; 6],
                &[Distances; 3],
            ]
            .concat(),
        );
        let choices: &[_] = match layout {
            ColumnPerVertex => &[All],
            OrderOnly | Distances => &[Popped],
            BareLines | Sentences | TablesOfEntries | HalfTurns => &[PoppedAndFrontier],
            Rows if dice.below(10) == 0 => &[Frontier],
            _ => &[
                All,
                All,
                All,
                PoppedAndFrontier,
                PoppedAndFrontier,
                NoPopped,
            ],
        };
        (layout, dice.pick("asked", choices))
    }

    pub fn has_tables(self) -> bool {
        use Layout::*;
        matches!(
            self,
            Rows | TurnsAsColumns
                | TablesOfLabels
                | TablesOfEntries
                | ColumnPerVertex
                | HalfTurns
                | Distances
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Headings {
    Meaningful,
    Misleading,
    Nonsense,
    None,
}

/// The steps of one search, and its result. None if this work cannot be shown clearly in this layout.
pub fn write(
    work: &Work,
    layout: Layout,
    asked: Asked,
    words: &Words,
    dice: &mut Dice,
) -> Option<[Vec<Block>; 2]> {
    let author = if layout == Layout::Printout {
        Author::Program
    } else {
        Author::Person
    };
    let mut hand = Hand::plain(work, words, author, dice);
    let steps = match layout {
        Layout::ColumnPerVertex => vec![vertices::table(&hand, dice)?],
        Layout::OrderOnly => vec![steps::order(&hand, dice)],
        Layout::BareLines if hand.needs_labels() => return None,
        Layout::BareLines => vec![steps::bare_lines(&hand, dice)],
        Layout::Sentences => steps::sentences(&hand, dice),
        Layout::TablesOfEntries => steps::tables_of_entries(&hand, dice),
        Layout::HalfTurns => vec![steps::half_turns(&hand)?],
        Layout::Distances if work.algorithm != Algorithm::Ucs => return None,
        _ => Sheet::draw(&mut hand, layout, asked, dice)?.blocks(layout, dice),
    };
    Some([steps, prose::result(&hand, author, dice)?])
}

/// Parts and turns, to be laid out one way or another.
struct Sheet<'a> {
    hand: &'a Hand<'a>,
    parts: Vec<Part>,
    headings: Headings,
    first_turn: usize,
    /// The number that the student gives to the first turn shown.
    first_number: usize,
}

impl<'a> Sheet<'a> {
    fn draw<'w: 'a>(
        hand: &'a mut Hand<'w>,
        layout: Layout,
        asked: Asked,
        dice: &mut Dice,
    ) -> Option<Self> {
        use Headings::*;
        let mut headings = Meaningful;
        if matches!(layout, Layout::Rows | Layout::TurnsAsColumns)
            && !hand.needs_labels()
            && asked != Asked::Frontier
        {
            headings = dice.pick(
                "headings",
                &[&[Meaningful; 6][..], &[Misleading, Nonsense, None]].concat(),
            );
        }
        match (layout, headings) {
            (Layout::Printout, _) => hand.words = hand.words.clone().with("program", dice),
            (_, Misleading) => hand.words = hand.words.clone().with("misleading", dice),
            (_, Nonsense) => hand.words = hand.words.clone().with("nonsense", dice),
            _ => {}
        }
        let mut parts = asked_parts(hand.work, asked, dice)?;
        let shows_pops = parts.contains(&Part::Popped);
        if shows_pops && parts.contains(&Part::Frontier) {
            choose_moments(hand, &mut parts, dice);
            if headings == Meaningful {
                add_extras(hand.work, layout, &mut parts, dice);
            }
        }
        if matches!(layout, Layout::Rows | Layout::TurnsAsColumns)
            && dice.one_in(5, "columns in any order")
        {
            dice.shuffle(&mut parts);
        }
        if layout != Layout::Printout {
            hand.take_habits(&parts, dice);
        }
        let is_before = hand.frontier_moment == Moment::BeforeThePop;
        let first_turn = usize::from(
            is_before || asked == Asked::Popped || shows_pops && dice.one_in(3, "no turn 0"),
        );
        let is_shifted = dice.one_in(4, "turns numbered otherwise");
        Some(Self {
            hand,
            parts,
            headings,
            first_turn,
            first_number: first_turn ^ usize::from(is_shifted),
        })
    }

    fn turns(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.first_turn..=self.hand.work.last()).zip(self.first_number..)
    }

    fn pairs(&self, turn: usize) -> Vec<Row> {
        let pair = |&part: &Part| Some(vec![self.hand.heading(part), self.hand.cell(part, turn)?]);
        self.parts.iter().filter_map(pair).collect()
    }

    fn labelled(&self, turn: usize, colon: &str) -> Vec<String> {
        self.pairs(turn)
            .iter()
            .map(|pair| pair.join(colon))
            .collect()
    }

    fn title(&self, number: usize) -> String {
        format!("{} {number}", &self.hand.words["step"])
    }

    fn blocks(&self, layout: Layout, dice: &mut Dice) -> Vec<Block> {
        match layout {
            Layout::Lines => vec![Block::Lines(self.lines(dice))],
            Layout::Printout => vec![Block::Code(self.printout(dice))],
            Layout::Blocks => self.paragraphs(dice),
            Layout::TablesOfLabels => {
                let step = |(turn, number)| {
                    [
                        Block::Title(self.title(number)),
                        Block::Table(None, self.pairs(turn)),
                    ]
                };
                self.turns().flat_map(step).collect()
            }
            _ => vec![self.table(layout, dice)],
        }
    }

    fn table(&self, layout: Layout, dice: &mut Dice) -> Block {
        let hand = self.hand;
        let numbering = dice.pick(
            "numbering",
            &[
                "{n}",
                "{n}",
                "{n}",
                "{n}.",
                "{n})",
                "#{n}",
                "{step} {n}",
                "",
            ],
        );
        let blank = dice.any(&[hand.blank, hand.blank, ""]);
        let heading = self.parts.iter().map(|&part| hand.heading(part));
        let mut rows = vec![Row::from_iter(
            [hand.words["step"].to_owned()].into_iter().chain(heading),
        )];
        for (turn, number) in self.turns() {
            let label = fill(
                numbering,
                &[("n", &number.to_string()), ("step", &hand.words["step"])],
            );
            let cells = self
                .parts
                .iter()
                .map(|&part| hand.cell(part, turn).unwrap_or(blank.to_owned()));
            rows.push([label].into_iter().chain(cells).collect());
        }
        if numbering.is_empty() {
            rows = rows.iter().map(|row| row[1..].to_vec()).collect();
        }
        if self.headings == Headings::None {
            rows.remove(0);
        }
        let mut has_heading = self.headings != Headings::None;
        if layout == Layout::TurnsAsColumns {
            rows = (0..rows[0].len())
                .map(|column| rows.iter().map(|row| row[column].clone()).collect())
                .collect();
            has_heading = !numbering.is_empty();
        }
        let heading = if has_heading {
            Some(rows.remove(0))
        } else {
            None
        };
        Block::Table(heading, rows)
    }

    fn lines(&self, dice: &mut Dice) -> Vec<String> {
        let opening = dice.pick(
            "line's opening",
            &["{title}: ", "{title} – ", "{n}. ", "{n}) ", ""],
        );
        let colon = dice.any(&[" = ", ": ", " : ", "="]);
        let between = dice.pick("between parts", &["; ", " | ", "   ", ", ", " / "]);
        let line = |(turn, number): (usize, usize)| {
            let opening = fill(
                opening,
                &[("title", &self.title(number)), ("n", &number.to_string())],
            );
            opening + &self.labelled(turn, colon).join(between)
        };
        self.turns().map(line).collect()
    }

    fn paragraphs(&self, dice: &mut Dice) -> Vec<Block> {
        let colon = dice.any(&[" = ", ": ", " : "]);
        let list = if dice.one_in(2, "bullets") {
            Block::Bullets
        } else {
            Block::Lines
        };
        let is_untitled = dice.one_in(4, "blocks with no title");
        let mut blocks = Vec::new();
        for (turn, number) in self.turns() {
            if !is_untitled {
                blocks.push(Block::Title(self.title(number)));
            }
            blocks.push(list(self.labelled(turn, colon)));
        }
        blocks
    }

    fn printout(&self, dice: &mut Dice) -> Vec<String> {
        let shape = dice.pick(
            "printout",
            &["a line a turn", "a line a part", "banners", "log"],
        );
        let colon = dice.any(&["=", ": ", " = ", " "]);
        let mut lines = vec![
            dice.any(&["$ python3 main.py", ">>> solve(problem)", "Running..."])
                .to_owned(),
        ];
        for (turn, number) in self.turns() {
            let (title, parts) = (self.title(number), self.labelled(turn, colon));
            match shape {
                "a line a turn" => lines.push(format!("[{title}] {}", parts.join("  "))),
                "log" => lines.extend(parts.iter().map(|part| format!("DEBUG:root:{part}"))),
                "banners" => {
                    lines.push(format!("----- {title} -----"));
                    lines.extend(parts.iter().map(|part| format!("  {part}")));
                }
                _ => lines.extend(parts),
            }
        }
        lines
    }
}

fn asked_parts(work: &Work, asked: Asked, dice: &mut Dice) -> Option<Vec<Part>> {
    // A closed list shows nothing of a state that leaves again.
    let may_close = work.algorithm != Algorithm::Dfs && !work.pops_a_state_twice();
    let last = match work.algorithm {
        Algorithm::Dfs => Part::Path,
        _ if may_close && dice.below(2) == 0 => Part::Closed,
        _ => Part::Reached,
    };
    match asked {
        Asked::All => Some(vec![
            Part::Popped,
            Part::Frontier,
            dice.pick("last column", &[last]),
        ]),
        Asked::NoPopped if may_close => Some(vec![Part::Frontier, Part::Closed]),
        Asked::Frontier if may_close => Some(vec![Part::Frontier]),
        Asked::NoPopped | Asked::Frontier => None,
        Asked::Popped => Some(
            [Part::Popped, Part::G, dice.any(&[Part::Parent, Part::Path])][..2 + dice.below(2)]
                .to_vec(),
        ),
        _ => Some(vec![Part::Popped, Part::Frontier]),
    }
}

fn choose_moments(hand: &mut Hand, parts: &mut [Part], dice: &mut Dice) {
    let moments = [
        Moment::AfterTheTurn,
        Moment::AfterTheTurn,
        Moment::AfterTheTurn,
        Moment::BeforeThePop,
    ];
    hand.frontier_moment = dice.pick("frontier shown", &moments);
    if hand.frontier_moment == Moment::BeforeThePop {
        // What is there before the pop is written before it.
        let before_the_pop = if parts.contains(&Part::Reached) { 3 } else { 2 };
        parts[..before_the_pop].rotate_left(1);
    }
    if parts.contains(&Part::Closed) {
        hand.closed_moment = dice.pick("closed list shown", &moments[1..]);
    }
}

fn add_extras(work: &Work, layout: Layout, parts: &mut Vec<Part>, dice: &mut Dice) {
    use Part::*;
    let mut extras: Vec<&[Part]> = vec![
        &[Children],
        &[Children],
        &[Neighbours],
        &[G],
        &[Parent],
        &[Path],
    ];
    if work.algorithm == Algorithm::Astar {
        extras.extend([&[G, H, F][..]; 2]);
    }
    if layout != Layout::Printout {
        extras.extend([&[Comment][..], &[Next], &[GoalTest]]);
    }
    for _ in 0..dice.any(&[0, 0, 0, 1, 1, 2]) {
        let extra = dice.any(&extras);
        if !parts.contains(&extra[0]) {
            dice.note("extra", extra);
            let after_the_pop = parts.iter().position(|&part| part == Popped).unwrap() + 1;
            let is_last = matches!(extra[0], Comment | Next) || dice.below(3) == 0;
            let place = if is_last { parts.len() } else { after_the_pop };
            parts.splice(place..place, extra.iter().copied());
        }
    }
}

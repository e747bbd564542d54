//! One student's file, and the marks that it deserves.

use super::container::{Block, Container, side_by_side};
use super::dice::Dice;
use super::layouts::{self, Asked, Layout};
use super::maps::Map;
use super::prose;
use super::words::Words;
use super::work::{Algorithm, Slip, Work};

const PAIRS: [[Algorithm; 2]; 3] = [
    [Algorithm::Bfs, Algorithm::Dfs],
    [Algorithm::Ucs, Algorithm::Astar],
    [Algorithm::Greedy, Algorithm::Bfs],
];

/// A shorter table shows too little of its columns' parts.
const FEWEST_TURNS: usize = 4;

pub struct Paper<'a> {
    /// The arguments of `check`, but for the answers.
    pub exercise: String,
    pub layout: Layout,
    pub container: Container,
    /// With their claims still marked.
    pub blocks: Vec<Block>,
    pub works: Vec<Work<'a>>,
    pub style: Vec<String>,
}

impl<'a> Paper<'a> {
    /// Draws again until the choices go together.
    pub fn draw(maps: &'a [Map], dice: &mut Dice) -> Self {
        loop {
            dice.style.clear();
            if let Some(paper) = Self::attempt(maps, dice) {
                return paper;
            }
        }
    }

    pub fn text(&self) -> String {
        self.container.file(&self.blocks)
    }

    fn attempt(maps: &'a [Map], dice: &mut Dice) -> Option<Self> {
        let map = &maps[dice.below(maps.len())];
        dice.note("problem", &map.label);
        let (layout, asked) = Layout::draw(dice);
        let algorithms = match dice.below(8) {
            0 => dice.any(&PAIRS).to_vec(),
            1 => vec![dice.any(&[Algorithm::Ucs, Algorithm::Astar])],
            _ => vec![dice.any(&Algorithm::ALL)],
        };
        let works: Vec<_> = algorithms
            .iter()
            .map(|&one| work(map, one, asked, dice))
            .collect::<Option<_>>()?;
        let words = Words::draw(dice);
        let written = works
            .iter()
            .map(|work| layouts::write(work, layout, asked, &words, dice));
        let written: Vec<_> = written.collect::<Option<_>>()?;
        let (container, blocks) =
            if layout == Layout::Rows && works.len() == 2 && dice.one_in(2, "side by side") {
                let containers = [
                    Container::Csv(';'),
                    Container::Tsv,
                    Container::Aligned,
                    Container::Html,
                ];
                (
                    dice.pick("container", &containers),
                    abreast(&works, &written, &words),
                )
            } else if layout.has_tables() {
                (
                    Container::for_tables(dice),
                    in_sequence(&works, written, &words, dice),
                )
            } else {
                (
                    Container::for_lines(dice),
                    in_sequence(&works, written, &words, dice),
                )
            };
        let names = Vec::from_iter(algorithms.iter().map(|algorithm| algorithm.word())).join(",");
        dice.note("algorithm", &algorithms);
        Some(Self {
            exercise: format!(
                "{names} {}.toml{}{}",
                map.label,
                algorithms[0].flags(),
                asked.flags()
            ),
            layout,
            container,
            blocks,
            works,
            style: dice.style.iter().cloned().collect(),
        })
    }
}

fn work<'a>(map: &'a Map, algorithm: Algorithm, asked: Asked, dice: &mut Dice) -> Option<Work<'a>> {
    let right = Work::new(map, algorithm, Slip::None, None, dice)?;
    let mut slips = vec![Slip::None; 6];
    slips.extend([Slip::Pop, Slip::Pop, Slip::Path, Slip::Cost]);
    if asked != Asked::Popped {
        slips.extend([
            Slip::Number,
            Slip::Number,
            Slip::Number,
            Slip::Successor,
            Slip::Successor,
        ]);
    }
    let work = match dice.pick("slip", &slips) {
        slip @ (Slip::None | Slip::Path | Slip::Cost) => Work { slip, ..right },
        slip => (0..4).find_map(|_| {
            Work::new(
                map,
                algorithm,
                slip,
                Some(1 + dice.below(right.last())),
                dice,
            )
        })?,
    };
    // After a wrong pop, it takes more turns to tell which end of a list is its head.
    let fewest = FEWEST_TURNS + usize::from(work.slip == Slip::Pop);
    if work.last() < fewest {
        None
    } else {
        Some(work)
    }
}

fn in_sequence(
    works: &[Work],
    written: Vec<[Vec<Block>; 2]>,
    words: &Words,
    dice: &mut Dice,
) -> Vec<Block> {
    let mut blocks = Vec::new();
    if dice.one_in(5, "a name and an exercise's number") {
        blocks.push(Block::Lines(vec![
            "Etudiant Un".to_owned(),
            "TD 2, ex. 3".to_owned(),
        ]));
    }
    let is_report = dice.one_in(16, "a report on several questions");
    let [before, after] = if is_report {
        prose::report(&works[0], words)
    } else {
        Default::default()
    };
    blocks.extend(before);
    for (work, [steps, result]) in works.iter().zip(written) {
        if works.len() > 1 || is_report || dice.one_in(2, "a title") {
            blocks.push(Block::Title(words[work.algorithm.word()].to_owned()));
        }
        blocks.extend(prose::opening(work, words, dice));
        if matches!(result[..], [Block::Lines(_)]) && dice.one_in(8, "the result first") {
            blocks.extend([result, steps].concat());
        } else {
            blocks.extend([steps, result].concat());
        }
    }
    blocks.extend(after);
    blocks
}

fn abreast(works: &[Work], written: &[[Vec<Block>; 2]], words: &Words) -> Vec<Block> {
    let title = |side: usize| &words[works[side].algorithm.word()];
    let mut blocks = vec![side_by_side(
        [0, 1].map(|side| (title(side), &written[side][0][0])),
    )];
    for (side, [_, result]) in written.iter().enumerate() {
        if !result.is_empty() {
            blocks.push(Block::Title(title(side).to_owned()));
            blocks.extend(result.clone());
        }
    }
    blocks
}

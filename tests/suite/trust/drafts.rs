//! The answers that the properties start from.

use std::path::Path;

use super::files::Format;
use super::printed;
use crate::styles::claims::{Claim, resolve};
use crate::styles::container::Block;
use crate::styles::dice::Dice;
use crate::styles::maps::{self, Map};
use crate::styles::paper::Paper;
use crate::styles::work::Slip;

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Right,
    /// Right, or with one of the writer's slips.
    Any,
}

#[derive(Clone)]
pub struct Draft {
    /// The arguments of `check`, but for the answers.
    pub exercise: String,
    pub layout: String,
    pub style: Vec<String>,
    pub format: Format,
    /// With their claims still marked.
    pub blocks: Vec<Block>,
    pub is_right: bool,
}

impl Draft {
    pub fn is_wanted(&self) -> bool {
        let more = [self.layout.clone(), self.format.extension().to_owned()];
        crate::styles::is_wanted(&[&self.style[..], &more].concat())
    }

    pub fn claims(&self) -> Vec<Claim> {
        let mut claims = Vec::new();
        self.rewrite(|_, claim| {
            claims.push(claim);
            String::new()
        });
        claims
    }

    /// The page with some claims, known by their rank, written otherwise.
    pub fn with(&self, changes: &[(usize, String)]) -> Vec<Block> {
        self.rewrite(
            |rank, claim| match changes.iter().find(|change| change.0 == rank) {
                Some(change) => change.1.clone(),
                None => claim.marked(),
            },
        )
    }

    fn rewrite(&self, mut write: impl FnMut(usize, Claim) -> String) -> Vec<Block> {
        let mut ranks = 0..;
        let mut next = |claim| write(ranks.next().unwrap(), claim);
        self.blocks
            .iter()
            .map(|block| block.map(&mut |text| resolve(text, &mut next)))
            .collect()
    }
}

/// Most are the writer's. One in three is a table of the product's, typed again, and a few are sheets.
pub fn draw(room: &Path, source: Source, count: u64, dice: &mut Dice) -> Vec<Draft> {
    let maps = maps::all(room, dice);
    let draft = |number| match number % 3 {
        0 if number % 30 == 0 => printed::sheet(room, dice),
        2 => printed::table(room, &maps, number as usize / 3, dice),
        _ => written(&maps, source, dice),
    };
    (0..count).map(draft).collect()
}

fn written(maps: &[Map], source: Source, dice: &mut Dice) -> Draft {
    loop {
        let paper = Paper::draw(maps, dice);
        let is_right = paper.works.iter().all(|work| work.slip == Slip::None);
        if is_right || source == Source::Any {
            return Draft {
                exercise: paper.exercise,
                layout: format!("{:?}", paper.layout),
                style: paper.style,
                format: Format::draw(paper.container, dice),
                blocks: paper.blocks,
                is_right,
            };
        }
    }
}

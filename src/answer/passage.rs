//! All that a file holds, lexed once. The reader works on pieces of it, and the audit on the whole.

use std::ops::Range;

use super::atom::AtomId;
use super::fragment::Fragment;
use crate::files::Location;

/// A line, a row of a grid, or something that holds no text to read.
#[derive(Clone, Debug)]
pub struct Passage {
    pub at: Location,
    pub ids: Range<AtomId>,
    pub matter: Matter,
}

#[derive(Clone, Debug)]
pub enum Matter {
    /// A line is one cell.
    Cells(Vec<Fragment>),
    Picture,
    Drawing,
    /// Hidden text, a comment, or the target of a link.
    Unseen(String),
}

#[derive(Default)]
pub struct Passages {
    pub all: Vec<Passage>,
    next: AtomId,
}

impl Passages {
    /// A line, or each sentence of a long paragraph, which may tell a search step by step.
    pub fn lines(&mut self, at: &Location, text: &str) -> Vec<Fragment> {
        const FEWEST_SENTENCES: usize = 4;
        let whole = Fragment::from(text.trim());
        let sentences = Some(whole.sentences()).filter(|all| all.len() >= FEWEST_SENTENCES);
        let lines = sentences.unwrap_or_else(|| vec![whole]).into_iter();
        lines.flat_map(|line| self.row(at, [line])).collect()
    }

    pub fn row(
        &mut self,
        at: &Location,
        cells: impl IntoIterator<Item = Fragment>,
    ) -> Vec<Fragment> {
        let first = self.next;
        let cells = Vec::from_iter(cells.into_iter().map(|cell| cell.numbered(&mut self.next)));
        if self.next > first {
            self.all.push(Passage {
                at: at.clone(),
                ids: first..self.next,
                matter: Matter::Cells(cells.clone()),
            });
        }
        cells
    }

    pub fn add(&mut self, at: &Location, matter: Matter) {
        self.all.push(Passage {
            at: at.clone(),
            ids: self.next..self.next + 1,
            matter,
        });
        self.next += 1;
    }
}

impl Passage {
    pub fn cells(&self) -> &[Fragment] {
        match &self.matter {
            Matter::Cells(cells) => cells,
            _ => &[],
        }
    }

    /// Its cells on one line.
    pub fn text(&self) -> Fragment {
        Fragment::join(self.cells().iter().filter(|cell| !cell.is_empty()), "\t")
    }
}

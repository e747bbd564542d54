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
    pub fn line(&mut self, at: &Location, text: &str) -> Fragment {
        self.row(at, [text]).remove(0)
    }

    pub fn row<'a>(
        &mut self,
        at: &Location,
        cells: impl IntoIterator<Item = &'a str>,
    ) -> Vec<Fragment> {
        let first = self.next;
        let lex = |text: &str| Fragment::written(text.trim(), &mut self.next);
        let cells: Vec<_> = cells.into_iter().map(lex).collect();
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

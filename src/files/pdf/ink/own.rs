//! Taking our own figures out of a page, as they are painted.
//!
//! A figure is all that is painted between two specks, of the colours `OPENING` and `CLOSING`. The
//! maps of the first release have no specks: they are a white box, a grey line, and more shapes of
//! our colours in that box, with a disc among them.

use hayro_interpret::kurbo::{BezPath, PathSeg, Rect, Shape};

use super::{Glyph, Ink};
use crate::base::palette::{ALL, BLUE, CLOSING, GREY, INK, OPENING, WHITE};
use crate::files::paint::FileColour;
use crate::files::pdf::HAIR;

/// In points. A smaller disc may be a bullet.
const SMALLEST_NODE: f64 = 6.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum FigureStage {
    #[default]
    Outside,
    Background,
    Edges,
    Nodes,
    Sealed,
    /// LibreOffice paints the labels after all else.
    Labels,
}

#[derive(Default)]
pub struct OwnFigure {
    stage: FigureStage,
    /// The white box that it stands on, if any.
    area: Rect,
    /// How many marks of each kind there were before it.
    counts: [usize; 7],
}

impl OwnFigure {
    /// Takes note of a shape, and returns whether to leave it out.
    pub fn takes_shape(&mut self, path: &BezPath, colour: FileColour, ink: &mut Ink) -> bool {
        let (area, colour) = (path.bounding_box(), code(colour));
        let is_within = self.holds(area, colour);
        let is_round = path
            .segments()
            .any(|segment| !matches!(segment, PathSeg::Line(_)));
        self.stage = match (self.stage, colour) {
            (FigureStage::Background, OPENING)
                if area.origin().distance(self.area.origin()) < HAIR =>
            {
                FigureStage::Sealed
            }
            (_, OPENING) => self.start(Rect::ZERO, ink, FigureStage::Sealed),
            (FigureStage::Sealed, CLOSING) => self.take_out(ink),
            (FigureStage::Sealed, _) => FigureStage::Sealed,
            (FigureStage::Edges, INK | BLUE)
                if is_within && is_round && area.width() > SMALLEST_NODE =>
            {
                FigureStage::Nodes
            }
            (FigureStage::Background, GREY) if is_within => FigureStage::Edges,
            (FigureStage::Edges | FigureStage::Nodes, _) if is_within => self.stage,
            (_, WHITE) => self.start(area, ink, FigureStage::Background),
            _ => FigureStage::Outside,
        };
        matches!(colour, OPENING | CLOSING)
    }

    /// Takes note of a glyph, and returns whether to leave it out.
    pub fn takes_glyph(&mut self, glyph: &Glyph, ink: &mut Ink) -> bool {
        let middle = Rect::from_center_size(glyph.area().center(), (0.0, 0.0));
        let is_within = self.holds(middle, glyph.paint.ink.map_or(0, code));
        self.stage = match self.stage {
            FigureStage::Sealed => FigureStage::Sealed,
            FigureStage::Nodes if is_within => self.take_out(ink),
            FigureStage::Labels if is_within => FigureStage::Labels,
            _ => FigureStage::Outside,
        };
        self.stage == FigureStage::Labels
    }

    fn holds(&self, area: Rect, colour: u32) -> bool {
        self.area.inflate(HAIR, HAIR).contains_rect(area) && ALL.contains(&colour)
    }

    fn start(&mut self, area: Rect, ink: &Ink, stage: FigureStage) -> FigureStage {
        let paths = &ink.paths;
        self.area = area;
        self.counts = [
            ink.glyphs.len(),
            ink.pictures.len(),
            ink.backgrounds.len(),
            paths.horizontal.len(),
            paths.vertical.len(),
            paths.slashes.len(),
            paths.shapes.len(),
        ];
        stage
    }

    fn take_out(&self, ink: &mut Ink) -> FigureStage {
        let [
            glyphs,
            pictures,
            backgrounds,
            horizontal,
            vertical,
            slashes,
            shapes,
        ] = self.counts;
        ink.glyphs.truncate(glyphs);
        ink.pictures.truncate(pictures);
        ink.backgrounds.truncate(backgrounds);
        ink.paths.horizontal.truncate(horizontal);
        ink.paths.vertical.truncate(vertical);
        ink.paths.slashes.truncate(slashes);
        ink.paths.shapes.truncate(shapes);
        FigureStage::Labels
    }
}

fn code(colour: FileColour) -> u32 {
    match colour {
        FileColour::Rgba([red, green, blue, _]) => u32::from_be_bytes([0, red, green, blue]),
        FileColour::Unknown => 0,
    }
}

//! A figure as a group of shapes.
//! It is anchored, since LibreOffice drops the labels of an inline group.

use super::run;
use crate::document::Figure;
use crate::document::figure::{Face, PaintedShape, Point, Shape, code_extent, extent, point};
use crate::document::format::office::escape;

pub const NAMESPACES: &str = "\
    xmlns:mc=\"http://schemas.openxmlformats.org/markup-compatibility/2006\" \
    xmlns:a=\"http://schemas.openxmlformats.org/drawingml/2006/main\" \
    xmlns:wp=\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\" \
    xmlns:wpg=\"http://schemas.microsoft.com/office/word/2010/wordprocessingGroup\" \
    xmlns:wps=\"http://schemas.microsoft.com/office/word/2010/wordprocessingShape\"";

const UNITS_PER_POINT: f64 = 12_700.0;

/// The scale of a report's figure: it leaves half of the page to the table,
/// if its labels can still be read.
pub fn beside_a_table(figure: &Figure) -> f64 {
    const HALF_PAGE: f64 = 360.0;
    const SMALLEST_LABEL: f64 = 6.0;
    let legible = figure
        .smallest_label()
        .map_or(0.0, |size| SMALLEST_LABEL / size);
    figure
        .points_per_pixel()
        .min((HALF_PAGE / figure.size.y).max(legible))
}

/// The run that holds the figure, at `scale` points to a pixel.
/// `shapes` counts those of the whole document.
pub fn anchored(figure: &Figure, scale: f64, title: &str, shapes: &mut usize) -> String {
    let pen = ShapeWriter { scale };
    let (width, height) = (pen.units(figure.size.x), pen.units(figure.size.y));
    let mut next = || {
        *shapes += 1;
        *shapes
    };
    let id = next();
    let mut xml = format!(
        "<w:r><mc:AlternateContent><mc:Choice Requires=\"wpg\"><w:drawing>\
         <wp:anchor distT=\"0\" distB=\"0\" distL=\"0\" distR=\"0\" simplePos=\"0\" \
         relativeHeight=\"{id}\" behindDoc=\"0\" locked=\"1\" layoutInCell=\"1\" \
         allowOverlap=\"0\"><wp:simplePos x=\"0\" y=\"0\"/><wp:positionH relativeFrom=\"column\">\
         <wp:align>center</wp:align></wp:positionH><wp:positionV relativeFrom=\"paragraph\">\
         <wp:posOffset>0</wp:posOffset></wp:positionV><wp:extent cx=\"{width}\" cy=\"{height}\"/>\
         <wp:effectExtent l=\"0\" t=\"0\" r=\"0\" b=\"0\"/><wp:wrapTopAndBottom/>\
         <wp:docPr id=\"{id}\" name=\"Figure {id}\" descr=\"{}\"/><wp:cNvGraphicFramePr/>\
         <a:graphic><a:graphicData uri=\"http://schemas.microsoft.com/office/word/2010/wordprocessingGroup\">\
         <wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm><a:off x=\"0\" y=\"0\"/>\
         <a:ext cx=\"{width}\" cy=\"{height}\"/><a:chOff x=\"0\" y=\"0\"/>\
         <a:chExt cx=\"{width}\" cy=\"{height}\"/></a:xfrm></wpg:grpSpPr>",
        escape(title)
    );
    // A group is as large as its shapes, so one of them is the whole figure.
    let ground = pen.outline("rect", Point::default(), figure.size, "") + &fill(0xffffff) + NO_LINE;
    xml += &shape(next(), &ground, "<wps:bodyPr/>");
    for mark in figure.in_painting_order() {
        xml += &pen.mark(mark, next());
    }
    xml + "</wpg:wgp></a:graphicData></a:graphic></wp:anchor></w:drawing></mc:Choice>\
        </mc:AlternateContent></w:r>"
}

const NO_LINE: &str = "<a:ln><a:noFill/></a:ln>";

fn fill(colour: u32) -> String {
    format!("<a:solidFill><a:srgbClr val=\"{colour:06X}\"/></a:solidFill>")
}

fn shape(id: usize, look: &str, content: &str) -> String {
    format!(
        "<wps:wsp><wps:cNvPr id=\"{id}\" name=\"{id}\"/><wps:cNvSpPr/>\
            <wps:spPr>{look}</wps:spPr>{content}</wps:wsp>"
    )
}

struct ShapeWriter {
    /// Points to a pixel.
    scale: f64,
}

impl ShapeWriter {
    fn units(&self, pixels: f64) -> i64 {
        (pixels * self.scale * UNITS_PER_POINT).round() as i64
    }

    fn outline(&self, kind: &str, corner: Point, size: Point, flip: &str) -> String {
        let [x, y] = [corner.x, corner.y].map(|length| self.units(length));
        let [width, height] = [size.x, size.y].map(|length| self.units(length.max(0.0)));
        format!(
            "<a:xfrm{flip}><a:off x=\"{x}\" y=\"{y}\"/><a:ext cx=\"{width}\" cy=\"{height}\"/>\
             </a:xfrm><a:prstGeom prst=\"{kind}\"><a:avLst/></a:prstGeom>"
        )
    }

    fn mark(&self, mark: &PaintedShape, id: usize) -> String {
        let paint = fill(mark.colour.0);
        let look = match &mark.shape {
            Shape::Line { from, to, width } => {
                let (corner, along) = (from.min(*to), *to - *from);
                let flip = if along.x * along.y < 0.0 {
                    " flipV=\"1\""
                } else {
                    ""
                };
                let outline = self.outline("line", corner, from.max(*to) - corner, flip);
                format!("{outline}<a:ln w=\"{}\">{paint}</a:ln>", self.units(*width))
            }
            Shape::Disc { centre, radius } => {
                let reach = point(*radius, *radius);
                self.outline("ellipse", *centre - reach, reach * 2.0, "") + &paint + NO_LINE
            }
            Shape::Rectangle { corner, size } => {
                self.outline("rect", *corner, *size, "") + &paint + NO_LINE
            }
            Shape::Label(own) => {
                let (text, size) = (&own.text, own.size);
                let (room, back, side) = match own.face {
                    Face::Code => (code_extent(text, size), 0.0, "left"),
                    _ => (extent(text, size), 0.5, "center"),
                };
                let room = room + point(size, 0.3 * size);
                let corner = own.anchor - point(room.x * back, room.y * 0.5);
                let look = self.outline("rect", corner, room, "") + "<a:noFill/>" + NO_LINE;
                let letters = format!(
                    "{}<w:noProof/><w:color w:val=\"{:06X}\"/><w:sz w:val=\"{}\"/>",
                    match own.face {
                        Face::Plain => "",
                        Face::Bold => "<w:b/>",
                        Face::Code => "<w:rFonts w:ascii=\"Courier New\" w:hAnsi=\"Courier New\"/>",
                    },
                    mark.colour.0,
                    (2.0 * size * self.scale).round().max(2.0)
                );
                return shape(id, &look, &label(&run(text, &letters), side));
            }
        };
        shape(id, &look, "<wps:bodyPr/>")
    }
}

fn label(run: &str, side: &str) -> String {
    format!(
        "<wps:txbx><w:txbxContent><w:p><w:pPr><w:spacing w:after=\"0\"/><w:jc w:val=\"{side}\"/>\
         </w:pPr>{run}</w:p></w:txbxContent></wps:txbx><wps:bodyPr wrap=\"square\" lIns=\"0\" \
         tIns=\"0\" rIns=\"0\" bIns=\"0\" anchor=\"ctr\"><a:noAutofit/></wps:bodyPr>"
    )
}

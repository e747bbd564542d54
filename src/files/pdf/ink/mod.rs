//! Running a page's instructions, and keeping what can be seen.

mod annotations;
mod hidden;
mod own;

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro_interpret::font::{self, GlyphRun, OutlineGlyph, PositionedGlyph};
use hayro_interpret::hayro_syntax::object::{self, Dict};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, SoftMask, TransformExt, interpret_page,
};

use self::hidden::Background;
use self::own::OwnFigure;
use super::HAIR;
use super::limits::MAX_PAGE_MARKS;
use super::meaning::{self, Bitmaps};
use super::paths::{self, Paths, THICKEST_RULE};
use crate::files::Unreadable;
use crate::files::paint::{self, FileColour};

/// The interpreter's glyphs are this many units to the em.
const EM: f64 = 1000.0;
/// The cosine of the widest angle between two glyphs that run the same way, some 8 degrees.
pub const SAME_DIRECTION: f64 = 0.99;
/// In ems, how far a glyph reaches above its baseline, and below it.
const ASCENT: f64 = 0.75;
const DESCENT: f64 = 0.2;
/// In ems, the height of the middle of a bracket.
const BRACKET_MIDDLE: f64 = 0.25;
/// In ems. No glyph is wider, so a font that says otherwise is larger than it claims.
const WIDEST_GLYPH: f64 = 4.0;
/// In ems, how thick a glyph that stands for a stroke may be.
const THICKEST_STROKE: f64 = 0.06;
/// A shape that fills this share of its box hides what is under that box.
const FILLS_ITS_BOX: f64 = 0.95;
/// So many points of an outline count as one glyph against the limit on a page.
const POINTS_PER_MARK: usize = 8;

#[derive(Default)]
pub struct Ink {
    pub paper: Rect,
    /// In the order of drawing.
    pub glyphs: Vec<Glyph>,
    pub paths: Paths,
    /// Images, and the places of whatever else could not be read.
    pub pictures: Vec<Rect>,
    /// What was left out, with the y of its top.
    pub unseen: Vec<(f64, String)>,
    backgrounds: Vec<Background>,
    /// How many glyphs and pieces of shapes were drawn.
    pub marks: usize,
}

pub struct Glyph {
    /// None if its font does not say what it means.
    pub text: Option<String>,
    pub origin: Point,
    /// The way that writing runs, of length 1.
    pub direction: Vec2,
    pub width: f64,
    pub size: f64,
    pub is_struck: bool,
    pub paint: paint::Paint,
}

impl Glyph {
    pub fn is_upright(&self) -> bool {
        self.direction.x > SAME_DIRECTION
    }

    pub fn area(&self) -> Rect {
        let down = self.direction.turn_90() * self.size;
        let end = self.origin + self.direction * self.width;
        Rect::from_points(self.origin - down * ASCENT, end + down * DESCENT)
    }

    pub fn is_space(&self) -> bool {
        self.text.as_deref() == Some(" ")
    }
}

/// The page is turned so that most of its text is upright.
pub fn read<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    bitmaps: Bitmaps,
) -> Result<Ink, Unreadable> {
    let ink = run(page, cache, bitmaps, Affine::IDENTITY)?;
    let mut counts = [0_usize; 4];
    for glyph in &ink.glyphs {
        counts[(glyph.direction.atan2() / FRAC_PI_2)
            .round()
            .rem_euclid(4.0) as usize
            % 4] += 1;
    }
    match (1..4_u8).find(|&quarters| 2 * counts[usize::from(quarters)] > ink.glyphs.len()) {
        Some(quarters) => {
            let turn = Affine::rotate(-FRAC_PI_2 * f64::from(quarters));
            run(page, cache, bitmaps, turn)
        }
        None => Ok(ink),
    }
}

fn run<'a>(
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
    bitmaps: Bitmaps,
    turn: Affine,
) -> Result<Ink, Unreadable> {
    let (width, height) = page.render_dimensions();
    let turned = turn.transform_rect_bbox(Rect::new(0.0, 0.0, width.into(), height.into()));
    let paper = turned.with_origin(Point::ZERO);
    let view = Affine::translate(-turned.origin().to_vec2())
        * turn
        * page.initial_transform(true).to_kurbo();

    let has_failed = Arc::new(AtomicBool::new(false));
    let sink = Arc::clone(&has_failed);
    let warning_sink = Arc::new(move |_| sink.store(true, Ordering::Relaxed));
    let settings = InterpreterSettings {
        warning_sink,
        ..InterpreterSettings::default()
    };
    let ink = Ink {
        paper,
        ..Ink::default()
    };
    let mut pen = InkRecorder {
        ink,
        bitmaps,
        clips: Vec::new(),
        opacities: Vec::new(),
        spelled: None,
        figure: OwnFigure::default(),
    };
    interpret_page(
        page,
        &mut Context::new(view, paper, cache, page.xref(), settings),
        &mut pen,
    );
    if pen.ink.marks > MAX_PAGE_MARKS {
        return Err(Unreadable::TooLarge);
    }

    let mut ink = pen.ink;
    hidden::remove(&mut ink);
    if has_failed.load(Ordering::Relaxed) {
        ink.pictures.push(paper);
    }
    annotations::read(page, view, &mut ink);
    Ok(ink)
}

struct InkRecorder {
    ink: Ink,
    bitmaps: Bitmaps,
    clips: Vec<Rect>,
    /// For each open group, how much of it shows, and how much it hides of what is under it.
    opacities: Vec<(f32, f32)>,
    /// The text that the file gives for the next glyph, such as a ligature.
    spelled: Option<String>,
    figure: OwnFigure,
}

impl InkRecorder {
    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.ink.paper)
    }

    fn opacity(&self) -> (f32, f32) {
        self.opacities.last().copied().unwrap_or((1.0, 1.0))
    }

    fn has_room_for(&mut self, marks: usize) -> bool {
        self.ink.marks = self.ink.marks.saturating_add(marks);
        self.ink.marks <= MAX_PAGE_MARKS
    }

    /// Its colour, and how much of it shows.
    fn paint(&self, props: &DrawProps) -> (FileColour, f64) {
        let (colour, alpha) = match &props.paint {
            Paint::Color(colour) => {
                let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
                (FileColour::rgb([red, green, blue]), alpha)
            }
            Paint::Pattern(_) => (FileColour::Unknown, u8::MAX - 1),
        };
        (
            colour,
            f64::from(alpha) / 255.0 * f64::from(self.opacity().0),
        )
    }

    fn glyph(
        &mut self,
        drawn: &PositionedGlyph,
        view: Affine,
        mut paint: paint::Paint,
    ) -> Option<Glyph> {
        let place = view * drawn.transform();
        let [a, b, c, d, x, y] = place.as_coeffs();
        let (along, size) = (Vec2::new(a, b), Vec2::new(c, d).length() * EM);
        let advance = f64::from(match &**drawn {
            font::Glyph::Outline(glyph) => glyph.advance_width().unwrap_or(0.0),
            font::Glyph::Type3(glyph) => glyph.advance_width().unwrap_or(0.0),
        });
        let (mut origin, width) = (Point::new(x, y), along.length() * advance.abs());
        if !place.is_finite() || !width.is_finite() || along.length() == 0.0 {
            return None;
        }
        paint.points = Some(size.max(width));
        let spelled = self.spelled.take();
        let mut text = meaning::of(drawn, advance / EM, self.bitmaps).or(spelled);
        if let font::Glyph::Outline(glyph) = &**drawn {
            match text.as_deref() {
                None if glyph.outline().is_empty() && glyph.glyph_id().to_u32() != 0 => {
                    text = Some(" ".to_owned())
                }
                None if paint.shows() => {
                    // LaTeX's `\cancel` and its pictures draw slanted lines with a font of short
                    // strokes.
                    if let Some(line) = paths::as_slash(&glyph.outline(), THICKEST_STROKE * EM) {
                        self.ink.paths.slash(place * line);
                        return None;
                    }
                }
                Some("(" | ")" | "[" | "]" | "{" | "}") => {
                    origin = place * Point::new(0.0, bracket_baseline(glyph))
                }
                _ => {}
            }
        }
        let size = size.max(width / WIDEST_GLYPH);
        Some(Glyph {
            text,
            origin,
            direction: along.normalize(),
            width,
            size,
            is_struck: false,
            paint,
        })
    }
}

/// TeX's large brackets hang from their origin.
fn bracket_baseline(glyph: &OutlineGlyph) -> f64 {
    let area = glyph.outline().control_box();
    if area.y1 < DESCENT * EM && area.height() > EM {
        area.center().y - BRACKET_MIDDLE * EM
    } else {
        0.0
    }
}

impl<'a> Device<'a> for InkRecorder {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if !self.has_room_for(run.glyphs().len()) {
            return;
        }
        let (colour, opacity) = self.paint(&props);
        let is_invisible = matches!(mode, DrawMode::Invisible);
        let paint = paint::Paint {
            opacity: Some(if is_invisible { 0.0 } else { opacity }),
            ..paint::Paint::of_ink(colour)
        };
        let clip = self.clip().inflate(HAIR, HAIR);
        let glyphs = run.glyphs().iter();
        let mut glyphs: Vec<_> = glyphs
            .filter_map(|drawn| self.glyph(drawn, props.transform, paint))
            .collect();
        glyphs.retain(|glyph| !self.figure.takes_glyph(glyph, &mut self.ink));
        let (shown, mut cut): (Vec<_>, Vec<_>) = glyphs
            .into_iter()
            .partition(|glyph| clip.contains(glyph.area().center()));
        // A cell too narrow for its text: the rest was written, and cannot be seen.
        if let Some(last) = shown.last()
            && !cut.iter().all(Glyph::is_space)
        {
            self.ink.pictures.push(last.area());
        }
        cut.iter_mut()
            .for_each(|glyph| glyph.paint.opacity = Some(0.0));
        self.ink.glyphs.extend(shown.into_iter().chain(cut));
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        // A shape of less opacity is not seen.
        const FAINTEST: f64 = 0.03;
        let (colour, opacity) = self.paint(&props);
        let (path, clip) = (props.transform * path, self.clip());
        let is_shown = opacity >= FAINTEST && path.is_finite() && path.control_box().overlaps(clip);
        if !is_shown
            || !self.has_room_for(
                path.segments()
                    .flat_map(paths::points)
                    .count()
                    .div_ceil(POINTS_PER_MARK),
            )
        {
            return;
        }
        if self.figure.takes_shape(&path, colour, &mut self.ink) {
            return;
        }
        if matches!(mode, DrawMode::Stroke(_) | DrawMode::FillAndStroke(..)) {
            self.ink.paths.stroke(&path);
        }
        if matches!(mode, DrawMode::Fill(_) | DrawMode::FillAndStroke(..)) {
            let areas = self.ink.paths.fill(&path);
            let is_box = areas.len() == 1 && path.area().abs() > FILLS_ITS_BOX * areas[0].area();
            let is_solid = opacity == 1.0 && self.opacity().1 == 1.0;
            let is_opaque = is_box
                && is_solid
                && props.blend_mode == BlendMode::Normal
                && props.soft_mask.is_none();
            let colour = if is_solid {
                colour
            } else {
                FileColour::Unknown
            };
            let after = self.ink.glyphs.len();
            self.ink
                .backgrounds
                .extend(areas.iter().map(|area| Background {
                    area: area.intersect(clip),
                    colour,
                    after,
                    is_opaque,
                }));
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        // An image that is no larger is a bullet or an icon.
        const TINY: f64 = 14.0;
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let area = props
            .transform
            .transform_rect_bbox(pixels)
            .intersect(self.clip());
        if !area.is_finite() || area.is_zero_area() || !self.has_room_for(1) {
            return;
        }
        if area.size().min_side() <= THICKEST_RULE && image.width().min(image.height()) <= 2 {
            return self.ink.paths.bar(area);
        }
        // Our figures hold no image.
        self.figure = OwnFigure::default();
        let is_opaque = match &image {
            Image::Raster(raster) => !["SMask", "Mask"]
                .iter()
                .any(|key| raster.stream().dict().contains_key(key)),
            Image::Stencil(_) => false,
        };
        let is_opaque = is_opaque && self.opacity().1 == 1.0;
        self.ink.backgrounds.push(Background {
            area,
            colour: FileColour::Unknown,
            after: self.ink.glyphs.len(),
            is_opaque,
        });
        if area.size().max_side() > TINY {
            self.ink.pictures.push(area);
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips
            .push(self.clip().intersect(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        alpha: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        let (shows, hides) = self.opacity();
        let is_plain = mask.is_none() && blend == BlendMode::Normal;
        self.opacities
            .push((shows * alpha, if is_plain { hides * alpha } else { 0.0 }));
    }

    fn pop_transparency_group(&mut self) {
        self.opacities.pop();
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let spelled =
            properties.and_then(|properties| properties.get::<object::String>(b"ActualText"));
        self.spelled =
            spelled.and_then(|text| meaning::plain(&crate::base::decode::text(text.as_bytes())));
    }

    fn end_marked_content(&mut self) {
        self.spelled = None;
    }
}

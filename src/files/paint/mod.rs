//! Whether a person can see a text. Each format says how it is painted, and only this decides.

pub mod office;

/// In points: type of this size or less is a speck.
pub const SPECK: f64 = 2.0;
/// Of 255: how far text must stand from its background, in red, green or blue.
const LEAST_CONTRAST: f64 = 32.0;
/// In centimetres: what is moved further than a page is wide has left it.
const PAGE_WIDTH: f64 = 21.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileColour {
    Rgba([u8; 4]),
    /// An image, a gradient, or whatever the program picks to stand out.
    Unknown,
}

/// `None` leaves the choice to what is around.
#[derive(Clone, Copy, Debug, Default)]
pub struct Paint {
    pub ink: Option<FileColour>,
    pub background: Option<FileColour>,
    pub points: Option<f64>,
    pub opacity: Option<f64>,
}

impl Paint {
    pub fn of_ink(ink: FileColour) -> Self {
        Self {
            ink: Some(ink),
            ..Self::default()
        }
    }

    pub fn on(background: Option<FileColour>) -> Self {
        Self {
            background,
            ..Self::default()
        }
    }

    pub fn over(self, under: Self) -> Self {
        let background = match (
            self.background,
            under.background.unwrap_or(FileColour::WHITE),
        ) {
            (None | Some(FileColour::Rgba([.., 0])), _) => under.background,
            (Some(FileColour::Rgba([red, green, blue, alpha])), below) if alpha < u8::MAX => {
                Some(FileColour::rgb([red, green, blue]).mixed(f64::from(alpha) / 255.0, below))
            }
            (background, _) => background,
        };
        Self {
            ink: self.ink.or(under.ink),
            background,
            points: self.points.or(under.points),
            opacity: self.opacity.or(under.opacity),
        }
    }

    /// The same, with its type `factor` times as large.
    pub fn scaled(self, factor: f64) -> Self {
        const USUAL: f64 = 11.0;
        Self {
            points: Some(self.points.unwrap_or(USUAL) * factor.abs()),
            ..self
        }
    }

    pub fn shows(self) -> bool {
        let background = self
            .over(Self::default())
            .background
            .unwrap_or(FileColour::WHITE);
        let (gap, alpha) = match (self.ink, background) {
            (Some(FileColour::Rgba(ink)), FileColour::Rgba(background)) => {
                let gaps = (0..3).map(|channel| ink[channel].abs_diff(background[channel]));
                (gaps.fold(0, u8::max), ink[3])
            }
            (Some(FileColour::Rgba(ink)), FileColour::Unknown) => (u8::MAX, ink[3]),
            _ => (u8::MAX, u8::MAX),
        };
        let contrast = f64::from(gap) * f64::from(alpha) / 255.0 * self.opacity.unwrap_or(1.0);
        contrast >= LEAST_CONTRAST && self.points.is_none_or(|points| points > SPECK + 0.01)
    }
}

/// Whether a shift, in centimetres, takes a text off its page.
pub fn is_off_page(shift: f64) -> bool {
    shift.abs() > PAGE_WIDTH
}

impl FileColour {
    pub const WHITE: Self = Self::rgb([u8::MAX; 3]);
    pub const BLACK: Self = Self::rgb([0; 3]);

    pub const fn rgb([red, green, blue]: [u8; 3]) -> Self {
        Self::Rgba([red, green, blue, u8::MAX])
    }

    /// From grey, from red, green and blue, or from those and opacity, each between 0 and 1.
    pub fn of_shares(shares: &[f64]) -> Self {
        let bytes: Vec<_> = shares
            .iter()
            .map(|share| (share * 255.0).round() as u8)
            .collect();
        match bytes[..] {
            [grey] => Self::rgb([grey; 3]),
            [red, green, blue] => Self::rgb([red, green, blue]),
            [red, green, blue, alpha] => Self::Rgba([red, green, blue, alpha]),
            _ => Self::Unknown,
        }
    }

    /// A colour as CSS writes it, or bare hexadecimal digits.
    pub fn parse(text: &str) -> Self {
        const LONGEST: usize = 60;
        let text = text.trim();
        if text.len() > LONGEST || !text.is_ascii() {
            return Self::Unknown;
        }
        let parsed = color::parse_color(text).or_else(|_| color::parse_color(&format!("#{text}")));
        parsed.map_or(Self::Unknown, |colour| {
            Self::Rgba(
                colour
                    .to_alpha_color::<color::Srgb>()
                    .to_rgba8()
                    .to_u8_array(),
            )
        })
    }

    /// This share of it, and the rest of `other`.
    pub fn mixed(self, share: f64, other: Self) -> Self {
        let (Self::Rgba(own), Self::Rgba(other)) = (self, other) else {
            return Self::Unknown;
        };
        Self::Rgba(std::array::from_fn(|channel| {
            (f64::from(own[channel]) * share + f64::from(other[channel]) * (1.0 - share)).round()
                as u8
        }))
    }
}

/// The fraction that `50%` stands for, or that a bare number is of `whole`.
pub fn share(number: &str, whole: f64) -> Option<f64> {
    let (digits, whole) = number
        .strip_suffix('%')
        .map_or((number, whole), |digits| (digits, 100.0));
    Some(digits.parse::<f64>().ok()? / whole)
}

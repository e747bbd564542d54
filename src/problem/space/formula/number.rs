//! Exact fractions. An operation whose result does not fit gives `None`.

use std::cmp::Ordering;
use std::fmt;

use crate::base::cost::{Cost, CostError};

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rational {
    numerator: i64,
    denominator: i64,
}

impl From<i64> for Rational {
    #[inline]
    fn from(numerator: i64) -> Self {
        Self {
            numerator,
            denominator: 1,
        }
    }
}

impl Rational {
    fn ratio(numerator: i128, denominator: i128) -> Option<Self> {
        let (mut a, mut b) = (numerator.abs(), denominator.abs());
        while b != 0 {
            (a, b) = (b, a % b);
        }
        let common = a * denominator.signum();
        Some(Self {
            numerator: numerator.checked_div(common)?.try_into().ok()?,
            denominator: (denominator / common).try_into().ok()?,
        })
    }

    /// Reads `12`, `-0.5` or `1e3` from the digits themselves.
    pub fn parse(text: &str) -> Option<Self> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: i64 = [whole, fraction].concat().parse().ok()?;
        let zeros = i64::from(exponent.parse::<i16>().ok()?) - fraction.len() as i64;
        Self::from(digits).times(Self::from(10).power(zeros)?)
    }

    #[inline]
    pub fn whole(self) -> Option<i64> {
        (self.denominator == 1).then_some(self.numerator)
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.numerator == 0
    }

    /// Both numerators over one denominator, and that denominator.
    fn over_one(self, other: Self) -> (i128, i128, i128) {
        let (left, right) = (i128::from(self.denominator), i128::from(other.denominator));
        (
            i128::from(self.numerator) * right,
            i128::from(other.numerator) * left,
            left * right,
        )
    }

    #[inline]
    pub fn plus(self, other: Self) -> Option<Self> {
        if let (Some(a), Some(b)) = (self.whole(), other.whole()) {
            return a.checked_add(b).map(Self::from);
        }
        let (a, b, denominator) = self.over_one(other);
        Self::ratio(a + b, denominator)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Option<Self> {
        if let (Some(a), Some(b)) = (self.whole(), other.whole()) {
            return a.checked_sub(b).map(Self::from);
        }
        let (a, b, denominator) = self.over_one(other);
        Self::ratio(a - b, denominator)
    }

    #[inline]
    pub fn times(self, other: Self) -> Option<Self> {
        if let (Some(a), Some(b)) = (self.whole(), other.whole()) {
            return a.checked_mul(b).map(Self::from);
        }
        let (.., denominator) = self.over_one(other);
        Self::ratio(
            i128::from(self.numerator) * i128::from(other.numerator),
            denominator,
        )
    }

    pub fn divided(self, other: Self) -> Option<Self> {
        let (a, b, _) = self.over_one(other);
        Self::ratio(a, b)
    }

    /// Rounded down, as Python's `//` is.
    #[inline]
    pub fn quotient(self, other: Self) -> Option<Self> {
        if let (Some(a), Some(b @ 1..)) = (self.whole(), other.whole()) {
            return Some(a.div_euclid(b).into());
        }
        let (a, b, _) = self.over_one(other);
        Self::ratio((a * b.signum()).checked_div_euclid(b.abs())?, 1)
    }

    /// With the sign of `other`, as Python's `%` has.
    #[inline]
    pub fn remainder(self, other: Self) -> Option<Self> {
        if let (Some(a), Some(b @ 1..)) = (self.whole(), other.whole()) {
            return Some(a.rem_euclid(b).into());
        }
        let (a, b, denominator) = self.over_one(other);
        Self::ratio(
            (a * b.signum()).checked_rem_euclid(b.abs())? * b.signum(),
            denominator,
        )
    }

    pub fn power(self, exponent: i64) -> Option<Self> {
        // Past 64 only 0, 1 and −1 fit, and for them the parity is all that counts.
        let size = exponent.unsigned_abs();
        let size = size.min(64 + size % 2) as u32;
        let numerator = self.numerator.checked_pow(size)?.into();
        let denominator = self.denominator.checked_pow(size)?.into();
        if exponent < 0 {
            Self::ratio(denominator, numerator)
        } else {
            Self::ratio(numerator, denominator)
        }
    }

    pub fn abs(self) -> Option<Self> {
        Some(Self {
            numerator: self.numerator.checked_abs()?,
            ..self
        })
    }

    /// Rounded to a billionth.
    #[inline]
    pub fn cost(self, rounding: Rounding) -> Result<Cost, CostError> {
        const MOST: i128 = 10_000_000_000;
        if let Some(Ok(units)) = self.whole().map(u32::try_from) {
            return Ok(Cost::whole(units));
        }
        let (numerator, denominator) = (i128::from(self.numerator), i128::from(self.denominator));
        if numerator < 0 {
            return Err(CostError::Negative);
        }
        if numerator > MOST * denominator {
            return Err(CostError::TooLarge);
        }
        let lift = match rounding {
            Rounding::Down => 0,
            Rounding::Up => denominator - 1,
        };
        let billionths = (numerator * i128::from(Cost::ONE.billionths()) + lift) / denominator;
        Ok(Cost::from_billionths(billionths as u64))
    }

    /// How many decimals it takes to write, up to those of a cost.
    pub fn decimals(self) -> u32 {
        let is_enough = |&decimals: &u32| 10i64.pow(decimals) % self.denominator == 0;
        (0..Cost::MAX_DECIMALS)
            .find(is_enough)
            .unwrap_or(Cost::MAX_DECIMALS)
    }
}

/// Costs go up and estimates go down, so that an admissible or a consistent h stays so.
#[derive(Clone, Copy)]
pub enum Rounding {
    Down,
    Up,
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b, _) = self.over_one(*other);
        a.cmp(&b)
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.whole() {
            Some(whole) => write!(out, "{whole}"),
            None => write!(out, "{}/{}", self.numerator, self.denominator),
        }
    }
}

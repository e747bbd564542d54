//! Exact costs, so that 0.1 + 0.2 ties with 0.3 as it does on paper.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Mul};
use std::str::FromStr;

const DECIMALS: u32 = 9;
const UNIT: u64 = 10u64.pow(DECIMALS);

/// A cost of zero or more, counted in billionths.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(u64);

/// Why a text is not a cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CostError {
    NotANumber,
    Negative,
    TooPrecise,
    TooLarge,
}

impl Cost {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(UNIT);
    pub const INFINITE: Self = Self(u64::MAX);
    pub const MAX_DECIMALS: u32 = DECIMALS;
    const MAX_WRITTEN: u64 = 10_000_000_000 * UNIT;

    pub const fn whole(units: u32) -> Self {
        Self(units as u64 * UNIT)
    }

    pub const fn from_billionths(billionths: u64) -> Self {
        Self(billionths)
    }

    pub const fn billionths(self) -> u64 {
        self.0
    }

    /// A measured length, rounded to `decimals` with halves to even.
    pub fn from_length(length: f64, decimals: u32) -> Self {
        let steps = (length * 10f64.powi(decimals as i32)).round_ties_even() as u64;
        let billionths = steps.saturating_mul(Self::step(decimals));
        Self(billionths.min(Self::MAX_WRITTEN))
    }

    /// The last digit of a number with so many decimals, in billionths.
    fn step(decimals: u32) -> u64 {
        10u64.pow(DECIMALS.saturating_sub(decimals))
    }

    /// For ratios and pictures, where exactness does not matter.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / UNIT as f64
    }

    /// The product, cut to 9 decimals.
    pub fn times(self, factor: Self) -> Self {
        let product = u128::from(self.0) * u128::from(factor.0) / u128::from(UNIT);
        if self.is_finite() {
            u64::try_from(product).map_or(Self::INFINITE, Self)
        } else {
            self
        }
    }

    /// The distance between two costs.
    pub fn gap(self, other: Self) -> Self {
        if self == other {
            Self::ZERO
        } else {
            Margin::under(self, other).size
        }
    }

    pub fn is_finite(self) -> bool {
        self != Self::INFINITE
    }

    pub fn finite(self) -> Option<Self> {
        self.is_finite().then_some(self)
    }

    /// The sum, unless it is too large to be exact.
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        (self + other).finite()
    }

    /// The difference, unless it is negative or has no meaning.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        let difference = self.0.checked_sub(other.finite()?.0)?;
        Some(self.finite().map_or(self, |_| Self(difference)))
    }

    /// How many decimals it takes to write this cost.
    pub fn decimals(self) -> u32 {
        let exact =
            |&decimals: &u32| !self.is_finite() || self.0.is_multiple_of(Self::step(decimals));
        (0..DECIMALS).find(exact).unwrap_or(DECIMALS)
    }

    /// The nearest cost with at most `decimals`, halves up.
    pub fn rounded(self, decimals: u32) -> Self {
        let step = Self::step(decimals);
        if self.is_finite() {
            self.0
                .checked_add(step / 2)
                .map_or(self, |up| Self(up / step * step))
        } else {
            self
        }
    }
}

/// Saturates: ∞ plus anything is ∞.
impl Add for Cost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, Add::add)
    }
}

/// Saturates too.
impl Mul<u32> for Cost {
    type Output = Self;

    #[inline]
    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times.into()))
    }
}

/// A difference of two costs, which may be negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margin {
    pub size: Cost,
    pub is_negative: bool,
}

impl Margin {
    /// `after` less `before`.
    pub fn change(before: Cost, after: Cost) -> Self {
        Self {
            size: before.gap(after),
            is_negative: after < before,
        }
    }

    pub fn to_f64(self) -> f64 {
        if self.is_negative {
            -self.size.to_f64()
        } else {
            self.size.to_f64()
        }
    }

    /// How far `value` is below `bound`. Nothing exceeds an infinite bound.
    pub fn under(bound: Cost, value: Cost) -> Self {
        let size = bound
            .max(value)
            .checked_sub(bound.min(value))
            .unwrap_or(Cost::INFINITE);
        Self {
            size,
            is_negative: value > bound,
        }
    }
}

impl From<Cost> for Margin {
    fn from(size: Cost) -> Self {
        Self {
            size,
            is_negative: false,
        }
    }
}

impl FromStr for Cost {
    type Err = CostError;

    /// Reads the digits themselves: a float would not hold 0.1.
    fn from_str(text: &str) -> Result<Self, CostError> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| CostError::NotANumber)?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(CostError::NotANumber);
        }
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Ok(Self::ZERO);
        }
        if text.starts_with('-') {
            return Err(CostError::Negative);
        }
        let zeros = i64::from(DECIMALS) + i64::from(exponent) + whole.len() as i64
            - significant.len() as i64;
        let zeros = u32::try_from(zeros).map_err(|_| CostError::TooPrecise)?;
        let billionths = || {
            significant
                .parse::<u64>()
                .ok()?
                .checked_mul(10u64.checked_pow(zeros)?)
        };
        billionths()
            .filter(|&count| count <= Self::MAX_WRITTEN)
            .map(Self)
            .ok_or(CostError::TooLarge)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_finite() {
            return out.write_str("∞");
        }
        let (whole, fraction) = (self.0 / UNIT, self.0 % UNIT);
        match self.decimals() {
            0 => write!(out, "{whole}"),
            decimals => write!(
                out,
                "{whole}.{:01$}",
                fraction / Self::step(decimals),
                decimals as usize
            ),
        }
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(text: &str) -> Cost {
        text.parse().unwrap()
    }

    #[test]
    fn decimal_sums_are_exact() {
        assert_eq!(cost("0.1") + cost("0.2"), cost("0.3"));
    }

    #[test]
    fn every_spelling_gives_the_same_number() {
        for (text, shown) in [
            ("2.50", "2.5"),
            ("25e-1", "2.5"),
            ("1e3", "1000"),
            ("-0.0", "0"),
            ("0.05", "0.05"),
        ] {
            assert_eq!(cost(text).to_string(), shown);
        }
    }

    #[test]
    fn what_is_not_a_cost_says_why() {
        assert_eq!("-2".parse::<Cost>(), Err(CostError::Negative));
        assert_eq!("nan".parse::<Cost>(), Err(CostError::NotANumber));
        assert_eq!("0.0000000001".parse::<Cost>(), Err(CostError::TooPrecise));
        assert_eq!("1e400".parse::<Cost>(), Err(CostError::TooLarge));
    }

    #[test]
    fn lengths_round_halves_to_even() {
        assert_eq!(Cost::from_length(2.5, 0), cost("2"));
        assert_eq!(Cost::from_length(3.5, 0), cost("4"));
        assert_eq!(Cost::from_length(0.25, 1), cost("0.2"));
    }
}

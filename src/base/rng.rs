//! CPython's random draws, so that a student's `random.Random(seed)` gives the same numbers.

use rand_mt::Mt;
use rustc_hash::FxHashSet;

/// The lecture's seed.
pub const DEFAULT_SEED: u64 = 221;

#[derive(Clone)]
pub struct Random(Mt);

impl Random {
    pub fn new(seed: u64) -> Self {
        let words = [seed as u32, (seed >> 32) as u32];
        let length = if words[1] == 0 { 1 } else { 2 };
        Self(Mt::new_with_key(words.into_iter().take(length)))
    }

    /// From 256 bits, the lowest byte first.
    pub fn with_key(key: [u8; 32]) -> Self {
        let words = key.as_chunks().0.iter().copied();
        Self(Mt::new_with_key(words.map(u32::from_le_bytes)))
    }

    /// `randrange(bound)`, for a bound of 32 bits at most.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound.max(1) as u32;
        loop {
            let draw = self.0.next_u32() >> bound.leading_zeros();
            if draw < bound {
                return draw as usize;
            }
        }
    }

    /// `random()`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        let (high, low) = (self.0.next_u32() >> 5, self.0.next_u32() >> 6);
        (f64::from(high) * f64::from(1 << 26) + f64::from(low)) / (1u64 << 53) as f64
    }

    /// `choice(items)`.
    pub fn choice<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// `sample(items, count)`.
    pub fn sample<T: Copy>(&mut self, items: &[T], count: usize) -> Vec<T> {
        let count = count.min(items.len());
        // CPython draws from a shrinking copy when that is smaller than a set of the indices drawn.
        // The numbers are those of its `random.sample`.
        let table =
            std::iter::successors(Some(1), |size| Some(size * 4)).find(|&size| size >= 3 * count);
        if items.len() <= 21 + if count > 5 { table.unwrap_or(0) } else { 0 } {
            let mut pool = items.to_vec();
            return (0..count)
                .map(|_| pool.swap_remove(self.below(pool.len())))
                .collect();
        }
        let mut drawn = FxHashSet::default();
        let indices =
            std::iter::repeat_with(|| self.below(items.len())).filter(|&index| drawn.insert(index));
        indices.take(count).map(|index| items[index]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are CPython's.
    #[test]
    fn draws_are_pythons() {
        let items: Vec<_> = (0..100).collect();
        assert_eq!(Random::new(0).unit(), 0.8444218515250481);
        assert_eq!(Random::new(1 << 40).below(1000), 106);
        assert_eq!(Random::new(221).sample(&items[..20], 4), [7, 13, 2, 15]);
        assert_eq!(
            Random::new(221).sample(&items, 7),
            [31, 54, 11, 62, 35, 71, 98]
        );
    }
}

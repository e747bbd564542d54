//! The reached states at one bit each, for a search that never asks how it reached them.

pub struct Seen(Vec<u64>);

impl Seen {
    pub fn new(numbers: usize) -> Self {
        Self(vec![0; numbers.div_ceil(64)])
    }

    /// False if the state of that number was there already.
    #[inline]
    pub fn insert(&mut self, number: usize) -> bool {
        let (word, bit) = (&mut self.0[number / 64], 1 << (number % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}

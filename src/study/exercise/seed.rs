//! The secret from which an exam is drawn.
//!
//! A Mersenne Twister hides nothing: its draws tell its state, and its state tells its key. So each
//! map and each code has a twister of its own, keyed with a hash of the seed. A student who worked
//! their sheet back to its key would learn nothing of the seed, nor of another sheet.
//!
//! A seed of 64 bits or fewer is one that a person chose, to get a known exam again. It keeps no
//! secret, and keys the twisters with no hash.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::base::rng::Random;

/// Written in decimal.
#[derive(Clone, Copy)]
pub struct Seed(pub u128);

impl Seed {
    /// A short seed may be that of an exam whose maps were sought blindly,
    /// and must give them again.
    pub fn is_guided(self) -> bool {
        self.0 > u64::MAX.into()
    }

    /// Each call gives the generator of one more map.
    pub fn for_maps(self) -> impl FnMut() -> Random {
        let mut short = u64::try_from(self.0).ok().map(Random::new);
        let mut rank = 0u64;
        move || {
            rank += 1;
            match &mut short {
                Some(random) => {
                    Random::new((random.below(1 << 31) as u64) << 31 | random.below(1 << 31) as u64)
                }
                None => self.hashed("map", &rank.to_le_bytes()),
            }
        }
    }

    pub fn for_board(self, rank: usize) -> Random {
        self.hashed("board", &(rank as u64).to_le_bytes())
    }

    /// The generator of a map's code.
    /// It depends on the map, so that two exams do not share their codes.
    pub fn for_code(self, map: &str) -> Random {
        let mix = |hash: u64, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
        match u64::try_from(self.0) {
            Ok(short) => Random::new(map.bytes().fold(short, mix)),
            Err(_) => self.hashed("code", map.as_bytes()),
        }
    }

    fn hashed(self, purpose: &str, detail: &[u8]) -> Random {
        let hash = Sha256::new()
            .chain_update(self.0.to_le_bytes())
            .chain_update(purpose)
            .chain_update(detail);
        Random::with_key(hash.finalize().into())
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::iter::repeat_with;

    use super::*;

    const LONG: u128 = 0xfedc_ba98_7654_3210_0123_4567_89ab_cdef;

    #[test]
    fn each_bit_of_the_seed_changes_every_generator() {
        let seeds = (0..128)
            .map(|bit| Seed(LONG ^ 1 << bit))
            .chain([Seed(LONG)]);
        let generators = seeds.flat_map(|seed| {
            repeat_with(seed.for_maps())
                .take(3)
                .chain([seed.for_code("a map")])
        });
        let draws: BTreeSet<_> = generators
            .map(|mut random| random.unit().to_bits())
            .collect();
        assert_eq!(draws.len(), 129 * 4);
    }

    /// The expected value is CPython's, for `Random(int.from_bytes(sha256(…).digest(), "little"))`.
    #[test]
    fn a_long_seed_keys_a_twister_with_the_whole_hash() {
        assert_eq!(Seed(LONG).for_maps()().unit(), 0.06649022690670447);
    }
}

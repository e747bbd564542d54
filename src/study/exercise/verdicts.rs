//! Variants whose heuristics have different verdicts, so that a student cannot copy the verdict of
//! the next.

use rustc_hash::FxHashSet;

use super::{GeneratedMap, Requirement, Seed, Specification, Unmet, generate};

pub const VERDICTS: [Requirement; 3] = [
    Requirement::Consistent,
    Requirement::Inconsistent,
    Requirement::Inadmissible,
];

/// Each three maps in a row have the three verdicts, in an order that only the seed tells.
/// `brief` asks for none of them.
pub fn generate_mixed(
    brief: &Specification,
    made: &(dyn Fn() + Sync),
) -> Result<Vec<GeneratedMap>, Unmet> {
    let mut random = brief.seed.for_code("verdicts");
    let deals = std::iter::repeat_with(|| random.sample(&[0, 1, 2], VERDICTS.len()));
    let dealt: Vec<usize> = deals.flatten().take(brief.count).collect();
    let mut piles = Vec::new();
    for (pile, verdict) in VERDICTS.into_iter().enumerate() {
        let count = dealt.iter().filter(|&&own| own == pile).count();
        let own = Specification {
            requirements: [&brief.requirements[..], &[verdict]].concat(),
            count,
            // From one seed, the piles would start with the same roads.
            seed: Seed(brief.seed.0 ^ ((pile as u128) << 96)),
            ..brief.clone()
        };
        let maps = if count > 0 {
            generate(&own, made)?
        } else {
            Vec::new()
        };
        piles.push(maps.into_iter());
    }
    let maps = Vec::from_iter(dealt.into_iter().filter_map(|pile| piles[pile].next()));
    let codes: FxHashSet<_> = maps.iter().map(|map| &map.code).collect();
    if codes.len() == maps.len() {
        return Ok(maps);
    }
    // Two piles have drawn one code.
    let seed = Seed(brief.seed.0.wrapping_add(1));
    generate_mixed(
        &Specification {
            seed,
            ..brief.clone()
        },
        made,
    )
}

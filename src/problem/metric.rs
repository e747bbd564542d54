//! The heuristics that are computed, and not listed in a file.

use crate::base::keyword::keywords;

keywords! {
    pub enum Metric { Zero, Haversine, Euclidean, Manhattan, Octile, Chebyshev, Misplaced, LinearConflict }
}

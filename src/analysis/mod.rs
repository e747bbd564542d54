//! Questions about a problem that take more than one search to answer.

pub mod optimum;

//! The tests that look inside the crate. Those that use it as a user does are in `tests/`.

mod boards;
mod changes;
mod fuzz;
mod pdf;
mod peer;
mod plans;
mod seen;
mod support;
mod typed;

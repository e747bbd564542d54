//! The tests that use the product from outside. They are one binary, so that it is linked once.

mod bad_input;
mod docs;
mod formats;
mod lecture;
mod long_runs;
mod peer;
mod rules;
mod support;
mod traces;
mod typeset;

//! The tests that use the product from outside. They are one binary, so that it is linked once.

mod bad_input;
mod class;
mod docs;
mod formats;
mod lecture;
mod long_runs;
mod marking;
mod peer;
mod read_back;
mod reading;
mod rules;
mod support;
mod traces;
mod typeset;

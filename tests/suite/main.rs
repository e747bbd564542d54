//! The tests that use the product from outside. They are one binary, so that it is linked once.

mod analysis;
mod bad_input;
mod boards;
mod changes;
mod class;
mod courses;
mod docs;
mod exam;
mod facts;
mod fairness;
mod figures;
mod formats;
mod fuzz;
mod gluing;
mod lecture;
mod local;
mod long_runs;
mod marking;
mod peer;
mod player;
mod read_back;
mod reading;
mod rules;
mod support;
mod traces;
mod typeset;

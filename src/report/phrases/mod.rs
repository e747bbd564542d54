//! Every word of a report, in French and in English, as methods of [`Lang`].

mod analysis;
mod changes;
mod class;
mod doubts;
mod exam;
mod explain;
mod facts;
mod figures;
mod local;
mod marking;
mod practice;
mod programs;
mod result;
mod rules;
mod score;
mod space;
mod table;

use crate::document::phrases::phrases;

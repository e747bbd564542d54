//! From what a class handed in to each student's marks.
//!
//! The host lists files as a tree of `FileNode`s, whose bytes are read one student at a time.
//! `platform` knows the names that Moodle, Canvas and Teams give; `gather` tells students apart
//! where nothing names them; `decisions` brings in the teacher's own marks.

pub mod decisions;
mod gather;
mod marker;
mod namesakes;
mod owner;
pub mod patterns;
mod person;
pub mod pile;
mod platform;
pub mod roster;
pub mod strays;
mod student;
pub mod table;
mod tree;
pub mod worksheet;

pub use marker::{Code, Examiner, Marker, Submission};
pub use owner::{Account, OfficeId, Owner};
pub use student::{Answer, Flag, PassedOver, Student, TeacherMark};
pub use tree::{Bytes, FileNode, ListedFile, SeekableBytes, Stored, is_junk};

//! Setting a written order of states against the right one.

use crate::problem::State;

/// For each written state, the place in `right` that it rightly stands for.
///
/// What agrees from the start and from the end is paired first, so that a state that is left out or
/// added does not shift all the others.
pub fn align(written: &[State], right: &[State]) -> Vec<Option<usize>> {
    let head = common_start(written, right);
    let ends = written[head..].iter().rev().zip(right[head..].iter().rev());
    let tail = ends.take_while(|(a, b)| a == b).count();
    let place = |(index, state): (usize, &State)| {
        if index + tail >= written.len() {
            Some(right.len() - (written.len() - index))
        } else if index + tail < right.len() && right[index] == *state {
            Some(index)
        } else {
            None
        }
    };
    written.iter().enumerate().map(place).collect()
}

/// How many of the written states come in `right`, in that order, before one does not.
pub fn in_order(written: &[State], right: &[State]) -> usize {
    let mut rest = right.iter();
    written
        .iter()
        .take_while(|state| rest.any(|other| other == *state))
        .count()
}

/// For how many states two orders agree.
pub fn common_start(written: &[State], right: &[State]) -> usize {
    written
        .iter()
        .zip(right)
        .take_while(|(a, b)| a == b)
        .count()
}

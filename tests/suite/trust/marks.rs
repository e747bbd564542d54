//! What the small tests of sure marks assert.

use serde_json::{Value, json};

use crate::support::{assert_holds, mark};

#[track_caller]
pub fn assert_surely_right(mark: &Value) {
    assert_holds(mark, json!({"score": 1.0, "sure": true}));
}

#[track_caller]
pub fn assert_not_surely_right(mark: &Value) {
    assert!(mark["sure"] == false || mark["score"] != 1.0, "{mark}");
}

#[track_caller]
pub fn assert_loses_nothing(mark: &Value) {
    assert!(mark["sure"] == false || mark["score"] == 1.0, "{mark}");
}

/// The answer is surely right as it stands, and no longer after any one of the changes.
#[track_caller]
pub fn assert_noticed(exercise: &str, answer: &str, changes: &[(&str, &str)]) {
    assert_surely_right(&mark(exercise, answer));
    for (right, wrong) in changes {
        let mark = mark(exercise, answer.replacen(right, wrong, 1));
        assert!(
            mark["sure"] == false || mark["score"] != 1.0,
            "{wrong}\n{mark}"
        );
    }
}

//! Seeded choices, and the record of those that make a style.

use std::collections::BTreeSet;
use std::fmt::Debug;

use rand_mt::Mt64;

pub struct Dice {
    random: Mt64,
    /// Each choice, as `axis: value`.
    pub style: BTreeSet<String>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Mt64::new(seed),
            style: BTreeSet::new(),
        }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    /// A choice too small to be an axis.
    pub fn any<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A value that is listed twice is twice as likely.
    pub fn pick<T: Clone + Debug>(&mut self, axis: &str, values: &[T]) -> T {
        let value = self.any(values);
        self.note(axis, &value);
        value
    }

    pub fn one_in(&mut self, times: usize, habit: &str) -> bool {
        let has_habit = self.below(times) == 0;
        if has_habit {
            self.style.insert(format!("habit: {habit}"));
        }
        has_habit
    }

    pub fn note(&mut self, axis: &str, value: impl Debug) {
        self.style.insert(format!("{axis}: {value:?}"));
    }
}

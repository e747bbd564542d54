//! How often a test holds over the rows or the cells of a table.

/// The share of tests that have passed so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rate {
    passed: f64,
    all: f64,
}

impl Rate {
    pub fn test(&mut self, holds: bool) {
        self.add(f64::from(u8::from(holds)));
    }

    /// Counts a test that passes in part, from 0 to 1.
    pub fn add(&mut self, share: f64) {
        self.passed += share;
        self.all += 1.0;
    }

    pub fn failures(self) -> isize {
        (self.all - self.passed) as isize
    }

    /// The share that passed, or 1 if nothing was tested.
    pub fn value(self) -> f64 {
        if self.all > 0.0 {
            self.passed / self.all
        } else {
            1.0
        }
    }

    /// The share that passed, or 0 if nothing was tested.
    pub fn proven(self) -> f64 {
        if self.all > 0.0 { self.value() } else { 0.0 }
    }
}

/// Whether there is a test at all, and at least this share of them pass.
pub fn mostly(tests: impl Iterator<Item = bool>, share: f64) -> bool {
    let (passed, all) = tests.fold((0, 0), |(passed, all), test| {
        (passed + usize::from(test), all + 1)
    });
    all > 0 && passed as f64 >= share * f64::from(all)
}

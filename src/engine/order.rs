//! Which node leaves the frontier: all that sets the five classic searches apart.

use crate::base::cost::Cost;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The oldest.
    Queue,
    /// The newest.
    Stack,
    /// The one of least priority.
    Heap(Priority),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    G,
    H,
    F,
}

impl Order {
    pub fn is_heap(self) -> bool {
        matches!(self, Self::Heap(_))
    }
}

impl Priority {
    pub const ALL: [Self; 3] = [Self::G, Self::H, Self::F];

    pub fn letter(self) -> &'static str {
        match self {
            Self::G => "g",
            Self::H => "h",
            Self::F => "f",
        }
    }

    /// The g that gives `value` as a priority, if that tells it.
    pub fn g_of(self, value: Cost, h: Cost) -> Option<Cost> {
        match self {
            Self::G => Some(value),
            Self::H => None,
            Self::F => value.checked_sub(h),
        }
    }

    #[inline]
    pub fn of(self, g: Cost, h: Cost) -> Cost {
        match self {
            Self::G => g,
            Self::H => h,
            Self::F => g + h,
        }
    }
}

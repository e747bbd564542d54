//! What students get wrong. An exercise is set to show it, and a mark to name it.

use crate::base::keyword::keywords;

keywords! {
    /// A misconception.
    pub enum Mistake {
        EarlyGoalTest,
        NoUpdate,
        NoReopening,
        NoDuplicateCheck,
        OtherTies,
        OtherSuccessorOrder,
        OtherAlgorithm,
        OtherPreset,
        EdgeCostAsG,
        HAddedToG,
        WrongStart,
        OmittedSuccessor,
        Arithmetic,
        Unfinished,
        PastTheGoal,
    }
}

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
        /// Only a program is told this. In a table, it is taken for another course's convention.
        SharedVisitedSet,
        EdgeCostAsG,
        HAddedToG,
        WrongStart,
        OmittedSuccessor,
        Arithmetic,
        Unfinished,
        PastTheGoal,
    }
}

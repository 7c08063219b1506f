//! The sorts of failure, for games to tell them apart by.

use crate::world::Failure;

/// Each row is `Variant "name" "doc"`.
macro_rules! codes {
    ($($variant:ident $name:literal $doc:literal)*) => {
        /// Why a goal or an action failed. The words for it may change, and its code stays.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FailureCode { $(#[doc = $doc] $variant),* }

        impl FailureCode {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Such as `out-of-time`.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

codes! {
    GaveUp "gave-up" "It ran `fail`, with no reason."
    Stated "stated" "The words are those of a `fail` statement or of the game's reply."
    Erred "erred" "The scenario made a mistake as it ran."
    Blocked "blocked" "The way is blocked."
    OutOfTime "out-of-time" "Its time limit ran out."
    CoolingDown "cooling-down" "The goal is on cooldown."
    BodyInUse "body-in-use" "What runs `meanwhile` tried to move the body."
    Gone "gone" "Its target is dead, or has left the world."
    OutOfReach "out-of-reach" "Its target is too far away."
    NotCarried "not-carried" "The actor does not carry the item."
    Taken "taken" "Another carries the item."
    NotPortable "not-portable" "The thing cannot be carried."
    CannotTake "cannot-take" "Whoever was to be given the item cannot take it."
    LacksEffect "lacks-effect" "The actor does not have the effect."
    Inactive "inactive" "The effect's condition does not hold."
    TooDear "too-dear" "The effect costs more action points than there are in a second."
    Unsensed "unsensed" "The actor senses no target for the effect."
}

impl FailureCode {
    pub(super) fn of(failure: &Failure) -> Self {
        match failure {
            Failure::GaveUp => Self::GaveUp,
            Failure::Stated(_) => Self::Stated,
            Failure::Erred(_) => Self::Erred,
            Failure::Blocked => Self::Blocked,
            Failure::OutOfTime => Self::OutOfTime,
            Failure::CoolingDown(..) => Self::CoolingDown,
            Failure::BodyInUse => Self::BodyInUse,
            Failure::Gone | Failure::DeadOrGone(_) | Failure::SourceGone => Self::Gone,
            Failure::OutOfReach(_) => Self::OutOfReach,
            Failure::NotCarried(_) | Failure::NothingToDrop => Self::NotCarried,
            Failure::CarriedBy(_) => Self::Taken,
            Failure::NotPortable(_) => Self::NotPortable,
            Failure::CannotTake(_) => Self::CannotTake,
            Failure::LacksEffect(_) => Self::LacksEffect,
            Failure::Inactive(_) => Self::Inactive,
            Failure::TooDear => Self::TooDear,
            Failure::Unsensed(_) => Self::Unsensed,
        }
    }
}

//! Why an intent can't be made to hold.

use crate::dungeon::{Hp, Pos, Size};
use crate::progress::Cancelled;

/// The part of an intent that can't be met. It displays as a clause, with what would help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FitError {
    #[error("the intended route doesn't end at the goal of {0} cells; set another route")]
    NotARoute(Size),
    #[error("the selection is outside the level")]
    Outside,
    #[error(
        "it can't need {hp} HP when the maximum is {max_hp}; raise the maximum or lower the HP"
    )]
    AboveMaximum { hp: Hp, max_hp: Hp },
    #[error("the route crosses the wall at {0}, which may not change; unlock or select it")]
    Walled(Pos),
    #[error(
        "the route needs more than the maximum of {0} HP, whatever is put in the cells that may \
         change; raise the maximum, or let more cells change"
    )]
    MaximumTooLow(Hp),
    #[error(
        "the cells that may change can't make the route need {target} HP; the nearest is {nearest}"
    )]
    OutOfReach { target: Hp, nearest: Hp },
    #[error(
        "the kinds can't make the route need {target} HP; the nearest is {nearest}, or allow any \
         values"
    )]
    NotWithKinds { target: Hp, nearest: Hp },
    #[error(
        "with the locks or the selection, the kinds can't make the route need {target} HP; the \
         nearest is {nearest}. Let more cells change, or try any values"
    )]
    TooFewCells { target: Hp, nearest: Hp },
    /// There are too many sums of the kinds to try them all.
    #[error(
        "the kinds didn't make the route need {target} HP in a search of at most 8 million tries; \
         {}allow any values",
        .nearest.map_or(String::new(), |hp| format!("they can make {hp}, or "))
    )]
    SearchLimit { target: Hp, nearest: Option<Hp> },
    #[error(
        "another route parts from the intended one at {0}, and no change was found that stops it; \
         unlock or select a cell on it"
    )]
    Rival(Pos),
    #[error("cancelled")]
    Cancelled,
}

impl FitError {
    /// The HP nearest to the intended one that the route can be made to need, if that is the trouble.
    pub fn nearest_hp(self) -> Option<Hp> {
        match self {
            Self::OutOfReach { nearest, .. }
            | Self::NotWithKinds { nearest, .. }
            | Self::TooFewCells { nearest, .. } => Some(nearest),
            Self::SearchLimit { nearest, .. } => nearest,
            _ => None,
        }
    }
}

impl From<Cancelled> for FitError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

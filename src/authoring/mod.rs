//! Making a dungeon need an exact HP: by tuning one that exists, or by generating a new one.

mod fit;
mod generate;
mod tune;

pub(crate) use fit::{Fit, FitError};
pub use generate::{GenerateError, Recipe};
pub(crate) use tune::side_effects;
pub use tune::{RouteChoice, TuneError, Tuning};

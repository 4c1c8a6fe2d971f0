//! Making a dungeon need an exact HP: by tuning one that exists, or by generating a new one.

mod generate;
mod tune;

pub use generate::{GenerateError, Recipe};
pub use tune::{TuneError, Tuning};

//! x
pub mod cli;
mod design;
mod dungeon;
pub mod format;
mod job;
mod lesson;
mod play;
mod progress;
mod render;
mod solver;
mod storage;
#[cfg(test)]
mod testing;
mod words;
pub use dungeon::{Cell, Details, Direction, Dungeon, Grid, Hp, Invalid, Pos, Region, Size};
pub use solver::{Fate, Required, Route, Survival, Table};

//! The Dungeon Game: a knight crosses a grid from the top left to the bottom right, moving right or
//! down. Each cell adds or takes HP, and he must never fall to 0.
//!
//! This library is the part of Dungeon Lab that other programs can rely on: the [`Dungeon`], the
//! solver's [`Table`], and the file [`format`](mod@format)s.
//!
//! ```
//! use dungeonlab::{Hp, Table, format};
//!
//! let readings = format::read(b"[[-2,-3,3],[-5,-10,1],[10,30,-5]]")?;
//! let table = Table::new(&readings[0].dungeon.grid);
//! assert_eq!(table.min_hp().map(Hp::get), Some(7));
//! assert_eq!(table.route().map(|route| route.to_string()).as_deref(), Some("RRDD"));
//! # Ok::<(), format::Error>(())
//! ```

mod authoring;
mod built_in;
mod cli;
mod dungeon;
mod editor;
mod export;
pub mod format;
#[doc(hidden)]
pub mod internal;
mod job;
mod lesson;
mod phrasing;
mod play;
mod progress;
mod render;
mod solver;
mod storage;
#[cfg(test)]
mod testing;
mod ui;

pub use dungeon::{Cell, Details, Direction, Dungeon, Grid, Hp, Invalid, Pos, Region, Size};
pub use solver::{Fate, Required, Route, Survival, Table};

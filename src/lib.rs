//! The Dungeon Game: a knight crosses a grid from the top left to the bottom right, moving right or
//! down. Each cell adds or takes HP, and he must never fall to 0.
//!
//! This library is what a game needs from Dungeon Lab:
//!
//! | To | Use |
//! | --- | --- |
//! | Load | [`Grid::from_values`], or the file [`format`](mod@format)s |
//! | Solve | [`Table`], or [`Solved`] for a grid that changes |
//! | Play | [`play::Run`] |
//! | Make | [`authoring::Recipe`] and [`authoring::Tuning`] |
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
//!
//! If your game limits HP, solve with [`Table::of`] or [`Table::with_max_hp`], play with
//! [`play::Run::with_max_hp`], and set `max_hp` in a recipe or a tuning.
//!
//! All of it is there with `default-features = false`, which leaves out the window (`gui`) and the
//! command line (`cli`).

#![cfg_attr(
    not(feature = "gui"),
    allow(dead_code, unused_imports, reason = "the full build checks what only the editor uses")
)]

pub mod authoring;
mod dungeon;
pub mod format;
mod phrasing;
pub mod play;
mod progress;
mod solver;
#[cfg(test)]
mod testing;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internal;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod lesson;
#[cfg(feature = "cli")]
mod notices;
#[cfg(feature = "cli")]
mod playtest;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod storage;
#[cfg(feature = "cli")]
mod trace;
#[cfg(feature = "cli")]
mod waker;

#[cfg(feature = "gui")]
mod built_in;
#[cfg(feature = "gui")]
mod editor;
#[cfg(feature = "gui")]
mod ui;

pub use dungeon::{
    BadPicture, Cell, Details, Direction, Dungeon, Grid, Hp, Invalid, Kind, Pack, Picture, Pos,
    Region, Size,
};
pub use solver::{Fate, Required, Route, Solved, Survival, Table};

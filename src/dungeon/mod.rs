//! What a dungeon is. The types here hold the limits, so an invalid dungeon can't be built.

mod cell;
mod geometry;
mod grid;
mod intent;
mod kind;
mod kind_change;
mod merge;
mod named_grid;
mod occupant;
mod pack;
mod picture;
mod plane;
mod reshape;
mod substitution;

use std::collections::HashSet;

pub use cell::Cell;
pub use geometry::{Direction, Pos, Region, Size};
pub use grid::Grid;
pub(crate) use grid::fnv_step;
pub(crate) use intent::{Intent, Locks};
pub use kind::Kind;
pub(crate) use kind_change::KindChange;
pub(crate) use merge::{Merger, Precedence};
pub(crate) use named_grid::NamedGrid;
pub(crate) use occupant::{Occupant, Tag, TilesId};
pub(crate) use pack::Contents;
pub use pack::Pack;
pub(crate) use picture::Pixels;
pub use picture::{BadPicture, Picture};
pub(crate) use plane::{BAND_ROWS, GridBuilder, Plane, differing_span};
pub(crate) use reshape::{Align, Anchor, Axis, Turn};
pub(crate) use substitution::Substitution;

/// A grid and everything that a file says about it.
#[derive(Clone, Debug, Eq)]
#[non_exhaustive]
pub struct Dungeon {
    /// The cells.
    pub grid: Grid,
    /// The title, the author and so on.
    pub details: Details,
}

impl Dungeon {
    /// Joins a grid and its details.
    pub fn new(grid: Grid, details: Details) -> Self {
        Self { grid, details }
    }

    /// The kind that a cell holds. It is `None` outside the grid, and for a value that has no kind.
    ///
    /// A cell knows its kind by its place among the kinds of its value, so keep those in order.
    pub fn kind_at(&self, pos: Pos) -> Option<&Kind> {
        self.named().kind_at(pos)
    }

    /// Puts the kind with this name in a cell, and returns whether there is such a kind.
    ///
    /// # Panics
    /// When `pos` is outside the grid.
    pub fn set_kind_at(&mut self, pos: Pos, name: &str) -> bool {
        let Some(index) = Kind::named(&self.details.kinds, name) else { return false };
        self.grid.put(pos, Kind::occupant(&self.details.kinds, index));
        true
    }
}

/// Unlike two grids, two dungeons differ if a cell holds another kind of the same value.
impl PartialEq for Dungeon {
    fn eq(&self, other: &Self) -> bool {
        self.grid.is_identical(&other.grid) && self.details == other.details
    }
}

impl From<Grid> for Dungeon {
    fn from(grid: Grid) -> Self {
        Self::new(grid, Details::default())
    }
}

/// All that a dungeon has besides its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// Its name. This is empty when there is none, as are `author` and `notes`.
    pub title: String,
    /// Who made it.
    pub author: String,
    /// Free text, shown to the player of a puzzle.
    pub notes: String,
    /// Whether the file opens in Play mode.
    pub puzzle: bool,
    /// The player's HP. Without it, the player gets the minimum.
    pub start_hp: Option<Hp>,
    /// The HP that the knight never rises above. Without it, healing has no limit.
    pub max_hp: Option<Hp>,
    /// The things that its cells can hold.
    pub kinds: Vec<Kind>,
    /// What a level is meant to be. A pack has none, and no locked cells either.
    pub(crate) intent: Option<Intent>,
    pub(crate) locked: Locks,
    /// Keys that this version doesn't know, each with its value as JSON text.
    pub(crate) unknown: Vec<(String, String)>,
}

impl Details {
    /// These details, with those of `old` wherever these say nothing.
    pub(crate) fn filled_from(&self, old: &Self) -> Self {
        let text = |new: &String, old: &String| if new.is_empty() { old } else { new }.clone();
        Self {
            title: text(&self.title, &old.title),
            author: text(&self.author, &old.author),
            notes: text(&self.notes, &old.notes),
            puzzle: self.puzzle || old.puzzle,
            start_hp: self.start_hp.or(old.start_hp),
            max_hp: self.max_hp.or(old.max_hp),
            kinds: Kind::filled_from(&self.kinds, &old.kinds),
            intent: self.intent.as_ref().or(old.intent.as_ref()).cloned(),
            locked: if self.locked.is_empty() { &old.locked } else { &self.locked }.clone(),
            unknown: with_missing_keys(&self.unknown, &old.unknown),
        }
    }
}

/// The unknown keys of `new`, and then those that only `old` has.
fn with_missing_keys(new: &[(String, String)], old: &[(String, String)]) -> Vec<(String, String)> {
    let taken: HashSet<_> = new.iter().map(|(key, _)| key).collect();
    new.iter().chain(old.iter().filter(|(key, _)| !taken.contains(key))).cloned().collect()
}

/// A starting HP, from 1 to [`i32::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hp(i32);

impl Hp {
    /// The least HP that a living knight has.
    pub const MIN: Self = Self(1);
    /// The most HP that a knight can start with.
    pub const MAX: Self = Self(i32::MAX);

    /// The starting HP with this number.
    ///
    /// # Errors
    /// [`Invalid::Hp`] when `hp` is out of range.
    pub fn new(hp: i64) -> Result<Self, Invalid> {
        match i32::try_from(hp) {
            Ok(hp @ 1..) => Ok(Self(hp)),
            _ => Err(Invalid::Hp),
        }
    }

    /// The valid HP nearest to `hp`.
    pub(crate) fn clamped(hp: i64) -> Self {
        Self(hp.clamp(1, i32::MAX.into()) as i32)
    }

    /// The number itself.
    pub const fn get(self) -> i32 {
        self.0
    }
}

impl From<Hp> for i64 {
    fn from(hp: Hp) -> Self {
        hp.0.into()
    }
}

impl std::fmt::Display for Hp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Why something is not a dungeon, or not a part of one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// No rows, or no columns.
    #[error("a dungeon needs at least one cell")]
    Empty,
    /// More than [`Size::MAX_SIDE`] rows.
    #[error("the grid is past the limit of 8,192 rows")]
    TooManyRows,
    /// More than [`Size::MAX_SIDE`] columns.
    #[error("the grid is past the limit of 8,192 columns")]
    TooManyColumns,
    /// Rows of different lengths.
    #[error("row {row} has {} where row 0 has {expected}", crate::phrasing::count(*.found, "cell"))]
    Ragged {
        /// The first row that differs from row 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of row 0.
        expected: usize,
    },
    /// A value beyond [`Cell::LIMIT`].
    #[error("past the limit: values run from -100,000 to 100,000")]
    Value,
    /// A starting HP that [`Hp`] can't hold.
    #[error("a starting HP is a whole number from 1 to 2,147,483,647")]
    Hp,
    /// [`Invalid::Value`], at a known place.
    #[error("cell {0} is past the limit: values run from -100,000 to 100,000")]
    ValueAt(Pos),
    /// A pack with no level.
    #[error("a pack needs at least one level")]
    NoLevels,
    /// More than [`Pack::MAX_LEVELS`].
    #[error("the pack is past the limit of 1,000 levels")]
    TooManyLevels,
    /// More than [`Pack::MAX_CELLS`].
    #[error("the pack is past the limit of 67,108,864 cells in all")]
    TooManyCells,
}

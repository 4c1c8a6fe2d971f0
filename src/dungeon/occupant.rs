//! What a grid knows of a cell besides its value.

use super::Cell;

/// What stands in a cell: a value, and which of the kinds with that value it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Occupant {
    pub cell: Cell,
    /// How many kinds of this value come before its own in the file's list. So it is 0 everywhere
    /// in most files, and for a value that has no kind.
    pub rank: u16,
}

impl Occupant {
    /// What it is once its value is `cell`. With another value it is no longer of its kind.
    #[inline]
    pub fn with_cell(self, cell: Cell) -> Self {
        if cell == self.cell { self } else { cell.into() }
    }
}

/// The first kind of a value, or the bare value if it has none.
impl From<Cell> for Occupant {
    fn from(cell: Cell) -> Self {
        Self { cell, rank: 0 }
    }
}

/// The name by which an open Tiled map knows the tiles that a cell had when it was read.
///
/// It goes wherever the cell is moved to, and painting leaves it as it is. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TilesId(pub u16);

/// A cell's rank and its tiles, as a grid stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tag {
    pub rank: u16,
    pub tiles: TilesId,
}

impl Tag {
    /// Both in one number, for the history.
    pub fn bits(self) -> i32 {
        i32::from(self.tiles.0) << 16 | i32::from(self.rank)
    }

    /// Turns either of two tags into the other, given the XOR of their bits.
    pub fn toggled(self, mask: i32) -> Self {
        let bits = self.bits() ^ mask;
        Self { rank: bits as u16, tiles: TilesId((bits >> 16) as u16) }
    }
}

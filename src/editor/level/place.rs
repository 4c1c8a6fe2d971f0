//! The cursor and the selection, and where a key takes them.

use super::Spot;
use crate::dungeon::{Cell, Grid, Pos, Region, Size};

/// Where the user is working. Undo brings it back with the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub cursor: Pos,
    pub selection: Option<Region>,
}

impl Place {
    pub fn at(cursor: Pos) -> Self {
        Self { cursor, selection: None }
    }

    pub fn selecting(region: Region) -> Self {
        Self { cursor: region.first(), selection: Some(region) }
    }

    /// The selection, or with none the cursor's cell.
    pub fn region(self) -> Region {
        self.selection.unwrap_or(self.cursor.into())
    }

    /// The selection, if `spot` is in it.
    pub fn selection_under(self, spot: Spot) -> Option<Region> {
        let pos = Pos::new(spot.row.try_into().ok()?, spot.column.try_into().ok()?);
        self.selection.filter(|region| region.contains(pos))
    }

    pub(super) fn within(self, size: Size) -> Self {
        let selection = self.selection.and_then(|region| region.intersection(size.region()));
        Self { cursor: size.clamp(self.cursor), selection }
    }

    /// The selection's corner that the cursor holds, and the opposite one.
    pub(super) fn corners(self) -> [Pos; 2] {
        let (first, last) = (self.region().first(), self.region().last());
        let ends = |cursor, first, last| if cursor == last { [last, first] } else { [first, last] };
        let rows = ends(self.cursor.row, first.row, last.row);
        let columns = ends(self.cursor.column, first.column, last.column);
        [0, 1].map(|end| Pos::new(rows[end], columns[end]))
    }
}

/// Where a key takes the cursor. Rows come first, and then columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    By([isize; 2]),
    /// As far as the dungeon goes that way.
    ToEdge([isize; 2]),
    /// To where the cells that aren't 0 end or begin, as in a spreadsheet.
    ToBoundary([isize; 2]),
}

/// What an arrow key moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrowMoves {
    Cursor,
    SelectionEdge,
    SelectedCells,
}

impl Motion {
    pub(super) fn destination(self, from: Pos, grid: &Grid) -> Pos {
        let size = grid.size();
        match self {
            Self::By(by) => Spot::from(from).moved(by).nearest(size),
            Self::ToEdge(by) => {
                Self::By(by.map(|sign| sign * Size::MAX_SIDE as isize)).destination(from, grid)
            }
            Self::ToBoundary(by) => {
                let step = |&pos: &Pos| Spot::from(pos).moved(by).inside(size);
                let is_filled = |&pos: &Pos| grid[pos] != Cell::ZERO;
                let mut ahead = std::iter::successors(step(&from), step);
                let found = if is_filled(&from) && step(&from).as_ref().is_some_and(is_filled) {
                    ahead.take_while(is_filled).last()
                } else {
                    ahead.find(is_filled)
                };
                found.unwrap_or_else(|| Self::ToEdge(by).destination(from, grid))
            }
        }
    }
}

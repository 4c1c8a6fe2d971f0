//! Carrying a level's intent and locks along when all its cells are moved.

use std::ops::Range;

use super::Rearrangement;
use crate::dungeon::{Axis, Details, Pos, Region, Size, Turn};

/// Where a change of shape takes each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reshaping {
    /// The cells of a region stay together, with the first at `to`. The others are gone.
    Shift { kept: Region, to: Pos },
    /// Some rows or columns give way to `added` new ones.
    Splice { axis: Axis, removed: Range<usize>, added: usize },
    /// A whole dungeon of this size is turned or flipped.
    Rearrange(Rearrangement, Size),
}

impl Reshaping {
    /// The details of a level that now has this `size`. An intent that can't be carried is lost.
    pub fn carry(&self, details: &Details, size: Size) -> Details {
        let moved = |pos: Pos| self.moved(pos).filter(|&pos| size.contains(pos));
        Details {
            intent: details.intent.as_ref().and_then(|intent| intent.reshaped(size, moved)),
            locked: details.locked.iter().filter_map(moved).collect(),
            ..details.clone()
        }
    }

    fn moved(&self, pos: Pos) -> Option<Pos> {
        match self {
            Self::Shift { kept, to } => {
                let first = kept.first();
                let shifted = || {
                    Pos::new(pos.row - first.row + to.row, pos.column - first.column + to.column)
                };
                kept.contains(pos).then(shifted)
            }
            Self::Splice { axis, removed, added } => {
                let line = |line: usize| match line.checked_sub(removed.end) {
                    Some(past) => Some(removed.start + added + past),
                    None => (line < removed.start).then_some(line),
                };
                Some(match axis {
                    Axis::Rows => Pos { row: line(pos.row)?, ..pos },
                    Axis::Columns => Pos { column: line(pos.column)?, ..pos },
                })
            }
            Self::Rearrange(how, size) => {
                let Pos { row, column } = pos;
                let from_bottom = size.goal().row.checked_sub(row)?;
                let from_right = size.goal().column.checked_sub(column)?;
                Some(match how {
                    Rearrangement::Flip(Axis::Rows) => Pos::new(from_bottom, column),
                    Rearrangement::Flip(Axis::Columns) => Pos::new(row, from_right),
                    Rearrangement::Rotate(Turn::Clockwise) => Pos::new(column, from_bottom),
                    Rearrangement::Rotate(Turn::Anticlockwise) => Pos::new(from_right, row),
                    Rearrangement::Transpose => Pos::new(column, row),
                })
            }
        }
    }
}

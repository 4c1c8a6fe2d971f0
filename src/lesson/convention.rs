//! Other ways to write down the same table.

use crate::dungeon::{Grid, Pos, Size};
use crate::format::text::{Entry, Sheet};
use crate::solver::Table;

/// What a table's entries stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Required,
    OneLess,
    /// 1 minus the HP, so that a safe cell is 0.
    Shortfall,
    Negated,
    OnLeaving,
}

/// How a table's rows and columns lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Upright,
    UpsideDown,
    Transposed,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Upright, Self::UpsideDown, Self::Transposed];

    /// Whether `sheet` has the dungeon's size, or one more row or column of padding.
    pub fn fits(self, sheet: &Sheet, size: Size) -> bool {
        let (rows, columns) = (sheet.rows.len(), sheet.columns());
        let (rows, columns) =
            if self == Self::Transposed { (columns, rows) } else { (rows, columns) };
        [(rows, size.rows()), (columns, size.columns())]
            .iter()
            .all(|&(given, own)| given == own || given == own + 1)
    }

    pub fn entry(self, sheet: &Sheet, pos: Pos) -> Entry {
        match self {
            Self::Upright => sheet.rows[pos.row][pos.column],
            Self::UpsideDown => sheet.rows[sheet.rows.len() - 1 - pos.row][pos.column],
            Self::Transposed => sheet.rows[pos.column][pos.row],
        }
    }

    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::Upright => None,
            Self::UpsideDown => {
                Some("It is printed with the bottom row first, so the start is in its last row.")
            }
            Self::Transposed => Some("It is transposed: its rows are the dungeon's columns."),
        }
    }
}

impl Quantity {
    pub const ALL: [Self; 5] =
        [Self::Required, Self::OneLess, Self::Shortfall, Self::Negated, Self::OnLeaving];

    /// The right entry at `pos`, or `None` for ∞ of either sign.
    pub fn expected(self, grid: &Grid, table: &Table, pos: Pos) -> Option<i64> {
        let value = grid.value(pos)?;
        Some(self.entry(table.required_after(pos).hp()?.into(), value))
    }

    /// The entry of a cell that has `value`, and must be left with `after` HP.
    pub fn entry(self, after: i64, value: i32) -> i64 {
        let hp = after.saturating_sub(value.into()).max(1);
        match self {
            Self::Required => hp,
            Self::OneLess => hp - 1,
            Self::Shortfall => 1 - hp,
            Self::Negated => -hp,
            Self::OnLeaving => after,
        }
    }

    /// The HP that `entry` says is needed to enter its cell, which has `value`.
    pub fn required(self, entry: i64, value: i32) -> i64 {
        match self {
            Self::Required => entry,
            Self::OneLess => entry.saturating_add(1),
            Self::Shortfall => 1_i64.saturating_sub(entry),
            Self::Negated => entry.saturating_neg(),
            Self::OnLeaving => entry.saturating_sub(value.into()).max(1),
        }
    }

    /// `entry`, brought back to the floor if it is past it.
    pub fn floored(self, entry: i64) -> i64 {
        match self {
            Self::Required | Self::OnLeaving => entry.max(1),
            Self::OneLess => entry.max(0),
            Self::Shortfall => entry.min(0),
            Self::Negated => entry.min(-1),
        }
    }

    /// The rule for a cell before the goal. The usual table has none here, since its rule is shown
    /// with numbers.
    pub fn rule(self) -> Option<&'static str> {
        match self {
            Self::Required => None,
            Self::OneLess => Some("max(0, min(right, down) − value)"),
            Self::Shortfall => Some("min(0, max(right, down) + value)"),
            Self::Negated => Some("min(−1, max(right, down) + value)"),
            Self::OnLeaving => Some("max(1, min(right − its value, down − its value))"),
        }
    }

    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::Required => None,
            Self::OneLess => Some(
                "Each entry is one less than the HP needed, so the program must return the \
                 start's entry + 1.",
            ),
            Self::Shortfall => Some(
                "Each entry is 1 minus the HP needed, so the program must return 1 minus the \
                 start's entry.",
            ),
            Self::Negated => Some(
                "Each entry is the HP needed, negated, so the program must negate the start's \
                 entry.",
            ),
            Self::OnLeaving => Some(
                "Each entry is the HP needed on leaving the cell, so the program must return \
                 max(1, the start's entry − its value).",
            ),
        }
    }
}

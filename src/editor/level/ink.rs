//! What a stroke does to each cell under it.

use std::ops::Range;

use super::Spot;
use crate::dungeon::{Cell, Grid, Pos};

/// A rule that gives each painted cell its new value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ink {
    Set(Cell),
    Add(i32),
    Percent(i32),
    /// Random values. Each follows from its place and the seed, so a preview shows the very result.
    Scatter {
        values: Values,
        wall_percent: u8,
        seed: u64,
    },
    /// A block of cells, repeated in every direction, with a top-left corner at `origin`.
    Stamp {
        cells: Grid,
        origin: Spot,
    },
}

/// What scatter draws from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// A range with both its ends, which may be either way round.
    Between(i32, i32),
    /// A list of at least one.
    OneOf(Vec<i32>),
}

/// SplitMix64's finaliser.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl Values {
    fn pick(&self, random: u64) -> i64 {
        match *self {
            Self::OneOf(ref values) => values[(random % values.len() as u64) as usize].into(),
            Self::Between(a, b) => {
                i64::from(a.min(b)) + (random % (u64::from(a.abs_diff(b)) + 1)) as i64
            }
        }
    }
}

impl Ink {
    /// Writes into `onto` what it makes of some cells of `base`. Returns whether any was clamped.
    pub(super) fn paint(
        &self,
        base: &Grid,
        onto: &mut Grid,
        row: usize,
        columns: Range<usize>,
    ) -> bool {
        let pairs =
            onto.row_mut(row)[columns.clone()].iter_mut().zip(&base.row(row)[columns.clone()]);
        let mut was_clamped = false;
        for ((cell, &old), column) in pairs.zip(columns) {
            let (new, clamped) = self.on(old, Pos::new(row, column));
            *cell = new;
            was_clamped |= clamped;
        }
        was_clamped
    }

    /// The new cell, and whether it had to be clamped. Arithmetic leaves walls alone.
    fn on(&self, cell: Cell, pos: Pos) -> (Cell, bool) {
        let exact = match (self, cell.value().map(i64::from)) {
            (&Self::Set(new), _) => return (new, false),
            (Self::Stamp { cells, origin }, _) => {
                let within = |index: usize, from: isize, side: usize| {
                    (index as isize - from).rem_euclid(side as isize) as usize
                };
                let row = within(pos.row, origin.row, cells.size().rows());
                let column = within(pos.column, origin.column, cells.size().columns());
                return (cells[Pos::new(row, column)], false);
            }
            (Self::Scatter { values, wall_percent, seed }, _) => {
                let random =
                    scramble(scramble(!seed) ^ ((pos.row as u64) << 32 | pos.column as u64));
                if random % 100 < u64::from(*wall_percent) {
                    return (Cell::WALL, false);
                }
                values.pick(random / 100)
            }
            (_, None) => return (cell, false),
            (&Self::Add(amount), Some(value)) => value + i64::from(amount),
            (&Self::Percent(percent), Some(value)) => {
                let hundredths = value * i64::from(percent);
                (hundredths + 50 * hundredths.signum()) / 100
            }
        };
        (Cell::clamped(exact), Cell::new(exact).is_err())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dungeon::Size;

    #[test]
    fn arithmetic_rounds_away_from_zero_clamps_and_spares_walls() {
        let on = |ink: Ink, value| ink.on(Cell::clamped(value), Pos::START);
        assert_eq!([-5, 5].map(|value| on(Ink::Percent(50), value).0), [-3, 3].map(Cell::clamped));
        assert_eq!(on(Ink::Add(2), 99_999), (Cell::clamped(100_000), true));
        assert_eq!(Ink::Add(2).on(Cell::WALL, Pos::START), (Cell::WALL, false));
    }

    #[test]
    fn scatter_gives_each_value_and_the_walls_their_share() {
        let ink = Ink::Scatter { values: Values::Between(1, -2), wall_percent: 20, seed: 0 };
        let grid = Grid::from_fn(Size::clamped(100, 100), |pos| ink.on(Cell::ZERO, pos).0);
        for cell in (-2..=1).map(Cell::clamped).chain([Cell::WALL]) {
            let count = grid.rows().flatten().filter(|&&found| found == cell).count();
            assert!((1850..2150).contains(&count), "{cell}: {count}");
        }
    }
}

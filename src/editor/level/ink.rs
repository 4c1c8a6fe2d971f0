//! What a stroke does to each cell under it.

use std::ops::Range;

use super::Spot;
use crate::dungeon::{Cell, Dungeon, Grid, Occupant, Pos, Region, Size};

/// A rule that gives each painted cell its new value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ink {
    Set(Occupant),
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
        cells: Box<Dungeon>,
        origin: Spot,
    },
}

/// What scatter draws from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Values {
    /// A range with both its ends, which may be either way round.
    Between(i32, i32),
    /// A list of at least one.
    OneOf(Vec<Occupant>),
}

/// A random number that follows from a seed and a place.
pub fn random_at(seed: u64, pos: Pos) -> u64 {
    scramble(scramble(!seed) ^ ((pos.row as u64) << 32 | pos.column as u64))
}

/// Whether a wall at `pos` could shut in the knight or the princess.
fn is_by_an_end(pos: Pos, size: Size) -> bool {
    pos.moves() <= 1 || pos.moves() + 1 >= size.goal().moves()
}

/// SplitMix64's finaliser.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

impl Values {
    fn pick(&self, random: u64) -> Occupant {
        match *self {
            Self::OneOf(ref values) => values[(random % values.len() as u64) as usize],
            Self::Between(a, b) => {
                let above = random % (u64::from(a.abs_diff(b)) + 1);
                Cell::clamped(i64::from(a.min(b)) + above as i64).into()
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
        let (size, mut was_clamped) = (base.size(), false);
        let mut on = |old: Occupant, pos: Pos| {
            let (new, clamped) = self.on(old, pos, size);
            was_clamped |= clamped;
            new
        };
        if base.has_tags() || onto.has_tags() || self.has_ranks() {
            let Some(span) = Region::of(row..row + 1, columns) else { return false };
            onto.map_occupants(span, |pos, _| on(base.occupant(pos), pos));
        } else {
            // Values alone can be written in place, which is several times as fast.
            let old = &base.row(row)[columns.clone()];
            let cells = onto.row_mut(row)[columns.clone()].iter_mut();
            for ((cell, &old), column) in cells.zip(old).zip(columns) {
                *cell = on(old.into(), Pos::new(row, column)).cell;
            }
        }
        was_clamped
    }

    /// Whether it may put down a kind that is not the first of its value.
    fn has_ranks(&self) -> bool {
        match self {
            Self::Set(occupant) => occupant.rank > 0,
            Self::Scatter { values: Values::OneOf(all), .. } => all.iter().any(|it| it.rank > 0),
            Self::Stamp { cells, .. } => cells.grid.has_tags(),
            Self::Add(_) | Self::Percent(_) | Self::Scatter { .. } => false,
        }
    }

    /// The new occupant, and whether its value had to be clamped. Arithmetic leaves walls alone.
    #[inline]
    fn on(&self, old: Occupant, pos: Pos, size: Size) -> (Occupant, bool) {
        let exact = match (self, old.cell.value().map(i64::from)) {
            (&Self::Set(new), _) => return (new, false),
            (Self::Stamp { cells, origin }, _) => {
                let within = |index: usize, from: isize, side: usize| {
                    (index as isize - from).rem_euclid(side as isize) as usize
                };
                let row = within(pos.row, origin.row, cells.grid.size().rows());
                let column = within(pos.column, origin.column, cells.grid.size().columns());
                return (cells.grid.occupant(Pos::new(row, column)), false);
            }
            (Self::Scatter { values, wall_percent, seed }, _) => {
                let random = random_at(*seed, pos);
                let is_wall = random % 100 < u64::from(*wall_percent) && !is_by_an_end(pos, size);
                return (
                    if is_wall { Cell::WALL.into() } else { values.pick(random / 100) },
                    false,
                );
            }
            (_, None) => return (old, false),
            (&Self::Add(amount), Some(value)) => value + i64::from(amount),
            (&Self::Percent(percent), Some(value)) => {
                let hundredths = value * i64::from(percent);
                (hundredths + 50 * hundredths.signum()) / 100
            }
        };
        (old.with_cell(Cell::clamped(exact)), Cell::new(exact).is_err())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size() -> Size {
        Size::clamped(100, 100)
    }

    fn on(ink: &Ink, cell: Cell, pos: Pos) -> (Cell, bool) {
        let (new, was_clamped) = ink.on(cell.into(), pos, size());
        (new.cell, was_clamped)
    }

    #[test]
    fn arithmetic_rounds_away_from_zero_clamps_and_spares_walls() {
        assert_eq!(on(&Ink::Add(2), Cell::WALL, Pos::START), (Cell::WALL, false));
        let on = |ink: Ink, value| on(&ink, Cell::clamped(value), Pos::START);
        assert_eq!([-5, 5].map(|value| on(Ink::Percent(50), value).0), [-3, 3].map(Cell::clamped));
        assert_eq!(on(Ink::Add(2), 99_999), (Cell::clamped(100_000), true));
    }

    #[test]
    fn scatter_leaves_the_knight_and_the_princess_a_way_out() {
        let ink = Ink::Scatter { values: Values::Between(0, 0), wall_percent: 100, seed: 0 };
        let open =
            size().region().positions().filter(|&pos| !on(&ink, Cell::ZERO, pos).0.is_wall());
        let ends = [(0, 0), (0, 1), (1, 0), (98, 99), (99, 98), (99, 99)];
        assert_eq!(Vec::from_iter(open), ends.map(|(row, column)| Pos::new(row, column)));
    }

    #[test]
    fn scatter_gives_each_value_and_the_walls_their_share() {
        let ink = Ink::Scatter { values: Values::Between(1, -2), wall_percent: 20, seed: 0 };
        let grid = Grid::from_fn(size(), |pos| on(&ink, Cell::ZERO, pos).0);
        for cell in (-2..=1).map(Cell::clamped).chain([Cell::WALL]) {
            let count = grid.rows().flatten().filter(|&&found| found == cell).count();
            assert!((1850..2150).contains(&count), "{cell}: {count}");
        }
    }
}

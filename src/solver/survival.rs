//! Where the knight can get to with a given starting HP, and whether he can go on from there.

use super::{Rules, Table};
use crate::dungeon::{Grid, Hp, Pos, Size};

/// What becomes of the knight at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// He can arrive with enough HP to reach the goal.
    Safe,
    /// He can arrive alive, but then always fails.
    Doomed,
    /// He dies before he gets there, or walls are in the way.
    OutOfReach,
    /// The cell is a wall.
    Wall,
}

/// The fate of every cell, for one starting HP.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survival {
    size: Size,
    fates: Vec<Fate>,
    /// How many safe cells each anti-diagonal has.
    safe_counts: Vec<u16>,
}

impl Survival {
    /// Follows a knight who starts with `start` HP to every cell.
    ///
    /// # Panics
    /// When `table` was solved for a grid of another size.
    pub fn new(grid: &Grid, table: &Table, start: Hp) -> Self {
        let size = grid.size();
        assert_eq!(size, table.size(), "the table belongs to another grid");
        let mut fates = Vec::with_capacity(size.cells());
        let mut safe_counts = vec![0; size.route_length()];
        sweep_forward(size, table.rules(), start.into(), |pos, arrival| {
            let value = grid[pos].value();
            fates.push(match (value, arrival) {
                (None, _) => Fate::Wall,
                (_, None) => Fate::OutOfReach,
                (_, Some(hp)) if table.required(pos).is_met_by(hp) => {
                    safe_counts[pos.moves()] += 1;
                    Fate::Safe
                }
                _ => Fate::Doomed,
            });
            value
        });
        Self { size, fates, safe_counts }
    }

    /// What becomes of the knight at `pos`.
    ///
    /// # Panics
    /// When `pos` is outside the grid.
    pub fn fate(&self, pos: Pos) -> Fate {
        self.fates[pos.row * self.size.columns()..][..self.size.columns()][pos.column]
    }

    /// Whether `pos` lies on every surviving route: it is the only safe cell on its anti-diagonal.
    pub fn is_choke_point(&self, pos: Pos) -> bool {
        self.size.contains(pos)
            && self.fate(pos) == Fate::Safe
            && self.safe_counts[pos.moves()] == 1
    }

    /// The choke points, in the order that the knight passes them.
    pub fn choke_points(&self) -> impl Iterator<Item = Pos> {
        self.size.region().positions().filter(|&pos| self.is_choke_point(pos))
    }

    /// Whether exactly one route survives.
    pub fn is_unique(&self) -> bool {
        self.safe_counts.iter().all(|&count| count == 1)
    }
}

/// Visits the cells row by row with the most HP that the knight can arrive with, if he can arrive
/// alive. `enter` returns the cell's value, or `None` for a wall.
pub(crate) fn sweep_forward(
    size: Size,
    rules: Rules,
    start: i64,
    mut enter: impl FnMut(Pos, Option<i64>) -> Option<i32>,
) {
    // HP on leaving each cell of the row above; 0 or less where he doesn't.
    let mut leaving = vec![0; size.columns()];
    leaving[0] = rules.trim(start);
    for row in 0..size.rows() {
        let mut left = 0;
        for (column, above) in leaving.iter_mut().enumerate() {
            let arrival = Some(left.max(*above)).filter(|&hp| hp > 0);
            let value = enter(Pos::new(row, column), arrival);
            left = arrival.zip(value).map_or(0, |(hp, value)| rules.enter(hp, value));
            *above = left;
        }
    }
}

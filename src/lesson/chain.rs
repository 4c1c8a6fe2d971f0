//! Why a cell needs what it does: the cells that its number comes from.

use super::Recurrence;
use crate::dungeon::{Grid, Pos};
use crate::solver::{Required, Table};

/// A cell, and the best way on from it for as long as that adds to its number.
pub struct Chain {
    /// The way, which ends at a cell that needs only 1, or else at the goal.
    pub cells: Vec<Pos>,
    pub sentence: String,
}

impl Chain {
    pub fn new(grid: &Grid, table: &Table, pos: Pos) -> Self {
        let next = |&pos: &Pos| {
            let way = Recurrence::at(grid, table, pos)?.choice()?;
            (table.required(pos) != Required::ALIVE).then(|| pos.step(way))
        };
        let cells: Vec<_> = std::iter::successors(Some(pos), next).collect();
        let last = cells[cells.len() - 1];
        let sentence = match table.required(pos).finite() {
            None if grid[pos].is_wall() => "A wall can't be entered, so no HP is enough.".into(),
            None => format!("Walls cut {pos} off from the goal, so no HP is enough."),
            Some(1) if pos == grid.size().goal() => {
                "The goal does no damage, so he only has to be alive.".into()
            }
            Some(1) => format!(
                "With 1 HP he leaves {pos} with enough for the way on, and he can't be alive with \
                 less."
            ),
            Some(hp) if table.required(last) == Required::ALIVE => format!(
                "On the best way from {pos}, he is {} HP down when he comes to {last}. He must \
                 still have 1 there, so he needs {hp}.",
                hp - 1
            ),
            Some(hp) => format!(
                "On the best way from {pos}, he is {} HP down after the goal. He must still have 1 \
                 then, so he needs {hp}.",
                hp - 1
            ),
        };
        Self { cells, sentence }
    }
}

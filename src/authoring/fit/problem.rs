//! What one search is given: the level, what it has to become, and which cells may change.

use super::palette::Palette;
use crate::dungeon::{Cell, Grid, Locks, Pos, Region};
use crate::progress::Progress;
use crate::solver::{Required, Route, Rules};

#[derive(Clone, Copy)]
pub(super) struct Problem<'a> {
    /// The level as it was.
    pub grid: &'a Grid,
    pub rules: Rules,
    pub route: &'a Route,
    pub hp: i64,
    pub gap: i64,
    pub palette: &'a Palette,
    pub region: Region,
    pub locked: &'a Locks,
    /// Whether the knight's own cell has to stay as it is.
    pub spares_start: bool,
    pub progress: &'a Progress,
}

impl Problem<'_> {
    /// Whether the cell may change.
    pub fn is_free(&self, pos: Pos) -> bool {
        let is_spared = self.spares_start && pos == Pos::START;
        self.region.contains(pos) && !is_spared && !self.locked.contains(pos)
    }

    pub fn is_on_route(&self, pos: Pos) -> bool {
        self.route.cells()[pos.moves()] == pos
    }

    /// The value that the cell had, unless it was a wall or is outside the grid.
    pub fn value(&self, pos: Pos) -> Option<i64> {
        self.grid.value(pos).map(i64::from)
    }

    /// The worst that the cell can become without a new wall.
    pub fn worst(&self, pos: Pos) -> Cell {
        match self.value(pos) {
            Some(value) if self.is_free(pos) => Cell::clamped(value.min(self.palette.lowest())),
            _ => self.grid[pos],
        }
    }

    /// What the route's cells hold in `grid`.
    pub fn cells_along(&self, grid: &Grid) -> Vec<Cell> {
        self.route.cells().iter().map(|&pos| grid[pos]).collect()
    }

    /// Whether the route needs exactly its HP when it has these cells.
    pub fn needs_its_hp(&self, cells: &[Cell]) -> bool {
        let before = |after, &cell| self.rules.required(cell, after);
        cells.iter().rev().fold(Required::ALIVE, before).finite().map(i64::from) == Some(self.hp)
    }

    /// The HP that the route needs in `grid` on entering each of its cells, and past the goal.
    pub fn needs(&self, grid: &Grid) -> Vec<Required> {
        let cells = self.route.cells();
        let mut needs = vec![Required::ALIVE; cells.len() + 1];
        for (index, &pos) in cells.iter().enumerate().rev() {
            needs[index] = self.rules.required(grid[pos], needs[index + 1]);
        }
        needs
    }
}

//! Worsening just enough cells beside the route to make it the solution.
//!
//! A rival is a knight who parts from the route, with the most HP that must not be enough.

use super::FitError;
use super::problem::Problem;
use crate::dungeon::{Cell, Direction, Grid, Pos, Size};
use crate::progress::Cancelled;
use crate::solver::Required;

/// A table of required HP in which a knight who comes back to the route stays on it.
pub(super) struct Entries {
    size: Size,
    entries: Vec<Required>,
}

impl Entries {
    /// The table for a route with these `needs`, and these cells beside it.
    pub fn new(
        problem: &Problem<'_>,
        needs: &[Required],
        cell_at: impl Fn(Pos) -> Cell,
    ) -> Result<Self, Cancelled> {
        let size = problem.grid.size();
        let mut table = Self { size, entries: vec![Required::INFINITE; size.cells()] };
        for row in (0..size.rows()).rev() {
            problem.progress.check()?;
            for column in (0..size.columns()).rev() {
                let pos = Pos::new(row, column);
                table.entries[size.index(pos)] = if problem.is_on_route(pos) {
                    needs[pos.moves()]
                } else {
                    problem.rules.required(cell_at(pos), table.after(pos))
                };
            }
        }
        Ok(table)
    }

    pub fn at(&self, pos: Pos) -> Required {
        if self.size.contains(pos) {
            self.entries[self.size.index(pos)]
        } else {
            Required::INFINITE
        }
    }

    fn after(&self, pos: Pos) -> Required {
        self.at(pos.step(Direction::Down)).min(self.at(pos.step(Direction::Right)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rival {
    /// At 0 or less, he is dead.
    hp: i64,
    /// The index of the cell at which he left the route.
    fork: usize,
}

impl Rival {
    const NONE: Self = Self { hp: 0, fork: 0 };
}

/// The rivals of a route whose own cells are settled.
pub(super) struct Rivals<'a> {
    problem: &'a Problem<'a>,
    /// A grid that has the route's cells. Those beside it are a draft, which is relied on for
    /// what lies ahead of a rival.
    draft: &'a Grid,
    needs: Vec<Required>,
    entries: Entries,
}

impl<'a> Rivals<'a> {
    pub fn new(problem: &'a Problem<'a>, draft: &'a Grid) -> Result<Self, Cancelled> {
        let needs = problem.needs(draft);
        let entries = Entries::new(problem, &needs, |pos| draft[pos])?;
        Ok(Self { problem, draft, needs, entries })
    }

    /// The level with the draft's route, and every rival stopped as early and as gently as he can
    /// be. If the draft already stops them all, this keeps only those of its changes that it needs.
    pub fn stop(&self) -> Result<Grid, FitError> {
        let problem = self.problem;
        let mut grid = problem.grid.clone();
        for &pos in problem.route.cells() {
            grid.set(pos, self.draft[pos]);
        }
        let mut at_worst = None;
        let winner = self.follow(|pos, hp| {
            let (own, after) = (problem.grid[pos], self.entries.after(pos));
            if !problem.rules.required(own, after).is_met_by(hp) || !problem.is_free(pos) {
                return Ok(own);
            }
            let harmless = after.finite().map_or(0, i64::from) - 1 - hp;
            let cell = match problem.palette.at_most(harmless) {
                Some(cell) => cell,
                None => self.last_resort(pos, hp, &mut at_worst)?,
            };
            grid.set(pos, cell);
            Ok(cell)
        })?;
        winner.map_or(Ok(grid), |fork| Err(FitError::Rival(fork)))
    }

    /// What becomes of a cell at which no one value stops a rival with `hp`: the worst that it can,
    /// if later cells can do the rest, and otherwise a wall. `at_worst` caches a table.
    fn last_resort(
        &self,
        pos: Pos,
        hp: i64,
        at_worst: &mut Option<Entries>,
    ) -> Result<Cell, Cancelled> {
        let problem = self.problem;
        let worst = |pos| if self.draft[pos].is_wall() { Cell::WALL } else { problem.worst(pos) };
        let entries = match at_worst {
            Some(entries) => entries,
            None => at_worst.insert(Entries::new(problem, &self.needs, worst)?),
        };
        let cell = problem.worst(pos);
        let gets_through = problem.rules.required(cell, entries.after(pos)).is_met_by(hp);
        Ok(if gets_through { Cell::WALL } else { cell })
    }

    /// The cells beside the route by which a rival wins in the draft.
    pub fn winning_cells(&self) -> Result<Vec<Pos>, Cancelled> {
        let mut cells = Vec::new();
        self.follow(|pos, hp| {
            if self.entries.at(pos).is_met_by(hp) {
                cells.push(pos);
            }
            Ok(self.draft[pos])
        })?;
        Ok(cells)
    }

    /// The HP of the rival who leaves each cell of the route.
    fn leaving(&self) -> Vec<i64> {
        let Problem { route, rules, hp, gap, .. } = *self.problem;
        if gap > 0 {
            return route.hp_along(self.draft, rules, hp + gap - 1);
        }
        // It is enough that he does no better than the route from there on, but a tie goes down.
        let hp_of = |(direction, need): (Direction, &Required)| {
            need.finite().map_or(0, i64::from) - i64::from(direction == Direction::Down)
        };
        route.moves().zip(&self.needs[1..]).map(hp_of).collect()
    }

    /// Follows the rivals row by row, and returns where one of them left the route who comes back
    /// to it with enough HP to win. `enter` is given each cell beside the route that one reaches,
    /// with the most HP that one has there, and returns what it holds.
    fn follow(
        &self,
        mut enter: impl FnMut(Pos, i64) -> Result<Cell, Cancelled>,
    ) -> Result<Option<Pos>, Cancelled> {
        let problem = self.problem;
        let (size, cells) = (problem.grid.size(), problem.route.cells());
        let leaving = self.leaving();
        let mut winner = None;
        let mut going_down = vec![Rival::NONE; size.columns()];
        for row in 0..size.rows() {
            problem.progress.check()?;
            let mut right = Rival::NONE;
            for (column, down) in going_down.iter_mut().enumerate() {
                let pos = Pos::new(row, column);
                let rival = right.max(*down);
                (right, *down) = (Rival::NONE, Rival::NONE);
                if problem.is_on_route(pos) {
                    let fork = pos.moves();
                    if self.needs[fork].is_met_by(rival.hp) {
                        winner.get_or_insert(cells[rival.fork]);
                    }
                    if let Some(next) = cells.get(fork + 1) {
                        let exit = if next.row == row { &mut *down } else { &mut right };
                        *exit = Rival { hp: leaving[fork], fork };
                    }
                } else if rival.hp > 0
                    && let Some(value) = enter(pos, rival.hp)?.value()
                {
                    right = Rival { hp: problem.rules.enter(rival.hp, value), ..rival };
                    *down = right;
                }
            }
        }
        Ok(winner)
    }
}

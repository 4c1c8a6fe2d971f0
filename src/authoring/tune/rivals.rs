//! Adding just enough damage beside a route to make it the solution.

use super::TuneError;
use crate::dungeon::{Cell, Grid, Hp, Pos, Region};
use crate::progress::{Cancelled, Progress};
use crate::solver::{Required, Route, Rules, Table, Verdict, sweep_forward};

/// What a tuned dungeon has to have.
pub(super) struct Target<'a> {
    pub route: &'a Route,
    pub hp: Hp,
    pub gap: u32,
    /// The cells that may change.
    pub region: Region,
}

/// A cell of `value`, or a wall if that is past the limit.
fn damage_or_wall(value: i64) -> Cell {
    Cell::new(value).unwrap_or(Cell::WALL)
}

impl Target<'_> {
    /// Makes the route, which already needs `hp` in `grid`, the solution, and checks the result.
    pub fn shut_out_rivals(&self, mut grid: Grid, progress: &Progress) -> Result<Grid, TuneError> {
        self.close_forks(&mut grid, progress)?;
        let mut table = Table::new(&grid);
        if self.first_fault(&grid, &table).is_some() {
            self.close_detours(&mut grid, &table);
            table.solve(&grid);
        }
        self.first_fault(&grid, &table).map_or(Ok(grid), |fork| Err(TuneError::Rival(fork)))
    }

    /// The first cell from which another route does better than it may.
    fn first_fault(&self, grid: &Grid, table: &Table) -> Option<Pos> {
        let is_met = Verdict::new(grid, table, None).is_some_and(|verdict| {
            verdict.start == self.hp && verdict.route == *self.route && verdict.has_gap(self.gap)
        });
        if is_met {
            return None;
        }
        let is_open =
            |&((_, exit), least): &((Pos, Pos), i64)| table.required(exit).is_met_by(least - 1);
        let open = self.route.forks().zip(self.least_at_exits(grid)).find(is_open);
        Some(open.map_or(Pos::START, |((fork, _), _)| fork))
    }

    /// For each fork, the least that the exit not taken has to require.
    fn least_at_exits(&self, grid: &Grid) -> Vec<i64> {
        if self.gap > 0 {
            let left = self.route.hp_along(grid, Rules::CLASSIC, self.hp);
            return left.into_iter().map(|hp| hp + i64::from(self.gap)).collect();
        }
        // It is enough to be no better than the route from there on, but a tie goes down.
        let mut needed = 1;
        let from_goal = self.route.cells().windows(2).rev().map(|pair| {
            needed = (needed - grid.value(pair[1]).map_or(0, i64::from)).max(1);
            needed + i64::from(pair[0].row == pair[1].row)
        });
        let mut least: Vec<i64> = from_goal.collect();
        least.reverse();
        least
    }

    /// Solves from the goal back, and makes each exit off the route cost enough as it is reached.
    /// A later fork's damage thus counts towards an earlier one's.
    fn close_forks(&self, grid: &mut Grid, progress: &Progress) -> Result<(), Cancelled> {
        let exits: Vec<(Pos, i64)> =
            self.route.forks().map(|(_, exit)| exit).zip(self.least_at_exits(grid)).collect();
        let size = grid.size();
        let mut needed = vec![Required::INFINITE; size.columns()];
        needed[size.columns() - 1] = Required::ALIVE;
        for row in (0..size.rows()).rev() {
            progress.report(size.rows() - row, size.rows())?;
            let mut right = Required::INFINITE;
            for (column, below) in needed.iter_mut().enumerate().rev() {
                let pos = Pos::new(row, column);
                let after = right.min(*below);
                let entry = |grid: &Grid| {
                    grid.value(pos).map_or(Required::INFINITE, |value| after.before(value))
                };
                if let Some(&(exit, least)) = exits.get(pos.moves().wrapping_sub(1))
                    && exit == pos
                    && self.region.contains(pos)
                    && entry(grid).is_met_by(least - 1)
                {
                    grid.set(pos, damage_or_wall(after.finite().map_or(0, i64::from) - least));
                }
                right = entry(grid);
                *below = right;
            }
        }
        Ok(())
    }

    /// Stops the routes that part from this one outside the region, where they enter the region.
    fn close_detours(&self, grid: &mut Grid, table: &Table) {
        let rival_hp = i64::from(self.hp) + i64::from(self.gap.max(1)) - 1;
        sweep_forward(grid.size(), table.rules(), rival_hp, |pos, arrival| {
            let is_free = self.region.contains(pos) && self.route.cells()[pos.moves()] != pos;
            if is_free && let Some((hp, after)) = arrival.zip(table.required_after(pos).finite()) {
                let harmless = i64::from(after) - 1 - hp;
                if i64::from(grid.value(pos)?) > harmless {
                    grid.set(pos, damage_or_wall(harmless));
                }
            }
            grid.value(pos)
        });
    }
}

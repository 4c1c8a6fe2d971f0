//! Adding just enough damage beside a route to make it the solution.

use super::TuneError;
use crate::dungeon::{Cell, Grid, Hp, Pos, Region};
use crate::progress::{Cancelled, Progress};
use crate::solver::{Required, Route, Rules, Table, Verdict, sweep_forward};

/// What a tuned dungeon has to have.
pub(super) struct Target<'a> {
    pub rules: Rules,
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
        let mut table = Table::with_max_hp(&grid, self.rules.max_hp);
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

    /// The most HP with which no other route may survive, for a gap of at least 1.
    fn rival_hp(&self) -> i64 {
        i64::from(self.hp) + i64::from(self.gap.max(1)) - 1
    }

    /// For each fork, the least that the exit not taken has to require.
    fn least_at_exits(&self, grid: &Grid) -> Vec<i64> {
        if self.gap > 0 {
            let left = self.route.hp_along(grid, self.rules, self.rival_hp());
            return left.into_iter().map(|hp| hp + 1).collect();
        }
        // It is enough to be no better than the route from there on, but a tie goes down.
        let mut needed = Required::ALIVE;
        let from_goal = self.route.cells().windows(2).rev().map(|pair| {
            needed = self.rules.required(grid[pair[1]], needed);
            needed.finite().map_or(0, i64::from) + i64::from(pair[0].row == pair[1].row)
        });
        let mut least: Vec<i64> = from_goal.collect();
        least.reverse();
        least
    }

    /// Makes each exit off the route cost enough, if it is within the region.
    fn close_forks(&self, grid: &mut Grid, progress: &Progress) -> Result<(), Cancelled> {
        let mut exits: Vec<(Pos, i64)> =
            self.route.forks().map(|(_, exit)| exit).zip(self.least_at_exits(grid)).collect();
        exits.retain(|&(exit, _)| self.region.contains(exit));
        exits.sort_unstable();
        raise_entries(grid, self.rules, &exits, damage_or_wall, progress)
    }

    /// Stops the routes that part from this one outside the region, where they enter the region.
    fn close_detours(&self, grid: &mut Grid, table: &Table) {
        sweep_forward(grid.size(), self.rules, self.rival_hp(), |pos, arrival| {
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

/// Worsens each cell of `least`, which is in reading order, until its entry is at least the number
/// beside it. `cell_of` makes a cell of the value that this takes.
///
/// It solves from the goal back, so a later cell's damage counts towards an earlier one's entry.
pub(super) fn raise_entries(
    grid: &mut Grid,
    rules: Rules,
    least: &[(Pos, i64)],
    cell_of: fn(i64) -> Cell,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let size = grid.size();
    let mut least = least.iter().rev().peekable();
    let mut needed = vec![Required::INFINITE; size.columns()];
    needed[size.columns() - 1] = Required::ALIVE;
    for row in (0..size.rows()).rev() {
        progress.report(size.rows() - row, size.rows())?;
        let mut right = Required::INFINITE;
        for (column, below) in needed.iter_mut().enumerate().rev() {
            let pos = Pos::new(row, column);
            let after = right.min(*below);
            if let Some(&(_, least)) = least.next_if(|&&(at, _)| at == pos)
                && rules.required(grid[pos], after).is_met_by(least - 1)
            {
                grid.set(pos, cell_of(after.finite().map_or(0, i64::from) - least));
            }
            right = rules.required(grid[pos], after);
            *below = right;
        }
    }
    Ok(())
}

//! How much each cell has to spare, for one starting HP.

use super::{Required, Rules, Table, sweep_forward};
use crate::dungeon::{Grid, Hp, Pos, Size};
use crate::progress::{Cancelled, Progress};

/// The most HP that the knight can leave a cell with, less what he needs after it. It is taken
/// before the maximum trims his HP, since healing that is wasted can be spared.
fn margin(arrival: Option<i64>, value: Option<i32>, after: Required) -> Option<i64> {
    Some(arrival? + i64::from(value?) - i64::from(after.finite()?))
}

/// Visits the cells row by row. There is no margin on a wall, out of reach, or with ∞ after it.
fn for_each_margin(grid: &Grid, table: &Table, start: Hp, mut visit: impl FnMut(Pos, Option<i64>)) {
    sweep_forward(grid.size(), table.rules(), start.into(), |pos, arrival| {
        let value = grid[pos].value();
        visit(pos, margin(arrival, value, table.required_after(pos)));
        value
    });
}

/// Gives the margins to `visit` a row at a time, until it fails.
pub(crate) fn try_for_each_margin_row<E>(
    grid: &Grid,
    table: &Table,
    start: Hp,
    mut visit: impl FnMut(&[Option<i64>]) -> Result<(), E>,
) -> Result<(), E> {
    let mut row = vec![None; grid.size().columns()];
    let mut result = Ok(());
    for_each_margin(grid, table, start, |pos, margin| {
        row[pos.column] = margin;
        if pos.column + 1 == row.len() && result.is_ok() {
            result = visit(&row);
        }
    });
    result
}

/// Every cell's margin, for drawing. One past the range of `i32` is held at its end.
pub(crate) struct Margins {
    size: Size,
    margins: Vec<i32>,
    /// The lowest and the highest, with 0 between them.
    pub range: [i32; 2],
}

impl Margins {
    const NONE: i32 = i32::MIN;

    pub fn new(grid: &Grid, table: &Table, start: Hp) -> Self {
        let size = grid.size();
        let mut range = [0, 0];
        let mut margins = Vec::with_capacity(size.cells());
        for_each_margin(grid, table, start, |_, margin| {
            let margin = margin.map(|margin| margin.min(i32::MAX.into()) as i32);
            range = margin.map_or(range, |margin| [range[0].min(margin), range[1].max(margin)]);
            margins.push(margin.unwrap_or(Self::NONE));
        });
        Self { size, margins, range }
    }

    #[inline]
    pub fn at(&self, pos: Pos) -> Option<i32> {
        Some(self.margins[self.size.index(pos)]).filter(|&margin| margin != Self::NONE)
    }
}

/// How one cell stands to the routes through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub margin: Option<i64>,
    /// The least starting HP of any route through it.
    pub least_hp: Required,
}

impl Passage {
    /// The passage through `pos`, given that `after` is needed on leaving it. Only the cells above
    /// and to the left are read.
    pub fn through(
        grid: &Grid,
        rules: Rules,
        pos: Pos,
        after: Required,
        start: Hp,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let mut needed = vec![Required::INFINITE; pos.column + 1];
        needed[pos.column] = after;
        for row in (0..=pos.row).rev() {
            progress.check()?;
            let mut right = Required::INFINITE;
            for (below, &cell) in needed.iter_mut().zip(&grid.row(row)[..=pos.column]).rev() {
                right = rules.required(cell, right.min(*below));
                *below = right;
            }
        }
        let mut last_arrival = None;
        let corner = Size::clamped(pos.row + 1, pos.column + 1);
        sweep_forward(corner, rules, start.into(), |pos, arrival| {
            last_arrival = arrival;
            grid[pos].value()
        });
        Ok(Self { margin: margin(last_arrival, grid[pos].value(), after), least_hp: needed[0] })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::solver::Verdict;
    use crate::testing::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn margins_and_passages_match_a_walk_of_every_route(grid in grids(4, 4), hp in 1..40i64) {
            let (table, start, routes) = (Table::new(&grid), Hp::clamped(hp), every_route(&grid));
            let margins = Margins::new(&grid, &table, start);
            for pos in grid.size().region().positions() {
                let through = || routes.iter().filter(|route| route[pos.moves()] == pos);
                let spare = |route: &Vec<Pos>| {
                    let (before, after) = route.split_at(pos.moves() + 1);
                    let sum: i64 = before.iter().filter_map(|&pos| grid.value(pos)).map(i64::from).sum();
                    (hp_for(&grid, &before[..pos.moves()]) <= hp).then(|| hp + sum - hp_for(&grid, after))
                };
                let margin = through().filter_map(spare).max();
                let found = Passage::through(&grid, table.rules(), pos, table.required_after(pos), start, &Progress::default()).unwrap();
                prop_assert_eq!((found.margin, margins.at(pos).map(i64::from)), (margin, margin));
                prop_assert_eq!(found.least_hp.hp().map(i64::from), through().map(|route| hp_for(&grid, route)).min());
            }
        }

        #[test]
        fn the_runner_up_is_the_second_cheapest_of_all_routes(grid in grids(4, 5)) {
            let table = Table::new(&grid);
            let Some(verdict) = Verdict::new(&grid, &table, None) else { return Ok(()) };
            let second = route_costs(&grid).get(1).copied();
            prop_assert_eq!(verdict.runner_up.map(|runner_up| i64::from(runner_up.hp)), second);
            let route = verdict.runner_up_route(&table);
            prop_assert_eq!(route.as_ref().map(|route| hp_for(&grid, route.cells())), second);
            prop_assert_ne!(route, Some(verdict.route));
        }
    }
}

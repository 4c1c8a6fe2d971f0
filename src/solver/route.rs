use std::fmt::{self, Write as _};

use super::{Required, Rules};
use crate::dungeon::{Direction, Grid, Pos, Size};

/// A way from the start to the goal. It displays as its moves: `RRDD`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route(Vec<Pos>);

impl Route {
    /// Follows the smaller exit through any table of required HP.
    pub(crate) fn through(size: Size, required: impl Fn(Pos) -> Required) -> Option<Self> {
        Self::going_on(vec![Pos::START], size, required)
    }

    /// As [`Route::through`], from the last of `cells`.
    pub(crate) fn going_on(
        mut cells: Vec<Pos>,
        size: Size,
        required: impl Fn(Pos) -> Required,
    ) -> Option<Self> {
        let from = cells.pop().filter(|&from| required(from) != Required::INFINITE)?;
        cells.reserve(size.route_length() - cells.len());
        cells.extend(Self::cells_from(from, size, required));
        Some(Self(cells))
    }

    /// The cells from `from`, whose entry is finite, to the goal, always by the smaller exit.
    pub(super) fn cells_from(
        from: Pos,
        size: Size,
        required: impl Fn(Pos) -> Required,
    ) -> impl Iterator<Item = Pos> {
        let next = move |&pos: &Pos| {
            let [down, right] = Direction::BOTH.map(|direction| pos.step(direction));
            (pos != size.goal())
                .then(|| if required(right) < required(down) { right } else { down })
        };
        std::iter::successors(Some(from), next).take(size.route_length() - from.moves())
    }

    /// The route that makes these moves, if they lead from the start to the goal.
    pub(crate) fn from_moves(moves: &[Direction], size: Size) -> Option<Self> {
        let mut cells = vec![Pos::START];
        for &direction in moves {
            cells.push(cells[cells.len() - 1].step(direction));
        }
        (cells.last() == Some(&size.goal())).then_some(Self(cells))
    }

    /// The route that keeps nearest to the straight line from the start to the goal.
    pub(crate) fn diagonal(size: Size) -> Self {
        let goal = size.goal();
        let after = |moves: usize| {
            let row = moves * goal.row / goal.moves().max(1);
            Pos::new(row, moves - row)
        };
        Self((0..=goal.moves()).map(after).collect())
    }

    /// Each cell but the goal, with the neighbour that the route doesn't take.
    pub(crate) fn forks(&self) -> impl Iterator<Item = (Pos, Pos)> {
        self.0.iter().zip(self.moves()).map(|(&pos, taken)| (pos, pos.step(taken.other())))
    }

    pub(crate) fn from_cells(cells: Vec<Pos>) -> Self {
        Self(cells)
    }

    /// Every cell entered, the start and the goal too.
    pub fn cells(&self) -> &[Pos] {
        &self.0
    }

    /// The moves, one fewer than the cells.
    pub fn moves(&self) -> impl Iterator<Item = Direction> {
        self.0.windows(2).map(|pair| Direction::between(pair[0], pair[1]))
    }

    /// The knight's HP after each cell.
    pub(crate) fn hp_along(&self, grid: &Grid, rules: Rules, start: i64) -> Vec<i64> {
        let mut hp = rules.trim(start);
        let enter = |&pos: &Pos| {
            hp = rules.enter(hp, grid.value(pos).unwrap_or(0));
            hp
        };
        self.0.iter().map(enter).collect()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().try_for_each(|direction| f.write_char(direction.letter()))
    }
}

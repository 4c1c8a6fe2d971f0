//! `forward` and `largest-sum`: the tempting tables that are filled from the start, and can be wrong.

use super::pages::Pages;
use super::{Machine, Mark, Step, StepKind};
use crate::dungeon::{Direction, Grid, Pos, Size};
use crate::solver::{Required, Route, Table};

/// A path, boiled down to the starting HP that it needs and the sum of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub needed: i32,
    pub sum: i32,
}

impl Pair {
    /// The empty path, before the first cell.
    pub(super) const OUTSIDE: Self = Self { needed: 1, sum: 0 };

    pub(super) fn entering(self, value: i32) -> Self {
        let sum = self.sum + value;
        Self { needed: self.needed.max(1 - sum), sum }
    }
}

/// Which of two paths into a cell is kept. The other number settles a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    LowNeed,
    HighSum,
}

impl Preference {
    pub(super) const BOTH: [Self; 2] = [Self::LowNeed, Self::HighSum];

    /// A key by which the preferred pair sorts first.
    pub(super) fn rank(self, pair: Pair) -> [i32; 2] {
        if self == Self::LowNeed { [pair.needed, -pair.sum] } else { [-pair.sum, pair.needed] }
    }

    /// The preferred pair, or the first of several that are equally good.
    pub fn choose(self, pairs: impl IntoIterator<Item = Pair>) -> Option<Pair> {
        pairs.into_iter().min_by_key(|&pair| self.rank(pair))
    }
}

impl std::fmt::Display for Pair {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "[need {}, sum {}]", self.needed, crate::phrasing::signed(self.sum))
    }
}

#[derive(Clone)]
pub(super) struct Forward {
    preference: Preference,
    size: Size,
    /// Each cell's `[needed, sum]`, with `needed` 0 where there is no pair.
    pairs: Pages<[i32; 2]>,
    next: Pos,
}

impl Forward {
    pub fn new(grid: &Grid, preference: Preference) -> Self {
        Self {
            preference,
            size: grid.size(),
            pairs: Pages::filled(grid.size().cells(), [0; 2]),
            next: Pos::START,
        }
    }

    fn pair(&self, pos: Pos) -> Option<Pair> {
        let [needed, sum] = self.pairs.get(self.size.index(pos))?;
        (needed > 0).then_some(Pair { needed, sum })
    }

    /// The pairs from above and from the left, after entering `pos`.
    fn offers(&self, pos: Pos, value: i32) -> [Option<Pair>; 2] {
        let above = pos.before(Direction::Down).and_then(|from| self.pair(from));
        let left = pos.before(Direction::Right).and_then(|from| self.pair(from));
        [if pos == Pos::START { Some(Pair::OUTSIDE) } else { above }, left]
            .map(|pair| Some(pair?.entering(value)))
    }
}

impl Machine for Forward {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        loop {
            let pos = self.next;
            let cell = grid.get(pos)?;
            let ends_row = pos.column + 1 == self.size.columns();
            self.next =
                if ends_row { Pos::new(pos.row + 1, 0) } else { pos.step(Direction::Right) };
            let Some(value) = cell.value() else { continue };
            let [above, left] = self.offers(pos, value);
            let kept = self.preference.choose(above.into_iter().chain(left));
            if let Some(Pair { needed, sum }) = kept {
                *self.pairs.at_mut(self.size.index(pos)) = [needed, sum];
            }
            return Some(Step { pos, value, kind: StepKind::Forward { above, left, kept } });
        }
    }

    fn answer(&self) -> Required {
        self.pair(self.size.goal())
            .map_or(Required::INFINITE, |pair| Required::exactly(pair.needed))
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        (self.size.contains(pos) && pos < self.next).then(|| Mark::Pair(self.pair(pos)))
    }

    fn memory(&self) -> usize {
        2 * self.pairs.len()
    }

    fn route(&self, grid: &Grid) -> Option<Route> {
        self.answer().finite()?;
        let mut cells: Vec<Pos> =
            trace_back(grid, self.size.goal(), &|pos| self.pair(pos)).collect();
        cells.reverse();
        Some(Route::from_cells(cells))
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

/// The path that the pair kept at `end` stands for, from its last cell to its first.
fn trace_back(
    grid: &Grid,
    end: Pos,
    kept: &dyn Fn(Pos) -> Option<Pair>,
) -> impl Iterator<Item = Pos> {
    std::iter::successors(Some(end), move |&pos| {
        let above = pos.before(Direction::Down);
        let came_from = |from: &Pos| {
            kept(*from).zip(grid.value(pos)).map(|(pair, value)| pair.entering(value)) == kept(pos)
        };
        above.filter(came_from).or_else(|| pos.before(Direction::Right))
    })
}

/// Where the forward table threw away a pair that would have won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regret {
    pub pos: Pos,
    pub kept: Pair,
    pub dropped: Pair,
    /// The dropped pair's path, and the best way on from there.
    pub winning_route: Route,
}

impl Regret {
    /// Finds the place in a finished table of `kept` pairs, unless its answer is right.
    pub(super) fn find(
        grid: &Grid,
        table: &Table,
        kept: &dyn Fn(Pos) -> Option<Pair>,
    ) -> Option<Self> {
        let minimum = table.min_hp()?.get();
        if kept(grid.size().goal())?.needed == minimum {
            return None;
        }
        let can_win = |pos: Pos, pair: Pair| {
            pair.needed <= minimum
                && table.required_after(pos).is_met_by(i64::from(minimum) + i64::from(pair.sum))
        };
        // A pair that can win still can after the best move, so follow the best moves until the
        // table keeps a pair that can't.
        let route = table.route()?;
        let lost = route
            .cells()
            .iter()
            .position(|&pos| !kept(pos).is_some_and(|pair| can_win(pos, pair)))?;
        let from = *route.cells().get(lost.checked_sub(1)?)?;
        let pos = route.cells()[lost];
        let mut cells: Vec<Pos> = trace_back(grid, from, kept).collect();
        cells.reverse();
        cells.extend(&route.cells()[lost..]);
        let dropped = kept(from)?.entering(grid.value(pos)?);
        Some(Self { pos, kept: kept(pos)?, dropped, winning_route: Route::from_cells(cells) })
    }
}

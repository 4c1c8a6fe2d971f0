//! `pairs`: the forward table made sound, by keeping every pair that could still win.

use super::pages::Pages;
use super::{Machine, Mark, Pair, Preference, Step, StepKind};
use crate::dungeon::{Direction, Grid, Pos, Size};
use crate::solver::{Required, Route};

/// A path that is waiting to be kept or dropped, as its pair so far and its move into the cell.
type Offer = (Pair, Option<Direction>);

#[derive(Clone)]
pub(super) struct Pairs {
    size: Size,
    /// The pairs of each cell in turn. A cell's own rise in both their numbers.
    kept: Pages<Pair>,
    /// Where each cell's pairs start in `kept`, up to the cell in hand.
    starts: Pages<usize>,
    /// The paths into the cell in hand, with the one that needs least last.
    offers: Vec<Offer>,
}

impl Pairs {
    pub fn new(grid: &Grid) -> Self {
        let (kept, starts) = (Pages::default(), Pages::default());
        Self { size: grid.size(), kept, starts, offers: Vec::new() }
    }

    fn pairs(&self, pos: Pos) -> impl DoubleEndedIterator<Item = Pair> {
        let index = self.size.index(pos);
        let [start, end] =
            [index, index + 1].map(|it| self.starts.get(it).unwrap_or(self.kept.len()));
        (start..end).filter_map(|index| self.kept.get(index))
    }

    /// The kept paths that lead to `pos`, each with the move that enters it.
    fn paths_to(&self, pos: Pos) -> impl Iterator<Item = (Pair, Direction)> {
        let before =
            Direction::BOTH.into_iter().filter_map(move |way| Some((pos.before(way)?, way)));
        before.flat_map(|(from, way)| self.pairs(from).map(move |pair| (pair, way)))
    }

    /// Goes on to the next cell, and lines up the paths into it.
    fn enter_next(&mut self, grid: &Grid) -> Option<()> {
        let pos = self.size.pos(self.starts.len());
        let cell = grid.get(pos)?;
        let row_above = pos.before(Direction::Down).map(|above| self.size.index(above));
        if pos.column == 0 && row_above.and_then(|it| self.starts.get(it)) == Some(self.kept.len())
        {
            return None;
        }
        self.starts.push(self.kept.len());
        let Some(value) = cell.value() else { return Some(()) };
        let mut offers = std::mem::take(&mut self.offers);
        offers.extend(self.paths_to(pos).map(|(pair, way)| (pair, Some(way))));
        if pos == Pos::START {
            offers.push((Pair::OUTSIDE, None));
        }
        offers.sort_by_key(|&(pair, _)| Preference::LowNeed.rank(pair.entering(value)));
        offers.reverse();
        self.offers = offers;
        Some(())
    }
}

impl Machine for Pairs {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        while self.offers.is_empty() {
            self.enter_next(grid)?;
        }
        let (path, last_move) = self.offers.pop()?;
        let pos = self.size.pos(self.starts.len() - 1);
        let value = grid.value(pos)?;
        let pair = path.entering(value);
        // None that is kept here needs more, and the last has the highest sum.
        let beaten_by = self.pairs(pos).next_back().filter(|kept| kept.sum >= pair.sum);
        if beaten_by.is_none() {
            self.kept.push(pair);
        }
        Some(Step { pos, value, kind: StepKind::Offer { path, last_move, beaten_by } })
    }

    fn answer(&self) -> Required {
        let best = self.pairs(self.size.goal()).next();
        best.map_or(Required::INFINITE, |pair| Required::exactly(pair.needed))
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        if !self.size.contains(pos) {
            return None;
        }
        let index = self.size.index(pos);
        let start = self.starts.get(index)?;
        let count = self.starts.get(index + 1).unwrap_or(self.kept.len()) - start;
        let mut pairs = self.pairs(pos);
        Some(Mark::Pairs { count, first: std::array::from_fn(|_| pairs.next()) })
    }

    fn memory(&self) -> usize {
        2 * self.kept.len()
    }

    fn route(&self, grid: &Grid) -> Option<Route> {
        let goal = self.size.goal();
        let end = (goal, self.pairs(goal).next()?);
        let back = std::iter::successors(Some(end), |&(pos, pair): &(Pos, Pair)| {
            let value = grid.value(pos)?;
            let (path, way) = self.paths_to(pos).find(|(path, _)| path.entering(value) == pair)?;
            Some((pos.before(way)?, path))
        });
        let mut cells: Vec<_> = back.map(|(pos, _)| pos).collect();
        cells.reverse();
        Some(Route::from_cells(cells))
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }
}

//! What a change would do to each level's answer, worked out while it is being dragged.

use std::ops::Range;

use crate::dungeon::{Cell, Grid, Kind, KindChange, Pos, Substitution};
use crate::editor::file::FileVersion;
use crate::editor::jobs::Cache;
use crate::editor::{Host, OpenFile, ReplaceScope, Replacement};
use crate::progress::Progress;
use crate::solver::{Required, Table};

/// A change that a dialog is about to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// A new value for the kind at this index.
    Rebalance(usize, Cell),
    Replace(Replacement),
}

/// What a proposal would do to one level.
pub struct Forecast {
    pub level: usize,
    pub before: Required,
    pub after: Required,
    /// How many of its cells the proposal is about.
    pub reached: usize,
    /// How many cells with no kind have the value that a kind is about to take, and would join it.
    pub joined: usize,
}

/// What a proposal would do to each level that it reaches.
pub type Forecasts = Cache<(FileVersion, Proposal), Vec<Forecast>>;

impl Proposal {
    pub(super) fn refresh(self, forecasts: &mut Forecasts, file: &OpenFile, host: &Host) {
        let reached = self.levels_of(file);
        let levels = &file.levels()[reached.clone()];
        let cost = levels.iter().map(|level| level.grid().size().cells()).sum();
        forecasts.refresh(Some((file.version(), self)), cost, host, |_| {
            let kinds = file.kinds().to_vec();
            let levels: Vec<_> =
                levels.iter().map(|it| (it.grid().clone(), it.document().answer())).collect();
            move |progress: &Progress| {
                let change = self.change(&kinds, levels.iter().map(|(grid, _)| grid));
                let total = reached.end;
                let forecast = |(level, (grid, before))| {
                    progress.report(level, total).ok()?;
                    let (reached, joined) = self.counts(&grid, &kinds, &change);
                    let after = self.answer(&grid, &change.cells).unwrap_or(before);
                    Some(Forecast { level, before, after, reached, joined })
                };
                reached.zip(levels).map_while(forecast).collect()
            }
        });
    }

    fn scope(self) -> ReplaceScope {
        match self {
            Self::Rebalance(..) => ReplaceScope::File,
            Self::Replace(replacement) => replacement.reach,
        }
    }

    fn levels_of(self, file: &OpenFile) -> Range<usize> {
        match self.scope() {
            ReplaceScope::File => 0..file.levels().len(),
            ReplaceScope::Level | ReplaceScope::Selection(_) => {
                file.level_index()..file.level_index() + 1
            }
        }
    }

    fn change<'a>(self, kinds: &[Kind], grids: impl Iterator<Item = &'a Grid>) -> KindChange {
        match self {
            Self::Rebalance(index, cell) => {
                KindChange::edit(kinds, index, Kind { cell, ..kinds[index].clone() })
            }
            Self::Replace(replacement) => replacement.change(kinds, grids),
        }
    }

    /// The level's answer after the change, if that touches it.
    fn answer(self, grid: &Grid, cells: &Substitution) -> Option<Required> {
        let changed = cells.applied(grid, self.scope().region_of(grid))?;
        Some(Table::new(&changed).required(Pos::START))
    }

    /// [`Forecast::reached`] and [`Forecast::joined`].
    fn counts(self, grid: &Grid, kinds: &[Kind], change: &KindChange) -> (usize, usize) {
        let (from, to) = match self {
            Self::Rebalance(index, cell) => (Some(Kind::occupant(kinds, index)), Some(cell.into())),
            Self::Replace(replacement) => replacement.ends().unzip(),
        };
        let gains_kind =
            |&to: &_| Kind::of(kinds, to).is_none() && Kind::of(&change.kinds, to).is_some();
        let joining = to.filter(gains_kind);
        let (mut reached, mut joined) = (0, 0);
        for (occupant, length) in grid.runs_in(self.scope().region_of(grid)) {
            if from.map_or_else(|| change.cells.get(occupant) != occupant, |from| from == occupant)
            {
                reached += length;
            } else if Some(occupant) == joining {
                joined += length;
            }
        }
        (reached, joined)
    }
}

//! What a change would do to each level's answer, worked out while it is being dragged.

use std::ops::Range;

use super::Maximum;
use crate::dungeon::{Cell, Grid, Hp, Intent, Kind, KindChange, Pos, Substitution};
use crate::editor::file::FileVersion;
use crate::editor::jobs::Cache;
use crate::editor::{Document, Host, OpenFile, ReplaceScope, Replacement};
use crate::progress::Progress;
use crate::solver::{Breach, Foresight, Required, Table, Verdict};

/// A change that a dialog is about to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// A new value for the kind at this index.
    Rebalance(usize, Cell),
    Replace(Replacement),
    Maximum(Maximum),
}

/// What a proposal would do to one level.
pub struct Forecast {
    pub level: usize,
    pub before: Required,
    pub after: Required,
    /// The gravest way in which its intent would then be broken.
    pub breach: Option<Breach>,
    /// The foresight that its intent remembers and the one that it would have, if that is lower.
    pub easier: Option<[Foresight; 2]>,
    /// How many of its cells the proposal is about.
    pub reached: usize,
    /// How many cells with no kind have the value that a kind is about to take, and would join it.
    pub joined: usize,
}

/// What a proposal would do to each level that it reaches.
pub type Forecasts = Cache<(FileVersion, Proposal), Vec<Forecast>>;

/// A level on which a proposal is being tried.
struct Trial {
    grid: Grid,
    /// Its answer as it stands.
    answer: Required,
    start_hp: Option<Hp>,
    intent: Option<Intent>,
    breach: Option<Breach>,
    /// Its maximum HP as it stands, and as it would be.
    max_hp: [Option<Hp>; 2],
}

impl Proposal {
    pub(super) fn refresh(self, forecasts: &mut Forecasts, file: &OpenFile, host: &Host) {
        let reached = self.levels_of(file);
        let levels = &file.levels()[reached.clone()];
        let cost = levels.iter().map(|level| level.grid().size().cells()).sum();
        forecasts.refresh(Some((file.version(), self)), cost, host, |_| {
            let kinds = file.kinds().to_vec();
            let levels: Vec<_> =
                levels.iter().map(|level| self.trial_of(level.document())).collect();
            move |progress: &Progress| {
                let change = self.change(&kinds, levels.iter().map(|level| &level.grid));
                let total = reached.end;
                let forecast = |(level, trial): (usize, Trial)| {
                    progress.report(level, total).ok()?;
                    let (reached, joined) = self.counts(&trial.grid, &kinds, &change);
                    Some(Forecast {
                        reached,
                        joined,
                        ..self.forecast(level, &trial, &change.cells)
                    })
                };
                reached.zip(levels).map_while(forecast).collect()
            }
        });
    }

    fn trial_of(self, document: &Document) -> Trial {
        let has_own = document.details().max_hp.is_some();
        let max_hp = match self {
            Self::Maximum(Maximum { hp, is_for_pack }) if !(is_for_pack && has_own) => Some(hp),
            _ => document.max_hp(),
        };
        let (grid, answer) = (document.grid().clone(), document.answer());
        let (intent, breach) =
            (document.details().intent.clone(), document.breaches().first().copied());
        Trial {
            grid,
            answer,
            start_hp: document.details().start_hp,
            intent,
            breach,
            max_hp: [document.max_hp(), max_hp],
        }
    }

    fn scope(self) -> ReplaceScope {
        match self {
            Self::Rebalance(..) | Self::Maximum(Maximum { is_for_pack: true, .. }) => {
                ReplaceScope::File
            }
            Self::Maximum(_) => ReplaceScope::Level,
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
            Self::Maximum(_) => {
                KindChange { kinds: kinds.to_vec(), cells: Substitution::default() }
            }
        }
    }

    /// A level's forecast, but for its counts of cells.
    fn forecast(self, level: usize, trial: &Trial, cells: &Substitution) -> Forecast {
        let &Trial { answer: before, breach, max_hp: [old_max_hp, max_hp], .. } = trial;
        let mut forecast =
            Forecast { level, before, after: before, breach, easier: None, reached: 0, joined: 0 };
        let changed = cells.applied(&trial.grid, self.scope().region_of(&trial.grid));
        if changed.is_none() && old_max_hp == max_hp {
            return forecast;
        }
        let grid = changed.as_ref().unwrap_or(&trial.grid);
        let table = Table::with_max_hp(grid, max_hp);
        forecast.after = table.required(Pos::START);
        if let Some(intent) = &trial.intent {
            let verdict = Verdict::new(grid, &table, None);
            forecast.breach = Breach::all(intent, grid, &table, verdict.as_ref()).first().copied();
            if let Some(meant) = intent.foresight.map(Foresight::from_number)
                && let Some(now) = Foresight::of(grid, &table, trial.start_hp)
            {
                forecast.easier = (now < meant).then_some([meant, now]);
            }
        }
        forecast
    }

    /// [`Forecast::reached`] and [`Forecast::joined`].
    fn counts(self, grid: &Grid, kinds: &[Kind], change: &KindChange) -> (usize, usize) {
        let (from, to) = match self {
            Self::Rebalance(index, cell) => (Some(Kind::occupant(kinds, index)), Some(cell.into())),
            Self::Replace(replacement) => replacement.ends().unzip(),
            Self::Maximum(_) => return (0, 0),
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

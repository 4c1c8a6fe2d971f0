//! What the showing dialog would do, worked out before it is accepted.

use super::comparing::Differences;
use super::{Dialog, Forecast, Replacement, Tabs};
use crate::authoring::{GenerateError, Recipe, TuneError, Tuning, side_effects};
use crate::dungeon::{Grid, Pos};
use crate::editor::derived::Derived;
use crate::editor::{OpenFile, Revision};
use crate::job::Waker;
use crate::progress::Progress;
use crate::solver::{Solved, Verdict};

/// The most changes that are listed one by one.
const MOST_LISTED: usize = 10_000;

pub struct Tuned {
    pub solved: Solved,
    pub verdict: Option<Verdict>,
    /// The first of the `changes` cells that differ.
    pub listed: Vec<Pos>,
    pub changes: usize,
    pub side_effects: Vec<String>,
}

impl Tuned {
    fn new(
        grid: &Grid,
        was: Option<&Verdict>,
        tuning: &Tuning,
        progress: &Progress,
    ) -> Result<Self, TuneError> {
        let solved = Solved::new(tuning.apply_with(grid, progress)?);
        let changed = || solved.grid().changed_cells(grid);
        Ok(Self {
            verdict: Verdict::new(solved.grid(), solved.table(), None),
            listed: changed().take(MOST_LISTED).collect(),
            changes: changed().count(),
            side_effects: side_effects(grid, was, &solved, tuning),
            solved,
        })
    }
}

#[derive(Default)]
pub struct Previews {
    pub tuned: Derived<(Revision, Tuning), Result<Tuned, TuneError>>,
    pub forecasts: Derived<(Revision, Replacement), Vec<Forecast>>,
    pub differences: Derived<[Revision; 2], Differences>,
    pub generated: Derived<Recipe, Result<Solved, GenerateError>>,
}

impl Previews {
    pub fn is_pending(&self) -> bool {
        self.tuned.is_pending()
            || self.generated.is_pending()
            || self.forecasts.is_pending()
            || self.differences.is_pending()
    }

    pub(super) fn refresh(&mut self, dialog: Option<&Dialog>, tabs: &Tabs, waker: &Waker) {
        let level = tabs.active().level();
        self.refresh_forecasts(dialog, tabs.active(), waker);
        self.refresh_differences(dialog, tabs, waker);
        let (tuning, recipe) = match dialog {
            Some(Dialog::Tune(tuning)) => (Some(tuning.clone()), None),
            Some(Dialog::Generate(form)) => (None, form.recipe().ok()),
            _ => (None, None),
        };
        let key = tuning.map(|tuning| (level.document.revision(), tuning));
        self.tuned.refresh(key, level.grid().size().cells().saturating_mul(50), waker, || {
            let (grid, was) = (level.grid().clone(), level.document.verdict().cloned());
            move |(_, tuning): (_, Tuning), progress: &Progress| {
                Tuned::new(&grid, was.as_ref(), &tuning, progress)
            }
        });
        // A recipe may take many tries.
        let tries = recipe.as_ref().map_or(0, |recipe| recipe.size.cells().saturating_mul(1000));
        self.generated.refresh(recipe, tries, waker, || {
            |recipe: Recipe, progress: &Progress| recipe.generate_with(progress).map(Solved::new)
        });
    }

    fn refresh_forecasts(&mut self, dialog: Option<&Dialog>, file: &OpenFile, waker: &Waker) {
        let replacement = match dialog {
            Some(Dialog::Kind(form)) => form.replacement(),
            Some(&Dialog::ReplaceValue(replacement)) => Some(replacement),
            _ => None,
        };
        let levels = replacement.iter().flat_map(|_| file.levels());
        let cells = levels.map(|level| level.grid().size().cells()).sum();
        // No level can change while the dialog is showing.
        let key = replacement.map(|replacement| (file.level().document.revision(), replacement));
        self.forecasts.refresh(key, cells, waker, || {
            let levels = replacement.map(|it| it.snapshot(file)).unwrap_or_default();
            move |(_, replacement): (_, Replacement), progress: &Progress| {
                replacement.forecast(levels, progress)
            }
        });
    }

    fn refresh_differences(&mut self, dialog: Option<&Dialog>, tabs: &Tabs, waker: &Waker) {
        let sides = if let Some(&Dialog::Compare([a, b])) = dialog {
            tabs.level_at(a).zip(tabs.level_at(b))
        } else {
            None
        };
        let Some(levels) = sides.map(<[_; 2]>::from) else {
            return self.differences = Derived::default();
        };
        let key = levels.map(|level| level.document.revision());
        self.differences.refresh(Some(key), levels[0].grid().size().cells(), waker, || {
            let [a, b] = levels.map(|level| level.grid().clone());
            move |_, _: &Progress| Differences::between(&a, &b)
        });
    }
}

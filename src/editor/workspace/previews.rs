//! What the showing dialog would do, worked out before it is accepted.

use super::Dialog;
use crate::authoring::{GenerateError, Recipe, TuneError, Tuning, side_effects};
use crate::dungeon::{Grid, Pos};
use crate::editor::derived::Derived;
use crate::editor::{Level, Revision};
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
    pub generated: Derived<Recipe, Result<Solved, GenerateError>>,
}

impl Previews {
    pub fn is_pending(&self) -> bool {
        self.tuned.is_pending() || self.generated.is_pending()
    }

    pub(super) fn refresh(&mut self, dialog: Option<&Dialog>, level: &Level, waker: &Waker) {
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
}

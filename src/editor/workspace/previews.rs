//! What the showing dialog would do, worked out before it is accepted.

use super::Dialog;
use crate::authoring::{GenerateError, Recipe, TuneError, Tuning};
use crate::editor::derived::Derived;
use crate::editor::{Level, Revision};
use crate::job::Waker;
use crate::progress::Progress;
use crate::solver::Solved;

pub type Preview = Solved;

#[derive(Default)]
pub struct Previews {
    pub tuned: Derived<(Revision, Tuning), Result<Preview, TuneError>>,
    pub generated: Derived<Recipe, Result<Preview, GenerateError>>,
}

impl Previews {
    pub fn is_pending(&self) -> bool {
        self.tuned.is_pending() || self.generated.is_pending()
    }

    pub(super) fn refresh(&mut self, dialog: Option<&Dialog>, level: &Level, waker: &Waker) {
        let (tuning, recipe) = match dialog {
            Some(&Dialog::Tune(hp)) => (Some(Tuning { hp, region: level.selection }), None),
            Some(&Dialog::Generate(recipe)) => (None, Some(recipe)),
            _ => (None, None),
        };
        let key = tuning.map(|tuning| (level.document.revision(), tuning));
        self.tuned.refresh(key, level.grid().size().cells().saturating_mul(50), waker, || {
            let grid = level.grid().clone();
            move |(_, tuning): (_, Tuning), progress: &Progress| {
                tuning.apply_with(&grid, progress).map(Preview::new)
            }
        });
        // A recipe may take many tries.
        let tries = recipe.map_or(0, |recipe| recipe.size.cells().saturating_mul(1000));
        self.generated.refresh(recipe, tries, waker, || {
            |recipe: Recipe, progress: &Progress| recipe.generate_with(progress).map(Preview::new)
        });
    }
}

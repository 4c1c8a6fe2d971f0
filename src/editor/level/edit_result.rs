//! What an edit has worked out, and how that is put in place.

use super::reshaping::Reshaping;
use super::{Block, Document, Mode, NewCells, Place, UndoJoin};
use crate::dungeon::{Details, Grid, Intent};
use crate::editor::effect::Effect;
use crate::editor::{FileAction, WindowRequest};

/// The result of an [`Edit`](super::Edit), ready to be put in place.
pub struct EditResult {
    pub(super) cells: NewCells,
    pub(super) ending: EditEnding,
    /// Where the cursor and the selection go, if they move.
    pub(super) place: Option<Place>,
    pub(super) effect: Effect,
}

/// What becomes of an edit's cells once they are on show.
pub(super) enum EditEnding {
    Commit(&'static str),
    /// They are committed with these details, as another dungeon.
    Replace(&'static str, Details),
    /// They are committed, and the intent and the locks go where the cells have gone.
    Reshape(&'static str, Reshaping),
    /// They are committed with this intent.
    Fit(Option<Intent>),
    Float(Block),
    /// They stay uncommitted, as a part of the gesture in hand.
    Preview,
}

impl EditResult {
    pub(super) fn new(grid: Grid, ending: EditEnding) -> Self {
        Self { cells: grid.into(), ending, place: None, effect: Effect::None }
    }

    pub(super) fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub(super) fn then(self, effect: Effect) -> Self {
        Self { effect: self.effect.and(effect), ..self }
    }

    pub(super) fn warn_if_clamped(self, was_clamped: bool) -> Self {
        let warning = "some results were clamped to the limit of ±100,000";
        if was_clamped { self.then(Effect::warning(warning)) } else { self }
    }
}

impl EditEnding {
    /// Ends an edit whose cells are on show. The user was at `place_before` when it began.
    pub fn carry_out(
        self,
        document: &mut Document,
        mode: &mut Mode,
        place_before: Place,
    ) -> Effect {
        match self {
            Self::Preview => {}
            Self::Float(block) => mode.set_floating(Some(block), place_before),
            Self::Commit(label) => {
                mode.set_floating(None, place_before);
                document.commit(label);
            }
            Self::Reshape(label, reshaping) => {
                let had_intent = document.details().intent.is_some();
                document.commit_reshaped(label, &reshaping);
                if had_intent && document.details().intent.is_none() {
                    let cause = "its route would no longer go right and down";
                    return Effect::warning(format_args!(
                        "the intent is lost, since {cause}. Undo brings it back"
                    ));
                }
            }
            Self::Fit(intent) => {
                let details = Details { intent, ..document.details().clone() };
                document.commit_with("Fit", details, UndoJoin::Alone);
            }
            Self::Replace(label, mut details) => {
                // Kinds belong to the file.
                let kinds = std::mem::take(&mut details.kinds);
                let is_step = document.commit_with(label, details, UndoJoin::Alone);
                let joining = if is_step { UndoJoin::WithLast } else { UndoJoin::Alone };
                let reset = Effect::Window(WindowRequest::ResetView);
                return reset.and(FileAction::AddKinds(kinds, joining));
            }
        }
        Effect::None
    }
}

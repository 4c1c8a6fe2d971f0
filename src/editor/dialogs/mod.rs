//! The modal dialogs. Each is one type, with its target, its fields, its check and its answer.

mod browsing;
mod choices;
mod compare;
mod fit;
mod fitting;
mod forecast;
mod generate;
mod kind;
mod maximum;
mod puzzle;
mod questions;
mod replace;
mod reshape;
mod results;
mod search;
mod shortcuts;
mod tiles;
mod tour;

use super::closing::CloseAction;
use super::effect::Effect;
use super::tabs::Tabs;
use super::{Host, ModeKind, Replacement, Target};
use crate::authoring::Recipe;
use crate::dungeon::{Anchor, Kind, Picture, Pos, Size};
use crate::format::Format;
use crate::lesson::tour::TourAction;

pub use browsing::{AboutDialog, GalleryDialog, GradesDialog, OverviewDialog, RenameDialog};
pub use choices::{PathDialog, ReadingsDialog, RecoverDialog, TablesDialog};
pub use compare::CompareDialog;
pub use fit::{FitDialog, FitRequest};
pub use fitting::{FitMethod, FitOutcome, Fitted};
pub use forecast::{Forecast, Forecasts};
pub use generate::{GenerateDialog, GenerateInto};
pub use kind::KindDialog;
pub use maximum::{Maximum, MaximumDialog};
pub use puzzle::PuzzleDialog;
pub use questions::{Question, UnsavedDialog};
pub use replace::ReplaceDialog;
pub use reshape::{AdjustDialog, Adjustment, GoToDialog, NewDialog, OverhangDialog, ResizeDialog};
pub use results::ResultsDialog;
pub use search::SearchDialog;
pub use shortcuts::{Rebinding, ShortcutsDialog};
pub use tiles::TilesDialog;
pub use tour::TourDialog;

/// What a dialog is to the editor. Those that only show something need none of these methods.
trait DialogModel: Sized {
    /// The level that it is about, which is brought on show whenever the dialog is.
    fn target(&self) -> Option<Target> {
        None
    }

    /// Takes a new value for one of its fields.
    fn set(&mut self, _field: Field) {}

    /// Brings its preview up to date.
    fn refresh(&mut self, _tabs: &Tabs, _host: &Host) {}

    /// Whether its preview is still being worked out.
    fn is_working(&self) -> bool {
        false
    }

    /// Whether its main button has anything to do.
    fn can_accept(&self, _tabs: &Tabs) -> bool {
        true
    }

    /// The answer of its main button.
    fn accept(self, _tabs: &Tabs, _host: &Host) -> Effect {
        Effect::None
    }

    /// The answer of its second button, such as "Don't Save".
    fn alternative(self, _tabs: &Tabs) -> Effect {
        Effect::None
    }

    /// The answer of Cancel.
    fn dismiss(self) -> Effect {
        Effect::None
    }
}

/// Declares [`Dialog`], and hands each of its methods to the [`DialogModel`] inside.
macro_rules! dialogs {
    ($($name:ident($model:ty),)*) => {
        /// Any one of the dialogs.
        pub enum Dialog {
            $($name(Box<$model>),)*
        }

        $(impl From<$model> for Dialog {
            fn from(dialog: $model) -> Self {
                Self::$name(Box::new(dialog))
            }
        })*

        impl Dialog {
            fn target(&self) -> Option<Target> {
                match self { $(Self::$name(it) => it.target(),)* }
            }

            fn set(&mut self, field: Field) {
                match self { $(Self::$name(it) => it.set(field),)* }
            }

            fn refresh(&mut self, tabs: &Tabs, host: &Host) {
                match self { $(Self::$name(it) => it.refresh(tabs, host),)* }
            }

            pub fn is_working(&self) -> bool {
                match self { $(Self::$name(it) => it.is_working(),)* }
            }

            pub fn can_accept(&self, tabs: &Tabs) -> bool {
                match self { $(Self::$name(it) => it.can_accept(tabs),)* }
            }

            fn answer(self, action: &DialogAction, tabs: &Tabs, host: &Host) -> Effect {
                match (self, action) {$(
                    (Self::$name(it), DialogAction::Accept) => it.accept(tabs, host),
                    (Self::$name(it), DialogAction::Alternative) => it.alternative(tabs),
                    (Self::$name(it), DialogAction::Dismiss | DialogAction::Set(_)) => it.dismiss(),
                )*}
            }
        }
    };
}

dialogs! {
    About(AboutDialog),
    Adjust(AdjustDialog),
    Compare(CompareDialog),
    Fit(FitDialog),
    Gallery(GalleryDialog),
    Generate(GenerateDialog),
    GoTo(GoToDialog),
    Grades(GradesDialog),
    Kind(KindDialog),
    Maximum(MaximumDialog),
    New(NewDialog),
    Overhang(OverhangDialog),
    Overview(OverviewDialog),
    Path(PathDialog),
    Puzzle(PuzzleDialog),
    Question(Question),
    Readings(ReadingsDialog),
    Recover(RecoverDialog),
    Rename(RenameDialog),
    Replace(ReplaceDialog),
    Resize(ResizeDialog),
    Results(ResultsDialog),
    Search(SearchDialog),
    Shortcuts(ShortcutsDialog),
    Tables(TablesDialog),
    Tiles(TilesDialog),
    Tour(TourDialog),
    Unsaved(UnsavedDialog),
}

/// Something that the user does in the dialog that is showing.
#[derive(Clone, Debug, PartialEq)]
pub enum DialogAction {
    Set(Field),
    Accept,
    Alternative,
    Dismiss,
}

/// A new value for a dialog's field. No dialog has two fields of one sort.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Anchor(Anchor),
    /// The index of one of the items that it lists.
    Choice(usize),
    Fit(FitRequest),
    Format(Format),
    Kind(Kind),
    Maximum(Maximum),
    Mode(ModeKind),
    Number(i32),
    Picture(Picture),
    Pos(Pos),
    Presenting(bool),
    Rebinding(Rebinding),
    Recipe(Recipe),
    Replacement(Replacement),
    Sides([Target; 2]),
    Size(Size),
    Text(String),
    /// The text for the tile at this place in the legend.
    Tile(usize, String),
    Tour(TourAction),
}

/// The dialogs that are open. The last is showing, and the others wait under it.
#[derive(Default)]
pub struct Dialogs {
    stack: Vec<Dialog>,
}

impl Dialogs {
    pub fn top(&self) -> Option<&Dialog> {
        self.stack.last()
    }

    #[cfg(test)]
    pub fn count(&self) -> usize {
        self.stack.len()
    }

    pub fn open(&mut self, dialog: Dialog) {
        self.stack.push(dialog);
    }

    pub fn clear(&mut self) {
        self.stack.clear();
    }

    /// Whether opening has to wait, since a new tab would take the place of a dialog's level. Only
    /// the offer of recovered work opens tabs while it is showing.
    pub fn holds_up_opening(&self) -> bool {
        self.stack.iter().any(|dialog| !matches!(dialog, Dialog::Recover(_)))
    }

    /// Brings the showing dialog's level on show, and closes a dialog whose level has gone.
    pub fn show_target(&mut self, tabs: &Tabs) -> Effect {
        while let Some(target) = self.top().and_then(Dialog::target) {
            if let Some(effect) = tabs.bring_on_show(target) {
                return effect;
            }
            self.stack.pop();
        }
        Effect::None
    }

    pub fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        if let Some(dialog) = self.stack.last_mut() {
            dialog.refresh(tabs, host);
            // The offer ends when all its work has been recovered or discarded.
            if matches!(dialog, Dialog::Recover(offer) if offer.work.is_empty()) {
                self.stack.pop();
                self.refresh(tabs, host);
            }
        }
    }

    pub fn act(&mut self, action: DialogAction, tabs: &Tabs, host: &Host) -> Effect {
        let Some(dialog) = self.stack.last_mut() else { return Effect::None };
        if let DialogAction::Set(field) = action {
            dialog.set(field);
            return Effect::None;
        }
        // A field may have changed in this very frame.
        dialog.refresh(tabs, host);
        if action == DialogAction::Accept && !dialog.can_accept(tabs) {
            return Effect::None;
        }
        let answer = self.stack.pop().map_or(Effect::None, |it| it.answer(&action, tabs, host));
        // Cancelling any question on the way to closing cancels the closing.
        if action == DialogAction::Dismiss {
            answer.and(Effect::Closing(CloseAction::CallOff))
        } else {
            answer
        }
    }
}

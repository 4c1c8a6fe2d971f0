//! Dialogs for looking around, and for naming a level.

use super::{DialogModel, Field};
use crate::editor::effect::Effect;
use crate::editor::tabs::Tabs;
use crate::editor::{Detail, FileAction, Host, LevelAction, Target};

/// The dialog that says what the program is, with the licences of its fonts and icons.
pub struct AboutDialog;

impl DialogModel for AboutDialog {}

/// The list of the built-in puzzles.
pub struct GalleryDialog;

impl DialogModel for GalleryDialog {}

/// The grades of the folder that was tested last. Closing it stops nothing.
pub struct GradesDialog;

impl DialogModel for GradesDialog {}

/// The dialog that shows a pack's details and all its levels.
pub struct OverviewDialog {
    pub target: Target,
}

impl DialogModel for OverviewDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }
}

/// The dialog that gives a level a title.
pub struct RenameDialog {
    pub target: Target,
    pub title: String,
}

impl DialogModel for RenameDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Text(title) = field {
            self.title = title;
        }
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Effect::on(self.target, LevelAction::SetDetail(Detail::Title(self.title)))
            .and(FileAction::LeaveField)
    }
}

//! The shortcut sheet, in which keys are also changed.

use super::{DialogModel, Field};
use crate::editor::effect::Effect;
use crate::editor::tabs::Tabs;
use crate::editor::{Command, Host, KeyChange, ModeKind};

/// The dialog that lists the commands of one mode with their keys. It stays open after an answer.
pub struct ShortcutsDialog {
    pub mode: ModeKind,
    /// The words that the listed commands have in their names.
    pub filter: String,
    pub rebinding: Option<Rebinding>,
}

/// How far a change of keys has come.
#[derive(Clone, Debug, PartialEq)]
pub enum Rebinding {
    /// This command is waiting for its new key to be pressed.
    Listening(Command),
    /// This change is waiting to be accepted.
    Proposed(KeyChange),
}

impl Rebinding {
    pub fn command(&self) -> Option<Command> {
        match *self {
            Self::Listening(command) | Self::Proposed(KeyChange::Bind(command, _)) => Some(command),
            Self::Proposed(KeyChange::ResetAll) => None,
        }
    }
}

impl ShortcutsDialog {
    pub(in crate::editor) fn new(mode: ModeKind) -> Self {
        Self { mode, filter: String::new(), rebinding: None }
    }
}

impl DialogModel for ShortcutsDialog {
    fn set(&mut self, field: Field) {
        if let Field::Mode(mode) = field {
            self.mode = mode;
        } else if let Field::Text(filter) = field {
            self.filter = filter;
        } else if let Field::Rebinding(rebinding) = field {
            self.rebinding = Some(rebinding);
        }
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        match &self.rebinding {
            Some(Rebinding::Proposed(KeyChange::Bind(command, keys))) => {
                keys.iter().all(|key| key.fixed_use(*command).is_none())
            }
            Some(Rebinding::Proposed(KeyChange::ResetAll)) => true,
            Some(Rebinding::Listening(_)) | None => false,
        }
    }

    fn accept(mut self, _: &Tabs, _: &Host) -> Effect {
        let Some(Rebinding::Proposed(change)) = self.rebinding.take() else { return Effect::None };
        Effect::from(change).and(Effect::ask(self))
    }

    /// Gives up the change in hand, or with none closes the sheet.
    fn dismiss(mut self) -> Effect {
        if self.rebinding.take().is_some() { Effect::ask(self) } else { Effect::None }
    }
}

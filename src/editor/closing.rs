//! Closing tabs and the window, with one question about all that is unsaved.

use super::dialogs::UnsavedDialog;
use super::effect::Effect;
use super::id::FileId;
use super::tabs::Tabs;
use super::{OpenFile, WindowRequest, picking};

/// What is to be closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseScope {
    Tab(FileId),
    OtherTabs(FileId),
    Window,
}

impl CloseScope {
    pub(super) fn covers(self, file: &OpenFile) -> bool {
        match self {
            Self::Tab(id) => file.id() == id,
            Self::OtherTabs(id) => file.id() != id,
            Self::Window => true,
        }
    }

    /// The files in which this would lose something.
    pub fn unsaved(self, tabs: &Tabs) -> impl Iterator<Item = &OpenFile> {
        tabs.files().iter().filter(move |file| self.covers(file) && file.needs_saving())
    }
}

/// A step on the way to closing.
pub enum CloseAction {
    /// Closes once all is written, or asks about what is unsaved.
    Begin(CloseScope),
    SaveFirst(CloseScope),
    /// Closes now, and gives up whatever is unsaved.
    Discard(CloseScope),
    /// The user has cancelled a question on the way, which cancels the closing.
    CallOff,
}

/// The closing that is under way, from the command until the last save has ended.
#[derive(Default)]
pub struct Closer {
    /// What is being closed, and the files that have yet to be saved for it.
    under_way: Option<(CloseScope, Vec<FileId>)>,
    has_quit: bool,
}

impl Closer {
    pub fn is_under_way(&self) -> bool {
        self.under_way.is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn act(&mut self, action: CloseAction, tabs: &Tabs) -> Effect {
        self.under_way = match action {
            CloseAction::Begin(closing) => Some((closing, Vec::new())),
            CloseAction::SaveFirst(closing) => {
                Some((closing, closing.unsaved(tabs).map(OpenFile::id).collect()))
            }
            CloseAction::Discard(closing) => return self.close_now(closing),
            CloseAction::CallOff => None,
        };
        Effect::None
    }

    /// Takes the next step, unless a write has to end first. The caller sees to it that the user
    /// has no question to answer.
    pub fn poll(&mut self, tabs: &Tabs, is_exporting: bool) -> Effect {
        let Some((closing, to_save)) = &mut self.under_way else { return Effect::None };
        let closing = *closing;
        let is_saving = tabs.files().iter().any(|file| closing.covers(file) && file.is_saving());
        if is_saving || closing == CloseScope::Window && is_exporting {
            Effect::None
        } else if let Some(file) = to_save.first().and_then(|&id| tabs.get(id)) {
            to_save.remove(0);
            picking::save(file)
        } else if closing.unsaved(tabs).next().is_some() {
            self.under_way = None;
            Effect::ask(UnsavedDialog { closing })
        } else {
            self.close_now(closing)
        }
    }

    fn close_now(&mut self, closing: CloseScope) -> Effect {
        self.under_way = None;
        self.has_quit = closing == CloseScope::Window;
        let removal = Effect::RemoveTabs(closing);
        if self.has_quit { removal.and(Effect::Window(WindowRequest::Close)) } else { removal }
    }
}

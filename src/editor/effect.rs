//! What one part of the editor asks of the others.

use std::fmt::Display;
use std::path::PathBuf;

use super::closing::{CloseAction, CloseScope};
use super::file::{FileUpdate, SaveRequest};
use super::jobs::{Job, Purpose};
use super::tabs::NewTab;
use super::{Action, Dialog, FileChoice, Target};
use crate::dungeon::Pos;
use crate::export::Export;
use crate::phrasing::capitalised;
use crate::storage::own::Update;

/// Something that a part wants done, and that is not its own to do. The workspace carries it out.
#[must_use]
#[derive(Default)]
pub enum Effect {
    #[default]
    None,
    /// Several effects, each carried out in full before the next.
    Many(Vec<Self>),
    /// An action, as if the user had taken it.
    Act(Action),
    /// Brings the target on show for an action, which is dropped if the target has gone.
    ActOn(Target, Action),
    Notice(Notice),
    Window(WindowRequest),
    Ask(Box<Dialog>),
    /// Has the user wait for a job, whose result is then carried out.
    Wait(Purpose, Job<Self>),
    /// Puts in place what a job has worked out for the file on show.
    Finish(Box<FileUpdate>),
    Pick(FileChoice),
    AddTab(Box<NewTab>),
    RemoveTabs(CloseScope),
    Closing(CloseAction),
    Save(SaveRequest),
    Export(PathBuf, Box<Export>),
    /// Writes a change to one of the application's own files.
    Store(Update),
    /// Stores the tabs as they are now, for the next start.
    StoreTabs,
    /// One of the last tabs could not be opened again: its name, and the cause.
    NotReopened(String, String),
    /// The run in Play has changed, perhaps by ending an attempt with these moves.
    Played {
        attempt: Option<String>,
    },
}

impl Effect {
    pub fn is_none(&self) -> bool {
        matches!(self, Self::None)
    }

    /// This effect, and then `next`.
    pub fn and(self, next: impl Into<Self>) -> Self {
        match (self, next.into()) {
            (Self::None, only) | (only, Self::None) => only,
            (first, next) => Self::Many(vec![first, next]),
        }
    }

    pub fn on(target: Target, action: impl Into<Action>) -> Self {
        Self::ActOn(target, action.into())
    }

    pub fn ask(dialog: impl Into<Dialog>) -> Self {
        Self::Ask(Box::new(dialog.into()))
    }

    pub fn info(text: impl Into<String>) -> Self {
        Self::Notice(Notice::Info(text.into()))
    }

    pub fn warning(text: impl Display) -> Self {
        Self::Notice(Notice::Warning(capitalised(&text.to_string())))
    }

    pub fn reveal(pos: Pos) -> Self {
        Self::Window(WindowRequest::Reveal(pos))
    }
}

impl<T: Into<Action>> From<T> for Effect {
    fn from(action: T) -> Self {
        Self::Act(action.into())
    }
}

impl From<CloseAction> for Effect {
    fn from(action: CloseAction) -> Self {
        Self::Closing(action)
    }
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    Warning(String),
}

/// Something that the editor wants of the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    Copy(String),
    Paste,
    PasteAsNew,
    Zoom(Zoom),
    /// Scroll until this cell is in view.
    Reveal(Pos),
    /// Reveal this cell, and zoom in if its numbers are too small to read.
    CloseIn(Pos),
    /// Fit the view afresh, since the dungeon has been replaced.
    ResetView,
    SwitchFocus,
    /// Give the menus the keyboard, or if they have it the canvas.
    FocusMenus,
    Close,
}

/// A change of the canvas's magnification.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    Fit,
}

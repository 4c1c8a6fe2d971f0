//! The application without its window.
//!
//! The window reads the [`Workspace`] and sends it [`Action`]s, and has no other way to change it.
//! The workspace hands each action to the part that owns what it changes. That part returns an
//! `Effect` for whatever is not its own to do, and the workspace hands that on in turn.

mod action;
mod closing;
mod commands;
pub mod dialogs;
mod effect;
mod exports;
mod file;
mod host;
mod id;
mod intents;
mod jobs;
mod last_tabs;
mod level;
mod new_puzzle;
mod opening;
mod own_files;
mod picking;
mod player;
mod playtests;
mod preferences;
mod replacement;
mod shelf;
mod tabs;
mod testing;
#[cfg(test)]
pub(crate) mod tests;
mod toolbox;
mod workspace;

pub use crate::storage::last_tabs::Viewpoint;
pub use action::Action;
pub use closing::CloseScope;
pub(crate) use commands::Shortcut;
pub use commands::{Command, Group, KeyChange, Keymap, MenuPlace};
pub use dialogs::{Dialog, DialogAction};
pub use effect::{Notice, WindowRequest, Zoom};
pub use file::{Conflict, FileAction, Loss, OpenFile, SaveState};
pub use host::{Host, Picked, Prompt, PromptKind};
pub use id::{LevelId, Revision, Target};
pub use jobs::{Status, Wait};
pub use level::{
    Advance, ArrowMoves, Block, ChangedCells, Design, Detail, Document, Game, Lesson, LessonAction,
    Level, LevelAction, LineEdit, Mode, ModeKind, Motion, Pane, Playback, Press, ShownHelp, Spot,
    Topic, ViewKey, WhatIf,
};
pub use new_puzzle::Difficulty;
pub use opening::Opening;
pub use picking::FileChoice;
pub use playtests::ResultsAction;
pub use replacement::{ReplaceScope, Replacement, Sought, Substitute};
pub use shelf::{Shelf, ShelfAction};
pub use tabs::TabAction;
pub use testing::{Grading, Replay, Solution, TestAction, TestRun, Work};
pub use toolbox::{Tool, ToolAction, Toolbox};
pub use workspace::Workspace;

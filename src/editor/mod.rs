//! The application without its window.
//!
//! A [`Workspace`] holds open files, and an [`OpenFile`] holds [`Level`]s. Each part owns its state,
//! and reports upwards what it can't deal with. The window reads the workspace and sends it
//! [`Action`]s. It has no other way to change one.

mod chore;
mod commands;
mod derived;
mod file;
mod following;
mod host;
mod id;
mod level;
mod message;
#[cfg(test)]
mod tests;
mod workspace;

pub use crate::storage::session::{ModeKind, Viewpoint};
pub use commands::{Command, Group, MenuPlace};
pub use derived::Status;
pub use file::{Conflict, Loss, OpenFile, SaveState};
pub use host::{Host, Picked, Prompt, Wanted};
pub use id::{FileId, LevelId, Revision};
pub use level::{
    Block, Change, Document, Game, Lesson, Level, LineEdit, Mode, Reveal, Scatter, Spot, Subject,
    Tool, Toolbox, WhatIf,
};
pub use message::{Advance, Detail, Motion, Notice, Press, Travel, WindowRequest, Zoom};
pub use workspace::{
    Action, Adjustment, Closing, Dialog, Difficulty, Forecast, GenerateForm, Judging, KindForm,
    Merge, Opening, Pick, Placing, PuzzleForm, Reach, Replacement, Side, TileForm, Trial, Tuned,
    Wait, Workspace,
};

//! The application without its window: the document, the tools, the modes and the files.
//!
//! The window reads an [`Editor`] and sends it [`Action`]s. It has no other way to change one.

mod action;
mod answers;
mod availability;
mod command;
mod cursor;
mod derived;
mod dialog;
mod dispatch;
mod document;
mod files;
mod game;
mod gesture;
mod history;
mod inspect;
mod selection;
mod stroke;
#[cfg(test)]
mod tests;
mod toolbox;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::built_in;
use crate::dungeon::{Grid, Hp, Pos, Region};
use crate::job::Waker;
use crate::storage::Folders;
use crate::storage::settings::Settings;

pub use action::{Action, Field, Press, Travel, WindowRequest, Zoom};
pub use answers::{Answers, Preview, WhatIf};
pub use command::{Command, Side};
pub use derived::Status;
pub use dialog::{Adjustment, Dialog, Overhang, PuzzleForm};
pub use document::{Change, Document, Revision};
pub use files::{Conflict, Files, Intent, Pick, Picked, Purpose, Wait, Write};
pub use game::{Game, Reveal};
pub use inspect::Lesson;
pub use stroke::Spot;
pub use toolbox::{Tool, Toolbox};

/// What the editor needs from its surroundings.
pub struct Host {
    /// Without them, nothing is remembered or recovered.
    pub folders: Option<Folders>,
    pub picker: Arc<Picker>,
}

/// Shows the system's file dialog, in a folder and with a file name, and waits for it. It is called
/// off the UI thread.
pub type Picker = dyn Fn(&Pick, &Path, &str) -> Picked + Send + Sync;

pub enum Mode {
    Design,
    Inspect(Box<Lesson>),
    Play(Game),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeKind {
    Design,
    Inspect,
    Play,
}

impl ModeKind {
    pub const ALL: [Self; 3] = [Self::Design, Self::Inspect, Self::Play];

    pub fn name(self) -> &'static str {
        match self {
            Self::Design => "Design",
            Self::Inspect => "Inspect",
            Self::Play => "Play",
        }
    }
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    Warning(String),
}

pub struct Editor {
    pub document: Document,
    pub mode: Mode,
    pub tools: Toolbox,
    pub cursor: Pos,
    pub selection: Option<Region>,
    /// The text being typed into the cursor's cell, or as an answer to the quiz.
    pub typing: Option<String>,
    pub hover: Option<(Spot, Press)>,
    /// The Survival view's starting HP. Without it, the minimum.
    pub survival_hp: Option<Hp>,
    pub answers: Answers,
    /// The last one is showing.
    pub dialogs: Vec<Dialog>,
    pub notice: Option<Notice>,
    pub files: Files,
    pub settings: Settings,
    gesture: Option<gesture::Gesture>,
    requests: Vec<WindowRequest>,
    host: Host,
    waker: Waker,
}

impl Editor {
    pub fn new(host: Host, waker: Waker, file: Option<PathBuf>) -> Self {
        let settings = host.folders.as_ref().map(|folders| Settings::load(&folders.settings));
        let mut editor = Self {
            files: Files::new(built_in::WELCOME, &host, &waker),
            document: Document::new(built_in::WELCOME.dungeon()),
            mode: Mode::Design,
            tools: Toolbox::default(),
            cursor: Pos::START,
            selection: None,
            typing: None,
            hover: None,
            survival_hp: None,
            answers: Answers::default(),
            dialogs: Vec::new(),
            notice: None,
            settings: settings.unwrap_or_default(),
            gesture: None,
            requests: Vec::new(),
            host,
            waker,
        };
        editor.offer_recovery();
        if let Some(path) = file {
            editor.proceed(Intent::Open(path));
        }
        editor
    }

    pub fn grid(&self) -> &Grid {
        &self.document.dungeon().grid
    }

    pub fn mode_kind(&self) -> ModeKind {
        match self.mode {
            Mode::Design => ModeKind::Design,
            Mode::Inspect(_) => ModeKind::Inspect,
            Mode::Play(_) => ModeKind::Play,
        }
    }

    /// Whether something has to be answered, or waited for, before the dungeon can be touched.
    pub fn is_held(&self) -> bool {
        !self.dialogs.is_empty() || self.files.wait().is_some()
    }

    /// Whether anything is running that will change what is shown.
    pub fn is_busy(&self) -> bool {
        let is_seeking = matches!(&self.mode, Mode::Inspect(lesson) if lesson.is_seeking());
        is_seeking || self.files.is_busy() || self.answers.is_pending()
    }

    pub fn window_title(&self) -> String {
        format!(
            "{}{} — Dungeon Lab",
            self.files.source.name,
            if self.document.is_modified() { "*" } else { "" }
        )
    }

    /// Brings up to date all that follows from the document.
    pub fn refresh(&mut self) {
        self.follow_document();
        self.refresh_answers();
    }

    pub fn take_requests(&mut self) -> Vec<WindowRequest> {
        std::mem::take(&mut self.requests)
    }

    /// Writes out what would otherwise be lost when the process ends.
    pub fn shut_down(&mut self) {
        self.finish_input();
        self.keep_recovery();
        self.files.stop_recovery();
        self.save_settings();
    }

    /// Keeps the cursor, the selection and the mode in step with a dungeon that may have changed.
    fn follow_document(&mut self) {
        let size = self.grid().size();
        self.cursor = size.clamp(self.cursor);
        self.selection = self.selection.and_then(|selection| selection.intersection(size.region()));
        match &mut self.mode {
            Mode::Design => {}
            Mode::Inspect(lesson) => lesson.follow(&self.document),
            Mode::Play(game) => game.follow(&self.document),
        }
    }

    fn enter(&mut self, mode: ModeKind) {
        self.selection = None;
        self.mode = match mode {
            ModeKind::Design => Mode::Design,
            ModeKind::Inspect => Mode::Inspect(Box::new(Lesson::new(&self.document))),
            ModeKind::Play => Mode::Play(Game::new(&self.document)),
        };
    }

    fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }

    fn warn(&mut self, text: impl std::fmt::Display) {
        self.notice = Some(Notice::Warning(crate::phrasing::capitalised(&text.to_string())));
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before {
            self.save_settings();
        }
    }

    fn save_settings(&mut self) {
        if let Some(Err(cause)) =
            self.host.folders.as_ref().map(|folders| self.settings.save(&folders.settings))
        {
            self.warn(format_args!(
                "the settings could not be saved: {}",
                crate::phrasing::io_cause(&cause)
            ));
        }
    }
}

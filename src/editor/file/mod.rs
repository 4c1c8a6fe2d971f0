//! An open file: its levels, its history, and how it stands to the disk.
//!
//! Whether it has been edited is a fact of its history. Whether the disk has changed is a fact of
//! its [`Link`]. [`SaveState`] follows from the two.

mod difference;
mod history;
mod link;
mod recovery;
mod sync;

use std::path::{Path, PathBuf};

use super::host::{Host, Watch};
use super::id::FileId;
use super::level::{self, Commit, Level, Place};
use super::message::Notice;
use crate::built_in::BuiltIn;
use crate::dungeon::Dungeon;
use crate::phrasing::{excerpt, file_name};
use crate::play::RunState;
use difference::Difference;
use history::{Edit, History, StateId};
use link::OnDisk;
use sync::Activity;

pub use link::{Access, Conflict, Link, Loss};
pub use sync::{DiskResult, Loaded, SaveTo};

/// Where the contents came from.
pub enum Source {
    /// Just created, with every cell 0.
    Blank,
    /// From the clipboard, a pipe or the generator.
    Nowhere,
    BuiltIn(&'static BuiltIn),
    Disk(Link, Watch),
}

impl Source {
    pub(super) fn watching(link: Link, host: &Host) -> Self {
        let watch = host.disk.watch(&link.path, link.synced);
        Self::Disk(link, watch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// It equals its file, or can be had again without one.
    Saved,
    Edited,
    Saving,
    /// It has no edits, and another program is changing its file.
    Behind,
    /// It has no edits, but its file no longer holds it.
    OnlyCopy,
}

/// Something that a file can't deal with by itself.
pub enum Report {
    Level(level::Report),
    Notice(Notice),
    Saved(PathBuf),
    /// The save would have overwritten another program's changes.
    Newer(PathBuf),
    SaveFailed(String),
}

pub struct OpenFile {
    pub id: FileId,
    /// What it is called while it has neither a file nor a title.
    pub(super) label: String,
    source: Source,
    /// A puzzle whose solution the player hasn't chosen to see.
    pub is_sealed: bool,
    /// Never empty.
    levels: Vec<Level>,
    current: usize,
    history: History,
    /// Where the user was when the edit in hand began.
    place_before: Place,
    /// The state that was last read or written. Work that has never been saved has none.
    baseline: Option<StateId>,
    activity: Activity,
    kept: Option<recovery::Kept>,
    reports: Vec<Report>,
}

impl OpenFile {
    pub(super) fn new(label: String, source: Source, dungeon: Dungeon) -> Self {
        let history = History::default();
        Self {
            id: FileId::next(),
            label,
            source,
            is_sealed: dungeon.details.puzzle,
            levels: vec![Level::new(dungeon)],
            current: 0,
            baseline: Some(history.state()),
            history,
            place_before: Place::default(),
            activity: Activity::Idle,
            kept: None,
            reports: Vec::new(),
        }
    }

    /// For contents that exist nowhere else.
    pub(super) fn never_saved(self) -> Self {
        Self { baseline: None, ..self }
    }

    pub fn name(&self) -> String {
        match (self.link(), self.title()) {
            (Some(link), _) => file_name(&link.path),
            (None, "") => self.label.clone(),
            (None, title) => excerpt(title, 80),
        }
    }

    pub fn title(&self) -> &str {
        self.level().document.details().title.trim()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn link(&self) -> Option<&Link> {
        if let Source::Disk(link, _) = &self.source { Some(link) } else { None }
    }

    fn link_mut(&mut self) -> Option<&mut Link> {
        if let Source::Disk(link, _) = &mut self.source { Some(link) } else { None }
    }

    /// The file that Save writes.
    pub fn own_path(&self) -> Option<&Path> {
        self.link().filter(|link| link.access == Access::Own).map(|link| &*link.path)
    }

    pub fn built_in(&self) -> Option<&'static BuiltIn> {
        if let Source::BuiltIn(built_in) = self.source { Some(built_in) } else { None }
    }

    pub fn level(&self) -> &Level {
        &self.levels[self.current]
    }

    pub fn level_index(&self) -> usize {
        self.current
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_edited(&self) -> bool {
        self.baseline != Some(self.history.state()) || self.level().document.has_uncommitted_cells()
    }

    pub fn save_state(&self) -> SaveState {
        match self.link() {
            _ if self.is_saving() => SaveState::Saving,
            _ if self.is_edited() => SaveState::Edited,
            Some(link) if *link.on_disk() == OnDisk::Baseline => SaveState::Saved,
            Some(link)
                if link.is_in_grace() || *link.on_disk() == (OnDisk::Newer { after: None }) =>
            {
                SaveState::Behind
            }
            Some(_) => SaveState::OnlyCopy,
            None => SaveState::Saved,
        }
    }

    /// Whether it is shown with a mark.
    pub fn looks_unsaved(&self) -> bool {
        !matches!(self.save_state(), SaveState::Saved | SaveState::Behind)
    }

    /// Whether closing it could lose anything.
    pub fn needs_saving(&self) -> bool {
        self.looks_unsaved() || self.link().is_some_and(|link| link.loss().is_some())
    }

    /// Whether it is a built-in dungeon in which the user has nothing to lose.
    pub(super) fn gives_way(&self) -> bool {
        let is_mid_run =
            self.level().has_moved() && self.level().run_state() != Some(RunState::Won);
        self.built_in().is_some() && self.history.is_empty() && !self.needs_saving() && !is_mid_run
    }

    /// The only way to change a level, so that every edit reaches the history.
    pub(super) fn with_level<T>(&mut self, change: impl FnOnce(&mut Level) -> T) -> T {
        let level = &mut self.levels[self.current];
        if !level.is_mid_edit() {
            self.place_before = level.place();
        }
        let result = change(level);
        level.follow_document();
        for Commit { label, before, after, joining } in level.document.take_commits() {
            let edit = Edit {
                label,
                level: level.id,
                difference: Difference::between(before, &after),
                before: self.place_before,
                after: level.place(),
            };
            self.history.record(edit, joining);
        }
        self.reports.extend(level.take_reports().into_iter().map(Report::Level));
        result
    }

    /// What is typed into a field next is a new undo step.
    pub(super) fn leave_field(&mut self) {
        self.history.checkpoint();
    }

    pub(super) fn undo(&mut self) {
        self.travel(History::undo, |edit| edit.before);
    }

    pub(super) fn redo(&mut self) {
        self.travel(History::redo, |edit| edit.after);
    }

    fn travel(&mut self, step: fn(&mut History) -> Option<&mut Edit>, place: fn(&Edit) -> Place) {
        let Some(edit) = step(&mut self.history) else { return };
        let level = &mut self.levels[self.current];
        let revision = level.document.revision();
        level.document.rewrite(|dungeon| edit.difference.apply(dungeon));
        let place = place(edit);
        self.with_level(|level| {
            level.go_to(place);
            // A cursor that had nothing to do with the step must not pull the view away from it.
            if matches!(level.document.change_since(revision), level::Change::Within(changed) if changed.last() == place.cursor)
            {
                level.reveal(place.cursor);
            }
        });
    }

    pub(super) fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }
}

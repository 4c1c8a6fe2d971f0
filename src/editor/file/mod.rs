//! An open file: its levels, its history, and how it stands to the disk.
//!
//! Whether it has been edited is a fact of its history. Whether the disk has changed is a fact of
//! its [`Link`]. [`SaveState`] follows from the two.

mod change;
mod difference;
mod history;
mod kinds;
mod levels;
mod link;
mod recovery;
mod sync;
mod undo;

use std::path::{Path, PathBuf};

use super::host::{Host, Watch};
use super::id::FileId;
use super::level::{self, Level, Place};
use super::message::Notice;
use crate::built_in::{self, BuiltIn};
use crate::dungeon::Contents;
use crate::phrasing::{excerpt, file_name};
use crate::play::RunState;
use change::Header;
use history::History;
use link::OnDisk;
use sync::Activity;

pub use history::{StateId, Way};
pub use link::{Access, Conflict, Link, Loss};
pub use sync::{DiskResult, Loaded, SaveTo};

/// Where the contents came from.
pub enum Source {
    /// Just created, with every cell 0.
    Blank,
    /// From the clipboard, a pipe or the generator.
    Nowhere,
    BuiltIn(&'static BuiltIn),
    Disk(Box<Link>, Watch),
}

impl Source {
    pub(super) fn watching(link: Link, host: &Host) -> Self {
        let watch = host.disk.watch(&link.path, link.synced);
        Self::Disk(Box::new(link), watch)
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
    /// The file has just gone from format version 1 to 2.
    BecamePack(PathBuf),
    /// The save would have overwritten another program's changes.
    Newer(PathBuf),
    /// The map could not be updated, for this reason.
    WouldLose(PathBuf, String),
    SaveFailed(String),
}

pub struct OpenFile {
    pub id: FileId,
    /// What it is called while it has neither a file nor a title.
    pub(super) label: String,
    source: Source,
    /// A puzzle whose solution the player hasn't chosen to see.
    pub is_sealed: bool,
    header: Header,
    /// Never empty.
    levels: Vec<Level>,
    current: usize,
    history: History,
    /// Where the user was when the edit in hand began.
    place_before: Place,
    /// The state that was last read or written. Work that has never been saved has none.
    baseline: Option<StateId>,
    /// Whether that state was a pack.
    was_pack: bool,
    activity: Activity,
    kept: Option<recovery::Kept>,
    reports: Vec<Report>,
}

impl OpenFile {
    pub(super) fn new(label: String, source: Source, contents: Contents) -> Self {
        let (history, is_sealed) = (History::default(), contents.is_puzzle());
        let (header, dungeons) = Header::split(contents);
        Self {
            id: FileId::next(),
            label,
            source,
            is_sealed,
            was_pack: header.pack.is_some(),
            header,
            levels: dungeons.into_iter().map(Level::new).collect(),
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
        Self { baseline: None, was_pack: false, ..self }
    }

    pub fn name(&self) -> String {
        match (self.link(), self.title()) {
            (Some(link), _) => file_name(&link.path),
            (None, "") => self.label.clone(),
            (None, title) => excerpt(title, 80),
        }
    }

    /// A pack's own, or else its dungeon's.
    pub fn title(&self) -> &str {
        self.pack().unwrap_or(self.level().document.details()).title.trim()
    }

    /// What the settings record a level under when it has been solved.
    pub fn progress_key(&self, index: usize) -> String {
        let document = &self.levels[index].document;
        let id = self.built_in().and_then(|_| built_in::puzzle_id(document.details()));
        id.map_or_else(|| format!("{:016x}", document.digest()), str::to_owned)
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
        let can_hold =
            |link: &&Link| link.access == Access::Own || link.is_to_map() && self.pack().is_none();
        self.link().filter(can_hold).map(|link| &*link.path)
    }

    pub fn built_in(&self) -> Option<&'static BuiltIn> {
        if let Source::BuiltIn(built_in) = self.source { Some(built_in) } else { None }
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
            self.levels.iter().any(|it| it.has_moved() && it.run_state() != Some(RunState::Won));
        self.built_in().is_some() && self.history.is_empty() && !self.needs_saving() && !is_mid_run
    }

    /// What is typed into a field next is a new undo step.
    pub(super) fn leave_field(&mut self) {
        self.history.checkpoint();
    }

    pub(super) fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }
}

//! An open file: its levels, its history, and how it stands to the disk.
//!
//! Whether it has been edited is a fact of its history. Whether the disk has changed is a fact of
//! its [`Link`]. [`SaveState`] follows from the two.

mod action;
mod change;
mod difference;
mod history;
mod import;
mod kinds;
mod levels;
mod link;
mod recovery;
mod reload;
mod replace;
mod save;
mod tile_values;
mod undo;

use std::path::Path;

use super::host::{Host, Watch};
use super::id::{FileId, Revision, Target};
use super::level::{Level, ModeKind, Place};
use crate::built_in::BuiltIn;
use crate::dungeon::Contents;
use crate::format::json::Version;
use crate::phrasing::{excerpt, file_name};
use crate::render::View;
use crate::storage::last_tabs::SavedTab;
use crate::storage::recovery::Note;
use change::Header;
use history::{History, StateId};
use link::OnDisk;

pub use action::{FileAction, FileUpdate};
pub use history::UndoWay;
pub use import::Import;
pub use link::{Access, Conflict, Link, Loss};
pub use reload::FileRead;
pub use save::{SaveRequest, SaveTo};

/// Where a file's contents came from.
pub enum Source {
    /// Just created, with every cell 0.
    Blank,
    /// The clipboard, a pipe or the generator.
    Nowhere,
    /// The command New Puzzle.
    NewPuzzle,
    BuiltIn(&'static BuiltIn),
    Disk(Box<Link>),
}

/// How a file stands to the disk, as the user is told it.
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

/// What a file is doing with the disk. It does one thing at a time, each on a snapshot.
enum Activity {
    Idle,
    Reloading(reload::Reloading),
    Saving(save::Saving),
}

/// A value that changes whenever a file's contents do, or another of its levels comes on show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileVersion(StateId, Revision);

/// A dungeon or a pack in a tab.
pub struct OpenFile {
    id: FileId,
    /// What it is called while it has neither a file nor a title.
    label: String,
    source: Source,
    /// The watches on its file and on those that it depends on.
    watches: Vec<Watch>,
    /// Whether it is a puzzle whose solution the player hasn't chosen to see.
    hides_solution: bool,
    header: Header,
    /// The levels, of which there is at least one.
    levels: Vec<Level>,
    /// The index of the level on show.
    current: usize,
    history: History,
    /// Where the user was when the edit in hand began.
    place_before: Place,
    /// The state that was last read or written. Work that has never been saved has none.
    baseline: Option<StateId>,
    /// The format version of that state.
    saved_version: Version,
    activity: Activity,
    recovery_copy: Option<recovery::RecoveryCopy>,
}

impl OpenFile {
    pub(super) fn new(
        id: FileId,
        label: String,
        source: Source,
        contents: Contents,
        host: &Host,
    ) -> Self {
        let hides_solution = contents.is_puzzle();
        let saved_version = Version::needed_by(&contents);
        let (mut header, dungeons) = Header::split(contents);
        if let Source::Disk(link) = &source {
            header.tiles = link.tile_values();
        }
        let levels = dungeons.into_iter().map(|it| Level::new(it, header.max_hp())).collect();
        let mut file = Self {
            id,
            label,
            source,
            watches: Vec::new(),
            hides_solution,
            saved_version,
            header,
            levels,
            current: 0,
            history: History::default(),
            place_before: Place::default(),
            baseline: Some(StateId::default()),
            activity: Activity::Idle,
            recovery_copy: None,
        };
        file.watch(host);
        file
    }

    /// Watches the files behind it. With dependencies, the link's fingerprint is that of no one file,
    /// so each reports a change at first, and the link tells whether there has been one.
    fn watch(&mut self, host: &Host) {
        let Some(link) = self.link() else { return };
        let paths = link.dependencies.iter().chain([&link.path]);
        self.watches = paths.map(|path| host.disk.watch(path, link.synced)).collect();
    }

    /// Sets the mode and view that it opens in. A puzzle opens in Play.
    pub(super) fn start_in(&mut self, mode: ModeKind, view: View) {
        let mode = if self.hides_solution { ModeKind::Play } else { mode };
        let method = self.built_in().map(BuiltIn::method);
        self.levels[self.current].take_over(mode, view, method);
    }

    pub(super) fn mark_never_saved(&mut self) {
        self.baseline = None;
        self.saved_version = Version::One;
    }

    pub(super) fn take_up_recovered(&mut self, note: Note) {
        self.mark_never_saved();
        self.label = note.name;
        self.hides_solution = note.hides_solution;
    }

    pub(super) fn take_up_saved(&mut self, saved: &SavedTab) {
        self.current = saved.level.min(self.levels.len() - 1);
        self.hides_solution &= saved.hides_solution;
        let mode = ModeKind::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(&saved.mode));
        self.start_in(mode.unwrap_or(ModeKind::Design), saved.view);
        self.levels[self.current].take_up_saved(saved);
    }

    pub fn id(&self) -> FileId {
        self.id
    }

    /// The level on show, as a dialog or a job names it.
    pub fn target(&self) -> Target {
        Target { file: self.id, level: self.level().id() }
    }

    pub(super) fn version(&self) -> FileVersion {
        FileVersion(self.history.state(), self.level().document().revision())
    }

    pub fn name(&self) -> String {
        match (self.link(), self.title()) {
            (Some(link), _) => file_name(&link.path),
            (None, "") => self.label.clone(),
            (None, title) => excerpt(title, 80),
        }
    }

    pub(super) fn label(&self) -> &str {
        &self.label
    }

    /// The pack's title, or else the dungeon's.
    pub fn title(&self) -> &str {
        self.pack().unwrap_or(self.level().document().details()).title.trim()
    }

    pub fn hides_solution(&self) -> bool {
        self.hides_solution
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn link(&self) -> Option<&Link> {
        if let Source::Disk(link) = &self.source { Some(link) } else { None }
    }

    /// The file that Save writes.
    pub fn own_path(&self) -> Option<&Path> {
        let link = self.link()?;
        let can_hold = match link.access {
            Access::Own | Access::Project => true,
            Access::Map { .. } => self.pack().is_none(),
            Access::Imported { .. } => false,
        };
        can_hold.then_some(&link.path)
    }

    pub fn built_in(&self) -> Option<&'static BuiltIn> {
        if let Source::BuiltIn(built_in) = self.source { Some(built_in) } else { None }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_edited(&self) -> bool {
        self.baseline != Some(self.history.state())
            || self.level().document().has_uncommitted_cells()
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

    /// Whether New Puzzle made it, and the user has done nothing with it but look.
    pub(super) fn is_unplayed_new_puzzle(&self) -> bool {
        matches!(self.source, Source::NewPuzzle)
            && self.hides_solution
            && self.history.is_empty()
            && !self.is_saving()
            && self.level().game().is_some_and(|game| game.is_untouched())
    }

    /// Whether it is a built-in dungeon in which the user has nothing to lose.
    pub(super) fn is_replaceable(&self) -> bool {
        let mut games = self.levels.iter().filter_map(Level::game);
        let is_mid_run = games.any(|game| game.has_moved() && !game.is_won());
        self.built_in().is_some() && self.history.is_empty() && !self.needs_saving() && !is_mid_run
    }
}

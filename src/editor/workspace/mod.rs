//! All that belongs to the window as a whole: the tabs, the dialogs, the tools and the settings.

mod authoring;
mod chores;
mod closing;
mod comparing;
mod dialog;
mod dispatch;
mod exporting;
mod judging;
mod opening;
mod packs;
mod pasting;
mod picking;
mod playing;
mod previews;
mod rebalancing;
mod recovering;
mod session;
mod stamps;
mod tabs;
mod tiles;
mod waiting;

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use super::file::{self, OpenFile, Source};
use super::host::Host;
use super::level::{self, Lesson, Level, Toolbox};
use super::{FileId, ModeKind, Notice, WindowRequest};
use crate::authoring::RouteChoice;
use crate::built_in;
use crate::dungeon::Grid;
use crate::lesson::listing::Language;
use crate::phrasing::{capitalised, file_name, io_cause};
use crate::storage::recovery::Abandoned;
use crate::storage::settings::Settings;

pub use authoring::Placing;
pub use closing::Closing;
pub use comparing::Side;
pub use dialog::{Adjustment, Dialog, GenerateForm, PuzzleForm};
pub use dispatch::Action;
pub use judging::{Judging, Trial};
pub use opening::Opening;
pub use picking::{Pick, Write};
pub use playing::Difficulty;
pub use previews::{Previews, Tuned};
pub use rebalancing::{Forecast, KindForm, Merge, Reach, Replacement};
pub use tabs::Tabs;
pub use tiles::TileForm;
pub use waiting::Wait;

pub struct Workspace {
    pub tabs: Tabs,
    pub tools: Toolbox,
    pub settings: Settings,
    /// The last one is showing.
    pub dialogs: Vec<Dialog>,
    pub previews: Previews,
    pub notice: Option<Notice>,
    pub judging: Option<Judging>,
    /// That of the listings.
    pub language: Language,
    pub(super) wants_to_present: bool,
    /// The work on offer for recovery.
    pub abandoned: Vec<Abandoned>,
    /// They are read one at a time, since each may have a question to ask.
    to_open: VecDeque<Opening>,
    foreground: waiting::Foreground,
    exports: exporting::Exports,
    closing: closing::Phase,
    requests: Vec<WindowRequest>,
    host: Host,
}

fn welcome(settings: &Settings) -> OpenFile {
    let mut file = OpenFile::new(
        "Untitled".into(),
        Source::BuiltIn(built_in::WELCOME),
        built_in::WELCOME.contents(),
    );
    file.with_level(|level| level.view = settings.view);
    file
}

impl Workspace {
    /// With nothing to open, it comes back as it was left.
    pub fn new(host: Host, to_open: Vec<Opening>) -> Self {
        let settings = host.folders.as_ref().map(|folders| Settings::load(&folders.settings));
        let settings = settings.unwrap_or_default();
        let mut workspace = Self {
            tabs: Tabs::new(welcome(&settings)),
            tools: Toolbox::default(),
            settings,
            dialogs: Vec::new(),
            previews: Previews::default(),
            notice: None,
            judging: None,
            language: Language::default(),
            wants_to_present: false,
            abandoned: Vec::new(),
            to_open: to_open.into(),
            foreground: waiting::Foreground::default(),
            exports: exporting::Exports::default(),
            closing: closing::Phase::No,
            requests: Vec::new(),
            host,
        };
        let folders = workspace.host.folders.iter();
        workspace.tools.stamps =
            folders.flat_map(|it| crate::storage::stamps::load(&it.settings)).collect();
        if workspace.to_open.is_empty() {
            workspace.resume_session();
        }
        workspace.offer_recovery();
        workspace.poll();
        workspace
    }

    /// The file on show.
    pub fn file(&self) -> &OpenFile {
        self.tabs.active()
    }

    /// The level on show.
    pub fn level(&self) -> &Level {
        self.file().level()
    }

    pub fn grid(&self) -> &Grid {
        self.level().grid()
    }

    /// Whether something has to be answered, or waited for, before the dungeon can be touched.
    pub fn is_held(&self) -> bool {
        !self.dialogs.is_empty() || self.wait().is_some()
    }

    pub fn is_presenting(&self) -> bool {
        self.wants_to_present && self.level().lesson().is_some_and(|lesson| lesson.report.is_none())
    }

    /// Whether anything is running that will change what is shown.
    pub fn is_busy(&self) -> bool {
        self.level().lesson().is_some_and(Lesson::is_seeking)
            || self.level().answers.is_pending()
            || self.previews.is_pending()
            || self.foreground.is_working()
            || self.is_writing()
    }

    fn is_writing(&self) -> bool {
        self.exports.current().is_some() || self.tabs.files().iter().any(OpenFile::is_saving)
    }

    /// How soon it has to be polled again, even if nothing happens.
    pub fn next_poll(&self) -> Option<Duration> {
        let now = self.host.scheduler.now();
        let deadline = self.tabs.files().iter().filter_map(|file| file.deadline(now)).min()?;
        Some(deadline.saturating_duration_since(now))
    }

    pub fn window_title(&self) -> String {
        let mark = if self.file().looks_unsaved() { "*" } else { "" };
        format!("{}{mark} — Dungeon Lab", self.file().name())
    }

    /// Why unsaved work would not survive a crash.
    pub fn recovery_trouble(&self) -> Option<String> {
        self.host.recovery.trouble()
    }

    pub fn take_requests(&mut self) -> Vec<WindowRequest> {
        std::mem::take(&mut self.requests)
    }

    /// Takes in the work that has finished and the changes on disk, and starts what was waiting.
    pub fn poll(&mut self) {
        if self.has_quit() {
            return;
        }
        self.poll_foreground();
        self.poll_exports();
        self.poll_judging();
        self.wants_to_present = self.is_presenting();
        self.tabs.poll(self.is_held(), &self.host);
        self.take_reports();
        self.follow_run();
        self.tools.kind_values =
            self.file().kinds().iter().filter_map(|kind| kind.cell.value()).collect();
        self.release_abandoned();
        self.tabs.keep_recovery(&self.host);
        self.go_on_closing();
    }

    /// Brings up to date all that follows from the level on show.
    pub fn refresh(&mut self) {
        let (is_held, waker) = (self.is_held(), &self.host.waker);
        let tools = Some(&self.tools).filter(|_| !is_held);
        self.tabs.active_mut().with_level(|level| level.refresh_answers(tools, waker));
        self.previews.refresh(self.dialogs.last(), &self.tabs, waker);
    }

    pub(super) fn with_file(&mut self, change: impl FnOnce(&mut OpenFile)) {
        change(self.tabs.active_mut());
    }

    pub(super) fn with_level<T>(&mut self, change: impl FnOnce(&mut Level) -> T) -> T {
        self.tabs.active_mut().with_level(change)
    }

    pub(super) fn with_tools(&mut self, change: impl FnOnce(&mut Level, &mut Toolbox)) {
        self.tabs.active_mut().with_level(|level| change(level, &mut self.tools));
    }

    pub(super) fn with_lesson(&mut self, change: impl FnOnce(&mut Lesson)) {
        self.with_level(|level| level.with_lesson(change));
    }

    /// A received puzzle asks first.
    pub(super) fn switch_mode(&mut self, mode: ModeKind) {
        match self.has_spoilers() {
            _ if mode == self.level().mode_kind() => {}
            true => self.ask(Dialog::Spoiler(mode)),
            false => {
                self.with_file(|file| file.is_sealed = false);
                self.with_level(|level| level.enter(mode));
            }
        }
    }

    fn take_reports(&mut self) {
        for (id, report) in self.tabs.take_reports() {
            self.take_report(id, report);
        }
    }

    fn take_report(&mut self, id: FileId, report: file::Report) {
        use file::Report::*;
        match report {
            Notice(notice) | Level(level::Report::Notice(notice)) => self.notice = Some(notice),
            Level(_) if id != self.file().id => {}
            Level(level::Report::Window(request)) => self.request(request),
            Level(level::Report::Chore(chore)) => self.do_on_level(|_| chore),
            Level(level::Report::Overhang(overhang)) => self.ask(Dialog::Overhang(overhang)),
            Level(level::Report::RouteDrawn(moves)) => {
                self.ask(Dialog::tune(self.level(), RouteChoice::Follow(moves)))
            }
            Saved(path) => self.note_saved(&path, ""),
            BecamePack(path) => self.note_saved(
                &path,
                " as a pack, in format version 2, which older versions can't open",
            ),
            WouldLose(path, losses) => {
                self.ask(Dialog::WouldLose { path, losses, write: Write::Save(id) })
            }
            Newer(path) => self.ask(Dialog::Newer(path, id)),
            SaveFailed(message) => {
                self.ask(Dialog::WriteFailed { message, retry: Write::Save(id) })
            }
        }
    }

    fn note_saved(&mut self, path: &Path, how: &str) {
        self.inform(format!("Saved {}{how}", file_name(path)));
        self.change_settings(|settings| settings.remember(path));
        self.store_session();
    }

    pub(super) fn request(&mut self, request: WindowRequest) {
        self.requests.push(request);
    }

    pub(super) fn inform(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Info(text.into()));
    }

    fn warn(&mut self, text: impl std::fmt::Display) {
        self.notice = Some(Notice::warning(text));
    }

    fn report_problem(&mut self, title: String, cause: impl std::fmt::Display) {
        self.ask(Dialog::Problem {
            title,
            message: format!("{}.", capitalised(&cause.to_string())),
        });
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before {
            self.save_settings();
        }
    }

    fn save_settings(&mut self) {
        let saved = self.host.folders.as_ref().map(|folders| self.settings.save(&folders.settings));
        if let Some(Err(cause)) = saved {
            self.warn(format_args!("the settings could not be saved: {}", io_cause(&cause)));
        }
    }
}

//! The document's life on disk. Reading and writing run off the UI thread.

mod open;
mod picking;
mod recover;
mod reload;
mod save;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::history::StateId;
use super::{Dialog, Editor, Host, Revision, WindowRequest};
use crate::built_in::BuiltIn;
use crate::dungeon::Size;
use crate::format::text::Sheet;
use crate::format::{self, Reading};
use crate::job::{Job, Waker};
use crate::phrasing::capitalised;
use crate::storage::recovery::{Abandoned, RecoveryWriter};
use crate::storage::{Stamp, Watcher};

pub use open::Purpose;
pub use picking::{Pick, Picked};
pub use reload::Conflict;
pub use save::Write;

/// Something that would close the open document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    New,
    Browse,
    Open(PathBuf),
    FromText(String),
    BuiltIn(&'static BuiltIn),
    Restore(PathBuf),
    Quit,
}

/// Where the document came from.
#[derive(Default)]
pub struct Source {
    pub name: String,
    /// The file that Save writes. An imported one never is.
    pub path: Option<PathBuf>,
    /// That file, as it was when it was last read or written.
    stamp: Option<Stamp>,
    pub built_in: Option<&'static BuiltIn>,
    /// A puzzle whose solution the player hasn't chosen to see.
    pub is_sealed: bool,
}

impl Source {
    fn of_built_in(built_in: &'static BuiltIn) -> Self {
        Self { name: built_in.dungeon().details.title, built_in: Some(built_in), ..Self::default() }
    }
}

type Read = Result<(Vec<Reading>, Option<Stamp>), format::Error>;

/// Work that the user has to wait for.
enum Task {
    Picking(Pick, Job<Picked>),
    Reading { name: String, purpose: Purpose, job: Job<Read> },
    ReadingTable { name: String, job: Job<Result<Vec<Sheet>, String>> },
}

/// What the user is waiting for.
pub enum Wait<'a> {
    FileDialog,
    /// `fraction` is `None` until it has gone on long enough to be worth showing.
    Reading {
        name: &'a str,
        fraction: Option<f32>,
    },
    Writing {
        name: &'a str,
        fraction: Option<f32>,
    },
}

impl Wait<'_> {
    /// Whether it may well be over before anyone could read about it.
    pub fn is_brief(&self) -> bool {
        matches!(self, Self::Reading { fraction: None, .. } | Self::Writing { fraction: None, .. })
    }
}

/// A write that is waiting for its turn.
enum Queued {
    Save,
    Write(PathBuf, Write),
}

pub struct Files {
    pub source: Source,
    pub conflict: Option<Conflict>,
    /// The work on offer for recovery.
    pub abandoned: Vec<Abandoned>,
    task: Option<Task>,
    writing: Option<save::Writing>,
    queued: VecDeque<Queued>,
    /// What the user wants once all is written.
    then: Option<Intent>,
    watcher: Option<Watcher>,
    /// With the state of the document when it began.
    reloading: Option<(Job<Read>, StateId)>,
    keeper: Option<RecoveryWriter>,
    /// What the keeper was last told of.
    kept: Option<(Revision, StateId, bool)>,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

fn shown<T: Send + 'static>(job: &Job<T>) -> Option<f32> {
    job.is_slow().then(|| job.fraction())
}

impl Files {
    pub(super) fn new(built_in: &'static BuiltIn, host: &Host, waker: &Waker) -> Self {
        Self {
            source: Source::of_built_in(built_in),
            conflict: None,
            abandoned: Vec::new(),
            task: None,
            writing: None,
            queued: VecDeque::new(),
            then: None,
            watcher: None,
            reloading: None,
            keeper: host
                .folders
                .as_ref()
                .map(|folders| RecoveryWriter::new(folders.recovery.clone(), waker.clone())),
            kept: None,
        }
    }

    pub fn wait(&self) -> Option<Wait<'_>> {
        match &self.task {
            Some(Task::Picking(..)) => Some(Wait::FileDialog),
            Some(Task::Reading { name, job, .. }) => {
                Some(Wait::Reading { name, fraction: shown(job) })
            }
            Some(Task::ReadingTable { name, job }) => {
                Some(Wait::Reading { name, fraction: shown(job) })
            }
            None => self.writing().filter(|_| self.then.is_some()),
        }
    }

    /// A write that is going on. Editing can go on too.
    pub fn writing(&self) -> Option<Wait<'_>> {
        self.writing
            .as_ref()
            .map(|writing| Wait::Writing { name: &writing.name, fraction: shown(&writing.job) })
    }

    pub(super) fn is_busy(&self) -> bool {
        matches!(self.task, Some(Task::Reading { .. } | Task::ReadingTable { .. }))
            || self.writing.is_some()
    }

    /// A write is never cancelled, only what was to follow it.
    pub(super) fn stop_waiting(&mut self) {
        self.task = None;
        self.then = None;
    }
}

impl Editor {
    /// Asks about unsaved work first.
    pub(super) fn begin(&mut self, intent: Intent) {
        self.finish_input();
        self.files.task = None;
        self.dialogs.clear();
        if self.files.writing.is_some() {
            self.files.then = Some(intent);
        } else if self.document.is_modified() {
            self.dialogs.push(Dialog::Unsaved(intent));
        } else {
            self.proceed(intent);
        }
    }

    /// The document stays as it is until its successor has been read.
    pub(super) fn proceed(&mut self, intent: Intent) {
        match intent {
            Intent::New => self.dialogs.push(Dialog::New(Size::clamped(8, 12))),
            Intent::Browse => self.pick(Pick::Open),
            Intent::Open(path) => self.open(path),
            Intent::FromText(text) => self.read_text(text, Purpose::New),
            Intent::BuiltIn(built_in) => self.open_built_in(built_in),
            Intent::Restore(path) => self.read_file(path.clone(), Purpose::Restore(path)),
            Intent::Quit => {
                self.document.set_saved(Some(self.document.history().state()));
                self.requests.push(WindowRequest::Close);
            }
        }
    }

    /// Takes in the reading and writing that has finished, and changes on disk.
    pub fn poll_files(&mut self) {
        self.poll_task();
        self.poll_writing();
        self.poll_disk();
        self.keep_recovery();
        self.follow_document();
    }

    fn poll_task(&mut self) {
        self.files.task = match self.files.task.take() {
            Some(Task::Picking(pick, job)) => match job.poll_or_wait_briefly() {
                Some(picked) => return self.use_picked(pick, picked),
                None => Some(Task::Picking(pick, job)),
            },
            Some(Task::Reading { name, purpose, job }) => match job.poll_or_wait_briefly() {
                Some(read) => return self.use_read(&name, purpose, read),
                None => Some(Task::Reading { name, purpose, job }),
            },
            Some(Task::ReadingTable { name, job }) => match job.poll_or_wait_briefly() {
                Some(sheets) => return self.use_tables(&name, sheets),
                None => Some(Task::ReadingTable { name, job }),
            },
            None => None,
        };
    }

    fn report_problem(&mut self, title: String, cause: impl std::fmt::Display) {
        self.dialogs.push(Dialog::Problem {
            title,
            message: format!("{}.", capitalised(&cause.to_string())),
        });
    }
}

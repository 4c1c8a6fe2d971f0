//! The work that the user has to wait for: choosing a file, reading one, and a slow command.

use std::path::Path;

use super::chores::Basis;
use super::opening::{Arrival, Destination};
use super::{Pick, Workspace, closing};
use crate::editor::chore::Finish;
use crate::editor::host::{Disk, Errand, Errands, Host, Picked};
use crate::editor::{LevelId, OpenFile};
use crate::format::text::Sheet;
use crate::format::{self, Reading};
use crate::phrasing::{excerpt, file_name};
use crate::progress::Progress;

/// What the user is waiting for.
pub enum Wait {
    FileDialog,
    /// `fraction` is `None` until it has gone on long enough to be worth showing.
    Working {
        title: String,
        fraction: Option<f32>,
    },
    Writing {
        name: String,
        fraction: Option<f32>,
    },
}

impl Wait {
    /// Whether it may well be over before anyone could read about it.
    pub fn is_brief(&self) -> bool {
        matches!(self, Self::Working { fraction: None, .. } | Self::Writing { fraction: None, .. })
    }
}

pub(super) enum Task {
    Picking(Pick),
    Chore {
        name: &'static str,
        basis: Basis,
    },
    Reading {
        name: String,
    },
    /// A tab of the last session.
    Resuming {
        name: String,
    },
}

pub(super) enum Outcome {
    Chore(Option<Finish<Workspace>>),
    Picked(Picked),
    Read(Destination, Result<(Vec<Reading>, Arrival), format::Error>),
    Tables(LevelId, Result<Vec<Sheet>, String>),
}

/// There is one task at most. Starting another gives up the first.
#[derive(Default)]
pub(super) struct Foreground {
    current: Option<(Task, Errand)>,
    errands: Errands<Outcome>,
}

impl Foreground {
    pub fn start(
        &mut self,
        task: Task,
        host: &Host,
        work: impl FnOnce(&dyn Disk, &Progress) -> Outcome + Send + 'static,
    ) {
        self.current = Some((task, self.errands.start(host, work)));
    }

    pub fn task(&self) -> Option<&Task> {
        self.current.as_ref().map(|(task, _)| task)
    }

    pub fn give_up(&mut self) -> Option<Task> {
        self.current.take().map(|(task, _)| task)
    }

    pub fn is_working(&self) -> bool {
        self.task().is_some_and(|task| !matches!(task, Task::Picking(_)))
    }

    fn take_finished(&mut self, host: &Host) -> Option<(Task, Outcome)> {
        loop {
            let (ticket, outcome) = self.errands.take_finished(host)?;
            if let Some((task, _)) = self.current.take_if(|(_, errand)| errand.ticket == ticket) {
                return Some((task, outcome));
            }
        }
    }
}

impl Workspace {
    pub fn wait(&self) -> Option<Wait> {
        let Some((task, errand)) = &self.foreground.current else {
            return self
                .writing()
                .filter(|_| self.closing.is_under_way() && self.dialogs.is_empty());
        };
        let title = match task {
            Task::Picking(_) => return Some(Wait::FileDialog),
            Task::Chore { name, .. } => format!("{name}…"),
            Task::Reading { name } | Task::Resuming { name } => {
                format!("Reading {}", excerpt(name, 60))
            }
        };
        Some(Wait::Working { title, fraction: errand.fraction(self.host.scheduler.now()) })
    }

    /// A write that is going on. Editing can go on too.
    pub fn writing(&self) -> Option<Wait> {
        let saving = self.tabs.files().iter().find_map(OpenFile::saving);
        let (path, errand): (&Path, _) = saving.or(self.exports.current())?;
        let fraction = errand.fraction(self.host.scheduler.now());
        Some(Wait::Writing { name: file_name(path), fraction })
    }

    /// A write is never cancelled, only what was to follow it.
    pub(super) fn stop_waiting(&mut self) {
        self.foreground.give_up();
        self.closing = closing::Phase::No;
    }

    pub(super) fn poll_foreground(&mut self) {
        loop {
            self.open_next();
            let Some(finished) = self.foreground.take_finished(&self.host) else { return };
            match finished {
                (Task::Chore { name, basis }, Outcome::Chore(Some(finish))) => {
                    self.finish_chore(name, basis, finish)
                }
                (Task::Picking(pick), Outcome::Picked(picked)) => self.use_picked(pick, picked),
                (Task::Reading { name }, Outcome::Read(_, Err(cause))) => {
                    self.report_problem(format!("Can't read {name}"), cause)
                }
                (Task::Resuming { name }, Outcome::Read(_, Err(cause))) => {
                    self.warn(format_args!("can't open {name} again: {cause}"))
                }
                (_, Outcome::Read(destination, Ok((readings, arrival)))) => {
                    self.use_readings(readings, arrival, destination)
                }
                (Task::Reading { name }, Outcome::Tables(level, sheets)) => {
                    self.use_tables(&name, level, sheets)
                }
                _ => {}
            }
        }
    }
}

//! The job that the user has to wait for: choosing a file, reading one, or a slow edit.

use super::Job;
use crate::editor::Host;
use crate::editor::dialogs::PathDialog;
use crate::editor::effect::Effect;
use crate::editor::file::FileVersion;
use crate::phrasing::excerpt;

/// What the user is told while waiting.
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

/// What a job that the user waits for is doing.
pub enum Purpose {
    /// The system's file dialog is open, and this one of ours can stand in for it.
    Picking(Box<PathDialog>),
    /// The input of this name is being read.
    Reading(String),
    /// The command of this name works on a snapshot of the level on show.
    Command(&'static str),
}

/// The one job that the user is waiting for, if there is any.
#[derive(Default)]
pub struct Foreground {
    /// The job, with the version of the file on show when it began.
    current: Option<(Purpose, Job<Effect>, FileVersion)>,
}

impl Foreground {
    /// Returns the result of a job that was quick, and otherwise gives up any other job for it.
    pub fn start(&mut self, purpose: Purpose, job: Job<Effect>, shown: FileVersion) -> Effect {
        job.poll().unwrap_or_else(|| {
            self.current = Some((purpose, job, shown));
            Effect::None
        })
    }

    pub fn poll(&mut self, shown: FileVersion, host: &Host) -> Effect {
        let result = self.current.as_ref().and_then(|(_, job, _)| job.poll_patiently(host));
        let Some(result) = result else { return Effect::None };
        match self.current.take() {
            Some((Purpose::Command(name), _, began_on)) if began_on != shown => Effect::warning(
                format_args!("{name} was given up, since the dungeon changed meanwhile"),
            ),
            _ => result,
        }
    }

    pub fn give_up(&mut self) {
        self.current = None;
    }

    pub fn type_path_instead(&mut self) -> Effect {
        match self.current.take() {
            Some((Purpose::Picking(dialog), ..)) => Effect::ask(*dialog),
            _ => Effect::None,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.current.is_none()
    }

    pub fn wait(&self, host: &Host) -> Option<Wait> {
        let (purpose, job, _) = self.current.as_ref()?;
        let title = match purpose {
            Purpose::Picking(_) => return Some(Wait::FileDialog),
            Purpose::Reading(name) => format!("Reading {}", excerpt(name, 60)),
            Purpose::Command(name) => format!("{name}…"),
        };
        Some(Wait::Working { title, fraction: job.fraction_to_show(host) })
    }
}

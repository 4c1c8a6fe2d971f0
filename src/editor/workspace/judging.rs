//! Test My Solution. A file is run only once the user has chosen it, and until they stop that.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Workspace;
use crate::dungeon::{Details, Dungeon};
use crate::editor::file::Source;
use crate::editor::host::Watch;
use crate::editor::{FileId, ModeKind};
use crate::format::text::table_sheets;
use crate::job::Job;
use crate::judge::{self, Failure, Subject, Verdict};
use crate::lesson::mistake::Mistake;
use crate::lesson::{Method, check};
use crate::phrasing::file_name;
use crate::progress::Progress;

/// How long the end of the process may wait for a solution to be stopped.
const STOPPING: Duration = Duration::from_secs(2);

pub enum Trial {
    Running(Job<Result<Verdict, judge::Error>>),
    Done(Result<Verdict, judge::Error>),
}

pub struct Judging {
    pub path: PathBuf,
    pub trial: Trial,
    has_changed: Watch,
    /// The tab of the last dungeon that broke it.
    tab: Option<FileId>,
}

impl Workspace {
    pub(super) fn test_solution(&mut self, path: PathBuf) {
        let has_changed = self.host.disk.watch(&path, self.host.disk.fingerprint(&path));
        let subject = Subject::Source(path.clone());
        let job = Job::spawn(&self.host.waker, move |progress| {
            judge::judge(&subject, judge::USUAL_LIMIT, progress)
        });
        let tab = self.judging.take().and_then(|last| last.tab);
        self.judging = Some(Judging { path, trial: Trial::Running(job), has_changed, tab });
    }

    /// It waits, so that the solution's process is gone before ours can be.
    pub(in crate::editor) fn stop_judging(&mut self) {
        let Some(Judging { trial: Trial::Running(job), .. }) = self.judging.take() else { return };
        job.cancel();
        let started = Instant::now();
        while job.poll().is_none() && started.elapsed() < STOPPING {
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// A verdict may open a tab, so it waits until the user is in Inspect, with nothing in hand.
    pub(super) fn poll_judging(&mut self) {
        let is_welcome =
            !self.is_held() && self.level().lesson().is_some() && !self.level().has_open_input();
        let Some(mut judging) = self.judging.take() else { return };
        if (judging.has_changed)() {
            let path = judging.path.clone();
            self.judging = Some(judging);
            return self.test_solution(path);
        }
        if let Trial::Running(job) = &judging.trial
            && is_welcome
            && let Some(result) = job.poll()
        {
            match &result {
                Ok(Verdict { failure: Some(failure), .. }) => {
                    judging.tab = Some(self.show_failure(failure, &judging))
                }
                // The table on show is one that the program no longer prints.
                Ok(_) if judging.tab == Some(self.file().id) => {
                    self.with_lesson(|lesson| lesson.report = None)
                }
                _ => {}
            }
            judging.trial = Trial::Done(result);
        }
        self.judging = Some(judging);
    }

    fn show_failure(&mut self, failure: &Failure, judging: &Judging) -> FileId {
        let details = Details {
            title: format!("Test of {}", file_name(&judging.path)),
            ..Details::default()
        };
        let file =
            self.new_file(Source::Nowhere, Dungeon::new(failure.grid.clone(), details).into());
        let last = judging
            .tab
            .and_then(|id| self.tabs.get(id))
            .filter(|it| it.history().is_empty() && it.link().is_none() && !it.is_saving());
        self.receive_in_place_of(last.map(|it| it.id), file);
        let method = match failure.mistake {
            Some(Mistake::Forward) => Method::Forward,
            Some(Mistake::Greedy) => Method::Greedy,
            Some(Mistake::LargestSum) => Method::LargestSum,
            _ => Method::Table,
        };
        let sheets =
            table_sheets(failure.printed.as_bytes(), &Progress::default()).unwrap_or_default();
        // Of a table that was printed as it grew, the last is the finished one.
        let sheet =
            check::fitting(failure.grid.size(), sheets).ok().and_then(|mut sheets| sheets.pop());
        self.with_level(|level| {
            level.enter(ModeKind::Inspect);
            level.choose_method(method);
        });
        if let Some(sheet) = sheet {
            self.do_on_level(|level| level.check_table(sheet));
        }
        self.file().id
    }
}

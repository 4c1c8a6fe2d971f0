//! Test My Solution. A file is run only once the user has chosen it, and until they stop that.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::effect::Effect;
use super::file::Source;
use super::host::Watch;
use super::id::FileId;
use super::jobs::{Job, SLOW};
use super::tabs::{NewTab, TabOrigin, Tabs};
use super::{Host, LessonAction, LevelAction, ModeKind};
use crate::dungeon::{Details, Dungeon};
use crate::format::text::table_sheets;
use crate::judge::{self, Failure, Subject, Verdict};
use crate::lesson::mistake::Mistake;
use crate::lesson::{Method, check};
use crate::phrasing::file_name;
use crate::progress::Progress;

/// How long stopping may wait for a solution's process to end.
const STOPPING: Duration = Duration::from_secs(2);

/// How one run of the judge stands.
pub enum TestStatus {
    Running(Job<Result<Verdict, judge::Error>>),
    Done(Result<Verdict, judge::Error>),
}

/// A solution that is being tested, and its latest trial.
pub struct TestRun {
    path: PathBuf,
    trial: TestStatus,
    has_changed: Watch,
}

impl TestRun {
    fn start(path: PathBuf, host: &Host) -> Self {
        let has_changed = host.disk.watch(&path, host.disk.fingerprint(&path));
        let subject = Subject::Source(path.clone());
        let judge = move |progress: &_| judge::judge(&subject, judge::USUAL_LIMIT, progress);
        Self { path, trial: TestStatus::Running(Job::start(host, SLOW, judge)), has_changed }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn trial(&self) -> &TestStatus {
        &self.trial
    }
}

/// The testing of the user's solution, which runs again whenever its file is saved.
#[derive(Default)]
pub struct Tester {
    run: Option<TestRun>,
    /// The tab of the last dungeon that broke a solution.
    tab: Option<FileId>,
}

impl Tester {
    pub fn run(&self) -> Option<&TestRun> {
        self.run.as_ref()
    }

    pub fn start(&mut self, path: PathBuf, host: &Host) {
        self.run = Some(TestRun::start(path, host));
    }

    /// Stops testing. It waits, so that the solution's process is gone before ours can be.
    pub fn stop(&mut self) {
        if let Some(TestRun { trial: TestStatus::Running(job), .. }) = std::mem::take(self).run {
            job.cancel();
            job.wait(STOPPING);
        }
    }

    /// Takes in a verdict. That may open a tab, so it waits until the user is in Inspect with
    /// nothing in hand.
    pub fn poll(&mut self, tabs: &Tabs, is_modal: bool, host: &Host) -> Effect {
        let Some(run) = &mut self.run else { return Effect::None };
        if (run.has_changed)() {
            *run = TestRun::start(run.path.clone(), host);
        }
        let level = tabs.active().level();
        if is_modal || level.lesson().is_none() || level.has_open_input() {
            return Effect::None;
        }
        let TestStatus::Running(job) = &run.trial else { return Effect::None };
        let Some(result) = job.poll() else { return Effect::None };
        let effect = match &result {
            Ok(Verdict { failure: Some(failure), .. }) => {
                let tab = tab_for(failure, &run.path, self.tab, tabs);
                self.tab = Some(tab.id());
                tab.add().and(explain(failure))
            }
            // The table on show is one that the program no longer prints.
            Ok(_) if self.tab == Some(tabs.active().id()) => LessonAction::CloseCheck.into(),
            _ => Effect::None,
        };
        run.trial = TestStatus::Done(result);
        effect
    }
}

/// A tab with the dungeon that broke the solution. It replaces the `last` one if that is untouched.
fn tab_for(failure: &Failure, solution: &Path, last: Option<FileId>, tabs: &Tabs) -> NewTab {
    let title = format!("Test of {}", file_name(solution));
    let dungeon = Dungeon::new(failure.grid.clone(), Details { title, ..Details::default() });
    let untouched = last
        .and_then(|id| tabs.get(id))
        .filter(|file| file.history().is_empty() && file.link().is_none() && !file.is_saving());
    let origin = TabOrigin::Replacing(untouched.map(|file| file.id()));
    NewTab::new(Source::Nowhere, dungeon.into(), origin)
}

/// Shows the method that the failure points to, and checks any table that the solution printed.
fn explain(failure: &Failure) -> Effect {
    let method = match failure.mistake {
        Some(Mistake::Forward) => Method::Forward,
        Some(Mistake::Greedy) => Method::Greedy,
        Some(Mistake::LargestSum) => Method::LargestSum,
        _ => Method::Table,
    };
    let lesson =
        Effect::from(LevelAction::Enter(ModeKind::Inspect)).and(LevelAction::SetMethod(method));
    let sheets = table_sheets(failure.printed.as_bytes(), &Progress::default()).unwrap_or_default();
    // Of a table that was printed as it grew, the last is the finished one.
    match check::fitting(failure.grid.size(), sheets).unwrap_or_default().pop() {
        Some(sheet) => lesson.and(LessonAction::Check(sheet)),
        None => lesson,
    }
}

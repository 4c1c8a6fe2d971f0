//! One solution under test: its verdict, and its trace on the dungeon on show.

use std::path::PathBuf;

use super::{Replay, Work};
use crate::dungeon::{Details, Dungeon};
use crate::editor::effect::Effect;
use crate::editor::file;
use crate::editor::host::Watch;
use crate::editor::id::FileId;
use crate::editor::tabs::{NewTab, TabOrigin, Tabs};
use crate::editor::{Host, LessonAction, LevelAction, ModeKind, OpenFile, Revision, TabAction};
use crate::format::text::{Sheet, table_sheets};
use crate::judge::{self, Failure, Reply, Source, Subject, Verdict};
use crate::lesson::mistake::Mistake;
use crate::lesson::{Method, check};
use crate::phrasing::file_name;
use crate::progress::Progress;
use crate::trace;

/// A solution that the user has agreed to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    File(PathBuf),
    Pasted(Source),
}

impl Solution {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => file_name(path),
            Self::Pasted(source) => source.name.clone(),
        }
    }

    fn judge(&self, host: &Host) -> Judging {
        let subject = match self.clone() {
            Self::File(path) => Subject::Source(path),
            Self::Pasted(source) => Subject::Text(source),
        };
        Work::start(host, move |progress| judge::judge(&subject, judge::USUAL_LIMIT, progress))
    }
}

pub type Judging = Work<Result<Verdict, judge::Error>>;
pub type Tracing = Work<Result<Replay, trace::Error>>;

/// A solution that is being tested.
pub struct TestRun {
    solution: Solution,
    /// The watch on its file, if it has one.
    has_changed: Option<Watch>,
    judging: Judging,
    /// Its trace, with the revision of the cells that it is for.
    tracing: Option<(Revision, Tracing)>,
    /// Whether a dungeon that breaks it has been put on show yet.
    has_shown_failure: bool,
}

impl TestRun {
    pub(super) fn start(solution: Solution, host: &Host) -> Self {
        let has_changed = match &solution {
            Solution::File(path) => Some(host.disk.watch(path, host.disk.fingerprint(path))),
            Solution::Pasted(_) => None,
        };
        let judging = solution.judge(host);
        Self { solution, has_changed, judging, tracing: None, has_shown_failure: false }
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    pub fn judging(&self) -> &Judging {
        &self.judging
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.judging.result()?.as_ref().ok()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.verdict()?.failure.as_ref()
    }

    /// The failure, if it is on the dungeon that `file` shows. Beside any other it would be false.
    pub fn failure_on(&self, file: &OpenFile) -> Option<&Failure> {
        self.failure().filter(|failure| failure.grid == *file.level().grid())
    }

    /// The trace on the dungeon that `file` shows.
    pub fn tracing_on(&self, file: &OpenFile) -> Option<&Tracing> {
        let (revision, tracing) = self.tracing.as_ref()?;
        (*revision == file.level().document().revision()).then_some(tracing)
    }

    pub fn replay_on(&self, file: &OpenFile) -> Option<&Replay> {
        self.tracing_on(file)?.result()?.as_ref().ok()
    }

    pub(super) fn replay_mut(&mut self) -> Option<&mut Replay> {
        match &mut self.tracing {
            Some((_, Work::Done(Ok(replay)))) => Some(replay),
            _ => None,
        }
    }

    /// Starts again if the file has been saved.
    pub(super) fn follow_file(&mut self, host: &Host) {
        if self.has_changed.as_mut().is_some_and(|has_changed| has_changed()) {
            self.judging = self.solution.judge(host);
            self.tracing = None;
        }
    }

    /// Takes in the verdict, and tells whether it has just come.
    pub(super) fn poll_verdict(&mut self) -> bool {
        self.judging.poll()
    }

    pub(super) fn has_shown_failure(&self) -> bool {
        self.has_shown_failure
    }

    /// Brings the dungeon that breaks the solution on show, and returns its tab. That is the
    /// `spare` one if it has this dungeon, and otherwise takes its place.
    pub(super) fn show_failure(&mut self, spare: Option<&OpenFile>) -> Option<(FileId, Effect)> {
        let failure = self.failure()?;
        let title = format!("Test of {}", self.solution.name());
        let (id, show) = match spare {
            Some(file) if file.title() == title && self.failure_on(file).is_some() => {
                (file.id(), TabAction::Show(file.id()).into())
            }
            _ => {
                let details = Details { title, ..Details::default() };
                let contents = Dungeon::new(failure.grid.clone(), details).into();
                let origin = TabOrigin::Replacing(spare.map(OpenFile::id));
                let tab = NewTab::new(file::Source::Nowhere, contents, origin);
                (tab.id(), tab.add())
            }
        };
        let inspect = LevelAction::Enter(ModeKind::Inspect);
        let effect = show.and(inspect).and(LevelAction::SetMethod(method_for(failure)));
        self.has_shown_failure = true;
        Some((id, effect))
    }

    /// Traces the solution on the dungeon on show, once it is known to run.
    pub(super) fn trace(&mut self, tabs: &Tabs, host: &Host) -> Effect {
        let file = tabs.active();
        if self.tracing_on(file).is_none() && self.verdict().is_some() {
            let (solution, grid) = (self.solution.clone(), file.level().grid().clone());
            let tracing = Work::start(host, move |progress| {
                let trace = match solution {
                    Solution::File(path) => trace::trace(&path, &grid, progress),
                    Solution::Pasted(source) => trace::trace_source(source, &grid, progress),
                };
                trace.map(Replay::new)
            });
            self.tracing = Some((file.level().document().revision(), tracing));
        }
        let Some((_, tracing)) = &mut self.tracing else { return Effect::None };
        if tracing.poll() { self.explain_failure(file) } else { Effect::None }
    }

    /// Follows up a trace that has just ended, if it is of the dungeon that breaks the solution.
    /// Where there can be no trace, a table that the solution printed is checked instead.
    fn explain_failure(&mut self, file: &OpenFile) -> Effect {
        let (Work::Done(Ok(verdict)), Some((_, Work::Done(traced)))) =
            (&mut self.judging, &self.tracing)
        else {
            return Effect::None;
        };
        let Some(failure) = verdict.failure.as_mut().filter(|it| it.grid == *file.level().grid())
        else {
            return Effect::None;
        };
        match traced {
            Ok(replay) => {
                // A trace tells mistakes apart that give the same answers.
                if matches!(failure.reply, Reply::Answer(_)) && !failure.needs_earlier_cases {
                    failure.mistake = replay.trace().mistake(failure.mistake);
                }
                LevelAction::SetMethod(method_for(failure)).into()
            }
            Err(trace::Error::Cancelled(_)) => Effect::None,
            Err(_) => {
                printed_table(failure).map_or(Effect::None, |it| LessonAction::Check(it).into())
            }
        }
    }

    pub(super) fn cancel_trace(&self) {
        if let Some((_, tracing)) = &self.tracing {
            tracing.cancel();
        }
    }

    pub(super) fn forget_trace(&mut self) {
        self.tracing = None;
    }

    pub(super) fn shut_down(self) {
        self.cancel_trace();
        self.judging.shut_down();
        if let Some((_, tracing)) = self.tracing {
            tracing.shut_down();
        }
    }
}

/// The lesson that a failure points to.
fn method_for(failure: &Failure) -> Method {
    match failure.mistake {
        Some(Mistake::Forward) => Method::Forward,
        Some(Mistake::Greedy) => Method::Greedy,
        Some(Mistake::LargestSum) => Method::LargestSum,
        _ => Method::Table,
    }
}

/// The table that the solution printed. Of one that was printed as it grew, it is the last.
fn printed_table(failure: &Failure) -> Option<Sheet> {
    let sheets = table_sheets(failure.printed.as_bytes(), &Progress::default()).ok()?;
    check::fitting(failure.grid.size(), sheets).ok()?.pop()
}

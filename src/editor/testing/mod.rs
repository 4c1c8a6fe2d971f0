//! Test My Solution. Code is run only once the user has chosen it, and until they stop that.

mod grading;
mod replay;
mod run;
mod work;

use std::path::PathBuf;

use super::dialogs::GradesDialog;
use super::effect::Effect;
use super::id::FileId;
use super::tabs::Tabs;
use super::{Host, LessonAction, OpenFile};
pub use grading::Grading;
pub use replay::Replay;
pub use run::{Solution, TestRun};
pub use work::Work;

/// Something that the user does with a solution, or with a folder of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TestAction {
    Start(Solution),
    Stop,
    /// Shows the user's code in place of the lesson.
    ShowCode,
    ShowLesson,
    /// Shows the dungeon that breaks the solution.
    ShowFailure,
    CancelTrace,
    TraceAgain,
    /// Looks for solutions in a folder, and offers to grade them.
    OpenFolder(PathBuf),
    /// Grades these solutions, which are in this folder.
    Grade(PathBuf, Vec<PathBuf>),
    CancelGrading,
    ExportGrades {
        path: PathBuf,
        overwrite: bool,
    },
}

/// The testing of the user's solution, which runs again whenever its file is saved.
#[derive(Default)]
pub struct Tester {
    run: Option<TestRun>,
    /// Whether Inspect shows the solution in place of the lesson.
    shows_code: bool,
    /// The tab of the last dungeon that broke a solution.
    tab: Option<FileId>,
    grading: Option<Grading>,
}

impl Tester {
    pub fn run(&self) -> Option<&TestRun> {
        self.run.as_ref()
    }

    pub fn grading(&self) -> Option<&Grading> {
        self.grading.as_ref()
    }

    /// The solution, if `file` shows it in place of the lesson.
    pub fn shown_in(&self, file: &OpenFile) -> Option<&TestRun> {
        self.run().filter(|_| self.shows_code && file.level().lesson().is_some())
    }

    pub(super) fn act(&mut self, action: TestAction, tabs: &Tabs, host: &Host) -> Effect {
        match action {
            TestAction::Start(solution) => {
                self.run = Some(TestRun::start(solution, host));
                return self.show_code();
            }
            TestAction::Stop => self.run = None,
            TestAction::ShowCode => return self.show_code(),
            TestAction::ShowLesson => self.show_lesson(),
            TestAction::ShowFailure => return self.show_failure(tabs),
            TestAction::CancelTrace if let Some(run) = &self.run => run.cancel_trace(),
            TestAction::TraceAgain if let Some(run) = &mut self.run => run.forget_trace(),
            TestAction::OpenFolder(folder) => return Grading::offer(folder, host),
            TestAction::Grade(folder, paths) => {
                self.grading = Some(Grading::start(folder, paths, host));
                return Effect::ask(GradesDialog);
            }
            TestAction::CancelGrading if let Some(grading) = &self.grading => grading.cancel(),
            TestAction::ExportGrades { path, overwrite } if let Some(grading) = &self.grading => {
                return grading.export(path, overwrite, tabs.paths(), host);
            }
            TestAction::CancelTrace
            | TestAction::TraceAgain
            | TestAction::CancelGrading
            | TestAction::ExportGrades { .. } => {}
        }
        Effect::None
    }

    /// Whether `action` steps through the solution, and not through the lesson.
    pub(super) fn takes(&self, action: &LessonAction, tabs: &Tabs) -> bool {
        action.is_stepping() && self.shown_in(tabs.active()).is_some()
    }

    pub(super) fn step(&mut self, action: &LessonAction) {
        if let Some(replay) = self.run.as_mut().and_then(TestRun::replay_mut) {
            replay.act(action);
        }
    }

    /// Takes in grades and a verdict, and follows the file.
    pub(super) fn poll(&mut self, tabs: &Tabs, is_modal: bool, host: &Host) -> Effect {
        if let Some(grading) = &mut self.grading {
            grading.poll();
        }
        let level = tabs.active().level();
        if level.lesson().is_some_and(|it| it.check().is_some() || it.quiz().is_some()) {
            self.show_lesson();
        }
        let Some(run) = &mut self.run else { return Effect::None };
        run.follow_file(host);
        if can_interrupt(tabs, is_modal) && run.poll_verdict() {
            return self.present_verdict(tabs);
        }
        Effect::None
    }

    /// Keeps the trace to the dungeon on show.
    pub(super) fn refresh(&mut self, tabs: &Tabs, is_modal: bool, host: &Host) -> Effect {
        match &mut self.run {
            Some(run) if self.shows_code && can_interrupt(tabs, is_modal) => run.trace(tabs, host),
            _ => Effect::None,
        }
    }

    pub(super) fn shut_down(&mut self) {
        if let Some(run) = self.run.take() {
            run.shut_down();
        }
        if let Some(grading) = self.grading.take() {
            grading.shut_down();
        }
    }

    fn show_code(&mut self) -> Effect {
        self.shows_code = true;
        LessonAction::SetAside.into()
    }

    fn show_lesson(&mut self) {
        self.shows_code = false;
        if let Some(replay) = self.run.as_mut().and_then(TestRun::replay_mut) {
            replay.pause();
        }
    }

    /// Shows a new verdict. Someone who has moved on to a dungeon of their own is left there.
    fn present_verdict(&mut self, tabs: &Tabs) -> Effect {
        let Some(run) = &self.run else { return Effect::None };
        let is_on_test_tab = self.spare_tab(tabs).is_some_and(|it| it.id() == tabs.active().id());
        if run.failure().is_some() && (is_on_test_tab || !run.has_shown_failure()) {
            self.show_failure(tabs)
        } else if is_on_test_tab {
            // A table that is being checked is one that the program no longer prints.
            self.show_code()
        } else {
            Effect::None
        }
    }

    fn show_failure(&mut self, tabs: &Tabs) -> Effect {
        let spare = self.spare_tab(tabs);
        let shown = self.run.as_mut().and_then(|run| run.show_failure(spare));
        let Some((tab, effect)) = shown else { return Effect::None };
        self.tab = Some(tab);
        effect.and(self.show_code())
    }

    /// The tab of the last failure, unless the user has made it their own.
    fn spare_tab<'a>(&self, tabs: &'a Tabs) -> Option<&'a OpenFile> {
        let file = tabs.get(self.tab?)?;
        (file.history().is_empty() && file.link().is_none() && !file.is_saving()).then_some(file)
    }
}

/// Whether a result may change what is on show: the user is in Inspect, with nothing in hand.
fn can_interrupt(tabs: &Tabs, is_modal: bool) -> bool {
    let level = tabs.active().level();
    !is_modal && level.lesson().is_some() && !level.has_open_input()
}

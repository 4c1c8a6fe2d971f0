//! Inspect mode: the stepper's controls, the quiz, and the check of someone's table.

mod checking;
mod playback;
mod quiz;

use std::path::PathBuf;

use super::{Context, Document};
use crate::dungeon::Pos;
use crate::editor::effect::Effect;
use crate::editor::jobs::{Cache, Job, Purpose};
use crate::editor::{Host, Revision};
use crate::format::text::Sheet;
use crate::lesson::check::TableReport;
use crate::lesson::{Ending, Family, Marking, Method, Outcome, Step, Stepper, TooLong};
use crate::progress::Progress;
use crate::solver::{Solved, Verdict};
pub use playback::Playback;
use quiz::Next;
pub use quiz::{Quiz, Topic};

/// The most steps that are taken in one frame. A longer jump is spread over several.
const STEPS_PER_FRAME: u64 = 1_500_000;

/// Something that the user does in Inspect.
#[derive(Clone, Debug, PartialEq)]
pub enum LessonAction {
    Restart(Method),
    GoTo(u64),
    /// Goes this many steps forward or back.
    StepBy(i64),
    GoToEnd,
    TogglePlayback,
    SetSpeed(f64),
    /// This many seconds have gone by while the lesson was playing.
    Elapse(f64),
    /// Goes to the first step at the cursor's cell.
    GoToStepOfCell,
    Show(Pane),
    ToggleQuiz,
    SetTopic(Topic),
    /// Answers the quiz with the cursor's cell.
    PickCell,
    /// Takes text that may be a table, a solution, a dungeon or a puzzle.
    Paste(String),
    CheckText(String),
    CheckFile(PathBuf),
    Check(Sheet),
    CloseCheck,
    /// Ends the check, the quiz and the playing, since the user's own code is coming on show.
    SetAside,
}

impl LessonAction {
    /// Whether it comes from the stepper's controls, which also serve the user's own code.
    pub(in crate::editor) fn is_stepping(&self) -> bool {
        use LessonAction::*;
        matches!(self, GoTo(_) | StepBy(_) | GoToEnd | TogglePlayback | SetSpeed(_) | Elapse(_))
    }
}

/// What is shown under the step's sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Code,
    Calls,
    /// Why a cell needs what it does. The grid then shows the finished table.
    Why,
}

impl Pane {
    pub const ALL: [Self; 3] = [Self::Code, Self::Calls, Self::Why];

    pub fn name(self) -> &'static str {
        match self {
            Self::Code => "Code",
            Self::Calls => "Call Tree",
            Self::Why => "Why This Answer?",
        }
    }

    fn usual_for(method: Method) -> Self {
        if method.family() == Family::Recursion { Self::Calls } else { Self::Code }
    }
}

/// Where a lesson stands, which is kept while the level is in another mode.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    pub method: Method,
    /// `u64::MAX` is the last, however many steps an edit leaves.
    step: u64,
    pane: Pane,
}

impl Bookmark {
    pub fn at_start(method: Method) -> Self {
        Self { method, step: 0, pane: Pane::usual_for(method) }
    }
}

/// The state of Inspect mode: one method, stepped through on the level's dungeon.
pub struct Lesson {
    stepper: Stepper,
    /// The cells that the stepper works on.
    revision: Revision,
    /// The level solved without its maximum HP, if it has one.
    classic: Option<(Solved, Option<Verdict>)>,
    has_walls: bool,
    pane: Pane,
    /// The step that the stepper is at, or on its way to.
    target: u64,
    playback: Playback,
    quiz: Option<Quiz>,
    ending: Option<Ending>,
    /// The check that is shown in place of the lesson, and an id that tells it from any other.
    check: Option<(TableReport, Revision)>,
    outcomes: Cache<Revision, Outcomes>,
}

/// How each method ends on a dungeon.
type Outcomes = Vec<(Method, Result<Outcome, TooLong>)>;

fn classic_of(document: &Document) -> Option<(Solved, Option<Verdict>)> {
    document.max_hp()?;
    let solved = Solved::new(document.grid().clone());
    let verdict = Verdict::new(solved.grid(), solved.table(), None);
    Some((solved, verdict))
}

impl Lesson {
    pub(super) fn new(bookmark: Bookmark, document: &Document) -> Self {
        let stepper = Stepper::new(bookmark.method, document.grid());
        let is_endless = bookmark.step == u64::MAX && matches!(stepper.length(), Some(Err(_)));
        let mut lesson = Self {
            target: if is_endless { 0 } else { bookmark.step },
            stepper,
            revision: document.revision(),
            classic: classic_of(document),
            has_walls: document.grid().has_walls(),
            pane: bookmark.pane,
            playback: Playback::default(),
            quiz: None,
            ending: None,
            check: None,
            outcomes: Cache::default(),
        };
        lesson.seek(document);
        lesson
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        let step = if self.stepper.is_finished() { u64::MAX } else { self.target };
        Bookmark { method: self.stepper.method(), step, pane: self.pane }
    }

    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// The level as the classic problem, which is what the methods solve.
    pub(super) fn classic<'a>(&'a self, document: &'a Document) -> &'a Solved {
        self.classic.as_ref().map_or(document.solved(), |(solved, _)| solved)
    }

    /// The classic problem's route, and how it plays.
    pub(super) fn verdict<'a>(&'a self, document: &'a Document) -> Option<&'a Verdict> {
        self.classic.as_ref().map_or(document.verdict(), |(_, verdict)| verdict.as_ref())
    }

    pub fn has_walls(&self) -> bool {
        self.has_walls
    }

    /// The pane on show. The others would give the quiz's answers away.
    pub fn pane(&self) -> Pane {
        if self.quiz.is_some() { Pane::Code } else { self.pane }
    }

    /// What is drawn over the cells. While the quiz asks which are read, only those picked are shown.
    pub fn markings(&self) -> Vec<Marking> {
        match (self.question(), self.picked()) {
            (Some(step), Some(picked)) => Marking::of_reading(step.pos, picked),
            _ => self.stepper.markings(self.ending()),
        }
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    pub fn playback(&self) -> Playback {
        self.playback
    }

    pub fn is_seeking(&self) -> bool {
        self.stepper.taken() != self.target
    }

    pub(super) fn is_working(&self) -> bool {
        self.is_seeking() || self.outcomes.is_pending()
    }

    pub fn quiz(&self) -> Option<&Quiz> {
        self.quiz.as_ref()
    }

    /// The step that the quiz is asking about.
    pub fn question(&self) -> Option<&Step> {
        if self.check.is_none() { self.quiz()?.question(&self.stepper) } else { None }
    }

    /// The cells that have been picked, while the quiz asks which are read.
    pub fn picked(&self) -> Option<&[Pos]> {
        self.question().and(self.quiz())?.picked(&self.stepper)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn check(&self) -> Option<&(TableReport, Revision)> {
        self.check.as_ref()
    }

    /// How a method ends on this dungeon, once that is known.
    pub fn outcome(&self, method: Method) -> Option<Result<Outcome, TooLong>> {
        let (_, outcome) = self.outcomes.ready()?.iter().find(|(listed, _)| *listed == method)?;
        Some(*outcome)
    }

    pub(super) fn act(
        &mut self,
        action: LessonAction,
        document: &Document,
        context: &Context,
    ) -> Effect {
        // The finished table would hide the steps.
        if action.is_stepping() && self.pane == Pane::Why {
            self.pane = Pane::usual_for(self.stepper.method());
        }
        match action {
            LessonAction::Restart(method) => {
                self.pane = Pane::usual_for(method);
                self.restart(method, document);
            }
            LessonAction::GoToStepOfCell => {
                return self.find_step_at(document.place().cursor, context);
            }
            LessonAction::Show(pane) => {
                self.pane = pane;
                self.playback.pause();
            }
            LessonAction::SetTopic(topic) => {
                self.quiz = Some(Quiz::on(topic));
                self.go_to(self.target);
            }
            LessonAction::PickCell => self.press(document.place().cursor, document),
            LessonAction::GoTo(step) => self.go_to(step),
            LessonAction::StepBy(steps) => self.go_to(self.target.saturating_add_signed(steps)),
            LessonAction::GoToEnd => match self.stepper.length() {
                Some(Err(too_long)) => {
                    return Effect::warning(format_args!("it can't be run to the end: {too_long}"));
                }
                _ => self.go_to(u64::MAX),
            },
            LessonAction::TogglePlayback if self.playback.is_playing() => self.playback.pause(),
            LessonAction::TogglePlayback => {
                self.quiz = None;
                self.step_on_or_start_again();
                self.playback.play();
            }
            LessonAction::SetSpeed(speed) => self.playback.set_speed(speed),
            LessonAction::Elapse(seconds) => self.target += self.playback.elapse(seconds),
            LessonAction::ToggleQuiz if self.quiz.is_some() => self.quiz = None,
            LessonAction::ToggleQuiz => {
                self.quiz = Some(Quiz::default());
                self.step_on_or_start_again();
            }
            LessonAction::Paste(text) => {
                return checking::paste(text, self.classic(document), context);
            }
            LessonAction::CheckText(text) => return checking::read_text(text, document, context),
            LessonAction::CheckFile(path) => return checking::read_file(path, document, context),
            LessonAction::Check(sheet) => {
                return checking::check(sheet, self.classic(document), context);
            }
            LessonAction::CloseCheck => self.check = None,
            LessonAction::SetAside => {
                self.quiz = None;
                self.go_to(self.target);
            }
        }
        self.seek(document);
        Effect::None
    }

    /// Takes a click on a cell as an answer to the quiz, or on a finished table as a "why?".
    pub(super) fn press(&mut self, pos: Pos, document: &Document) {
        if self.check.is_some() {
            return;
        }
        if let Some(quiz) = &mut self.quiz {
            let next = quiz.pick(pos, &self.stepper);
            self.follow_answer(next, document);
        } else if self.stepper.is_finished() && self.stepper.method().is_backward() {
            self.pane = Pane::Why;
        }
    }

    fn find_step_at(&self, pos: Pos, context: &Context) -> Effect {
        let (method, grid, target) =
            (self.stepper.method(), self.stepper.grid().clone(), context.target);
        let cost = self.stepper.horizon().saturating_mul(16).try_into().unwrap_or(usize::MAX);
        let job = Job::start(context.host, cost, move |progress| {
            match method.first_step_at(&grid, pos, progress) {
                Ok(Some(step)) => {
                    Effect::on(target, LessonAction::GoTo(step)).and(Effect::reveal(pos))
                }
                Ok(None) => {
                    Effect::warning(format_args!("{} doesn't come to {pos}", method.short_name()))
                }
                Err(_) => Effect::None,
            }
        });
        Effect::Wait(Purpose::Command("Go to Its Step"), job)
    }

    pub(super) fn show_check(&mut self, report: TableReport) {
        self.check = Some((report, Revision::next()));
        self.playback.pause();
    }

    pub(super) fn follow(&mut self, document: &Document) {
        if self.revision != document.revision() {
            self.classic = classic_of(document);
            self.has_walls = document.grid().has_walls();
            self.restart(self.stepper.method(), document);
            self.seek(document);
        }
    }

    pub(super) fn hide(&mut self) {
        self.outcomes = Cache::default();
    }

    /// Runs every method to its end, and takes this frame's share of a long jump.
    pub(super) fn refresh(&mut self, document: &Document, host: &Host) {
        // A search doubles with each move.
        let cost = 16 << document.grid().size().route_length().min(24);
        self.outcomes.refresh(Some(document.revision()), cost, host, |_| {
            let grid = document.grid().clone();
            move |progress: &Progress| {
                let run = |method: Method| Some((method, method.run(&grid, progress).ok()?));
                Method::ALL.into_iter().map_while(run).collect()
            }
        });
        if let Some(outcome) = self.outcome(self.stepper.method()) {
            self.stepper.learn_length(outcome.map(|outcome| outcome.steps));
        }
        self.seek(document);
    }

    fn restart(&mut self, method: Method, document: &Document) {
        self.stepper = Stepper::new(method, document.grid());
        self.revision = document.revision();
        if let Some(quiz) = &mut self.quiz {
            *quiz = Quiz::on(quiz.topic());
        }
        self.ending = None;
        self.go_to(0);
    }

    fn go_to(&mut self, step: u64) {
        self.playback.pause();
        self.check = None;
        let first = if self.quiz.is_some() { 1 } else { 0 };
        self.target = step.max(first).min(self.stepper.horizon());
        if let Some(quiz) = &mut self.quiz {
            quiz.move_on(step <= self.stepper.horizon(), None);
        }
    }

    fn step_on_or_start_again(&mut self) {
        self.go_to(if self.stepper.is_finished() { 1 } else { self.target + 1 });
    }

    /// Takes the stepper towards the target.
    fn seek(&mut self, document: &Document) {
        self.stepper.seek(self.target, STEPS_PER_FRAME);
        if self.target >= self.stepper.horizon() {
            self.target = self.stepper.horizon();
            self.playback.pause();
        }
        if !self.stepper.is_finished() || self.question().is_some() {
            self.ending = None;
        } else if self.ending.is_none() {
            self.ending = self.stepper.ending(self.classic(document).table());
        }
    }

    /// Marks a typed answer, or says why it is none.
    pub(super) fn answer_quiz(&mut self, text: &str, document: &Document) -> Result<(), String> {
        let Some(quiz) = self.quiz.as_mut().filter(|_| self.check.is_none()) else {
            return Err("there is no question while a table is being checked".into());
        };
        let next = quiz.answer(text, &self.stepper)?;
        self.follow_answer(next, document);
        Ok(())
    }

    fn follow_answer(&mut self, next: Next, document: &Document) {
        let Next::Step(feedback) = next else { return };
        // Only the attempt to take another step shows whether a search has one.
        let answered = self.target;
        self.go_to(answered + 1);
        self.stepper.seek(self.target, STEPS_PER_FRAME);
        if let Some(quiz) = &mut self.quiz {
            quiz.move_on(self.stepper.taken() > answered, Some(feedback));
        }
        self.seek(document);
    }
}

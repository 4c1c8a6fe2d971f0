//! Inspect mode: the stepper's controls, the quiz, and the check of someone's table.

mod checking;
mod playback;

use std::path::PathBuf;

use super::{Context, Document};
use crate::editor::effect::Effect;
use crate::editor::jobs::Cache;
use crate::editor::{Host, Revision};
use crate::format::text::{Sheet, parse_whole};
use crate::lesson::check::TableReport;
use crate::lesson::{Method, Outcome, Regret, Step, Stepper, TooLong};
use crate::progress::Progress;
use crate::solver::{Route, Solved};
pub use playback::Playback;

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
    ToggleQuiz,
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

/// The state of Inspect mode: one method, stepped through on the level's dungeon.
pub struct Lesson {
    stepper: Stepper,
    /// The cells that the stepper works on.
    revision: Revision,
    /// The level solved without its maximum HP, if it has one.
    classic: Option<Solved>,
    /// The step that the stepper is at, or on its way to.
    target: u64,
    playback: Playback,
    quiz: Option<Quiz>,
    conclusion: Option<Conclusion>,
    /// The check that is shown in place of the lesson, and an id that tells it from any other.
    check: Option<(TableReport, Revision)>,
    outcomes: Cache<Revision, Outcomes>,
}

/// How each method ends on a dungeon.
type Outcomes = Vec<(Method, Result<Outcome, TooLong>)>;

/// The score of the quiz, and how its present question stands.
#[derive(Default)]
pub struct Quiz {
    /// Whether the last step has been taken with its result hidden.
    is_asking: bool,
    has_missed_once: bool,
    /// Whether the last answer was right, and why.
    pub feedback: Option<(bool, String)>,
    pub right: usize,
    pub answered: usize,
}

/// What a method has found once it has taken its last step.
pub struct Conclusion {
    pub route: Option<Route>,
    pub regret: Option<Regret>,
}

impl Lesson {
    pub(super) fn new(method: Method, document: &Document) -> Self {
        let mut lesson = Self {
            stepper: Stepper::new(method, document.grid()),
            revision: document.revision(),
            classic: document.max_hp().map(|_| Solved::new(document.grid().clone())),
            target: 0,
            playback: Playback::default(),
            quiz: None,
            conclusion: None,
            check: None,
            outcomes: Cache::default(),
        };
        lesson.seek(document);
        lesson
    }

    pub fn stepper(&self) -> &Stepper {
        &self.stepper
    }

    /// The level as the classic problem, which is what the methods solve.
    pub(super) fn classic<'a>(&'a self, document: &'a Document) -> &'a Solved {
        self.classic.as_ref().unwrap_or(document.solved())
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

    /// The step whose result the quiz is asking for.
    pub fn question(&self) -> Option<&Step> {
        if self.quiz()?.is_asking && self.check.is_none() { self.stepper.last() } else { None }
    }

    pub fn conclusion(&self) -> Option<&Conclusion> {
        self.conclusion.as_ref()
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
        match action {
            LessonAction::Restart(method) => self.restart(method, document),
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

    pub(super) fn show_check(&mut self, report: TableReport) {
        self.check = Some((report, Revision::next()));
        self.playback.pause();
    }

    pub(super) fn follow(&mut self, document: &Document) {
        if self.revision != document.revision() {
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
        if self.quiz.is_some() {
            self.quiz = Some(Quiz::default());
        }
        self.conclusion = None;
        self.go_to(0);
    }

    fn go_to(&mut self, step: u64) {
        self.playback.pause();
        self.check = None;
        let first = if self.quiz.is_some() { 1 } else { 0 };
        self.target = step.max(first).min(self.stepper.horizon());
        if let Some(quiz) = &mut self.quiz {
            quiz.is_asking = step <= self.stepper.horizon();
            quiz.has_missed_once = false;
            quiz.feedback = None;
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
            self.conclusion = None;
        } else if self.conclusion.is_none() {
            let (route, regret) =
                (self.stepper.route(), self.stepper.regret(self.classic(document).table()));
            self.conclusion = Some(Conclusion { route, regret });
        }
    }

    /// Marks an answer, or says why it is none. A wrong one gets one more try.
    pub(super) fn answer_quiz(&mut self, text: &str, document: &Document) -> Result<(), String> {
        let step =
            *self.question().ok_or("there is no question; First Step starts the quiz again")?;
        let (given, shown) = match text.trim() {
            "i" | "inf" | "∞" => (None, "∞"),
            text => {
                (Some(parse_whole(text).ok_or("answer with a whole number, or i for ∞")?), text)
            }
        };
        let is_right = given == step.result().hp().map(i64::from);
        let opening = if is_right { "Right.".into() } else { format!("Not {shown}.") };
        if let Some(quiz) = self.quiz.as_mut().filter(|quiz| !quiz.has_missed_once) {
            quiz.right += usize::from(is_right);
            quiz.answered += 1;
            if !is_right {
                quiz.has_missed_once = true;
                quiz.feedback = Some((false, format!("{opening} Try again.")));
                return Ok(());
            }
        }
        let sentence = step.sentence(self.stepper.method(), document.table().size());
        let feedback = format!("Step {}: {opening} {sentence}", self.target);
        self.go_to(self.target + 1);
        self.seek(document);
        if let Some(quiz) = &mut self.quiz {
            quiz.feedback = Some((is_right, feedback));
        }
        Ok(())
    }
}

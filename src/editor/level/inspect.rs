//! Inspect mode: the stepper's controls, the quiz, and checking a table.

use super::{Document, Level, Mode};
use crate::editor::chore::Chore;
use crate::editor::id::Revision;
use crate::format::text::{Sheet, parse_whole};
use crate::lesson::check::{Report, fitting};
use crate::lesson::{Method, Outcome, Regret, Step, Stepper, TooLong};
use crate::solver::Route;

/// The most steps that are taken in one frame. A longer jump is spread over several.
const STEPS_PER_FRAME: u64 = 1_500_000;

pub struct Lesson {
    pub stepper: Stepper,
    /// The step that the stepper is at, or on its way to.
    pub target: u64,
    /// In steps a second.
    pub speed: f64,
    /// While playing: the part of a step that has gone by.
    playback: Option<f64>,
    pub quiz: Option<Quiz>,
    pub ending: Option<Ending>,
    /// Someone's table, which is shown in place of the lesson.
    pub report: Option<Report>,
    /// When it was checked, which tells one report from another.
    pub checked_at: Revision,
    revision: Revision,
}

#[derive(Default)]
pub struct Quiz {
    /// The last step has been taken, but its result is hidden.
    is_asking: bool,
    has_missed_once: bool,
    /// Whether the last answer was right, and why.
    pub feedback: Option<(bool, String)>,
    pub right: usize,
    pub answered: usize,
}

pub struct Ending {
    pub route: Option<Route>,
    pub regret: Option<Regret>,
}

impl Lesson {
    pub(in crate::editor) fn new(method: Method, document: &Document) -> Self {
        let (stepper, revision) = (Stepper::new(method, document.grid()), document.revision());
        Self {
            stepper,
            target: 0,
            speed: 3.0,
            playback: None,
            quiz: None,
            ending: None,
            report: None,
            checked_at: revision,
            revision,
        }
    }

    fn restart(&mut self, method: Method, document: &Document) {
        self.stepper = Stepper::new(method, document.grid());
        self.revision = document.revision();
        self.quiz = self.quiz.take().map(|_| Quiz::default());
        self.ending = None;
        self.go_to(0);
    }

    /// Restarts on an edited dungeon, and otherwise goes on towards the target.
    pub(in crate::editor) fn follow(&mut self, document: &Document) {
        if self.revision != document.revision() {
            self.restart(self.stepper.method(), document);
        }
        self.stepper.seek(self.target, STEPS_PER_FRAME);
        self.target = self.target.min(self.stepper.horizon());
        self.playback.take_if(|_| self.target == self.stepper.horizon());
        if !self.stepper.is_finished() || self.question().is_some() {
            self.ending = None;
        } else if self.ending.is_none() {
            self.ending = Some(Ending {
                route: self.stepper.route(),
                regret: self.stepper.regret(document.table()),
            });
        }
    }

    pub(in crate::editor) fn learn_lengths(
        &mut self,
        comparison: &[(Method, Result<Outcome, TooLong>)],
    ) {
        if let Some((_, result)) =
            comparison.iter().find(|(method, _)| *method == self.stepper.method())
        {
            self.stepper.learn_length(result.map(|outcome| outcome.steps));
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    pub fn is_seeking(&self) -> bool {
        self.stepper.taken() != self.target
    }

    /// The step whose result the quiz is asking for.
    pub fn question(&self) -> Option<&Step> {
        let is_asking = self.quiz.as_ref().is_some_and(|quiz| quiz.is_asking);
        self.stepper.last().filter(|_| is_asking && self.report.is_none())
    }

    pub(in crate::editor) fn go_to(&mut self, step: u64) {
        (self.playback, self.report) = (None, None);
        self.target = step.max(self.quiz.is_some().into()).min(self.stepper.horizon());
        if let Some(quiz) = &mut self.quiz {
            quiz.is_asking = step <= self.stepper.horizon();
            (quiz.has_missed_once, quiz.feedback) = (false, None);
        }
    }

    fn step_on_or_start_again(&mut self) {
        self.go_to(if self.stepper.is_finished() { 1 } else { self.target + 1 });
    }

    pub(in crate::editor) fn toggle_playback(&mut self) {
        if self.playback.take().is_none() {
            self.quiz = None;
            self.step_on_or_start_again();
            self.playback = Some(0.0);
        }
    }

    pub(in crate::editor) fn toggle_quiz(&mut self) {
        if self.quiz.take().is_none() {
            self.quiz = Some(Quiz::default());
            self.step_on_or_start_again();
        }
    }

    pub(in crate::editor) fn elapse(&mut self, seconds: f64) {
        if let Some(part) = &mut self.playback {
            *part += seconds * self.speed;
            self.target += *part as u64;
            *part = part.fract();
        }
    }

    pub(in crate::editor) fn answer_quiz(
        &mut self,
        text: &str,
        document: &Document,
    ) -> Result<(), String> {
        let step = *self.question().ok_or("there is no question; Home starts the quiz again")?;
        let is_infinite = ["i", "inf", "∞"].contains(&text.trim());
        let given = if is_infinite {
            None
        } else {
            Some(parse_whole(text).ok_or("answer with a whole number, or i for ∞")?)
        };
        let is_right = given == step.result().hp().map(i64::from);
        let opening = if is_right {
            "Right.".into()
        } else {
            format!("Not {}.", if is_infinite { "∞" } else { text.trim() })
        };
        let Some(quiz) = &mut self.quiz else { return Ok(()) };
        if !std::mem::replace(&mut quiz.has_missed_once, true) {
            quiz.right += usize::from(is_right);
            quiz.answered += 1;
            if !is_right {
                quiz.feedback = Some((false, format!("{opening} Try again.")));
                return Ok(());
            }
        }
        let sentence = step.sentence(self.stepper.method(), document.table().size());
        let feedback = (is_right, format!("Step {}: {opening} {sentence}", self.target));
        self.go_to(self.target + 1);
        self.quiz.iter_mut().for_each(|quiz| quiz.feedback = Some(feedback.clone()));
        Ok(())
    }
}

impl Level {
    pub(in crate::editor) fn with_lesson(&mut self, change: impl FnOnce(&mut Lesson)) {
        if let Mode::Inspect(lesson) = &mut self.mode {
            change(lesson);
        }
    }

    pub(in crate::editor) fn choose_method(&mut self, method: Method) {
        self.method = method;
        if let Mode::Inspect(lesson) = &mut self.mode {
            lesson.restart(method, &self.document);
        }
    }

    pub(in crate::editor) fn go_to_last_step(&mut self) {
        match self.lesson().and_then(|lesson| lesson.stepper.length()) {
            Some(Err(too_long)) => {
                self.warn(format_args!("it can't be run to the end: {too_long}"))
            }
            _ => self.with_lesson(|lesson| lesson.go_to(u64::MAX)),
        }
    }

    pub(in crate::editor) fn check_table(&self, sheet: Sheet) -> Chore<Self> {
        let solved = self.document.solved().clone();
        let check = move |_: &_| {
            // The dungeon may have been reloaded while the table was being read.
            let sheet = fitting(solved.grid().size(), vec![sheet]).map(|mut it| it.swap_remove(0));
            Ok(sheet.map(|it| (it.summary(), Report::new(solved.grid(), solved.table(), it))))
        };
        // It is compared with every convention and mistake.
        Chore::new("Check", 20 * self.cost_of_all(), check, |level: &mut Self, checked| {
            match checked {
                Ok((summary, report)) => level.show_report(&summary, report),
                Err(cause) => level.warn(cause),
            }
        })
    }

    fn show_report(&mut self, summary: &str, report: Report) {
        self.inform(format!("Checked: {summary}"));
        self.cursor = report.first_wrong.unwrap_or(self.cursor);
        self.reveal(self.cursor);
        self.with_lesson(|lesson| {
            lesson.report = Some(report);
            lesson.playback = None;
            lesson.checked_at = Revision::next();
        });
    }
}

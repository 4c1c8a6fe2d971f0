//! The quiz: its score, and how its present question stands.

use crate::dungeon::Pos;
use crate::format::text::parse_whole;
use crate::lesson::{Step, Stepper};
use crate::phrasing::listed;

/// What the quiz asks about each step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Values,
    /// Which cells it reads. Of a step that reads none, the value is asked for.
    CellsRead,
}

/// What was said of the last answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feedback {
    pub is_right: bool,
    pub text: String,
}

/// What follows an answer.
#[must_use]
pub(super) enum Next {
    SameQuestion,
    /// The next step, beside which this is shown.
    Step(Feedback),
}

#[derive(Default)]
pub struct Quiz {
    topic: Topic,
    /// Whether the last step has been taken with its result hidden.
    is_asking: bool,
    has_missed_once: bool,
    /// The right cells that have been picked so far.
    picked: Vec<Pos>,
    feedback: Option<Feedback>,
    right: usize,
    answered: usize,
}

impl Quiz {
    pub(super) fn on(topic: Topic) -> Self {
        Self { topic, ..Self::default() }
    }

    pub fn topic(&self) -> Topic {
        self.topic
    }

    pub fn feedback(&self) -> Option<&Feedback> {
        self.feedback.as_ref()
    }

    /// How many questions were answered rightly at the first try, and how many at all.
    pub fn score(&self) -> (usize, usize) {
        (self.right, self.answered)
    }

    /// The step that is being asked about.
    pub(super) fn question<'a>(&self, stepper: &'a Stepper) -> Option<&'a Step> {
        if self.is_asking { stepper.last() } else { None }
    }

    /// The cells that have been picked, while the question is which are read.
    pub(super) fn picked(&self, stepper: &Stepper) -> Option<&[Pos]> {
        let reads_any = !self.question(stepper)?.cells_read(stepper.grid()).is_empty();
        (self.topic == Topic::CellsRead && reads_any).then_some(&self.picked)
    }

    /// Starts afresh on another step, or on none once the last has been answered.
    pub(super) fn move_on(&mut self, is_asking: bool, feedback: Option<Feedback>) {
        let Self { topic, right, answered, .. } = *self;
        *self = Self { topic, is_asking, feedback, right, answered, ..Self::default() };
    }

    /// Marks a typed answer, or says why it is none.
    pub(super) fn answer(&mut self, text: &str, stepper: &Stepper) -> Result<Next, String> {
        let step = self
            .question(stepper)
            .ok_or("there is no question; First Step starts the quiz again")?;
        if self.picked(stepper).is_some() {
            return Err("answer by clicking the cells, after Esc".into());
        }
        let (given, shown) = match text.trim() {
            "i" | "inf" | "∞" => (None, "∞"),
            text => {
                (Some(parse_whole(text).ok_or("answer with a whole number, or i for ∞")?), text)
            }
        };
        let fault =
            (given != step.answer()).then(|| format!("Not {shown}. {}", step.consequence(given)));
        let sentence = step.sentence(stepper.method(), stepper.grid().size());
        Ok(self.mark(fault, &sentence, stepper))
    }

    /// Takes a cell as one of those that are read.
    pub(super) fn pick(&mut self, pos: Pos, stepper: &Stepper) -> Next {
        let (Some(step), Some(picked)) = (self.question(stepper), self.picked(stepper)) else {
            return Next::SameQuestion;
        };
        let reads = step.cells_read(stepper.grid());
        let sentence = format!("{} reads {}.", step.pos, listed(reads.iter().map(Pos::to_string)));
        if !reads.contains(&pos) {
            return self.mark(Some(step.why_unread(pos, stepper.grid())), &sentence, stepper);
        }
        if !picked.contains(&pos) {
            self.picked.push(pos);
        }
        if self.picked.len() < reads.len() {
            Next::SameQuestion
        } else {
            self.mark(None, &sentence, stepper)
        }
    }

    /// Scores an answer, which has a `fault` if it is wrong. That gets one more try, and then the
    /// `solution`.
    fn mark(&mut self, fault: Option<String>, solution: &str, stepper: &Stepper) -> Next {
        let is_right = fault.is_none();
        if !self.has_missed_once {
            self.right += usize::from(is_right);
            self.answered += 1;
            if let Some(fault) = fault {
                self.has_missed_once = true;
                self.feedback = Some(Feedback { is_right, text: format!("{fault} Try again.") });
                return Next::SameQuestion;
            }
        }
        let opening = fault.as_deref().unwrap_or("Right.");
        Next::Step(Feedback {
            is_right,
            text: format!("Step {}: {opening} {solution}", stepper.taken()),
        })
    }
}

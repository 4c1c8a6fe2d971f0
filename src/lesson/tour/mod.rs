//! The guided lesson: why the table is filled backward, in a few small scenes.
//!
//! Each picture is worked out by the method that its scene is about.

mod backward;
mod figure;
mod forward;
mod opening;
#[cfg(test)]
mod tests;

use super::Preference;
use crate::dungeon::Direction;
pub use figure::Figure;
use opening::Walk;

pub const TITLE: &str = "Why the Dungeon Game is solved backward";

const SCENES: [fn(&Tour) -> Scene; 18] = [
    |_| opening::problem(),
    |tour| opening::try_it(tour.walk.as_ref()),
    |_| opening::lowest_point(),
    |_| opening::every_route(),
    |_| forward::two_numbers(),
    |_| forward::choice(),
    |tour| forward::first_defeat(tour.choice),
    |tour| forward::second_defeat(tour.choice),
    |_| forward::useful_pairs(),
    |_| forward::pile(),
    |_| backward::goal(),
    |_| backward::step_back(),
    |_| backward::floor(),
    |_| backward::minimum(),
    |_| backward::answer(),
    |_| backward::memo(),
    |_| backward::table(),
    |_| backward::one_row(),
];

/// One picture, and the few sentences that go with it.
pub struct Scene {
    pub title: &'static str,
    pub paragraphs: Vec<String>,
    /// A formula, or a few lines of code.
    pub code: Option<String>,
    /// The sentence to take away, or the question to answer.
    pub point: String,
    pub figure: Figure,
    pub task: Task,
}

/// What the learner can do in a scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Read,
    /// Lead the knight, who starts with this many HP.
    Walk(i32),
    /// Choose one of the [`CHOICES`].
    Choose,
}

/// The two paths that meet in the scene where one has to be chosen.
pub const CHOICES: [(Preference, &str); 2] =
    [(Preference::HighSum, "Keep the upper path"), (Preference::LowNeed, "Keep the lower path")];

impl Scene {
    fn new(title: &'static str, paragraphs: &[&str], point: &str, figure: Figure) -> Self {
        let paragraphs = paragraphs.iter().map(|&text| text.into()).collect();
        Self { title, paragraphs, code: None, point: point.into(), figure, task: Task::Read }
    }

    fn with_code(self, code: impl Into<String>) -> Self {
        Self { code: Some(code.into()), ..self }
    }
}

/// Something that the learner does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TourAction {
    /// Goes to the scene with this index, or as near to it as there is one.
    GoTo(usize),
    Choose(Preference),
    /// Puts the knight at the start, with this many HP.
    StartWith(i32),
    Move(Direction),
    TakeBack,
}

/// How far a learner has come, and what they have done on the way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    index: usize,
    /// `None` on slides, where the knight can't be led.
    walk: Option<Walk>,
    choice: Preference,
}

impl Default for Tour {
    fn default() -> Self {
        Self { index: 0, walk: Some(Walk::default()), choice: Preference::LowNeed }
    }
}

impl Tour {
    pub const LENGTH: usize = SCENES.len();

    /// Every scene, as it is shown to someone who can only turn the page.
    pub fn slides() -> impl Iterator<Item = Scene> {
        SCENES.into_iter().map(|scene| scene(&Self { walk: None, ..Self::default() }))
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn is_at_end(&self) -> bool {
        self.index + 1 == Self::LENGTH
    }

    pub fn scene(&self) -> Scene {
        SCENES[self.index](self)
    }

    pub fn act(&mut self, action: TourAction) {
        match (action, &mut self.walk) {
            (TourAction::GoTo(index), _) => self.index = index.min(Self::LENGTH - 1),
            (TourAction::Choose(choice), _) => {
                self.choice = choice;
                self.act(TourAction::GoTo(self.index + 1));
            }
            (TourAction::StartWith(hp), Some(walk)) => *walk = Walk::starting_with(hp),
            (TourAction::Move(direction), Some(walk)) => walk.go(direction),
            (TourAction::TakeBack, Some(walk)) => walk.take_back(),
            (_, None) => {}
        }
    }
}

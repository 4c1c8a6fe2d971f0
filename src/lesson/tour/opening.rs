//! The scenes that state the problem, and let the learner try it.

use super::figure::{dungeon, stepped};
use super::{Figure, Scene, Task};
use crate::dungeon::{Direction, Grid, Hp, Pos};
use crate::lesson::{Edge, Ink, Marking, Method};
use crate::phrasing::number;
use crate::play::{Run, Stop};
use crate::solver::Table;

const MOST_HP: i32 = 20;

/// The problem's usual first example.
pub(super) fn classic() -> Grid {
    dungeon(&[[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])
}

/// A knight who is being led through the classic dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Walk(Run);

impl Default for Walk {
    fn default() -> Self {
        Self::starting_with(10)
    }
}

impl Walk {
    pub fn starting_with(hp: i32) -> Self {
        Self(Run::new(&classic(), Hp::clamped(hp.min(MOST_HP).into())))
    }

    pub fn go(&mut self, direction: Direction) {
        self.0.go(&classic(), direction);
    }

    pub fn take_back(&mut self) {
        self.0.rewind_to(self.0.trail().len().saturating_sub(2));
    }

    fn figure(&self, ink: Ink) -> Figure {
        let trail = self.0.trail().iter();
        let entries = trail.clone().map(|stop| (stop.pos, format!("{} HP", number(stop.hp))));
        let caption = "What each cell adds, and on his path the HP that he has left";
        Figure { entries: entries.collect(), caption, ..Figure::of_values(classic()) }
            .marked([Marking::Path(trail.map(|stop| stop.pos).collect(), ink)])
    }

    /// How he stands, and the colour of his path.
    fn outcome(&self) -> (String, Ink) {
        let (grid, start, Stop { pos, hp }) = (classic(), self.0.start().get(), self.0.knight());
        let lowest = self.0.trail().iter().map(|stop| stop.hp).fold(start.into(), i64::min);
        let is_least = Table::new(&grid).min_hp().is_some_and(|least| least.get() == start);
        if hp < 1 {
            let advice =
                if pos == Pos::START { "Give him more" } else { "Try another way, or more HP" };
            (format!("He falls to {} HP, and dies. {advice}.", number(hp)), Ink::Wrong)
        } else if pos != grid.size().goal() {
            (format!("He has {hp} HP left. Where next?"), Ink::Active)
        } else if is_least {
            (format!("He arrives, and {start} is the least that he can start with."), Ink::Right)
        } else if lowest > 1 {
            (
                format!("He arrives, and never had less than {lowest} HP. Try with fewer."),
                Ink::Right,
            )
        } else {
            (
                format!("Starting with {start} is just enough. Does another way need less?"),
                Ink::Right,
            )
        }
    }
}

pub(super) fn problem() -> Scene {
    Scene::new(
        "The problem",
        &[
            "The knight, K, must reach the princess, P. He moves only right or down.",
            "Each cell that he enters adds its number to his health, or HP. The first and the last \
             count too. At 0 or less he dies.",
        ],
        "What is the least HP that he can start with?",
        Figure::of_values(classic()),
    )
}

pub(super) fn try_it(walk: Option<&Walk>) -> Scene {
    let Some(walk) = walk else {
        return Scene::new(
            "Try it",
            &["Pick a route, and follow his HP along it from cell to cell."],
            "Can he get through if he starts with 10 HP? With 8? How low can you go?",
            Figure::of_values(classic()),
        );
    };
    let (outcome, ink) = walk.outcome();
    let text = "Choose his starting HP, and lead him with the arrow keys or by clicking the cells.";
    Scene {
        task: Task::Walk(walk.0.start().get()),
        ..Scene::new("Try it", &[text], &outcome, walk.figure(ink))
    }
}

pub(super) fn lowest_point() -> Scene {
    let mut walk = Walk::starting_with(8);
    for direction in [Direction::Down, Direction::Down, Direction::Right, Direction::Right] {
        walk.go(direction);
    }
    let lowest = Pos::new(1, 0);
    Scene::new(
        "What a route needs",
        &[
            "This route gains 28 HP in all, but the healing comes late. Its first two cells take 7.",
            "Starting with 8, he is left with 1 there, and lives. With 7 he would die.",
        ],
        "A route is only as good as its lowest point.",
        walk.figure(Ink::Active).marked([
            Marking::Highlight(lowest),
            Marking::Label(lowest, Edge::Bottom, "lowest".into(), Ink::Active),
        ]),
    )
}

pub(super) fn every_route() -> Scene {
    let walked = stepped(Method::Backtrack, &classic(), u64::MAX);
    let caption = "How many paths lead to each cell";
    Scene::new(
        "Walk every route?",
        &[
            "We could walk every route, and take the one that needs least. Here there are \
             only 6.",
            "But a 10 × 10 dungeon has 48,620 routes, and a 20 × 20 has over 35 billion.",
        ],
        "That is too slow. Paths that meet in a cell must share their work.",
        Figure::of_marks(&walked, caption, |mark| mark.magnitude().map(number))
            .marked([Marking::Highlight(classic().size().goal())]),
    )
}

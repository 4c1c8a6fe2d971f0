//! The scenes that go forward from the start, and show why that is hard.

use super::figure::{dungeon, stepped};
use super::{Figure, Scene, Task};
use crate::dungeon::{Grid, Pos};
use crate::lesson::{Edge, Ink, Mark, Marking, Method, Pair, Preference};
use crate::phrasing::{number, signed};
use crate::solver::Table;

/// The cell in which the upper and the lower path meet.
const MEETING: Pos = Pos::new(1, 2);
const UPPER: [Pos; 4] = [Pos::START, Pos::new(0, 1), Pos::new(0, 2), MEETING];
const LOWER: [Pos; 4] = [Pos::START, Pos::new(1, 0), Pos::new(1, 1), MEETING];

/// The dungeon of the two paths, with the goal that defeats `kept`.
fn defeating(kept: Preference) -> Grid {
    let goal = if kept == Preference::LowNeed { -8 } else { 0 };
    dungeon(&[[0, -4, 9], [-1, 0, 0], [-9, -9, goal]])
}

/// That dungeon, before its ending is known.
fn unfinished() -> Figure {
    Figure { hides_last_row: true, ..Figure::of_values(defeating(Preference::LowNeed)) }
}

/// Each cell of `path`, with the pair that the path has there.
fn pairs_along(path: [Pos; 4]) -> [(Pos, Pair); 4] {
    let (grid, mut pair) = (unfinished().grid, Pair::OUTSIDE);
    path.map(|pos| {
        pair = pair.entering(grid.value(pos).unwrap_or(0));
        (pos, pair)
    })
}

pub(super) fn two_numbers() -> Scene {
    let entry = |(pos, Pair { needed, sum })| (pos, format!("need {needed}\nsum {}", signed(sum)));
    let entries = pairs_along(UPPER).map(entry).into();
    let caption = "What each cell adds, and on the path its two numbers so far";
    Scene::new(
        "Going forward",
        &[
            "Here is another dungeon, whose last row is still hidden. Follow one path from the \
             start.",
            "Its need is the starting HP that it has needed so far. Its sum is what its cells have \
             added in all. The −4 raises the need to 5. The +9 lifts the sum, but comes too late \
             to lower the need.",
        ],
        "Going forward, a path has two numbers.",
        Figure { entries, caption, ..unfinished() }
            .marked([Marking::Path(UPPER.into(), Ink::Active)]),
    )
}

pub(super) fn choice() -> Scene {
    let mut figure = unfinished().marked([Marking::Highlight(MEETING)]);
    for (path, name, edge) in [(UPPER, "upper", Edge::Top), (LOWER, "lower", Edge::Bottom)] {
        let [.., (_, Pair { needed, sum })] = pairs_along(path);
        let text = format!("{name}: need {needed}, sum {}", signed(sum));
        figure = figure.marked([
            Marking::Path(path.into(), Ink::Active),
            Marking::Label(MEETING, edge, text, Ink::Active),
        ]);
    }
    let scene = Scene::new(
        "Two paths meet",
        &[
            "Two paths come to the framed cell, and a table has room for only one of them.",
            "The upper one needs 5 HP, and has gained 5. The lower one needs only 2, but has lost 1.",
        ],
        "Which would you keep?",
        figure,
    );
    Scene { task: Task::Choose, ..scene }
}

/// The ending with which the `kept` path is the wrong one.
fn defeat(title: &'static str, kept: Preference, point: &str) -> Scene {
    let (method, paragraphs) = match kept {
        Preference::LowNeed => (
            Method::Forward,
            [
                "Say you keep the lower path, which needs less. Then the last row turns out like \
                 this.",
                "The goal takes 8, and that path has no HP to spare, so its need jumps to 10. The \
                 upper path, dashed, has gained enough, and still needs only 5.",
            ],
        ),
        Preference::HighSum => (
            Method::LargestSum,
            [
                "Say you keep the upper path, which has gained more. Then the last row turns out \
                 like this.",
                "The goal is harmless, so the gain is never used, and that path still needs 5. The \
                 lower path, dashed, needs only 2.",
            ],
        ),
    };
    let grid = defeating(kept);
    let ending = stepped(method, &grid, u64::MAX).ending(&Table::new(&grid));
    let figure = Figure::of_values(grid).marked(ending.iter().flat_map(|ending| ending.markings()));
    Scene::new(title, &paragraphs, point, figure)
}

pub(super) fn first_defeat(choice: Preference) -> Scene {
    defeat("The wrong one", choice, "You have dropped the path that wins.")
}

pub(super) fn second_defeat(choice: Preference) -> Scene {
    let other =
        if choice == Preference::LowNeed { Preference::HighSum } else { Preference::LowNeed };
    defeat("And the other?", other, "Neither choice is safe. It depends on what is still to come.")
}

pub(super) fn useful_pairs() -> Scene {
    let stepper = stepped(Method::Pairs, &defeating(Preference::LowNeed), u64::MAX);
    let caption = "The need and the sum of each path that is kept";
    Scene::new(
        "Keep them both",
        &[
            "Then keep every pair of numbers that could be of use. Drop one only if another needs \
             no more, and has no smaller sum.",
            "The framed cell keeps two pairs. The goal tries both, and finds the right answer, 5.",
        ],
        "This is always right.",
        Figure::of_marks(&stepper, caption, |mark| Some(mark.text()))
            .marked([Marking::Highlight(MEETING)]),
    )
}

pub(super) fn pile() -> Scene {
    let grid = dungeon(&[
        [0, -5, 12, -7, -5],
        [-20, -4, -15, -6, 7],
        [12, 3, 4, 9, -2],
        [-16, -9, -10, -10, 0],
        [20, 14, 11, 18, 1],
    ]);
    let stepper = stepped(Method::Pairs, &grid, u64::MAX);
    let count = |mark: Mark| mark.magnitude().map(number);
    Scene::new(
        "But they pile up",
        &[
            "In this 5 × 5 dungeon the goal already keeps 9 pairs, and a larger one can have many \
             more.",
            "All of them are kept because we don't know what comes next.",
        ],
        "What if we did know?",
        Figure::of_marks(&stepper, "How many pairs each cell keeps", count)
            .marked([Marking::Highlight(grid.size().goal())]),
    )
}

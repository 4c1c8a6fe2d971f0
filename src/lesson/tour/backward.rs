//! The scenes that go backward from the goal, and then turn the rule into code.

use super::figure::stepped;
use super::opening::classic;
use super::{Figure, Scene};
use crate::dungeon::Pos;
use crate::lesson::{Ink, Mark, Marking, Method, Recurrence};
use crate::solver::Table;

const NEEDED: &str = "The HP that he needs on entering each cell";
const GOAL: Pos = Pos::new(2, 2);
const ABOVE_GOAL: Pos = Pos::new(1, 2);
const LEFT_OF_GOAL: Pos = Pos::new(2, 1);
const MIDDLE: Pos = Pos::new(1, 1);

/// The table with only `cells` filled in. The last is framed, with arrows from its exits.
fn filled(cells: &[Pos]) -> Figure {
    let mut figure = after(Method::Table, u64::MAX);
    figure.entries.retain(|pos, _| cells.contains(pos));
    let Some(&last) = cells.last() else { return figure };
    figure.marked(reading(last))
}

fn reading(pos: Pos) -> Vec<Marking> {
    let exits = crate::Direction::BOTH.map(|way| pos.step(way));
    let exits: Vec<_> = exits.into_iter().filter(|&exit| classic().size().contains(exit)).collect();
    Marking::of_reading(pos, &exits)
}

fn after(method: Method, steps: u64) -> Figure {
    Figure::of_marks(&stepped(method, &classic(), steps), NEEDED, |mark| Some(mark.text()))
}

pub(super) fn goal() -> Scene {
    Scene::new(
        "Start from the goal",
        &[
            "Back to the first dungeon, with a new question for each cell: how much HP does he need \
             on entering it, to get to the end alive?",
            "The goal takes 5, and he must have 1 left. So it needs 6.",
        ],
        "That is one number, and it doesn't matter how he got there.",
        filled(&[GOAL]),
    )
}

pub(super) fn step_back() -> Scene {
    Scene::new(
        "One step back",
        &["The framed cell leads only to the goal, so he must leave it with 6. It gives him 1 of those."],
        "A cell needs what its exit needs, less its own value.",
        filled(&[GOAL, ABOVE_GOAL]),
    )
    .with_code("6 − 1 = 5")
}

pub(super) fn floor() -> Scene {
    Scene::new(
        "Why max(1, …)",
        &[
            "This cell gives 30, and 6 − 30 is −24. But he can't walk in with −24 HP. He would have \
             died before he got there.",
        ],
        "However much healing lies ahead, he needs at least 1 to be alive.",
        filled(&[GOAL, ABOVE_GOAL, LEFT_OF_GOAL]),
    )
    .with_code("max(1, 6 − 30) = 1")
}

pub(super) fn minimum() -> Scene {
    let recurrence = Recurrence::at(&classic(), &Table::new(&classic()), MIDDLE);
    let code = recurrence.map(|it| format!("{} = {}", it.with_numbers(), it.result()));
    let scene = Scene::new(
        "Why min",
        &[
            "This cell has two exits. The one to the right needs 5, and the one below needs 1.",
            "He goes down, so he must leave with 1. The cell takes 10 first, so it needs 11.",
        ],
        "He chooses his way, so only the exit that needs less counts.",
        filled(&[GOAL, ABOVE_GOAL, LEFT_OF_GOAL, MIDDLE]),
    );
    Scene { code, ..scene }
}

pub(super) fn answer() -> Scene {
    let route = Table::new(&classic()).route();
    let path = route.map(|route| Marking::Path(route.cells().to_vec(), Ink::Right));
    Scene::new(
        "The answer",
        &["The same rule fills every cell. To find the route, begin at the start and always step \
             to the exit that needs less."],
        "The start needs 7, and that is the answer.",
        after(Method::Table, u64::MAX).marked(path).marked([Marking::Highlight(Pos::START)]),
    )
    .with_code("max(1, min(right, down) − value)")
}

pub(super) fn memo() -> Scene {
    let stepper = stepped(Method::Recursive, &classic(), u64::MAX);
    let times = |mark: Mark| Some(format!("×{}", mark.magnitude()?));
    Scene::new(
        "The memo",
        &["As code, the rule is a function that calls itself for both exits. But every path to a \
             cell then solves it again: 19 times in all, and the goal 6 times."],
        "A memo keeps each result, so each of the 9 cells is solved once.",
        Figure::of_marks(&stepper, "How often each cell is solved, with no memo", times),
    )
    .with_code("if (r, c) in memo:\n    return memo[r, c]")
}

pub(super) fn table() -> Scene {
    Scene::new(
        "The table",
        &["The memo ends up as a full table, so fill one directly: from the bottom row up, and \
             from right to left. A cell's exits are then ready when its turn comes."],
        "That takes 400 steps for the 20 × 20 dungeon with 35 billion routes.",
        after(Method::Padded, 5).marked(reading(MIDDLE)),
    )
    .with_code("for r in reversed(range(m)):\n    for c in reversed(range(n)):")
}

pub(super) fn one_row() -> Scene {
    let mut figure = after(Method::Rolling, 4).marked(reading(MIDDLE));
    figure.caption = "The one row, just before the framed cell is worked out";
    Scene::new(
        "One row",
        &[
            "A cell reads only the one below it and the one to its right. So these three numbers are \
             all that is still needed, and each new one can replace the one below it.",
        ],
        "Going backward, what is to come is already known, so one number a cell is enough.",
        figure,
    )
    .with_code("after = min(row[c], row[c + 1])\nrow[c] = max(1, after - d[r][c])")
}

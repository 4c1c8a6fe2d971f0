//! Steps and cells in words, with their real numbers.

use super::{Method, Regret, Step, StepKind, Stepper, WalkEnd};
use crate::dungeon::{Direction, Grid, Pos, Size};
use crate::phrasing::{operand, signed};
use crate::solver::{Required, Table};

/// The recurrence at one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recurrence {
    pub value: i32,
    /// What the cells to the right and below need. The goal has no exits.
    pub exits: Option<[Required; 2]>,
}

impl Recurrence {
    /// The recurrence at `pos`, or `None` for a wall.
    pub fn at(grid: &Grid, table: &Table, pos: Pos) -> Option<Self> {
        let exits = [Direction::Right, Direction::Down]
            .map(|direction| table.required(pos.step(direction)));
        Some(Self { value: grid.value(pos)?, exits: (pos != grid.size().goal()).then_some(exits) })
    }

    pub fn result(self) -> Required {
        self.exits.map_or(Required::ALIVE, |[right, down]| right.min(down)).before(self.value)
    }

    /// The exit that the route takes.
    pub fn choice(self) -> Option<Direction> {
        if self.result() == Required::INFINITE {
            return None;
        }
        let [right, down] = self.exits?;
        Some(if right < down { Direction::Right } else { Direction::Down })
    }

    pub fn in_general(self) -> &'static str {
        if self.exits.is_some() {
            "max(1, min(right, down) − value)"
        } else {
            "max(1, 1 − value)"
        }
    }

    pub fn with_numbers(self) -> String {
        match self.exits {
            Some([right, down]) => {
                format!("max(1, min({right}, {down}) − {})", operand(self.value))
            }
            None => format!("max(1, 1 − {})", operand(self.value)),
        }
    }

    pub fn conclusion(self) -> String {
        match (self.exits, self.choice()) {
            (None, _) => format!("{}, and he arrives alive", self.result()),
            (_, None) => "∞: both exits are closed".into(),
            (Some([right, down]), _) if right == down => {
                format!("{}; a tie goes down", self.result())
            }
            (_, Some(direction)) => format!("{}, then go {direction}", self.result()),
        }
    }
}

impl Step {
    /// The number that the step works out, which is what the quiz asks for.
    pub fn result(&self) -> Required {
        match self.kind {
            StepKind::Backward { right, down, .. } => right.min(down).before(self.value),
            StepKind::Walk { added, .. } => Required::exactly(added + 1),
            StepKind::Forward { kept, .. } => {
                kept.map_or(Required::INFINITE, |pair| Required::exactly(pair.needed))
            }
        }
    }

    /// The cells whose results it reads, each with whether that was a hit in the memo.
    pub fn reads(&self) -> Vec<(Pos, bool)> {
        let pos = self.pos;
        match self.kind {
            StepKind::Backward { cached: [right, down], .. } => {
                vec![(pos.step(Direction::Right), right), (pos.step(Direction::Down), down)]
            }
            StepKind::Walk { .. } => Vec::new(),
            StepKind::Forward { .. } => {
                let above = pos.row.checked_sub(1).map(|row| Pos { row, ..pos });
                let left = pos.column.checked_sub(1).map(|column| Pos { column, ..pos });
                above.into_iter().chain(left).map(|pos| (pos, false)).collect()
            }
        }
    }

    pub fn question(&self, size: Size) -> String {
        let pos = self.pos;
        let value = signed(self.value);
        match self.kind {
            StepKind::Backward { .. } if pos == size.goal() => {
                format!("The goal {pos} is {value}. What HP does he need on entering it?")
            }
            StepKind::Backward { right, down, .. } => {
                format!(
                    "{pos} is {value}; right needs {right} and down needs {down}. What HP does he \
                     need on entering it?"
                )
            }
            StepKind::Walk { .. } => format!(
                "The path enters {pos}, which is {value}. What starting HP does it need so far?"
            ),
            StepKind::Forward { .. } => {
                format!(
                    "{pos} is {value}. The method extends the path from above or the one from the \
                     left, whichever it prefers. What starting HP does the extended path need?"
                )
            }
        }
    }

    pub fn sentence(&self, method: Method, size: Size) -> String {
        let pos = self.pos;
        let result = self.result();
        match self.kind {
            StepKind::Backward { right, down, cached } => {
                // A border, or the array's first contents, makes every cell an ordinary one.
                let has_base_cases = !matches!(method, Method::Padded | Method::Rolling);
                let exits = (pos != size.goal() || !has_base_cases).then_some([right, down]);
                let formula = match (pos.row == size.goal().row, pos.column == size.goal().column) {
                    (true, false) if has_base_cases => format!(
                        "can only go right, so it needs max(1, {right} − {})",
                        operand(self.value)
                    ),
                    (false, true) if has_base_cases => format!(
                        "can only go down, so it needs max(1, {down} − {})",
                        operand(self.value)
                    ),
                    _ => {
                        format!("needs {}", Recurrence { value: self.value, exits }.with_numbers())
                    }
                };
                let hits = match cached {
                    [true, true] => "; both exits were cache hits",
                    [true, false] => "; right was a cache hit",
                    [false, true] => "; down was a cache hit",
                    [false, false] => "",
                };
                format!(
                    "{}{pos} {formula} = {result}{hits}.",
                    if exits.is_none() { "The goal " } else { "" }
                )
            }
            StepKind::Walk { hp, end, .. } => {
                let needs = match end {
                    WalkEnd::GoesOn => format!("The path needs {result} HP so far"),
                    WalkEnd::Arrives => format!("This route needs {result} HP"),
                    WalkEnd::NewBest => format!("This route needs {result} HP, the best yet"),
                    WalkEnd::NoBetter { best } => {
                        format!("This route needs {result} HP, no better than {best}")
                    }
                    WalkEnd::Cut { best } => {
                        format!("The path needs {result} HP and can't beat {best}, so it is cut")
                    }
                };
                let value = signed(self.value);
                format!("Starting with {result} HP, he has {hp} after {value} at {pos}. {needs}.")
            }
            StepKind::Forward { above, left, kept } => match (above, left, kept) {
                (Some(above), Some(left), Some(kept)) => {
                    format!(
                        "At {pos}, from above gives {above} and from the left {left}; it keeps \
                         {kept}."
                    )
                }
                (.., Some(kept)) => format!(
                    "One path enters {pos}, and after {} its pair is {kept}.",
                    signed(self.value)
                ),
                (.., None) => format!("No path reaches {pos}, so it keeps no pair."),
            },
        }
    }
}

impl Stepper {
    /// What a finished run has found. `table` is the right one.
    pub fn conclusion(&self, table: &Table, regret: Option<&Regret>) -> String {
        let answer = self.answer();
        let right = table.required(Pos::START);
        match (self.method(), regret) {
            (_, Some(Regret { pos, kept, dropped, .. })) => format!(
                "It answers {answer}, but {right} is enough. At {pos} it kept {kept} and dropped \
                 {dropped}, which would have done better in the end."
            ),
            (Method::Greedy, _) if answer != right => format!(
                "It answers {answer}, but {right} is enough: the better next cell led to worse \
                 ones."
            ),
            (Method::Forward | Method::Greedy | Method::LargestSum, None) => format!(
                "It answers {answer}, which happens to be right here. The method is still \
                 unsound: see File > Examples."
            ),
            _ if answer == Required::INFINITE => "The start needs ∞: there is no route.".into(),
            (Method::Backtrack | Method::Pruned, _) => format!("The best route needs {answer} HP."),
            (Method::Rolling, _) => format!(
                "The answer is {answer}, the array's first entry. The rows that would give the \
                 route are gone."
            ),
            _ => format!(
                "The answer is {answer}. From the start, the route follows the exit that needs \
                 less."
            ),
        }
    }
}

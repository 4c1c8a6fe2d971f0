//! Steps and cells in words, with their real numbers.

use super::binary_search::leaving;
use super::{Guess, Method, Step, StepKind, WalkEnd};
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
    /// The cells whose results it reads, each with whether that was a hit in the memo.
    pub fn reads(&self) -> Vec<(Pos, bool)> {
        let pos = self.pos;
        match self.kind {
            StepKind::Backward { cached: [right, down], .. } => {
                vec![(pos.step(Direction::Right), right), (pos.step(Direction::Down), down)]
            }
            StepKind::Walk { .. } => Vec::new(),
            StepKind::Offer { last_move, .. } => last_move
                .and_then(|way| pos.before(way))
                .map(|from| (from, false))
                .into_iter()
                .collect(),
            StepKind::Forward { .. } | StepKind::Try { .. } => Direction::BOTH
                .into_iter()
                .filter_map(|way| Some((pos.before(way)?, false)))
                .collect(),
        }
    }

    pub fn sentence(&self, method: Method, size: Size) -> String {
        let pos = self.pos;
        let result = self.answer().map_or("∞".into(), |hp| hp.to_string());
        match self.kind {
            StepKind::Backward { .. } if self.answer().is_none() => {
                format!("No exit of {pos} leads to the goal, so it needs ∞.")
            }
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
                (.., Some(kept)) if pos == Pos::START => format!(
                    "The start {pos} is {}, so every path begins with {kept}.",
                    signed(self.value)
                ),
                (.., Some(kept)) => format!(
                    "One path enters {pos}, and after {} its pair is {kept}.",
                    signed(self.value)
                ),
                (.., None) => format!("No path reaches {pos}, so it keeps no pair."),
            },
            StepKind::Offer { path, last_move: None, .. } => {
                let pair = path.entering(self.value);
                format!(
                    "The start {pos} is {}, so every path begins with {pair}.",
                    signed(self.value)
                )
            }
            StepKind::Offer { path, last_move: Some(way), beaten_by } => {
                let pair = path.entering(self.value);
                let fate = match beaten_by {
                    Some(kept) => format!("It is dropped, since {kept} is as good in both numbers"),
                    None => "It is kept, since no other there is as good in both numbers".into(),
                };
                format!(
                    "The path {path} enters {pos} {}, and becomes {pair}. {fate}.",
                    way.origin()
                )
            }
            StepKind::Try { guess, entering } => self.sentence_of_try(guess, entering, size),
        }
    }

    fn sentence_of_try(&self, guess: Guess, entering: u32, size: Size) -> String {
        let (pos, start, value) = (self.pos, guess.hp(), signed(self.value));
        let left = leaving(entering, self.value);
        let fate = if left == 0 {
            format!("{value} kills him")
        } else {
            format!("after {value} has {left}")
        };
        let mut sentence = if pos == Pos::START {
            let Guess { low, high } = guess;
            let range =
                if low == high { format!("Only {low} is") } else { format!("{low} to {high} are") };
            format!(
                "{range} left to try, so it guesses {start}. He enters {pos} with that, and {fate}."
            )
        } else if entering == 0 {
            format!("Starting with {start} HP, he can't get to {pos} alive.")
        } else {
            format!(
                "Starting with {start} HP, he enters {pos} with at most {entering}, and {fate}."
            )
        };
        if pos == size.goal() {
            sentence +=
                &format!(" So {start} is {}.", if left > 0 { "enough" } else { "too little" });
        }
        sentence
    }
}

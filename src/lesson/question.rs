//! The quiz's questions about a step, and what would come of a wrong answer.

use super::binary_search::leaving;
use super::{Method, Step, StepKind};
use crate::dungeon::{Direction, Grid, Pos, Size};
use crate::phrasing::{number, signed};

impl Step {
    /// The number that the step works out, or `None` for ∞.
    pub fn answer(&self) -> Option<i64> {
        match self.kind {
            StepKind::Backward { right, down, .. } => {
                right.min(down).before(self.value).finite().map(i64::from)
            }
            StepKind::Walk { added, .. } => Some(i64::from(added) + 1),
            StepKind::Forward { kept, .. } => kept.map(|pair| pair.needed.into()),
            StepKind::Offer { path, .. } => Some(path.entering(self.value).needed.into()),
            StepKind::Try { entering, .. } => Some(leaving(entering, self.value).into()),
        }
    }

    /// The question to which [`Step::answer`] is the answer.
    pub fn question(&self, method: Method, size: Size) -> String {
        let (pos, value) = (self.pos, signed(self.value));
        let needs = "What starting HP does it need?";
        match self.kind {
            StepKind::Backward { .. } if pos == size.goal() => {
                format!("The goal {pos} is {value}. What HP does he need on entering it?")
            }
            StepKind::Backward { right, down, .. } => {
                let exits = match (pos.row == size.goal().row, pos.column == size.goal().column) {
                    (true, _) => format!("its only exit, to the right, needs {right}"),
                    (_, true) => format!("its only exit, below, needs {down}"),
                    _ => format!("right needs {right} and down needs {down}"),
                };
                format!("{pos} is {value}, and {exits}. What HP does he need on entering it?")
            }
            StepKind::Try { guess, .. } => format!(
                "He starts with {} HP, and {pos} is {value}. What is the most HP that he can leave \
                 it with? Answer 0 if he is dead.",
                guess.hp()
            ),
            _ if pos == Pos::START => {
                format!("The start {pos} is {value}. What HP does he need to survive it?")
            }
            StepKind::Walk { .. } => {
                format!("The path enters {pos}, which is {value}. What starting HP does it need?")
            }
            StepKind::Offer { path, last_move, .. } => format!(
                "The path {path} enters {pos} {}, and that cell is {value}. What starting HP does \
                 it then need?",
                last_move.map_or("", Direction::origin),
            ),
            StepKind::Forward { above: Some(_), left: Some(_), .. } => {
                let wish =
                    if method == Method::Forward { "needs less" } else { "has the larger sum" };
                format!(
                    "{pos} is {value}. Of the paths from above and from the left, the method keeps \
                     the one that then {wish}. {needs}"
                )
            }
            StepKind::Forward { above: None, left: None, .. } => {
                format!("No path leads to {pos}. What starting HP would get him there?")
            }
            StepKind::Forward { above, .. } => {
                let way = if above.is_some() { Direction::Down } else { Direction::Right };
                format!("{pos} is {value}, and one path enters it, {}. {needs}", way.origin())
            }
        }
    }

    /// What would happen to the knight if the answer were `given`, which it isn't. `None` is ∞.
    pub fn consequence(&self, given: Option<i64>) -> String {
        let (Some(given), Some(answer)) = (given, self.answer()) else {
            return match (self.kind, given) {
                (StepKind::Try { .. }, _) => "His HP is always a number.".into(),
                (_, None) => "The way is open, so some HP is enough.".into(),
                (_, Some(_)) => "However much HP he has, walls close the way.".into(),
            };
        };
        let left = given.saturating_add(self.value.into());
        match self.kind {
            StepKind::Try { entering: 0, .. } => "He is dead before he gets here.".into(),
            StepKind::Try { entering, .. } => {
                format!(
                    "At best he enters with {entering} HP, and the cell's value is added to that."
                )
            }
            _ if given < 1 => format!("With {} HP he is dead already.", number(given)),
            StepKind::Backward { .. } if left < 1 => {
                format!("With {given} HP he falls to {} here, and dies.", number(left))
            }
            StepKind::Backward { .. } if given < answer => format!(
                "With {given} HP he leaves with {left}, which is too little for what comes next, \
                 and dies further on."
            ),
            StepKind::Backward { .. } => format!(
                "With {given} HP he leaves with {left} and gets through, but that is more than he \
                 needs."
            ),
            _ if given < answer => format!("Starting with {given} HP, he dies on this path."),
            _ => format!("Starting with {given} HP he lives, but on this path less would do."),
        }
    }

    /// The cells of `grid` whose results it reads. A wall has none.
    pub fn cells_read(&self, grid: &Grid) -> Vec<Pos> {
        let cells = self.reads().into_iter().map(|(pos, _)| pos);
        cells.filter(|&pos| grid.value(pos).is_some()).collect()
    }

    /// Why `other` is not among [`Step::cells_read`].
    pub fn why_unread(&self, other: Pos, grid: &Grid) -> String {
        let pos = self.pos;
        match self.kind {
            _ if other == pos => format!("{pos} is the cell that is being worked out."),
            _ if grid.value(other).is_none() => format!("{other} is a wall, and holds no result."),
            StepKind::Backward { .. } => format!(
                "He can't move from {pos} to {other}. What a cell needs depends on where he goes \
                 next."
            ),
            StepKind::Offer { .. } if Direction::BOTH.iter().any(|&way| other.step(way) == pos) => {
                format!("The paths from {other} have steps of their own.")
            }
            _ => format!(
                "He can't move from {other} to {pos}. This method looks at where he has come from."
            ),
        }
    }
}

//! Each method as a program that LeetCode would take, and the lines that a step runs.
//!
//! In `assets/listings/`, a comment of `@` and a role marks each line that can be lit.

use super::{Method, Step, StepKind, WalkEnd};
use crate::dungeon::{Pos, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Python,
    Java,
    Cpp,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::Python, Self::Java, Self::Cpp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::Java => "Java",
            Self::Cpp => "C++",
        }
    }
}

pub struct Line {
    pub code: &'static str,
    pub is_lit: bool,
}

fn source(method: Method, language: Language) -> &'static str {
    macro_rules! named {
        ($name:literal) => {
            match language {
                Language::Python => include_str!(concat!("../../assets/listings/", $name, ".py")),
                Language::Java => include_str!(concat!("../../assets/listings/", $name, ".java")),
                Language::Cpp => include_str!(concat!("../../assets/listings/", $name, ".cpp")),
            }
        };
    }
    match method {
        Method::Backtrack => named!("backtrack"),
        Method::Pruned => named!("pruned"),
        Method::Forward => named!("forward"),
        Method::Recursive => named!("recursive"),
        Method::Memo => named!("memo"),
        Method::Table => named!("table"),
        Method::Padded => named!("padded"),
        Method::Rolling => named!("rolling"),
        Method::Pairs => named!("pairs"),
        Method::BinarySearch => named!("binary_search"),
        Method::Greedy => named!("greedy"),
        Method::LargestSum => named!("largest_sum"),
    }
}

/// The role of the line that does a step's work, if the listing has one.
fn role(method: Method, step: &Step, size: Size) -> Option<&'static str> {
    let on_edge = (step.pos.row == size.goal().row, step.pos.column == size.goal().column);
    Some(match (method, step.kind, on_edge) {
        (_, StepKind::Walk { end: WalkEnd::Cut { .. }, .. }, _) => "cut",
        (_, StepKind::Forward { kept: None, .. }, _) => return None,
        (_, StepKind::Forward { .. }, _) if step.pos == Pos::START => "start",
        (_, StepKind::Forward { above, kept, .. }, _) if kept == above => "above",
        (_, StepKind::Forward { .. }, _) => "left",
        (_, StepKind::Offer { beaten_by: None, .. }, _) => "keep",
        (_, StepKind::Offer { .. }, _) => "drop",
        (_, StepKind::Try { .. }, _) if step.answer() == Some(0) => "dead",
        (_, StepKind::Try { .. }, _) => "alive",
        (Method::Padded | Method::Rolling | Method::Greedy, ..) => "step",
        (_, _, (true, true)) => "goal",
        (Method::Table, _, (true, false)) => "row",
        (Method::Table, _, (false, true)) => "column",
        _ => "step",
    })
}

/// The role of another line that a step runs: a look in the memo, or the end of a guess.
fn second_role(step: &Step, size: Size) -> Option<&'static str> {
    match step.kind {
        StepKind::Backward { cached, .. } if cached.contains(&true) => Some("hit"),
        StepKind::Try { .. } if step.pos == size.goal() => {
            Some(if step.answer() == Some(0) { "short" } else { "enough" })
        }
        _ => None,
    }
}

pub fn lines(
    method: Method,
    language: Language,
    step: Option<&Step>,
    size: Size,
) -> impl Iterator<Item = Line> + use<> {
    let running = step.map_or([None; 2], |it| [role(method, it, size), second_role(it, size)]);
    source(method, language).lines().map(move |line| match line.split_once(" @") {
        Some((code, role)) => Line {
            code: code.trim_end_matches(['#', '/', ' ']),
            is_lit: running.contains(&Some(role)),
        },
        None => Line { code: line, is_lit: false },
    })
}

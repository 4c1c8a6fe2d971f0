//! Each method as a program that LeetCode would take, and the lines that a step runs.
//!
//! In `assets/listings/`, a comment of `@` and a role marks each line that can be lit.

use super::{Method, Step, StepKind, WalkEnd};
use crate::dungeon::Size;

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
        Method::Greedy => named!("greedy"),
        Method::LargestSum => named!("largest_sum"),
    }
}

fn role(method: Method, step: &Step, size: Size) -> &'static str {
    let on_edge = (step.pos.row == size.goal().row, step.pos.column == size.goal().column);
    match (method, step.kind, on_edge) {
        (_, StepKind::Walk { end: WalkEnd::Cut { .. }, .. }, _) => "cut",
        (Method::Padded | Method::Rolling | Method::Greedy, ..)
        | (_, StepKind::Forward { .. }, _) => "step",
        (_, _, (true, true)) => "goal",
        (Method::Table, _, (true, false)) => "row",
        (Method::Table, _, (false, true)) => "column",
        _ => "step",
    }
}

pub fn lines(
    method: Method,
    language: Language,
    step: Option<&Step>,
    size: Size,
) -> impl Iterator<Item = Line> + use<> {
    let has_hit = step.is_some_and(|step| step.reads().iter().any(|&(_, was_cached)| was_cached));
    let running = step.map(|step| role(method, step, size));
    source(method, language).lines().map(move |line| match line.split_once(" @") {
        Some((code, role)) => Line {
            code: code.trim_end_matches(['#', '/', ' ']),
            is_lit: running == Some(role) || has_hit && role == "hit",
        },
        None => Line { code: line, is_lit: false },
    })
}

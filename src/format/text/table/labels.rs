//! Telling labels from cells that have something stuck to them.

use crate::format::text::entry::{self, DECORATIONS, Decimal, Fault};

/// What the tokens along an edge of a table are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    /// Words. Any numbers in them count by one, with the same text around each: `Row 1`, `Row 2`.
    Labels,
    /// `7)`, `8)`, or the like.
    LineNumbers,
    /// Plain numbers that count up from this one. They may be an index, or cells.
    Count(u64),
    /// Anything else, none of which may be skipped.
    Cells,
}

pub(super) fn classify<'a>(tokens: impl Iterator<Item = &'a str>) -> Edge {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut around = None;
    let mut numbers = Vec::<u64>::new();
    let mut has_word = false;
    for token in tokens.map(|token| token.trim_matches(DECORATIONS)) {
        // `&minus` is the start of `&minus;4`, cut off at its semicolon.
        let Some(start) = token.find(is_digit) else {
            if entry::parse(token, Decimal::Point) != Err(Fault::Word) || token.starts_with('&') {
                return Edge::Cells;
            }
            has_word = true;
            continue;
        };
        let (before, after) = (&token[..start], token[start..].trim_start_matches(is_digit));
        let is_alike = *around.get_or_insert((before, after)) == (before, after);
        match token[start..token.len() - after.len()].parse() {
            Ok(number) if is_alike && !after.contains(is_digit) => numbers.push(number),
            _ => return Edge::Cells,
        }
    }
    let counts_up = numbers.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1));
    let counts_down = numbers.is_sorted_by(|a, b| a.checked_sub(*b) == Some(1));
    // Two numbers are too often neighbours by chance.
    let is_no_chance = numbers.len() > 2 || numbers.iter().any(|&number| number < 2);
    let counts = is_no_chance && (counts_up || counts_down);
    match around {
        None => Edge::Labels,
        Some((before, _)) if counts && before.contains(char::is_alphabetic) => Edge::Labels,
        _ if has_word || !counts_up => Edge::Cells,
        Some(("", "" | ".")) => Edge::Count(numbers[0]),
        Some(("", ")" | ":" | "|") | ("[", "]") | ("(", ")") | ("#", "")) if numbers.len() > 1 => {
            Edge::LineNumbers
        }
        _ => Edge::Cells,
    }
}

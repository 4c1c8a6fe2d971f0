//! Telling labels from cells that have something stuck to them.

use crate::format::text::entry::{self, DECORATIONS, Decimal, Entry, Fault};

/// What the tokens along an edge of a table are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    /// Words. Any numbers in them count by one, with the same text around each: `Row 1`, `Row 2`.
    Labels,
    /// `7)`, `8)`, or the like.
    LineNumbers,
    /// Plain numbers that count up from this one. They may be an index, or cells.
    Count(i32),
    /// Anything else, none of which may be skipped.
    Cells,
}

pub(super) fn classify<'a>(tokens: impl Iterator<Item = &'a str>) -> Edge {
    let is_word = |token| entry::parse(token, Decimal::Point) == Err(Fault::Word);
    let mut around = None;
    let mut numbers = Vec::new();
    let mut has_word = false;
    for token in tokens.map(|token| token.trim_matches(DECORATIONS)) {
        match split_at_number(token) {
            // `&minus` is the start of `&minus;4`, cut off at its semicolon.
            _ if token.starts_with('&') => return Edge::Cells,
            Some((number, text)) if around.is_none_or(|first| first == text) => {
                around = Some(text);
                numbers.push(number);
            }
            None if !token.contains(char::is_numeric) && is_word(token) => has_word = true,
            _ => return Edge::Cells,
        }
    }
    let counts_up = numbers.is_sorted_by(|a, b| b - a == 1);
    let counts_down = numbers.is_sorted_by(|a, b| a - b == 1);
    // Two numbers are too often neighbours by chance.
    let is_no_chance = numbers.len() > 2 || numbers.iter().any(|&number| number < 2);
    let counts = is_no_chance && (counts_up || counts_down);
    match around {
        None => Edge::Labels,
        Some((before, _)) if counts && before.contains(char::is_alphabetic) => Edge::Labels,
        _ if has_word || !counts_up => Edge::Cells,
        Some(("", "")) => Edge::Count(numbers[0]),
        Some(("", ")" | ":" | "|") | ("[", "]") | ("(", ")") | ("#", "")) => Edge::LineNumbers,
        _ => Edge::Cells,
    }
}

/// A token's only number, which has no sign, and the text before and after it.
fn split_at_number(token: &str) -> Option<(i32, (&str, &str))> {
    let plain = entry::parse(token, Decimal::Point).or(entry::parse(token, Decimal::Comma));
    if let Ok(Entry::Number(number @ 0..)) = plain {
        return Some((number, ("", "")));
    }
    let (start, end) = (token.find(char::is_numeric)?, token.rfind(char::is_numeric)?);
    Some((token.get(start..=end)?.parse().ok()?, (&token[..start], &token[end + 1..])))
}

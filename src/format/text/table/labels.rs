//! Telling labels from cells that have something stuck to them.

use crate::format::text::entry::{self, DECORATIONS, Decimal, Entry, Fault};

/// What the tokens along an edge of a table are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    /// Words. Any numbers in them are in order, after the same words: `Row 1`, `Row 2 (goal)`.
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
    let mut are_names = true;
    for token in tokens.map(|token| token.trim_matches(DECORATIONS)) {
        match split_at_number(token) {
            // `&minus` is the start of `&minus;4`, cut off at its semicolon.
            _ if token.starts_with('&') => return Edge::Cells,
            Some((number, text)) if around.is_none_or(|(before, _)| before == text.0) => {
                are_names &= is_name(token);
                if around.replace(text).is_some_and(|last| last != text) && !are_names {
                    return Edge::Cells;
                }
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
    let rises = numbers.is_sorted_by(|a, b| a < b);
    match around {
        None => Edge::Labels,
        // `Room 101` above `Room 205`, but not `hp 4` above `hp 2`.
        Some((before, _)) if are_names && rises && !before.starts_with(char::is_lowercase) => {
            Edge::Labels
        }
        Some((before, _)) if counts && before.contains(char::is_alphabetic) => Edge::Labels,
        _ if has_word || !counts_up => Edge::Cells,
        Some(("", "")) => Edge::Count(numbers[0]),
        Some(("", ")" | ":" | "|") | ("[", "]" | ",]") | ("(", ")") | ("#", "")) => {
            Edge::LineNumbers
        }
        _ => Edge::Cells,
    }
}

/// Whether a token is a name, as `Room 101` and `Q1 2024` are. A number with a sign, after `:` or
/// `=`, or beside another is more likely a cell.
pub(super) fn is_name(token: &str) -> bool {
    let token = token.trim_matches(DECORATIONS);
    let lead = token.trim_end_matches(|c: char| !c.is_numeric());
    let numbers = token.split(' ').filter(|word| entry::holds_number(word)).count();
    token.starts_with(char::is_alphabetic)
        && !lead.contains(['-', '+', ':', '=', '('])
        && numbers < 2
}

/// Whether two labels are one step apart, as `A` and `B` or `Row 2` and `Row 1` are.
pub(super) fn are_neighbours(a: &str, b: &str) -> bool {
    let differences = a.bytes().zip(b.bytes()).filter(|(a, b)| a != b);
    a.len() == b.len() && differences.map(|(a, b)| a.abs_diff(b)).eq([1])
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

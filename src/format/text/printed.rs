//! The ways in which programs print a table that no dungeon is written in.

use super::entry::Entry;
use super::sheet::{Layout, Sheet};
use crate::dungeon::Size;

/// Drops `console.table`'s corner, the numbers before rows, and an answer that stands above.
pub(super) fn tidy(text: &str) -> String {
    let is_number = |text: &str| text.trim().trim_end_matches(':').parse::<u32>().is_ok();
    let text = text.replace("\r\n", "\n");
    let mut lines: Vec<&str> = text.split(['\n', '\r']).collect();
    if matches!(lines[..], [first, "", third, ..] if is_number(first) && !third.is_empty()) {
        lines.drain(..2);
    }
    let row = |line: &'_ str| match line.find('[') {
        Some(start) if is_number(&line[..start]) => line[start..].into(),
        _ => line.replace("(index)", ""),
    };
    lines.into_iter().map(row).collect::<Vec<String>>().join("\n")
}

/// A memo such as `{(0, 1): 5, …}`, `{0,1=5, …}` or `Map { '0,1' => 5, … }`.
pub(super) fn memo(text: &str) -> Option<Sheet> {
    const LAST: i32 = Size::MAX_SIDE as i32;
    let body = text[text.rfind('{')? + 1..].split_once('}')?.0;
    let is_in_number = |c: char| c.is_ascii_digit() || c == '-';
    let mut parts = body.split([':', '=']).map(|part| {
        let words = part.split(|c| !is_in_number(c)).filter(|word| !word.is_empty());
        words.map(|word| word.parse().ok()).collect::<Option<Vec<i32>>>()
    });
    let mut key = parts.next()??;
    let mut cells = Vec::new();
    for part in parts {
        let [row @ 0..=LAST, column @ 0..=LAST] = key[..] else { return None };
        key = part?;
        cells.push((row as usize, column as usize, *key.first()?));
        key.remove(0);
    }
    let rows = cells.iter().map(|(row, ..)| row).max()? + 1;
    let columns = cells.iter().map(|(_, column, _)| column).max()? + 1;
    if rows * columns > 4 * cells.len() {
        return None;
    }
    let mut entries = vec![vec![Entry::Empty; columns]; rows];
    for (row, column, value) in cells {
        entries[row][column] = Entry::Number(value);
    }
    Some(Sheet::new(entries, Layout::Keyed, 1))
}

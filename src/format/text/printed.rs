//! The ways in which programs print a table that no dungeon is written in.

use super::{Entry, Layout, Sheet};
use crate::dungeon::Size;

/// Drops `console.table`'s frame, the numbers before rows, and an answer that stands above.
pub(super) fn tidy(text: &str) -> String {
    let is_number = |text: &str| text.trim().trim_end_matches(':').parse::<u32>().is_ok();
    let text = text.replace("\r\n", "\n");
    let mut lines: Vec<&str> = text.split(['\n', '\r']).collect();
    if matches!(lines[..], [first, "", third, ..] if is_number(first) && !third.is_empty()) {
        lines.drain(..2);
    }
    let row = |line: &str| match (line.split_once('│'), line.find('[')) {
        _ if line.contains('─') || line.contains("(index)") => None,
        (Some((_, cells)), _) => Some(format!(
            "[{}]",
            cells.split_once('│')?.1.trim_end_matches(['│', ' ']).replace('│', ",")
        )),
        (_, Some(start)) if is_number(&line[..start]) => Some(line[start..].into()),
        _ => Some(line.into()),
    };
    lines.into_iter().filter_map(row).collect::<Vec<String>>().join("\n")
}

/// A memo such as `{(0, 1): 5, …}`, `{0,1=5, …}` or `Map { '0,1' => 5, … }`.
pub(super) fn memo(text: &str) -> Option<Sheet> {
    let body = text[text.rfind('{')? + 1..].split_once('}')?.0;
    let is_in_number = |c: char| c.is_ascii_digit() || c == '-';
    let mut parts = body.split([':', '=']).map(|part| {
        let words = part.split(|c| !is_in_number(c)).filter(|word| !word.is_empty());
        words.map(|word| word.parse().ok()).collect::<Option<Vec<i32>>>()
    });
    let (mut key, mut cells) = (parts.next()??, Vec::new());
    for part in parts {
        let (&[row, column], part) = (&key[..], part?) else { return None };
        let index = |number| usize::try_from(number).ok().filter(|&index| index <= Size::MAX_SIDE);
        cells.push((index(row)?, index(column)?, *part.first()?));
        key = part[1..].to_vec();
    }
    let (rows, columns) =
        (cells.iter().map(|it| it.0).max()? + 1, cells.iter().map(|it| it.1).max()? + 1);
    let mut entries =
        (rows * columns <= 4 * cells.len()).then(|| vec![vec![Entry::Empty; columns]; rows])?;
    cells.into_iter().for_each(|(row, column, value)| entries[row][column] = Entry::Number(value));
    Sheet::new(entries, Layout::Keyed, 1).ok()
}

//! Cutting a line of a table into its fields, and working out what separates them.

use crate::format::text::code::is_statement;
use crate::format::text::entry::{self, CURRENCIES, Decimal, Entry, Field};
use crate::format::text::sheet::MAX_SIDE;

/// Twice the limit leaves room for empty columns on either side.
pub(super) const MOST_FIELDS: usize = 2 * MAX_SIDE;
/// In the order of preference, when two split a text equally well. A space is any white space.
const SEPARATORS: [char; 5] = ['\t', '|', ';', ',', ' '];

/// The separator that makes rows of the most lines, and then any that make rows of other lines.
pub(super) fn detect(text: &str) -> Vec<char> {
    let lines = text.lines().filter(|line| entry::holds_number(line) && !is_statement(line));
    let lines = lines.take(200).chain(text.lines().take(1));
    let sample: Vec<_> = lines.map(|it| unwrapped(&it[..it.floor_char_boundary(2000)])).collect();
    let missed = |separator| sample.iter().filter(move |line| !is_row(line, separator));
    // A line that starts with a word may be a title, so it counts for less.
    let weight = |line: &&str| if line.starts_with(char::is_alphabetic) { 1 } else { 4 };

    let mut choices = SEPARATORS.to_vec();
    choices.retain(|&it| it == ' ' || sample.iter().any(|line| sets_off_a_value(line, it)));
    choices.sort_by_cached_key(|&it| missed(it).map(weight).sum::<usize>());
    let best = choices[0];
    choices.retain(|&it| it == best || missed(best).filter(|line| is_row(line, it)).count() > 1);
    choices
}

fn sets_off_a_value(line: &str, separator: char) -> bool {
    let has_value = |decimal| parse(line, separator, decimal).into_iter().any(entry::is_value);
    line.contains(separator) && (has_value(Decimal::Point) || has_value(Decimal::Comma))
}

/// Whether `separator` cuts `line` into nothing but values, perhaps after a label.
fn is_row(line: &str, separator: char) -> bool {
    [Decimal::Point, Decimal::Comma].into_iter().any(|decimal| {
        let mut fields = parse(line, separator, decimal);
        fields.retain(|&field| field != Ok(Entry::Empty));
        let cells = match &fields[..] {
            // Between spaces, `2)` is a label too, and `Week 9` is a title.
            [Err(_), cells @ ..] if separator == ' ' && cells.len() > 1 => cells,
            [label, cells @ ..] if separator != ' ' && entry::is_word(*label) => cells,
            cells => cells,
        };
        !cells.is_empty() && cells.iter().all(Result::is_ok)
    })
}

/// The tokens of a line that [`unwrapped`] has been through. Quotes keep a token whole.
pub(super) fn split(mut line: &str, separator: char) -> impl Iterator<Item = &str> {
    if separator == '|' {
        line = line.trim().strip_prefix('|').unwrap_or(line.trim());
        line = line.strip_suffix('|').unwrap_or(line);
    }
    let mut in_quotes = false;
    let separates = move |c: char| {
        in_quotes ^= c == '"';
        !in_quotes && (c == separator || separator == ' ' && c.is_whitespace())
    };
    let is_padding = |token: &str| {
        let mark = token.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        token.trim_matches(CURRENCIES).is_empty() || mark.is_some_and(entry::is_end_mark)
    };
    line.split(separates).filter(move |token| separator != ' ' || !is_padding(token))
}

pub(super) fn parse(line: &str, separator: char, decimal: Decimal) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut previous = "";
    for token in split(line, separator).take(MOST_FIELDS) {
        let mut field = entry::parse_after(previous, token, decimal);
        // Between spaces, `(1)` may as well number the row.
        if field.is_err() && (token.contains(CURRENCIES) || separator != ' ' && token.contains('('))
        {
            field = entry::parse_money(token, decimal).map_or(field, Ok);
        }
        fields.push(field);
        previous = if separator == ',' || separator == ' ' { token } else { "" };
    }
    fields
}

/// A line without the marks of a quotation or a comment, and without brackets around the whole row.
pub(super) fn unwrapped(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        line = rest;
    }
    let starred = ["* ", "*\t"].iter().find_map(|mark| line.trim_start().strip_prefix(mark));
    let line = starred.unwrap_or(line);
    bracketed(line).unwrap_or(line)
}

/// What is inside the brackets around a whole line.
pub(super) fn bracketed(line: &str) -> Option<&str> {
    let row = line.trim().trim_end_matches(',');
    let inside = |open: char, close: char| {
        let cells = row.strip_prefix(open)?.strip_suffix(close)?;
        // `(4),6,(9)` starts and ends with brackets that are not one pair.
        cells.find(close).is_none_or(|end| cells[..end].contains(open)).then_some(cells)
    };
    let tuple = inside('(', ')').filter(|cells| cells.contains([',', ' ']));
    inside('[', ']').or(inside('{', '}')).or(tuple)
}

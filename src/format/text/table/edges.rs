//! Lines as one table: which fields along its top and its left edge are cells, and which are not.

use std::ops::Range;

use super::labels::{Edge, are_neighbours, classify};
use super::line::Line;
use crate::format::text::candidate::{self, Candidate, Row};
use crate::format::text::entry::{DECORATIONS, Entry, Fault};
use crate::format::text::sheet::{Layout, Sheet};

/// The ways to read all of `lines` as one table. `header` is the line of words just above.
pub(super) fn read(lines: &[Line<'_>], header: Option<&Line<'_>>) -> Vec<Candidate> {
    let (top, body) = (&lines[0], &lines[1..]);
    let left = lines.iter().map(|line| line.indent).min().unwrap_or(0);
    let right = lines.iter().map(|line| line.width).max().unwrap_or(0);
    let is_tall = !body.is_empty();
    let is_wide = right > left + 2;
    let edge_of = |lines: &[Line<'_>], column| classify(lines.iter().map(|it| it.token(column)));
    let edge = edge_of(lines, left);

    // `Row0 0 1 2` above `Row1 5 6 7` is a row like any other, unlike `r\c 0 1 2`.
    let is_own_row = !is_tall || edge == Edge::Labels && !top.text.contains(['\\', '/']);
    let has_labels = matches!(edge_of(body, left), Edge::Labels | Edge::Count(0 | 1));
    if !is_own_row && has_labels && numbers_columns(top, left..right) {
        let cells = cut(body, left + 1..right);
        return vec![cells.map(|sheet| sheet.noted("row and column labels skipped"))];
    }

    let header_width = header.map_or(0, |line| line.width);
    let has_corner = header_width == right && right > left + 1;
    let has_empty_corner = has_corner && header.is_some_and(|line| line.indent > left);
    let fits_header = has_corner || top.is_spaced() && header_width + 1 == right.max(2);
    // Spreadsheets have tabs too, so before one it takes more to look like bare line numbers.
    let is_like_listing = top.text.starts_with("  ") || body.len() > 1 && edge == Edge::Count(1);
    let is_spaced = top.is_spaced() || top.separator == '\t' && is_like_listing;
    let may_be_numbered = is_spaced && is_tall && is_wide;
    // In a spreadsheet, `(4)` is −4.
    let is_value = top.fields[left].is_ok();
    let is_dotted = lines.iter().all(|line| has_dotted_number(line, left));
    let has_margin = left > 0 || lines.iter().all(|line| line.fields.len() > right);

    let without = |columns: usize, what: &str| {
        cut(lines, left + columns..right).map(|sheet| sheet.noted(&format!("{what} skipped")))
    };
    let all = || if has_margin { without(0, "empty columns") } else { cut(lines, left..right) };
    let or_numbered = || vec![all(), without(1, "line numbers").map(Sheet::listed_last)];
    let mut found = match edge {
        Edge::Count(0 | 1) if has_empty_corner => vec![without(1, "index column")],
        // Spaces cut `Row 1` in two.
        Edge::Labels if may_be_numbered && matches!(edge_of(lines, left + 1), Edge::Count(_)) => {
            vec![without(1, "row labels"), without(2, "row labels and their numbers")]
        }
        Edge::Labels if is_tall || has_corner && is_wide => vec![without(1, "row labels")],
        Edge::LineNumbers if is_tall && !is_value => vec![without(1, "line numbers")],
        Edge::Count(_) if is_dotted && is_tall => vec![without(1, "line numbers")],
        Edge::Count(0 | 1) if is_tall && fits_header => vec![all(), without(1, "index column")],
        Edge::Count(_) if may_be_numbered => or_numbered(),
        _ if is_dotted => or_numbered(),
        _ => vec![all()],
    };
    // `Year,2022,2023` above `A,4,7` may be headings, unless the line above it is.
    let labels: Vec<_> = top.tokens().take(right).skip(left + 1).collect();
    let counts = |edge| matches!(edge, Edge::Count(_));
    let top_counts =
        counts(classify(labels.iter().copied())) || counts(classify(labels.into_iter().rev()));
    let is_headed = has_corner && !top.is_spaced() && !top.follows_blank;
    let is_labelled = is_tall && is_wide && edge == Edge::Labels && !is_headed;
    if is_labelled && top_counts && !are_neighbours(top.token(left), body[0].token(left)) {
        let cells = cut(body, left + 1..right);
        found.push(cells.map(|sheet| sheet.noted("row and column labels skipped").likeliest()));
    }
    found
}

/// The fields of `lines` in `columns`, all as cells.
pub(super) fn cut(lines: &[Line<'_>], columns: Range<usize>) -> Candidate {
    // A separator that ends every line makes no cell, even where the lines differ in length.
    let all_end_in_one = lines.iter().all(|line| line.fields.len() == line.width + 1);
    let rows = lines.iter().map(|line| {
        let end = if all_end_in_one { line.width } else { columns.end };
        let fields = line.fields.iter().copied().take(end).skip(columns.start);
        Row::new(line.number, fields.collect(), |column| line.token(columns.start + column))
    });
    candidate::from_rows(rows.collect(), Layout::Lines, lines[0].number)
}

/// Whether `line` counts all but the first of `columns` from 0 or 1.
fn numbers_columns(line: &Line<'_>, columns: Range<usize>) -> bool {
    let has_corner = matches!(line.fields[columns.start], Ok(Entry::Empty) | Err(Fault::Word));
    let first = columns.start + usize::from(has_corner);
    let labels = line.tokens().take(line.width).skip(first);
    line.width + 1 == first + columns.len() && matches!(classify(labels), Edge::Count(0 | 1))
}

/// Whether a field is written as `2.`, and the cell beside it is not.
fn has_dotted_number(line: &Line<'_>, at: usize) -> bool {
    let has_dot = |column| line.token(column).trim_matches(DECORATIONS).ends_with('.');
    line.fields[at].is_ok() && line.width > at + 1 && has_dot(at) && !has_dot(at + 1)
}

//! Grids written as lines of cells, under each separator and decimal mark that they may have.

mod edges;
mod labels;
mod line;
mod run;
mod separator;

use super::candidate::{Broken, Found};
use super::code::Context;
use super::entry::Decimal::{Comma, Point};
use super::sheet::Sheet;
use crate::format::Error;
use crate::phrasing::count;
use crate::progress::Progress;
use line::Line;

const POINT: &str = "1.000 read as 1 and 1,000 as 1000";
const COMMA: &str = "1,000 read as 1 and 1.000 as 1000";
const FLAT_LIST: &str =
    "this is a flat list; put each row in brackets of its own, as in [[-2, 3], [1, -5]]";

pub(super) fn read(text: &str, context: Context, progress: &Progress) -> Result<Found, Error> {
    let mut filled = text.lines().filter(|line| !line.trim().is_empty());
    if let (Some(only), None) = (filled.next(), filled.next()) {
        if separator::bracketed(only).is_some() {
            let broken = Some(Broken { cells: 1, error: Error::content(FLAT_LIST) });
            return Ok(Found { broken, ..Found::default() });
        }
        if only.contains(';') && only.split(';').any(|part| part.trim().contains([',', ' '])) {
            return read(&only.replace(';', "\n"), context, progress);
        }
    }

    let separators = separator::detect(text);
    let mut found = split_by(separators[0], text, context, progress)?;
    for &other in &separators[1..] {
        let sheets = split_by(other, text, Context::Document, progress)?.sheets;
        found.extend(sheets.into_iter().map(|sheet| Ok(sheet.listed_last())));
    }
    Ok(found)
}

/// The tables under whichever decimal mark makes sense of them, or under both.
pub(super) fn split_by(
    separator: char,
    text: &str,
    context: Context,
    progress: &Progress,
) -> Result<Found, Error> {
    let read = |decimal| line::parse(text, separator, decimal, progress);
    let [usual, other] = if separator == ';' { [Comma, Point] } else { [Point, Comma] };
    let mut first = tables(&read(usual)?, context);
    let is_settled = separator == ',' || separator == ';' && first.is_usable();
    if is_settled || !(text.contains('.') || text.contains(',')) {
        return Ok(first);
    }
    let mut second = tables(&read(other)?, context);
    if !second.is_usable() || first.is_usable() && second.sheets.iter().all(|it| first.holds(it)) {
        return Ok(first);
    }
    let note = |mark| if mark == Point { POINT } else { COMMA };
    second.note(note(other));
    if !first.is_usable() {
        return Ok(second);
    }
    first.note(note(usual));
    first.merge(second);
    Ok(first)
}

/// The tables in each run of rows.
fn tables(lines: &[Line<'_>], context: Context) -> Found {
    let mut found = Found::default();
    let mut header = None;
    for run in lines.chunk_by(|a, b| a.is_row == b.is_row) {
        if run[0].is_row {
            let has_two_rows = run.iter().filter(|line| line.values > 1).count() > 1;
            let mut candidates = run::read(run, header);
            if context == Context::Document {
                candidates.retain(|it| it.as_ref().map_or(has_two_rows, Sheet::is_two_dimensional));
            }
            found.extend(candidates);
        }
        header = run.last();
    }
    let heading = lines.iter().take_while(|line| !line.is_row).count();
    let others = lines[heading..].iter().filter(|line| !line.is_row).count();
    for sheet in &mut found.sheets {
        for (lines, noun) in [(others, "other line"), (heading, "heading line")] {
            if lines > 0 {
                sheet.notes.insert(0, format!("{} skipped", count(lines, noun)));
            }
        }
    }
    found
}

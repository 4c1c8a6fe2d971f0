//! Grids as people write them: in nested brackets, or as lines of cells.
//!
//! Finding a grid and judging its values are separate steps, because a student's table is found in
//! the same way but may hold ∞ and larger numbers.

mod brackets;
mod comments;
mod decode;
mod entry;
mod fields;
mod lines;
mod markup;
mod normalise;
mod printed;
mod sheet;
mod statements;
mod table;

pub(crate) use decode::{Decoded, decode};
pub(crate) use entry::{Entry, parse_typed, parse_whole};
pub(super) use markup::has_html_table;
pub(crate) use sheet::{Layout, Sheet};

use super::{Error, Input, MAX_READINGS, Reading};
use crate::dungeon::Grid;
use crate::phrasing::count;
use crate::progress::Progress;
use normalise::normalise;
use sheet::{Broken, Candidate};

pub(super) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = &input.text()?.content;
    super::unsupported::refuse_quoted_map(text)?;
    readings(sheets(text, input.progress)?).map(Some)
}

/// Judges sheets as dungeons.
pub(crate) fn readings(sheets: Vec<Sheet>) -> Result<Vec<Reading>, Error> {
    let (mut readings, mut refused) = (Vec::new(), Vec::new());
    for sheet in sheets {
        match sheet.readings() {
            Ok(found) => readings.extend(found),
            Err(error) => refused.push(Broken { cells: sheet.cells(), error }),
        }
    }
    let largest =
        readings.iter().map(|reading| reading.dungeon.grid.size().cells()).max().unwrap_or(0);
    // Of two equal sizes, one may be the other with its decimal marks taken for thousands.
    if let Some(note) = Broken::excuse(refused, largest + 1)? {
        readings.iter_mut().for_each(|reading| reading.summary += &format!("; {note}"));
    }
    Ok(readings)
}

/// Reads a JSON value that has to be exactly one grid.
pub(super) fn read_one_grid(json: &str, progress: &Progress) -> Result<Grid, Error> {
    let is_two_deep = json.split('[').skip(2).all(|after| after.contains(']'));
    let not_rows = || Error::content("expected a list of rows, such as [[-2, 3], [1, -5]]");
    if !json.trim_start().starts_with('[') || !is_two_deep {
        return Err(not_rows());
    }
    let sheet = brackets::read_whole(&normalise(json), progress)?.ok_or_else(not_rows)?;
    sheet.grid(None)
}

pub(super) fn without_comments(text: &str) -> String {
    comments::split(text).live.into_owned()
}

/// Every grid in `text`: at least one.
pub(crate) fn sheets(text: &str, progress: &Progress) -> Result<Vec<Sheet>, Error> {
    if text.trim().is_empty() {
        return Err(Error::content("there is no text at all"));
    }
    let markup::Found { tables, rest } = markup::find(text);
    let text = normalise(&rest);
    let comments::Split { live, commented } = comments::split(&text);
    let mut found = candidates(&live, progress)?;
    for (line, table) in tables.iter().take(10 * MAX_READINGS) {
        let mut sheets = lines::read(&normalise(table), progress)?;
        sheets.iter_mut().flatten().for_each(|sheet| (sheet.line, sheet.is_added) = (*line, true));
        found.extend(sheets);
    }
    let skipped =
        commented.lines().filter(|line| line.bytes().any(|byte| byte.is_ascii_digit())).count();
    let mut note = (skipped > 0).then(|| format!("{} skipped", count(skipped, "comment")));
    if found.is_empty() {
        found = candidates(&comments::split(&commented).live, progress)?;
        note = Some("read from a comment".into());
    }
    let mut sheets = choose(found)?;
    sheets.iter_mut().for_each(|sheet| sheet.notes.extend(note.clone()));
    Ok(sheets)
}

fn candidates(text: &str, progress: &Progress) -> Result<Vec<Candidate>, Error> {
    let brackets::Found { mut grids, doubtful, rest } = brackets::read(text, progress)?;
    grids.extend(statements::read(text));
    let tables = match lines::read(&rest, progress) {
        // What is past a limit around a grid is no reason to refuse the grid.
        Err(Error::Content(_)) if grids.iter().any(Result::is_ok) => Vec::new(),
        tables => tables?,
    };
    if grids.is_empty() {
        let has_table = tables.iter().any(Result::is_ok);
        return Ok(if has_table || doubtful.is_empty() { tables } else { doubtful });
    }
    // Beside a bracketed grid, a lone line of numbers is its size or its answer.
    grids.extend(tables.into_iter().flatten().filter(Sheet::is_two_dimensional).map(Ok));
    Ok(grids)
}

/// Drops repeats, and refuses the input if its main grid is the broken one.
fn choose(mut candidates: Vec<Candidate>) -> Result<Vec<Sheet>, Error> {
    let (mut sheets, mut broken) = (Vec::<Sheet>::new(), Vec::new());
    candidates.sort_by_key(|candidate| candidate.as_ref().is_ok_and(|sheet| sheet.is_added));
    for candidate in candidates {
        match candidate {
            Ok(sheet) if sheets.iter().any(|seen| seen.rows == sheet.rows) => {}
            Ok(_) if sheets.len() == MAX_READINGS => return Err(too_many_grids()),
            Ok(sheet) => sheets.push(sheet),
            Err(fault) => broken.push(fault),
        }
    }
    let note = Broken::excuse(broken, sheets.iter().map(Sheet::cells).max().unwrap_or(0))?;
    if sheets.is_empty() {
        return Err(Error::content(
            "no grid found; expected rows in brackets, such as [[-2, 3], [1, -5]], or lines of \
             numbers",
        ));
    }
    sheets.iter_mut().for_each(|sheet| sheet.notes.extend(note.clone()));
    Ok(sheets)
}

/// Makes room among very many candidates. Of those that are broken, only the largest matters.
fn thin_out(found: &mut Vec<Candidate>) -> Result<(), Error> {
    let broken = found.extract_if(.., |candidate| candidate.is_err()).filter_map(Result::err);
    let largest = broken.reduce(|first, next| if next.cells > first.cells { next } else { first });
    found.extend(largest.map(Err));
    if found.len() > 9 * MAX_READINGS { Err(too_many_grids()) } else { Ok(()) }
}

fn too_many_grids() -> Error {
    Error::content(format!(
        "there are more than {MAX_READINGS} grids here; copy out the one that you want"
    ))
}

/// The grids in a file that holds a table of required HP.
pub(crate) fn table_sheets(bytes: &[u8], progress: &Progress) -> Result<Vec<Sheet>, Error> {
    let text = decode(bytes)?.content;
    printed::memo(&text)
        .map_or_else(|| sheets(&printed::tidy(&text), progress), |memo| Ok(vec![memo]))
}

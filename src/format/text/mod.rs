//! Grids as people write them: in brackets, statements, markup or lines of cells.
//!
//! Within the text that a grid spans, words may be skipped freely, but a number is either a cell or
//! is skipped for a reason that was checked and is named in the sheet's notes. Where the check
//! leaves a doubt, there are two sheets or a refusal.
//!
//! Finding a grid and judging its values are separate steps, because a student's table is found in
//! the same way but may hold ∞ and larger numbers.

mod brackets;
mod candidate;
mod changes;
mod code;
mod comments;
mod decode;
mod entry;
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

use super::{Error, Input, Reading};
use crate::dungeon::Grid;
use crate::phrasing::count;
use crate::progress::Progress;
use candidate::{Broken, Found};
use code::Context;
use normalise::normalise;

pub(super) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = &input.text()?.content;
    super::unsupported::refuse_quoted_map(text)?;
    let mut readings = Vec::new();
    let mut refused = Found::default();
    for sheet in sheets(text, input.progress)? {
        match sheet.readings() {
            Ok(found) => readings.extend(found),
            Err(error) => refused.extend([Err(Broken { cells: sheet.cells(), error })]),
        }
    }
    if let Some(broken) = refused.broken {
        // Of two equal sizes, one may be the other with its decimal marks taken for thousands.
        if readings.iter().all(|reading| reading.dungeon.grid.size().cells() < broken.cells) {
            return Err(broken.error);
        }
        for reading in &mut readings {
            reading.summary += &format!("; {}", broken.note());
        }
    }
    Ok(Some(readings))
}

/// Reads a JSON value that has to be exactly one grid.
pub(super) fn read_one_grid(json: &str, progress: &Progress) -> Result<Grid, Error> {
    let not_rows = || Error::content("expected a list of rows, such as [[-2, 3], [1, -5]]");
    let is_two_deep = json.split('[').skip(2).all(|after| after.contains(']'));
    if !json.trim_start().starts_with('[') || !is_two_deep {
        return Err(not_rows());
    }
    let json = normalise(json.trim());
    match brackets::read(&json, Context::Data, progress)? {
        (Found { broken: Some(broken), .. }, _) => Err(broken.error),
        (found, rest) if rest.trim() == brackets::PLACEHOLDER => found.into_sheets()?[0].grid(None),
        _ => Err(not_rows()),
    }
}

pub(super) fn without_comments(text: &str) -> String {
    comments::split(text).0.into_owned()
}

/// The grids in a file that holds a table of required HP.
pub(crate) fn table_sheets(bytes: &[u8], progress: &Progress) -> Result<Vec<Sheet>, Error> {
    let text = decode(bytes)?.content;
    match printed::memo(&text) {
        Some(memo) => Ok(vec![memo]),
        None => sheets(&printed::tidy(&text), progress),
    }
}

/// Every grid in `text`: at least one.
fn sheets(text: &str, progress: &Progress) -> Result<Vec<Sheet>, Error> {
    if text.trim().is_empty() {
        return Err(Error::content("there is no text at all"));
    }
    let (in_markup, rest) = markup::read(text, progress)?;
    let text = normalise(&rest);
    let (live, commented) = comments::split(&text);
    let context = Context::of(&live);
    let mut found = find(&live, context, progress)?;
    found.merge(in_markup);

    let comments = commented.lines().filter(|line| entry::holds_number(line)).count();
    if comments > 0 {
        found.note(&format!("{} skipped", count(comments, "comment")));
    }
    if may_lack_the_grid(&found, context) {
        let (commented, _) = comments::split(&commented);
        let mut in_comments = find(&commented, context.max(Context::of(&commented)), progress)?;
        in_comments.note("read from a comment");
        found.merge(in_comments);
    }
    found.into_sheets()
}

/// Whether nothing was found, or only what programs hold anyway, such as the moves `{{0,1},{1,0}}`.
fn may_lack_the_grid(found: &Found, context: Context) -> bool {
    if context == Context::Data {
        return found.sheets.is_empty() && found.broken_cells() == 0;
    }
    let are_moves = found.sheets.iter().all(Sheet::could_be_moves);
    are_moves && (found.is_usable() || found.broken_cells() < 4)
}

/// The grids in a text that has no markup and no comments.
fn find(text: &str, context: Context, progress: &Progress) -> Result<Found, Error> {
    let (mut found, rest) = brackets::read(text, context, progress)?;
    found.merge(statements::read(text));
    let tables = match table::read(&rest, context, progress) {
        // What is past a limit around a grid is no reason to refuse the grid.
        Err(Error::Content(_)) if !found.sheets.is_empty() => Found::default(),
        tables => tables?,
    };
    if found.is_usable() && !may_lack_the_grid(&found, context) {
        // Beside a bracketed grid, a lone line of numbers is its size or its answer.
        found.extend(tables.sheets.into_iter().filter(Sheet::is_two_dimensional).map(Ok));
    } else {
        found.merge(tables);
    }
    Ok(found)
}

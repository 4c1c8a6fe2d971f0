//! The ways to read one run of rows: whole, in parts between blank lines, or after its sizes.

use super::edges;
use super::line::Line;
use crate::format::text::candidate::Candidate;
use crate::format::text::entry::{self, Decimal, Entry, Field};
use crate::format::text::sheet::{Layout, MAX_SIDE, Sheet};
use crate::phrasing::count;

/// `header` is the line of words just above `rows`.
pub(super) fn read(rows: &[Line<'_>], header: Option<&Line<'_>>) -> Vec<Candidate> {
    let mut found = edges::read(rows, header);
    let is_whole = found.iter().all(Result::is_ok);
    // Where the lines make a table as they are, only the usual form of a size raises a doubt.
    let may_have_size = !is_whole || rows[0].is_spaced() && sizes(&rows[0]).len() == 2;
    let parts: Vec<_> = rows.chunk_by(|_, next| !next.follows_blank).collect();
    if may_have_size && let Some(cases) = judge_cases(rows) {
        found.retain(Result::is_ok);
        found.extend(cases.into_iter().map(Ok));
    } else if parts.len() > 1 {
        for sheet in found.iter_mut().flatten() {
            sheet.notes.push(format!("blank lines skipped in {}", count(parts.len() - 1, "place")));
        }
        let each = parts.iter().flat_map(|part| edges::read(part, None));
        if !is_whole && parts.iter().any(|part| part.len() > 1) {
            found = each.collect();
        } else if parts.iter().all(|part| part.len() > 1) {
            found.extend(each);
        }
        found.extend(parts_as_rows(&parts).map(Ok));
    }
    if let Some(sheet) = sized_line(rows).or_else(|| grouped_column(rows)) {
        found.retain(Result::is_ok);
        found.push(Ok(sheet));
    }
    if let Some(rows) = with_empty_rows(rows) {
        let sheets = edges::read(&rows, header).into_iter().flatten();
        found.extend(sheets.map(|sheet| Ok(sheet.listed_last())));
    }
    found
}

/// `rows` as one column, since `-1 500` over `2 250` may mark its thousands.
fn grouped_column(rows: &[Line<'_>]) -> Option<Sheet> {
    let cell = |line: &Line<'_>| Some(vec![entry::parse(line.text, Decimal::Point).ok()?]);
    let column = rows.iter().map(cell).collect::<Option<_>>()?;
    let sheet = Sheet::new(column, Layout::Lines, rows[0].number).listed_last();
    let is_split = rows.iter().any(|line| line.width > line.indent + 1);
    is_split.then(|| sheet.noted("one column, with thousands separators"))
}

/// A table as it is often copied from a web page: a cell a line, and a gap after each row.
fn parts_as_rows(parts: &[&[Line<'_>]]) -> Option<Sheet> {
    let columns = parts[0].len();
    if columns < 2 || parts.iter().any(|part| part.len() != columns) {
        return None;
    }
    let cell = |line: &Line<'_>| if line.width == 1 { line.fields[0].ok() } else { None };
    let rows = parts.iter().map(|part| part.iter().map(cell).collect()).collect::<Option<_>>()?;
    let sheet = Sheet::new(rows, Layout::Lines, parts[0][0].number);
    Some(sheet.noted("a cell a line, with blank lines between the rows").listed_last().likeliest())
}

/// `rows` with the lines of empty cells among them, if there are any. Those may be cells or spacing.
fn with_empty_rows<'a>(rows: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let empty_rows: usize = rows[1..].iter().map(|line| line.empty_rows_before).sum();
    if !(1..=MAX_SIDE).contains(&empty_rows) {
        return None;
    }
    let mut lines = vec![rows[0].clone()];
    for line in &rows[1..] {
        let mut empty = line.clone();
        empty.fields.fill(Ok(Entry::Empty));
        lines.extend(vec![empty; line.empty_rows_before]);
        lines.push(line.clone());
    }
    Some(lines)
}

/// An online judge's input, if it accounts for every line: perhaps a count of cases, and then each
/// grid after its size.
fn judge_cases(lines: &[Line<'_>]) -> Option<Vec<Sheet>> {
    let counted = each_case(&lines[1..]).filter(|sheets| sizes(&lines[0]) == [sheets.len()]);
    let what = if counted.is_some() { "case count and size line" } else { "size line" };
    let sheets = counted.or_else(|| each_case(lines))?;
    Some(sheets.into_iter().map(|it| it.noted(&format!("{what} skipped")).likeliest()).collect())
}

/// A size and its cells all on one line, perhaps after a count of one case.
fn sized_line(lines: &[Line<'_>]) -> Option<Sheet> {
    let (line, before) = lines.split_last()?;
    if before.len() > 1 || before.iter().any(|count| sizes(count) != [1]) {
        return None;
    }
    let sized = |it: &[Field]| wrap(line, it.get(2..)?, positive(&it[0])?, positive(&it[1])?);
    let uncounted = line.fields.strip_prefix(&[Ok(Entry::Number(1))]);
    let sheet = sized(&line.fields).or_else(|| sized(uncounted?))?;
    Some(sheet.noted("size skipped").listed_last().likeliest())
}

/// The one or two positive numbers that are all of `line`, as in `2 3` or `2 x 3`. Otherwise none.
fn sizes(line: &Line<'_>) -> Vec<usize> {
    let fields = match &line.fields[..line.width] {
        [rows, Ok(Entry::Wall), columns] if line.is_spaced() => &[*rows, *columns],
        fields @ ([_] | [_, _]) => fields,
        _ => &[],
    };
    fields.iter().map(positive).collect::<Option<_>>().unwrap_or_default()
}

fn positive(field: &Field) -> Option<usize> {
    if let Ok(Entry::Number(size @ 1..)) = *field { Some(size as usize) } else { None }
}

fn each_case(mut lines: &[Line<'_>]) -> Option<Vec<Sheet>> {
    let mut sheets = Vec::new();
    while !lines.is_empty() {
        let (sheet, length) = first_case(lines)?;
        sheets.push(sheet);
        lines = &lines[length..];
    }
    Some(sheets)
}

/// The grid that `lines` start with, and how many lines it takes with its size.
fn first_case(lines: &[Line<'_>]) -> Option<(Sheet, usize)> {
    // Each is the number of lines that give the size, and then the rows and the columns.
    let shapes = match (&sizes(&lines[0])[..], &sizes(lines.get(1)?)[..]) {
        (&[a, b], _) => vec![(1, a, b), (1, b, a)],
        (&[rows], &[columns]) => vec![(2, rows, columns), (1, rows, rows)],
        (&[side], _) => vec![(1, side, side)],
        _ => return None,
    };
    for &(skipped, rows, columns) in &shapes {
        if let Some(body) = lines[skipped..].get(..rows)
            && body.iter().all(|line| line.width == columns)
            && let Ok(sheet) = edges::cut(body, 0..columns)
        {
            return Some((sheet, skipped + rows));
        }
    }
    let (skipped, rows, columns) = shapes[0];
    let line = lines.get(skipped)?;
    Some((wrap(line, &line.fields, rows, columns)?, skipped + 1))
}

/// The `cells` of one line as a grid, if there are exactly enough.
fn wrap(line: &Line<'_>, cells: &[Field], rows: usize, columns: usize) -> Option<Sheet> {
    if !line.is_spaced() || rows.checked_mul(columns) != Some(cells.len()) {
        return None;
    }
    let rows = cells.chunks(columns).map(|row| row.iter().map(|cell| cell.ok()).collect());
    Some(Sheet::new(rows.collect::<Option<_>>()?, Layout::Lines, line.number))
}

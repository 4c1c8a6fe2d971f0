//! Grids written as lines of cells: finding the runs of lines that hold them.

use super::entry::{Decimal, Entry, Fault};
use super::fields::{self, Field, Separator};
use super::sheet::{Broken, Candidate, MAX_SIDE, Sheet};
use super::table::Table;
use super::{comments, thin_out};
use crate::dungeon::Invalid;
use crate::format::{Error, MAX_READINGS};
use crate::phrasing::count;
use crate::progress::Progress;

/// Room for several tables of the greatest height.
const MAX_LINES: usize = 16 * MAX_SIDE;

#[derive(Clone)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    pub fields: Vec<Field>,
    /// Without the empty fields at the end.
    pub width: usize,
    /// Fields that are numbers or walls.
    pub values: usize,
    words: usize,
    is_row: bool,
    pub follows_blank: bool,
    /// How many lines of nothing but empty cells come just before it.
    empty_rows_before: usize,
}

impl Line<'_> {
    fn first(&self) -> Field {
        self.fields
            .iter()
            .copied()
            .find(|&field| field != Ok(Entry::Empty))
            .unwrap_or(Ok(Entry::Empty))
    }

    fn is_labelled(&self) -> bool {
        self.first() == Err(Fault::Word)
    }

    /// Whether a line with numbers in it, such as `Level 2`, is still no row of the table that
    /// `body` belongs to. In doubt it is a row, so that a mistyped row is reported and not dropped.
    fn is_caption_of(&self, body: &Self, separator: Separator) -> bool {
        if self.words == 0 && (self.values > 0 || self.first() == Err(Fault::Elided)) {
            return false;
        }
        if self.width == body.width {
            let is_prose = self.is_labelled() && !body.is_labelled() && self.values <= self.words;
            return is_prose && separator == Separator::Space;
        }
        let is_mostly_cells = self.values > self.words && !self.is_labelled();
        let is_prefixed_row = self.values == body.values && self.values > 1;
        !is_mostly_cells && !is_prefixed_row
    }
}

pub(super) fn read(text: &str, progress: &Progress) -> Result<Vec<Candidate>, Error> {
    let mut filled = text.lines().filter(|line| !line.trim().is_empty());
    if let (Some(only), None) = (filled.next(), filled.next()) {
        if fields::bracketed(only).is_some() {
            let advice = "this is a flat list; put each row in brackets of its own, as in [[-2, \
                          3], [1, -5]]";
            return Ok(vec![Err(Broken { cells: 0, error: Error::content(advice) })]);
        }
        if only.contains(';') && only.split(';').any(|part| part.trim().contains([',', ' '])) {
            return read(&only.replace(';', "\n"), progress);
        }
    }

    let separator = Separator::detect(text);
    let mut found = split_by(text, separator, progress)?;
    // `-1 500` over `2 250` may be two columns, or one with its thousands marked.
    let is_narrow = |line: &str| line.len() < 24 || !line.contains(|c: char| c.is_ascii_digit());
    if matches!(separator, Separator::Space | Separator::Comma)
        && !text.contains('\t')
        && text.lines().all(is_narrow)
    {
        let column = tables(text, Separator::Tab, Decimal::Point, progress)?;
        let is_new = |sheet: &Sheet| {
            found
                .iter()
                .flatten()
                .all(|known| known.columns() > 1 && known.rows.len() == sheet.rows.len())
        };
        if !found.is_empty() && matches!(&column[..], [Ok(sheet)] if is_new(sheet)) {
            found.retain(Result::is_ok);
            found.extend(
                column
                    .into_iter()
                    .map(|it| it.map(|it| it.added("one column, with thousands separators"))),
            );
        }
    }
    Ok(found)
}

fn split_by(
    text: &str,
    separator: Separator,
    progress: &Progress,
) -> Result<Vec<Candidate>, Error> {
    let read_as = |decimal| tables(text, separator, decimal, progress);
    let is_clean = |found: &[Candidate]| !found.is_empty() && found.iter().all(Result::is_ok);
    if separator == Separator::Comma || !(text.contains('.') || text.contains(',')) {
        return read_as(Decimal::Point);
    }
    let [usual, other] = match separator {
        Separator::Semicolon => [Decimal::Comma, Decimal::Point],
        _ => [Decimal::Point, Decimal::Comma],
    };
    let first = read_as(usual)?;
    if separator == Separator::Semicolon && is_clean(&first) {
        return Ok(first);
    }
    let second = read_as(other)?;
    let agree = first
        .iter()
        .flatten()
        .map(|sheet| &sheet.rows)
        .eq(second.iter().flatten().map(|sheet| &sheet.rows));
    let noted = |found: Vec<Candidate>, decimal: Decimal| {
        let note = match decimal {
            Decimal::Point => "1.000 read as 1 and 1,000 as 1000",
            Decimal::Comma => "1,000 read as 1 and 1.000 as 1000",
        };
        found.into_iter().map(move |candidate| {
            candidate.map(|mut sheet| {
                sheet.notes.push(note.into());
                sheet
            })
        })
    };
    Ok(match (is_clean(&first), is_clean(&second)) {
        (true, true) if !agree => noted(first, usual).chain(noted(second, other)).collect(),
        (false, true) => noted(second, other).collect(),
        _ => first,
    })
}

fn tables(
    text: &str,
    separator: Separator,
    decimal: Decimal,
    progress: &Progress,
) -> Result<Vec<Candidate>, Error> {
    let mut lines = parse_lines(text, separator, decimal, progress)?;
    demote_captions(&mut lines, separator);
    promote_interruptions(&mut lines, separator);

    let first_row = lines.iter().position(|line| line.is_row).unwrap_or(0);
    let other_lines = lines[first_row..].iter().filter(|line| !line.is_row).count();
    let skipped = [(first_row, "heading line"), (other_lines, "other line")];
    let notes = skipped
        .iter()
        .filter(|(lines, _)| *lines > 0)
        .map(|(lines, noun)| format!("{} skipped", count(*lines, noun)));

    let mut found = Vec::new();
    let mut header = None;
    for run in lines.chunk_by(|a, b| a.is_row == b.is_row) {
        if run[0].is_row {
            found.extend(Table { lines: run, header, separator }.candidates());
            if let Some(lines) = with_empty_rows(run) {
                let tables = Table { lines: &lines, header, separator }.whole();
                found.extend(tables.into_iter().flatten().map(|sheet| Ok(sheet.added(""))));
            }
        }
        header = run.last();
        if found.len() > 10 * MAX_READINGS {
            thin_out(&mut found)?;
        }
    }
    for sheet in found.iter_mut().flatten() {
        sheet.notes.splice(0..0, notes.clone());
    }
    Ok(found)
}

/// `None` unless there are rows of empty cells among `rows`, which may be cells or may be spacing.
fn with_empty_rows<'a>(rows: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let empty_rows: usize = rows[1..].iter().map(|line| line.empty_rows_before).sum();
    (1..=MAX_SIDE).contains(&empty_rows).then_some(())?;
    let mut lines = vec![rows[0].clone()];
    for line in &rows[1..] {
        let fields = vec![Ok(Entry::Empty); line.fields.len()];
        lines.extend(vec![
            Line { fields, values: 0, words: 0, ..line.clone() };
            line.empty_rows_before
        ]);
        lines.push(line.clone());
    }
    Some(lines)
}

/// Leaves out blank lines and rules.
fn parse_lines<'a>(
    text: &'a str,
    separator: Separator,
    decimal: Decimal,
    progress: &Progress,
) -> Result<Vec<Line<'a>>, Error> {
    let (mut lines, mut follows_blank, mut offset) = (Vec::<Line<'_>>::new(), false, 0);
    let (mut empty_rows, mut unbroken, mut rows) = (0, 0, 0);
    for (index, line) in text.lines().enumerate() {
        offset += line.len();
        progress.report(offset, text.len())?;
        let is_comment = line.contains(comments::GAP) && line.trim().is_empty();
        let line = fields::unwrapped(line);
        if is_comment || fields::is_rule(line) {
            continue;
        }
        let fields = separator.parse(line, decimal);
        if separator.overflows(line)
            && fields.iter().filter(|&&it| it == Err(Fault::Word)).count() < MAX_SIDE
        {
            return Err(Error::from(Invalid::TooManyColumns).at(format_args!("line {}", index + 1)));
        }
        let Some(last) = fields.iter().rposition(|&field| field != Ok(Entry::Empty)) else {
            follows_blank = true;
            empty_rows += usize::from(
                !line.trim_matches([' ', comments::GAP]).is_empty() && !fields.is_empty(),
            );
            continue;
        };
        let words = fields.iter().filter(|&&field| field == Err(Fault::Word)).count();
        let is_value = |field: &&Field| {
            field.map_or_else(|fault| fault == Fault::Fraction, |entry| entry != Entry::Empty)
        };
        let values = fields.iter().filter(is_value).count();
        let meant = fields.iter().filter(|&&field| field != Ok(Entry::Empty)).count() - words;
        let follows_blank = std::mem::take(&mut follows_blank);
        let mut line = Line {
            number: index + 1,
            text: line,
            fields,
            width: last + 1,
            values,
            words,
            is_row: false,
            empty_rows_before: std::mem::take(&mut empty_rows),
            follows_blank,
        };
        let stray_words = words - usize::from(line.is_labelled());
        line.is_row = meant > 0
            && !fields::is_prose_or_code(line.text)
            && (stray_words <= meant || (separator != Separator::Space && line.first().is_ok()));
        let continues =
            |last: &Line<'_>| last.is_row && last.width == line.width && !line.follows_blank;
        unbroken =
            if line.is_row && lines.last().is_some_and(continues) { unbroken + 1 } else { 0 };
        rows += usize::from(line.is_row);
        if unbroken > MAX_SIDE || rows > MAX_LINES {
            return Err(Invalid::TooManyRows.into());
        }
        // Of a long stretch of prose, only the ends have anything to do with a table.
        if lines.len() > MAX_LINES
            && !line.is_row
            && lines[lines.len() - 2..].iter().all(|it| !it.is_row)
        {
            lines.pop();
        }
        lines.push(line);
    }
    Ok(lines)
}

fn demote_captions(lines: &mut [Line<'_>], separator: Separator) {
    for run in lines.chunk_by_mut(|a, b| a.is_row && b.is_row).filter(|run| run[0].is_row) {
        let Some(body) =
            run.iter().rev().max_by_key(|line| line.values as isize - line.words as isize)
        else {
            continue;
        };
        // `Output: 7` is prose, while `Row0 4 -7` may be a table.
        let is_all_prose =
            separator == Separator::Space && body.words > 0 && (body.values < 2 || run.len() < 2);
        let is_caption: Vec<bool> =
            run.iter().map(|line| is_all_prose || line.is_caption_of(body, separator)).collect();
        run.iter_mut().zip(is_caption).for_each(|(line, is_caption)| line.is_row = !is_caption);
    }
}

/// A line of words in the middle of a table, and just as wide, is a row gone wrong.
fn promote_interruptions(lines: &mut [Line<'_>], separator: Separator) {
    for index in 2..lines.len() {
        let [above, line, below] = &mut lines[index - 2..=index] else { continue };
        let is_enclosed =
            above.is_row && below.is_row && !line.follows_blank && !below.follows_blank;
        let fits = above.width == line.width && line.width == below.width;
        line.is_row |= is_enclosed && fits && (separator != Separator::Space || line.values == 0);
    }
}

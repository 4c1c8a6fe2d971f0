//! One run of lines as a table: what is a cell, and what is a label, an index or a size line.

use std::ops::Range;

use super::entry::{Entry, Fault};
use super::fields::{Field, Separator};
use super::lines::Line;
use super::sheet::{Broken, Candidate, Layout, Sheet};
use crate::dungeon::Pos;
use crate::format::Error;
use crate::phrasing::count;

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    /// Not empty.
    pub lines: &'a [Line<'a>],
    /// The line of words just above.
    pub header: Option<&'a Line<'a>>,
    pub separator: Separator,
}

/// Whether the fields count up from 0 or 1.
fn counts(fields: impl IntoIterator<Item = Field>) -> bool {
    let mut fields = fields.into_iter();
    let Some(Ok(Entry::Number(first @ (0 | 1)))) = fields.next() else { return false };
    fields.zip(first + 1..).all(|(field, expected)| field == Ok(Entry::Number(expected)))
}

/// The positive numbers that make up all of `line`.
fn sizes(line: &Line<'_>) -> Option<Vec<usize>> {
    let size = |field: &Field| match *field {
        Ok(Entry::Number(size @ 1..)) => Some(size as usize),
        _ => None,
    };
    line.fields.get(..line.width).filter(|fields| fields.len() <= 2)?.iter().map(size).collect()
}

fn noted(candidate: Candidate, note: &str) -> Candidate {
    candidate.map(|mut sheet| {
        sheet.notes.push(note.into());
        sheet
    })
}

impl Table<'_> {
    pub fn candidates(self) -> Vec<Candidate> {
        let mut whole = self.whole();
        let is_whole = whole.iter().all(Result::is_ok);
        let judged = self.judge_cases(is_whole).unwrap_or_default();
        let parts: Vec<_> = self.lines.chunk_by(|_, next| !next.follows_blank).collect();
        if !judged.is_empty() {
            whole.retain(Result::is_ok);
            whole.extend(judged.into_iter().map(Sheet::likeliest).map(Ok));
        } else if parts.len() > 1 {
            let each = parts.iter().flat_map(|&lines| Self { lines, header: None, ..self }.whole());
            let note = format!("blank lines skipped in {}", count(parts.len() - 1, "place"));
            whole = whole.into_iter().map(|candidate| noted(candidate, &note)).collect();
            let is_each_a_table = parts.iter().all(|part| part.len() > 1);
            let is_double_spaced = parts.iter().all(|part| part.len() == 1);
            if !is_whole && !is_double_spaced {
                whole = each.collect();
            } else if is_each_a_table {
                whole.extend(each);
            }
            whole.extend(self.parts_as_rows(&parts).map(Ok));
        }
        if let Some(sheet) = self.sized_line() {
            whole.retain(Result::is_ok);
            whole.push(Ok(sheet));
        }
        whole
    }

    /// A table that was copied from a web page often has a cell a line, and a gap after each row.
    fn parts_as_rows(self, parts: &[&[Line<'_>]]) -> Option<Sheet> {
        let cell = |line: &Line<'_>| line.fields[0].ok().filter(|_| line.width == 1);
        let rows =
            parts.iter().map(|part| part.iter().map(cell).collect()).collect::<Option<_>>()?;
        let sheet = Sheet::new(rows, Layout::Lines, self.lines[0].number).ok()?;
        sheet
            .is_two_dimensional()
            .then(|| sheet.added("a cell a line, with blank lines between the rows").likeliest())
    }

    /// A judge's size and cells, all on one line, perhaps after a count of one case.
    fn sized_line(self) -> Option<Sheet> {
        let ([line] | [_, line]) = self.lines else { return None };
        let is_counted = self.lines.len() == 1 || sizes(&self.lines[0]) == Some(vec![1]);
        let entries: Vec<Entry> = line.fields.iter().copied().collect::<Result<_, _>>().ok()?;
        let cut = |entries: &[Entry]| {
            let &[Entry::Number(rows @ 1..), Entry::Number(columns @ 1..), ref cells @ ..] =
                entries
            else {
                return None;
            };
            (i64::from(rows) * i64::from(columns) == cells.len() as i64).then_some(())?;
            Sheet::new(
                cells.chunks(columns as usize).map(<[Entry]>::to_vec).collect(),
                Layout::Lines,
                line.number,
            )
            .ok()
        };
        let sheet = cut(&entries).or_else(|| cut(entries.strip_prefix(&[Entry::Number(1)])?));
        sheet
            .filter(|_| is_counted && self.separator == Separator::Space)
            .map(|it| it.added("size skipped").likeliest())
    }

    /// All the lines as one table, without any labels along its edges.
    pub fn whole(self) -> Vec<Candidate> {
        let indent = |line: &Line<'_>| {
            line.fields.iter().take_while(|&&field| field == Ok(Entry::Empty)).count()
        };
        let left = self.lines.iter().map(indent).min().unwrap_or(0);
        let right = self.lines.iter().map(|line| line.width).max().unwrap_or(0);
        let edge = |lines| <[Line<'_>]>::iter(lines).map(|line| line.fields[left]);
        let is_named = |lines| edge(lines).all(|field| field == Err(Fault::Word));
        let labels_of = |line: &'_ Line<'_>| -> Option<(Option<Field>, Vec<Field>)> {
            match line.fields.get(left..line.width)? {
                labels if line.width + 1 == right => Some((None, labels.to_vec())),
                [corner, labels @ ..] if line.width == right => {
                    Some((Some(*corner), labels.to_vec()))
                }
                _ => None,
            }
        };
        let labelled = |lines, note: &str| noted(self.cut(lines, left + 1..right), note);

        if let [top, body @ ..] = self.lines
            && let Some((None | Some(Ok(Entry::Empty) | Err(Fault::Word)), labels)) = labels_of(top)
            && !body.is_empty()
            && counts(labels)
            && (counts(edge(body)) || is_named(body))
        {
            // `Row0 0 1 2` above `Row1 5 6 7` is a row like any other.
            let is_own_row = is_named(self.lines) && !top.text.contains(['\\', '/']);
            if !is_own_row {
                return vec![labelled(body, "row and column labels skipped")];
            }
        }
        if is_named(self.lines) && (self.lines.len() > 1 || self.header.is_some()) {
            return vec![labelled(self.lines, "row labels skipped")];
        }
        let mut plain = self.cut(self.lines, left..right);
        if left > 0 {
            plain = noted(plain, &format!("{} skipped", count(left, "empty column")));
        }
        if self.lines.iter().all(|line| line.fields.len() > right) {
            plain = noted(plain, "empty cells at the end of every line skipped");
        }
        let corner = self
            .header
            .and_then(labels_of)
            .filter(|(_, labels)| !labels.is_empty())
            .map(|(corner, _)| corner);
        let indexed = || labelled(self.lines, "index column skipped");
        match corner.filter(|_| counts(edge(self.lines))) {
            Some(Some(Ok(Entry::Empty))) => vec![indexed()],
            // With spaces, or with a name in the corner, the header may as well be a title.
            Some(corner)
                if self.lines.len() > 1
                    && (corner.is_some() || self.separator == Separator::Space) =>
            {
                vec![plain, indexed()]
            }
            _ => vec![plain],
        }
    }

    fn cut(self, lines: &[Line<'_>], columns: Range<usize>) -> Candidate {
        let cells = lines.iter().map(|line| line.values).sum();
        let broken = |row: usize, cause: String| Broken {
            cells,
            error: Error::content(cause).at(format!("line {}", lines[row].number)),
        };
        let mut rows = Vec::with_capacity(lines.len());
        for (row, line) in lines.iter().enumerate() {
            let fields = line.fields.iter().enumerate().take(columns.end).skip(columns.start);
            let entry = |(index, field): (usize, &Field)| {
                field.map_err(|fault| {
                    let token = self.separator.split(line.text).nth(index).unwrap_or_default();
                    broken(row, fault.describe(Pos::new(row, index - columns.start), token))
                })
            };
            rows.push(fields.map(entry).collect::<Result<Vec<_>, _>>()?);
        }
        // A separator that ends every line makes no cell, even where the lines differ in length.
        if lines.iter().all(|line| line.fields.len() == line.width + 1) {
            for row in &mut rows {
                row.pop_if(|entry| *entry == Entry::Empty);
            }
        }
        Sheet::new(rows, Layout::Lines, lines[0].number)
            .map_err(|(row, cause)| broken(row, cause.to_string()))
    }

    /// An online judge's input: perhaps a count of cases, then each grid under its size.
    fn judge_cases(self, is_whole: bool) -> Option<Vec<Sheet>> {
        // Where the lines make a table as they are, only the usual form raises a doubt.
        if is_whole && (self.separator != Separator::Space || self.lines[0].width != 2) {
            return None;
        }
        let cases = |mut rest| {
            let mut sheets = Vec::new();
            while !<[Line<'_>]>::is_empty(rest) {
                let (sheet, after) = self.judge_case(rest)?;
                sheets.push(sheet);
                rest = after;
            }
            Some(sheets)
        };
        let counted = || {
            cases(&self.lines[1..])
                .filter(|sheets| sizes(&self.lines[0]) == Some(vec![sheets.len()]))
        };
        let (mut sheets, note) = match counted() {
            Some(sheets) => (sheets, "case count and size line skipped"),
            None => (cases(self.lines)?, "size line skipped"),
        };
        sheets.iter_mut().for_each(|sheet| sheet.notes.push(note.into()));
        Some(sheets)
    }

    fn judge_case<'a>(self, lines: &'a [Line<'a>]) -> Option<(Sheet, &'a [Line<'a>])> {
        let second = lines.get(1).and_then(sizes).unwrap_or_default();
        let shapes = match (&sizes(&lines[0])?[..], &second[..]) {
            (&[a, b], _) => vec![(1, a, b), (1, b, a)],
            (&[rows], &[columns]) => vec![(2, rows, columns), (1, rows, rows)],
            (&[side], _) => vec![(1, side, side)],
            _ => return None,
        };
        let in_rows = shapes.iter().find_map(|&(skipped, rows, columns)| {
            let (body, rest) = lines[skipped..].split_at_checked(rows)?;
            body.iter().all(|line| line.width == columns).then_some(())?;
            Some((self.cut(body, 0..columns).ok()?, rest))
        });
        in_rows.or_else(|| {
            // All the cells on one line.
            let (skipped, rows, columns) = shapes[0];
            let (body, rest) = lines[skipped..].split_at_checked(1)?;
            let line = &body[0];
            (rows.checked_mul(columns) == Some(line.width) && self.separator == Separator::Space)
                .then_some(())?;
            let entries: Vec<Entry> = line.fields.iter().copied().collect::<Result<_, _>>().ok()?;
            let rows = entries.chunks(columns).map(<[Entry]>::to_vec).collect();
            Some((Sheet::new(rows, Layout::Lines, line.number).ok()?, rest))
        })
    }
}

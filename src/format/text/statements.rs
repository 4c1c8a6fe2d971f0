//! A grid that a program builds a row at a time, or a cell at a time.

use std::collections::BTreeMap;

use super::entry::{self, Decimal, Entry, Fault};
use super::sheet::{Broken, Candidate, Layout, MAX_SIDE, Sheet};
use crate::dungeon::Pos;
use crate::format::Error;

const ADDERS: [&str; 7] =
    ["add", "append", "push", "push_back", "emplace_back", "addlast", "insert"];

enum Statement<'a> {
    /// At its index, or else after the last.
    Row(Option<usize>, Vec<&'a str>),
    Cell(Pos, &'a str),
}

/// The statements about one variable, from the line on which they start.
struct Built<'a> {
    name: &'a str,
    line: usize,
    rows: BTreeMap<usize, BTreeMap<usize, &'a str>>,
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// What the last bracket to open holds, if nothing but closing brackets follows it.
fn innermost_list(code: &str) -> Option<Vec<&str>> {
    let (_, rest) = code.rsplit_once(['[', '{', '('])?;
    let (list, after) = rest.split_once([']', '}', ')'])?;
    let is_last = after.chars().all(|c| "]}) ".contains(c));
    is_last.then(|| {
        list.trim_end_matches([',', ' ']).split(',').take(MAX_SIDE + 1).map(str::trim).collect()
    })
}

fn index(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.strip_prefix('[')?.split_once(']')?;
    Some((number.trim().parse().ok()?, rest))
}

/// The variable that `code` is about, and what it adds to it.
fn statement(code: &str) -> Option<(&str, Statement<'_>)> {
    if let Some((target, value)) = code.split_once('=').filter(|(target, _)| !target.contains('('))
    {
        let target = target.trim_end().rsplit(' ').next()?;
        let (name, indices) = target.split_at(target.find('[').unwrap_or(target.len()));
        // Go's `rows = append(rows, …)`, and `row0 = […]`.
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        return match (index(indices), value.trim()) {
            (Some((row, "")), value) => {
                Some((name, Statement::Row(Some(row), innermost_list(value)?)))
            }
            (Some((row, rest)), value) => {
                let (column, "") = index(rest)? else { return None };
                Some((name, Statement::Cell(Pos::new(row, column), value)))
            }
            (None, value) if value.starts_with("append(") && value.contains('{') => {
                Some((name, Statement::Row(None, innermost_list(value)?)))
            }
            (None, value) if stem.to_ascii_lowercase().contains("row") => Some((
                stem,
                Statement::Row(Some(name[stem.len()..].parse().ok()?), innermost_list(value)?),
            )),
            (None, _) => None,
        };
    }
    let (callee, arguments) = code.split_once('(')?;
    let (name, method) = callee.trim().rsplit_once(['.', '>'])?;
    let is_adder = ADDERS.iter().any(|adder| method.eq_ignore_ascii_case(adder));
    let name = name.trim_end_matches('-');
    is_adder.then_some((name, Statement::Row(None, innermost_list(arguments)?)))
}

impl Built<'_> {
    /// `None` when it is mostly code, or too little to be meant as a grid.
    fn finish(self) -> Option<Candidate> {
        let parse = |text: &str| entry::parse(text, Decimal::Point);
        let tokens = || self.rows.values().flat_map(BTreeMap::values);
        let (cells, numbers) = (
            tokens().count(),
            tokens().filter(|it| matches!(parse(it), Ok(Entry::Number(_) | Entry::Wall))).count(),
        );
        let counts = |indices: Vec<usize>| {
            indices[0] <= 1 && indices[indices.len() - 1] - indices[0] + 1 == indices.len()
        };
        let first_columns = self.rows.values().next()?.keys().next();
        let is_complete = counts(self.rows.keys().copied().collect())
            && self.rows.values().all(|row| {
                row.keys().next() == first_columns && counts(row.keys().copied().collect())
            });
        if self.rows.len() < 2 || numbers * 4 < cells * 3 || !is_complete {
            return None;
        }
        let broken = |cause: String| Broken {
            cells,
            error: Error::content(cause).at(format_args!("line {}", self.line)),
        };
        let row = |(row, cells): (usize, &BTreeMap<usize, &str>)| {
            let cell = |(column, text): (usize, &&str)| {
                parse(text).map_err(|fault: Fault| fault.describe(Pos::new(row, column), text))
            };
            cells.values().enumerate().map(cell).collect::<Result<Vec<_>, _>>()
        };
        let rows = self.rows.values().enumerate().map(row).collect::<Result<Vec<_>, _>>();
        let sheet = rows.and_then(|rows| {
            Sheet::new(rows, Layout::Brackets, self.line).map_err(|(_, it)| it.to_string())
        });
        Some(sheet.map(|sheet| sheet.added("built a piece at a time")).map_err(broken))
    }
}

pub(super) fn read(text: &str) -> Vec<Candidate> {
    let (mut found, mut open) = (Vec::new(), None::<Built<'_>>);
    if !text.contains(['=', '(']) {
        return found;
    }
    for (line, code) in (1..)
        .zip(text.lines())
        .flat_map(|(line, code)| code.split(';').map(move |it| (line, it.trim())))
    {
        let Some((name, statement)) = statement(code).filter(|(name, _)| name.ends_with(is_name))
        else {
            // Anything else that is done with the variable ends the grid.
            let mentions =
                |built: &mut Built<'_>| code.split(|c| !is_name(c)).any(|word| word == built.name);
            found.extend(open.take_if(mentions).and_then(Built::finish));
            continue;
        };
        let is_over = |built: &mut Built<'_>| {
            built.name != name
                || match statement {
                    Statement::Row(index, _) => {
                        index.is_some_and(|row| built.rows.contains_key(&row))
                    }
                    Statement::Cell(pos, _) => {
                        built.rows.get(&pos.row).is_some_and(|it| it.contains_key(&pos.column))
                    }
                }
        };
        found.extend(open.take_if(is_over).and_then(Built::finish));
        let rows = &mut open.get_or_insert(Built { name, line, rows: BTreeMap::new() }).rows;
        match statement {
            _ if rows.len() > MAX_SIDE => {}
            Statement::Row(index, cells) => drop(
                rows.insert(index.unwrap_or(rows.len()), cells.into_iter().enumerate().collect()),
            ),
            Statement::Cell(pos, text) => {
                rows.entry(pos.row).or_default().extend([(pos.column, text)])
            }
        }
    }
    found.extend(open.and_then(Built::finish));
    found
}

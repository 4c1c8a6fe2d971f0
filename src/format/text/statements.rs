//! A grid that a program builds a row at a time, or a cell at a time.

use std::collections::BTreeMap;

use super::candidate::{self, Broken, Candidate, Found, Row};
use super::changes::is_changer;
use super::code::{is_name_char, makes_list, name_at_end};
use super::entry::{self, Decimal, Entry, holds_number};
use super::sheet::{Layout, MAX_SIDE};

const APPENDERS: [&str; 6] = ["add", "append", "push", "push_back", "emplace_back", "addlast"];

/// The text of a row's cells, by column.
type Cells<'a> = BTreeMap<usize, &'a str>;

/// What one statement does to a variable.
enum Statement<'a> {
    /// Declares it, or gives it this value.
    Start(&'a str),
    /// Gives it a row: at an index, or else after the last.
    Row(Option<usize>, Vec<&'a str>),
    Cell(usize, usize, &'a str),
    /// Changes its rows in some other way, with these arguments.
    Other(&'a str),
}

/// A variable, as far as its statements have built it.
#[derive(Default)]
struct Variable<'a> {
    line: usize,
    rows: BTreeMap<usize, Cells<'a>>,
    /// Its first value, unless assignments by index replace what that holds.
    start: Option<&'a str>,
    /// The line of the first change that was not followed.
    lost_at: Option<usize>,
    is_built_by_cell: bool,
}

pub(super) fn read(text: &str) -> Found {
    let mut found = Found::default();
    let mut variables = BTreeMap::<&str, Variable<'_>>::new();
    for (line, code) in (1..).zip(text.lines()).filter(|(_, it)| it.contains(char::is_alphabetic)) {
        for (name, statement) in code.split(';').filter_map(parse) {
            found.extend(variables.entry(name).or_default().apply(statement, line));
        }
    }
    found.extend(variables.into_values().filter_map(Variable::finish));
    found.sheets.sort_by_key(|sheet| sheet.line);
    found
}

/// The variable that `code` is about, and what is done to it.
fn parse(code: &str) -> Option<(&str, Statement<'_>)> {
    let (head, rest) = code.split_at(code.find(['=', '(']).unwrap_or(code.len()));
    if let Some(value) = rest.strip_prefix('=') {
        return assignment(head, value.trim());
    }
    if let Some((name, method)) = name_at_end(head).rsplit_once('.').or(head.rsplit_once("->")) {
        return Some((name.trim(), call(&method.to_ascii_lowercase(), rest.get(1..)?)?));
    }
    let declared = head.split_whitespace().skip(1).filter(|word| word.chars().all(is_name_char));
    Some((declared.last()?, Statement::Start("")))
}

fn assignment<'a>(head: &'a str, value: &'a str) -> Option<(&'a str, Statement<'a>)> {
    let untyped = head.trim_end_matches([' ', ':', '+']).split(": ").next()?;
    let target = untyped.split_whitespace().last()?;
    let (name, indices) = target.split_at(target.find('[').unwrap_or(target.len()));
    // `row0 = […]`, `row1 = […]`
    let stem = name.trim_end_matches(char::is_numeric);
    if stem.to_ascii_lowercase().contains("row") && stem != name {
        return Some((stem, Statement::Row(Some(index(&name[stem.len()..])?), list(value)?)));
    }
    let uses_name = value.contains('[') && value.split(|c| !is_name_char(c)).any(|it| it == name);
    let indices: Option<Vec<usize>> = indices.split_terminator(']').map(index).collect();
    let statement = match (&indices?[..], list(value)) {
        _ if head.ends_with('+') => Statement::Other(value),
        (&[row, column], _) => Statement::Cell(row, column, value),
        (&[row], Some(cells)) => Statement::Row(Some(row), cells),
        // Go's `rows = append(rows, …)`
        ([], _) if value.starts_with("append(") => call("append", value.split_once(',')?.1)?,
        ([], _) if !uses_name => Statement::Start(value),
        _ => Statement::Other(value),
    };
    Some((name, statement))
}

fn index(text: &str) -> Option<usize> {
    text.trim_matches(['[', ' ']).parse::<u16>().ok().map(usize::from)
}

fn call<'a>(method: &str, arguments: &'a str) -> Option<Statement<'a>> {
    match list(arguments) {
        Some(cells) if APPENDERS.contains(&method) => Some(Statement::Row(None, cells)),
        _ if is_changer(method) => Some(Statement::Other(arguments)),
        _ => (method == "clear").then_some(Statement::Start("")),
    }
}

/// The items of the one list that `code` is, inside whatever converts it. No other argument may
/// stand beside it, and no number but its own length in a type.
fn list(code: &str) -> Option<Vec<&str>> {
    let (before, rest) = code.split_at(code.rfind(['[', '{', '('])?);
    let (items, after) = rest[1..].split_once([']', '}', ')'])?;
    let is_index = rest.starts_with('[') && before.ends_with(|c| is_name_char(c) || c == ']');
    let is_list = rest.starts_with('{') || makes_list(name_at_end(before)) && !is_index;
    let items = items.trim_end_matches([',', ' ']).split(',').take(MAX_SIDE + 1);
    let items: Vec<_> = items.map(str::trim).collect();
    let untyped = before.replace(&format!("[{}]", items.len()), "");
    let is_first = !before.contains(',') && !holds_number(&untyped);
    (is_list && is_first && after.chars().all(|c| "]}) \r".contains(c))).then_some(items)
}

impl<'a> Variable<'a> {
    /// Returns the grid so far, if the statement starts another.
    fn apply(&mut self, statement: Statement<'a>, line: usize) -> Option<Candidate> {
        let is_set = |row, column| self.rows.get(&row).is_some_and(|it| it.contains_key(&column));
        let starts_again = match statement {
            Statement::Start(_) => true,
            Statement::Row(Some(row), _) => self.rows.contains_key(&row),
            Statement::Cell(row, column, _) => is_set(row, column),
            _ => false,
        };
        let finished = if starts_again { std::mem::take(self).finish() } else { None };
        if self.rows.is_empty() {
            self.line = line;
        }
        match statement {
            Statement::Start(value) => self.start = Some(value),
            Statement::Row(row, cells) => self.set_row(row, cells),
            Statement::Cell(row, column, text) => {
                self.rows.entry(row).or_default().insert(column, text);
                self.is_built_by_cell = true;
            }
            Statement::Other(arguments) => {
                // `insert(2, […])` is followed only if it adds a last row.
                let (place, row) = arguments.split_once(',').unwrap_or_default();
                let is_last = index(place) == Some(self.rows.len()) || place.ends_with(".end()");
                if !is_last || list(row).is_none() {
                    self.lost_at.get_or_insert(line);
                }
                if let Some(cells) = list(row).or(list(arguments)) {
                    self.set_row(None, cells);
                }
            }
        }
        finished
    }

    fn set_row(&mut self, row: Option<usize>, cells: Vec<&'a str>) {
        if row.is_some() {
            self.start = None;
        }
        let end = self.rows.len().min(MAX_SIDE);
        self.rows.insert(row.unwrap_or(end), cells.into_iter().enumerate().collect());
    }

    /// `None` when it is mostly code, or too little to be meant as a grid.
    fn finish(self) -> Option<Candidate> {
        let first = self.rows.values().next()?;
        let parse = |text: &&str| entry::parse(text, Decimal::Point);
        let fields: Vec<_> = self.rows.values().flat_map(BTreeMap::values).map(parse).collect();
        let values = fields.iter().filter(|&&field| entry::is_value(field)).count();
        let is_full = |row: &Cells<'_>| has_no_gaps(row) && row.keys().min() == first.keys().min();
        let is_whole = has_no_gaps(&self.rows) && self.rows.values().all(is_full);
        let had_rows = self.start.is_some_and(has_rows) && !self.is_built_by_cell;
        // One row is a grid only as all that a new list gets, and not as the start of a queue.
        let is_new = self.start.is_some() && self.lost_at.is_none() && !self.is_built_by_cell;
        let is_move = fields.iter().all(|field| matches!(field, Ok(Entry::Number(-1..=1))));
        let has_enough =
            self.rows.len() > 1 || had_rows || is_new && !is_move && values == fields.len();
        let is_small = !has_enough || self.is_built_by_cell && first.len() < 2;
        if !is_whole || is_small || values * 4 < fields.len() * 3 {
            return None;
        } else if had_rows || self.lost_at.is_some() {
            let cells = if had_rows { Broken::UNKNOWN_SIZE } else { fields.len() };
            let cause = "the rows are not simply added in order; write the grid as one list";
            return Some(Err(Broken::new(cells, self.lost_at.unwrap_or(self.line), cause)));
        }
        let rows = self.rows.values().map(|row| {
            let token = |column| row.values().nth(column).copied().unwrap_or_default();
            Row::new(self.line, row.values().map(parse).collect(), token)
        });
        let candidate = candidate::from_rows(rows.collect(), Layout::Brackets, self.line);
        Some(candidate.map(|sheet| sheet.noted("built a piece at a time").listed_last()))
    }
}

/// Whether a variable's first value is rows, and not a capacity as in `new ArrayList<>(2)`.
fn has_rows(value: &str) -> bool {
    let is_list = [",", "[[", "{{"].iter().any(|it| value.contains(it)) && !value.contains("make(");
    is_list && holds_number(value) || value.ends_with(['[', '{'])
}

/// Whether the keys count up from 0 or 1.
fn has_no_gaps<T>(items: &BTreeMap<usize, T>) -> bool {
    (0..=1).any(|first| items.keys().copied().eq(first..first + items.len()))
}

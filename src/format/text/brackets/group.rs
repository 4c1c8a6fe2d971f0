//! What one pair of brackets holds, and whether that makes it a row, a grid or just code.

use std::fmt::Display;

use crate::dungeon::Pos;
use crate::format::Error;
use crate::format::text::entry::{self, Decimal, Entry, Fault};
use crate::format::text::sheet::{Broken, Candidate, Layout, MAX_SIDE, Sheet};
use crate::phrasing::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Square,
    Curly,
    Round,
}

impl Bracket {
    pub fn of(byte: u8) -> Self {
        match byte {
            b'[' | b']' => Self::Square,
            b'{' | b'}' => Self::Curly,
            _ => Self::Round,
        }
    }
}

/// What stands between two items. A later kind outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    LineBreak,
    Comma,
    Semicolon,
    /// Before the first token, or the first after a nested bracket.
    Edge,
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    gap_before: Gap,
}

pub(super) struct Row<'a> {
    entries: Vec<Entry>,
    fault: Option<(usize, &'a str, Fault)>,
    faults: usize,
    bracket: Bracket,
    name: &'a str,
    line: usize,
    /// `[0; 3]`
    could_be_repeat: bool,
}

pub(super) enum Certainty {
    Sure,
    Doubtful,
}

pub(super) enum Shape<'a> {
    Row(Row<'a>),
    Grid(Candidate, Certainty),
    /// A grid's shape, but mostly words.
    Unlikely(Broken),
    /// Holds a grid.
    Container,
    Code,
}

pub(super) struct Group<'a> {
    pub bracket: Bracket,
    /// The identifier right before the bracket.
    pub name: &'a str,
    pub start: usize,
    line: usize,
    tokens: Vec<Token<'a>>,
    /// Tokens since the last that could start a row.
    run: usize,
    rows: Vec<Row<'a>>,
    gap: Gap,
    has_comma: bool,
    has_semicolon: bool,
    has_code: bool,
    has_grid: bool,
    /// Words came before a bracket in it.
    pub has_words: bool,
}

pub(super) fn broken(cells: usize, line: usize, cause: impl Display) -> Broken {
    Broken { cells, error: Error::content(format!("line {line}: {cause}")) }
}

/// If the open brackets are part of a grid: where it starts, and how many numbers it has so far.
pub(super) fn unfinished_grid(open: &[Group<'_>]) -> Option<(usize, usize)> {
    let numbers = |group: &Group<'_>| {
        let row = Row::new(group, &group.tokens);
        row.entries.iter().filter(|&&entry| entry != Entry::Empty).count()
    };
    open.iter().enumerate().find_map(|(depth, group)| {
        let in_rows: usize =
            group.rows.iter().filter(|row| row.name.is_empty()).map(Row::numbers).sum();
        let is_list = group.bracket != Bracket::Round && !group.has_code;
        let cells = match open.get(depth + 1) {
            Some(row) if group.tokens.is_empty() => in_rows + numbers(row),
            None if group.has_semicolon && group.bracket == Bracket::Square => {
                in_rows + numbers(group)
            }
            _ => in_rows,
        };
        let in_calls =
            if group.tokens.is_empty() { group.rows.iter().map(Row::numbers).sum() } else { 0 };
        let cells = if is_list {
            cells
        } else {
            in_calls * usize::from(group.has_comma && !group.has_code)
        };
        (cells > 0).then_some((group.start, cells))
    })
}

impl<'a> Row<'a> {
    fn new(group: &Group<'a>, tokens: &[Token<'a>]) -> Self {
        let mut row = Self {
            entries: Vec::with_capacity(tokens.len().min(MAX_SIDE + 1)),
            fault: None,
            faults: 0,
            bracket: group.bracket,
            name: group.name,
            line: group.line,
            could_be_repeat: tokens.len() == 2 && group.has_semicolon,
        };
        let mut previous = "";
        for (column, token) in tokens.iter().enumerate().take(MAX_SIDE + 1) {
            let lacks_comma = group.has_comma && column > 0 && token.gap_before < Gap::Comma;
            let parsed = entry::parse_after(previous, token.text, Decimal::Point)
                .and_then(|entry| if lacks_comma { Err(Fault::MissingComma) } else { Ok(entry) });
            if let Err(fault) = parsed {
                row.fault.get_or_insert((column, token.text, fault));
                row.faults += usize::from(fault == Fault::Word);
            }
            row.entries.push(parsed.unwrap_or(Entry::Empty));
            previous = token.text;
        }
        row
    }

    /// Cells that are numbers, or are meant as numbers.
    fn numbers(&self) -> usize {
        self.entries.len() - self.faults
    }
}

impl<'a> Group<'a> {
    pub fn new(bracket: Bracket, name: &'a str, start: usize, line: usize) -> Self {
        Self {
            bracket,
            name,
            start,
            line,
            tokens: Vec::new(),
            run: 0,
            rows: Vec::new(),
            gap: Gap::Edge,
            has_comma: false,
            has_semicolon: false,
            has_code: false,
            has_grid: false,
            has_words: false,
        }
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        let is_first =
            self.gap == Gap::Edge && self.rows.is_empty() && !self.has_code && !self.has_grid;
        if gap == Gap::Comma && (self.gap == Gap::Comma || is_first) {
            self.push_token("");
        }
        self.has_comma |= gap == Gap::Comma;
        self.has_semicolon |= gap == Gap::Semicolon;
        self.gap = self.gap.max(gap);
    }

    pub fn push_token(&mut self, text: &'a str) {
        let gap_before = std::mem::replace(&mut self.gap, Gap::Space);
        self.run =
            if matches!(gap_before, Gap::LineBreak | Gap::Semicolon) { 1 } else { self.run + 1 };
        // Enough is kept to show that a limit is passed.
        if self.run <= MAX_SIDE + 1 && self.tokens.len() <= MAX_SIDE * MAX_SIDE {
            self.tokens.push(Token { text, gap_before });
        }
    }

    pub fn push_row(&mut self, row: Row<'a>) {
        if self.rows.len() <= MAX_SIDE {
            self.rows.push(row);
        }
        self.gap = Gap::Edge;
    }

    pub fn push_code(&mut self) {
        self.has_code = true;
        self.gap = Gap::Edge;
    }

    pub fn push_grid(&mut self) {
        self.has_grid = true;
        self.gap = Gap::Edge;
    }

    /// Forgets the words that lead up to a bracket that is about to open.
    pub fn drop_decoration(&mut self) {
        let is_word =
            |token: &mut Token<'_>| entry::parse(token.text, Decimal::Point) == Err(Fault::Word);
        while self.gap < Gap::Comma
            && let Some(token) = self.tokens.pop_if(is_word)
        {
            // A key or an assignment makes this a record, not a list.
            self.has_code |= token.text.ends_with([':', '=']);
            self.gap = token.gap_before;
            self.has_words = true;
        }
    }

    fn is_flat(&self) -> bool {
        self.rows.is_empty() && !self.has_code && !self.has_grid
    }

    pub fn could_be_subscript(&self) -> bool {
        self.is_flat() && self.tokens.len() <= 2
    }

    pub fn lone_token(&self) -> Option<&'a str> {
        match self.tokens[..] {
            [token] if self.is_flat() && !self.has_comma => Some(token.text),
            _ => None,
        }
    }

    pub fn shape(self, is_outermost: bool) -> Shape<'a> {
        if self.is_flat() {
            return self.flat_shape(is_outermost);
        }
        let rows_match =
            self.rows.iter().all(|row| row.bracket == self.bracket && row.name.is_empty());
        let is_list = !self.rows.is_empty() && rows_match && self.bracket != Bracket::Round;
        let stray = self.tokens.first().map(|token| token.text);
        if self.has_grid && (self.bracket != Bracket::Square || !is_list || self.has_code) {
            return Shape::Container;
        }
        let is_mixed = self.has_grid || self.has_code || stray.is_some();
        let is_elided =
            stray.is_some_and(|text| entry::parse(text, Decimal::Point) == Err(Fault::Elided));
        if (is_mixed && !is_list && !is_elided)
            || (self.has_semicolon && self.bracket == Bracket::Curly)
        {
            return Shape::Code;
        }

        let cause = match stray {
            _ if self.has_grid => Some("the rows are not all nested to the same depth".into()),
            Some(text) if is_elided => {
                Some(Fault::Elided.describe(Pos::new(self.rows.len() / 2, 0), text))
            }
            Some("") => Some("there is a comma with no row before it".into()),
            Some(text) => Some(format!("{} stands between the rows", excerpt(text, 24))),
            None if self.has_code => {
                Some("something other than a row stands between the rows".into())
            }
            None if self.has_comma && self.rows.iter().any(|row| row.could_be_repeat) => {
                Some("a row is written as [value; count]; write out its cells".into())
            }
            None => None,
        };
        let has_calls = self.rows.iter().any(|row| !row.name.is_empty());
        let is_plain = !has_calls && (self.bracket != Bracket::Round);
        let is_regular =
            self.rows.len() > 1 && self.rows.iter().all(|row| row.name == self.rows[0].name);
        let certainty = if is_plain || is_regular { Certainty::Sure } else { Certainty::Doubtful };
        let builds_lists = self.rows.iter().all(|row| is_list_maker(row.name));
        let is_lone_row = !is_plain && !is_regular && builds_lists && is_list_maker(self.name);
        match grid_shape(self.rows, self.line, cause, certainty) {
            Shape::Grid(Ok(sheet), _) if is_lone_row => {
                Shape::Grid(Ok(sheet.added("")), Certainty::Sure)
            }
            // `max(min(a, 1), min(b, 2))` is no grid gone wrong.
            Shape::Grid(Err(broken), _) if has_calls && !builds_lists => Shape::Unlikely(broken),
            shape => shape,
        }
    }

    /// MATLAB splits the rows of one bracket by semicolons or by line breaks.
    fn flat_shape(self, is_outermost: bool) -> Shape<'a> {
        if self.tokens.is_empty() && self.bracket == Bracket::Round {
            return Shape::Code;
        }
        let ends_row = |gap: Gap| gap == Gap::Semicolon || (gap == Gap::LineBreak && is_outermost);
        let parts = || self.tokens.chunk_by(|_, next| !ends_row(next.gap_before));
        let has_lists = parts().any(|part| part.len() > 1);
        if self.bracket != Bracket::Square
            || parts().nth(1).is_none()
            || !(has_lists || is_outermost)
        {
            return Shape::Row(Row::new(&self, &self.tokens));
        }
        let rows = parts().take(MAX_SIDE + 1).map(|part| Row::new(&self, part)).collect();
        grid_shape(
            rows,
            self.line,
            None,
            if has_lists { Certainty::Sure } else { Certainty::Doubtful },
        )
    }
}

/// `listOf`, `intArrayOf`, `Arrays.asList`, `List.of`, `vector`.
fn is_list_maker(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["list", "array", "vec", "seq"].iter().any(|word| name.contains(word))
}

fn grid_shape<'a>(
    rows: Vec<Row<'_>>,
    line: usize,
    cause: Option<String>,
    certainty: Certainty,
) -> Shape<'a> {
    let cells: usize = rows.iter().map(|row| row.entries.len()).sum();
    let numbers: usize = rows.iter().map(Row::numbers).sum();
    let lines: Vec<usize> = rows.iter().map(|row| row.line).collect();
    let fault = rows.iter().enumerate().find_map(|(index, row)| {
        let (column, token, fault) = row.fault?;
        Some(broken(cells, row.line, fault.describe(Pos::new(index, column), token)))
    });
    let candidate = match fault.or(cause.map(|cause| broken(cells, line, cause))) {
        Some(broken) if numbers * 2 < cells => return Shape::Unlikely(broken),
        Some(broken) => Err(broken),
        None => {
            Sheet::new(rows.into_iter().map(|row| row.entries).collect(), Layout::Brackets, line)
                .map_err(|(row, cause)| {
                    broken(cells, lines.get(row).copied().unwrap_or(line), cause)
                })
        }
    };
    Shape::Grid(candidate, certainty)
}

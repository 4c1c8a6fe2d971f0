//! The lines of a text as fields, and which of them are rows.

use super::labels::{Edge, classify, is_name};
use super::separator::{self, MOST_FIELDS, unwrapped};
use crate::dungeon::Invalid;
use crate::format::Error;
use crate::format::text::code::is_statement;
use crate::format::text::comments::GAP;
use crate::format::text::entry::{self, Decimal, Entry, Fault, Field};
use crate::format::text::sheet::MAX_SIDE;
use crate::progress::Progress;

/// Room for several tables of the greatest height.
const MAX_ROWS: usize = 16 * MAX_SIDE;

/// A line with at least one field that isn't empty.
#[derive(Clone, Default)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    pub separator: char,
    pub fields: Vec<Field>,
    /// How many empty fields it starts with.
    pub indent: usize,
    /// How many fields it has, without the empty ones at the end.
    pub width: usize,
    pub values: usize,
    words: usize,
    /// At least half of it is meant as cells, and it is no statement.
    could_be_row: bool,
    pub is_row: bool,
    pub follows_blank: bool,
    /// How many lines of nothing but empty cells come just before it.
    pub empty_rows_before: usize,
}

/// The lines of `text`, without blank lines and rules.
pub(super) fn parse<'a>(
    text: &'a str,
    separator: char,
    decimal: Decimal,
    progress: &Progress,
) -> Result<Vec<Line<'a>>, Error> {
    let mut lines = Vec::<Line<'_>>::new();
    let mut next = Line::default();
    let (mut offset, mut rows) = (0, 0);
    for (number, whole) in (1..).zip(text.lines()) {
        offset += whole.len();
        progress.report(offset, text.len())?;
        let text = unwrapped(whole);
        if (whole.contains(GAP) && whole.trim().is_empty()) || is_rule(text) {
            continue;
        }
        let fields = separator::parse(text, separator, decimal);
        if fields.iter().all(|&field| field == Ok(Entry::Empty)) {
            next.follows_blank = true;
            next.empty_rows_before += usize::from(!text.trim_matches([' ', GAP]).is_empty());
            continue;
        }
        let line = Line { number, text, separator, fields, ..std::mem::take(&mut next) }.counted();
        let is_filled = |token: &str| !token.trim_matches([' ', '"', GAP]).is_empty();
        let is_cut_short = line.fields.len() == MOST_FIELDS && line.words < MAX_SIDE;
        if is_cut_short && line.tokens().skip(MOST_FIELDS).any(is_filled) {
            return Err(Error::from(Invalid::TooManyColumns).at(format_args!("line {number}")));
        }
        rows += usize::from(line.could_be_row);
        if rows > MAX_ROWS {
            return Err(Invalid::TooManyRows.into());
        }
        // Of a long stretch of prose, only the ends have anything to do with a table.
        let ends_in_prose = !lines.iter().rev().take(2).any(|line| line.could_be_row);
        if lines.len() > MAX_ROWS && ends_in_prose && !line.could_be_row {
            lines.pop();
        }
        lines.push(line);
    }
    for index in 0..lines.len() {
        let is_row = lines[index].is_row_between(lines[..index].last(), lines.get(index + 1));
        lines[index].is_row = is_row;
    }
    Ok(lines)
}

/// `---|---`, `+==+==+` and the like.
fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"-=+|:_~ \t".contains(&byte))
        && ["--", "==", ":-", "-:", "|-", "__"].iter().any(|part| line.contains(part))
}

impl<'a> Line<'a> {
    /// Fills in what follows from the fields.
    fn counted(mut self) -> Self {
        let is_filled = |field: &Field| *field != Ok(Entry::Empty);
        self.indent = self.fields.iter().position(is_filled).unwrap_or(0);
        self.width = self.fields.iter().rposition(is_filled).unwrap_or(0) + 1;
        self.values = self.fields.iter().filter(|&&field| entry::is_value(field)).count();
        self.words = self.fields.iter().filter(|&&field| entry::is_word(field)).count();
        let cells = self.fields.iter().filter(|field| is_filled(field)).count() - self.words;
        let first = self.fields[self.indent];
        let is_half_cells = self.words <= cells + usize::from(entry::is_word(first));
        let has_cells = cells > 0 && (is_half_cells || !self.is_spaced() && first.is_ok());
        self.could_be_row = has_cells && !is_statement(self.text);
        self
    }

    pub fn tokens(&self) -> impl Iterator<Item = &'a str> {
        separator::split(self.text, self.separator)
    }

    pub fn token(&self, column: usize) -> &'a str {
        self.tokens().nth(column).unwrap_or_default()
    }

    pub fn is_spaced(&self) -> bool {
        self.separator == ' '
    }

    /// Whether it is a row, and not a title or a caption. In doubt it is one, so that a row that
    /// has gone wrong is reported and not dropped.
    fn is_row_between(&self, above: Option<&Self>, below: Option<&Self>) -> bool {
        let first = self.fields[self.indent];
        let is_numbered_blank = self.width == 1 && self.text.trim_end().ends_with('.');
        let is_sure = self.values > self.words && !entry::is_word(first) && !is_numbered_blank;
        // `Level 2` is a title, while `Row0 4 -7` is a row if it has another beside it.
        let is_title = self.is_spaced() && first == Err(Fault::Word) && self.values <= self.words;
        let is_like = |it: &Self| it.width == self.width && (it.could_be_row || !self.is_spaced());
        let has_twin = above.is_some_and(is_like) || below.is_some_and(is_like);
        let is_alone = above.or(below).is_none() && !entry::is_word(first);
        let fits = has_twin && !is_title || is_alone;
        if self.could_be_row && (is_sure || fits || first == Err(Fault::Elided)) {
            return true;
        }
        let above = above.filter(|above| above.could_be_row && !self.follows_blank);
        let below = below.filter(|below| below.could_be_row && !below.follows_blank);
        let is_enclosed = above.is_some_and(is_like) && below.is_some_and(is_like);
        is_enclosed && (!self.is_spaced() || self.values == 0)
            || above.into_iter().chain(below).any(|row| row.words < 2 && self.hides_row_like(row))
    }

    /// Whether a line that is no row as it stands has the numbers for one like `row`.
    fn hides_row_like(&self, row: &Self) -> bool {
        // A number in every field is harmless only in labels: `Day 1,Day 2`, but `~4,~6`.
        let tokens = || self.tokens().take(self.width).skip(row.indent);
        if self.width == row.width && tokens().all(is_tagged_number) {
            let is_heading = self.number < row.number && tokens().all(is_name);
            return row.values > 1 && !is_heading && classify(tokens()) != Edge::Labels;
        } else if self.text.trim_start().starts_with("[,1] ") {
            // R's column numbers.
            return false;
        }
        // The cells may have other separators between them, and words or code around them.
        let pieces = self.text.split(|c: char| c.is_whitespace() || ",;|=[]{}()".contains(c));
        let is_telling = self.could_be_row || row.values > 2 || self.text.trim_end().ends_with(',');
        let is_size = row.values == 3 && self.text.contains(" x 3");
        !is_size && (has_run(tokens(), row.values) || is_telling && has_run(pieces, row.values))
    }
}

/// Whether a token is one number after a mark or a word, as in `~4` or `hp 4`.
fn is_tagged_number(token: &str) -> bool {
    let token = token.trim_matches(entry::DECORATIONS);
    let is_short = token.split_whitespace().count() < 3;
    is_short && entry::holds_number(token) && token.ends_with(char::is_numeric)
}

/// Whether exactly `length` values, and more than one, follow each other.
fn has_run<'a>(tokens: impl Iterator<Item = &'a str>, length: usize) -> bool {
    let is_value = |token| entry::is_value(entry::parse(token, Decimal::Point));
    let values: Vec<bool> = tokens.filter(|token| !token.is_empty()).map(is_value).collect();
    length > 1 && values.split(|is_value| !is_value).any(|run| run.len() == length)
}

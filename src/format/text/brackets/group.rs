//! What one pair of brackets holds, and whether that makes it a row, a grid or just code.

use crate::dungeon::Pos;
use crate::format::text::candidate::{self, Broken, Candidate, Row};
use crate::format::text::code::{Context, base_name, makes_list};
use crate::format::text::entry::{self, Decimal, Fault, Field};
use crate::format::text::sheet::{Layout, MAX_SIDE};
use crate::phrasing::excerpt;

const WRAPPERS: [&str; 6] = ["", "some", "int", "float", "long", "valueof"];

/// How a group is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Style<'a> {
    /// `[`, `{` or `(`.
    pub bracket: u8,
    /// The identifier right before the bracket.
    pub name: &'a str,
    has_semicolon: bool,
}

/// What stands between two items. A later kind outranks an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    LineBreak,
    Comma,
    Semicolon,
    /// Before the first token, or the first after a nested bracket.
    #[default]
    Edge,
}

struct Token<'a> {
    text: &'a str,
    field: Field,
    gap_before: Gap,
}

/// What a group turns out to be once it is closed.
pub(super) enum Shape<'a> {
    Row(Row<'a>, Style<'a>),
    Grid(Candidate),
    HoldsGrid,
    Code,
}

/// An open bracket, and what it holds so far.
#[derive(Default)]
pub(super) struct Group<'a> {
    pub style: Style<'a>,
    pub start: usize,
    line: usize,
    tokens: Vec<Token<'a>>,
    /// How many tokens have come since the last that could start a row.
    run: usize,
    rows: Vec<Row<'a>>,
    row_styles: Vec<Style<'a>>,
    gap: Gap,
    has_comma: bool,
    has_code: bool,
    has_grid: bool,
    /// Words came before a bracket in it.
    pub has_words: bool,
    /// A row's type gave its length, as in `[3]int{…}`.
    pub has_lengths: bool,
}

impl<'a> Group<'a> {
    pub fn new(bracket: u8, name: &'a str, start: usize, line: usize) -> Self {
        let style = Style { bracket, name, has_semicolon: false };
        Self { style, start, line, ..Self::default() }
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        if gap == Gap::Comma && (self.gap == Gap::Comma || self.gap == Gap::Edge && self.is_flat())
        {
            self.push_token("");
        }
        self.has_comma |= gap == Gap::Comma;
        self.style.has_semicolon |= gap == Gap::Semicolon;
        self.gap = self.gap.max(gap);
    }

    pub fn push_token(&mut self, text: &'a str) {
        let gap_before = std::mem::replace(&mut self.gap, Gap::Space);
        let may_start_row = matches!(gap_before, Gap::LineBreak | Gap::Semicolon);
        self.run = if may_start_row { 1 } else { self.run + 1 };
        // Enough is kept to show that a limit is passed.
        if self.run <= MAX_SIDE + 1 && self.tokens.len() <= MAX_SIDE * MAX_SIDE {
            let previous = if may_start_row { None } else { self.tokens.last() };
            let field = entry::parse_after(previous.map_or("", |it| it.text), text, Decimal::Point);
            self.tokens.push(Token { text, field, gap_before });
        }
    }

    /// Takes in a group that has closed inside this one.
    pub fn push_inner(&mut self, shape: Shape<'a>) {
        match shape {
            Shape::Row(..) if self.rows.len() > MAX_SIDE => {}
            Shape::Row(row, style) => {
                self.rows.push(row);
                self.row_styles.push(style);
            }
            Shape::Grid(_) | Shape::HoldsGrid => self.has_grid = true,
            Shape::Code => self.has_code = true,
        }
        self.gap = Gap::Edge;
    }

    /// Forgets the words that lead up to a bracket that is about to open, but no number.
    pub fn drop_decoration(&mut self) {
        while self.gap < Gap::Comma
            && let Some(token) = self.tokens.pop_if(|token| token.field == Err(Fault::Word))
        {
            // A key, an assignment or a result makes this a record or a block, not a list.
            self.has_code |= token.text.ends_with([':', '=']) || token.text == "return";
            self.gap = token.gap_before;
            self.has_words = true;
        }
    }

    fn is_flat(&self) -> bool {
        self.rows.is_empty() && !self.has_code && !self.has_grid
    }

    pub fn has_value(&self) -> bool {
        self.tokens.iter().any(|token| entry::is_value(token.field))
    }

    pub fn could_be_subscript(&self) -> bool {
        self.is_flat() && self.tokens.len() <= 2
    }

    /// The cell that it only wraps, as `(-7)`, `Some(3)` and `np.int64(3)` do.
    pub fn wrapped_cell(&self) -> Option<&'a str> {
        let [token] = &self.tokens[..] else { return None };
        let Style { bracket, name, .. } = self.style;
        let is_wrapper = bracket == b'(' && WRAPPERS.contains(&&*base_name(name));
        (is_wrapper && self.is_flat() && !self.has_comma).then_some(token.text)
    }

    /// Whether a group that is never closed had begun as a grid. `inner` is the one open inside it.
    pub fn is_unfinished_grid(&self, inner: Option<&Self>) -> bool {
        let Style { bracket, has_semicolon, .. } = self.style;
        // In braces, other brackets are a block's conditions and calls.
        let is_list = |it: &Style<'_>| it.bracket == b'{' || bracket != b'{' && makes_list(it.name);
        let lists = self.rows.iter().zip(&self.row_styles).filter(|(_, style)| is_list(style));
        let has_row = lists.flat_map(|(row, _)| &row.fields).any(|&field| entry::is_value(field));
        let has_begun = match inner {
            _ if bracket == b'(' => has_row && self.has_comma && self.tokens.is_empty(),
            Some(it) => has_row || self.tokens.is_empty() && it.has_value() && is_list(&it.style),
            None => has_row || bracket == b'[' && has_semicolon && self.has_value(),
        };
        has_begun && !self.has_code
    }

    pub fn shape(self, is_outermost: bool, context: Context) -> Shape<'a> {
        if self.is_flat() {
            return self.flat_shape(is_outermost, context);
        }
        let Style { bracket, has_semicolon, .. } = self.style;
        let are_bare = self.row_styles.iter().all(|it| it.bracket == bracket && it.name.is_empty());
        let is_plain = bracket != b'(' && !self.rows.is_empty() && are_bare;
        if self.has_grid && (bracket != b'[' || !is_plain || self.has_code) {
            return Shape::HoldsGrid;
        } else if has_semicolon && bracket == b'{' {
            return Shape::Code;
        } else if let Some(cause) = self.fault_between_rows() {
            let is_elided = self.tokens.iter().any(|token| token.field == Err(Fault::Elided));
            let broken = Shape::Grid(Err(Broken::of(&self.rows, self.line, cause)));
            return if is_plain || is_elided { broken } else { Shape::Code };
        }
        self.rows_shape(is_plain, context)
    }

    /// A group that holds only rows is a grid, unless they are just arguments.
    fn rows_shape(self, is_plain: bool, context: Context) -> Shape<'a> {
        let Style { bracket, name, .. } = self.style;
        let first = self.row_styles[0];
        // Go names the type of the cells before the rows and before each row.
        let is_typed = |row: &Style<'_>| row.bracket == b'{' && row.name == name;
        let has_lists = self.row_styles.iter().all(|row| makes_list(row.name) || is_typed(row));
        // One row is a grid only inside more of the same: not in `np.array([1, 2])` or `[(0, 0)]`.
        let are_calls = !name.is_empty() && !first.name.is_empty();
        let is_nested = first.bracket == bracket && (bracket != b'(' || are_calls);
        let is_alone = name.is_empty() && context == Context::Data;
        let is_list = makes_list(name) || bracket == b'{' && (is_plain || is_typed(&first));
        let is_sure = is_list && has_lists && (self.rows.len() > 1 || is_nested || is_alone);
        // `solve([1, 2], [3, 4])` and `[at(1, 2), at(3, 4)]` count only if they are faultless.
        let is_regular = self.row_styles.iter().all(|row| row.name == first.name);
        let is_possible = is_regular && (is_list || has_lists);
        let mut candidate = candidate::from_rows(self.rows, Layout::Brackets, self.line);
        if let Ok(sheet) = &mut candidate {
            sheet.notes.extend(self.has_lengths.then(|| "lengths in types skipped".into()));
            sheet.is_listed_last = sheet.rows.len() == 1 && !first.name.is_empty();
        }
        let is_faultless = candidate.as_ref().is_ok_and(|sheet| sheet.is_two_dimensional());
        if is_sure || is_possible && is_faultless { Shape::Grid(candidate) } else { Shape::Code }
    }

    /// What it holds besides rows, if anything.
    fn fault_between_rows(&self) -> Option<String> {
        let middle = Pos::new(self.rows.len() / 2, 0);
        Some(match self.tokens.first() {
            _ if self.has_grid => "the rows are not all nested to the same depth".into(),
            Some(token) if token.field == Err(Fault::Elided) => Fault::Elided.describe(middle, ""),
            Some(Token { text: "", .. }) => "there is a comma with no row before it".into(),
            Some(token) => format!("{} stands between the rows", excerpt(token.text, 24)),
            None if self.has_code => "something other than a row stands between the rows".into(),
            None if self.has_comma && self.row_styles.iter().any(|row| row.has_semicolon) => {
                "a row has a semicolon, as in [value; count]; write out its cells".into()
            }
            None => return None,
        })
    }

    /// A group with no other inside is a row, unless it is split into rows as MATLAB does.
    fn flat_shape(self, is_outermost: bool, context: Context) -> Shape<'a> {
        let ends_row = |gap: Gap| gap == Gap::Semicolon || (gap == Gap::LineBreak && is_outermost);
        let parts = || self.tokens.chunk_by(|_, next| !ends_row(next.gap_before));
        let may_be_column = is_outermost && context == Context::Data;
        let is_split = parts().count() > 1 && (may_be_column || parts().any(|part| part.len() > 1));
        if self.style.bracket == b'[' && is_split {
            let rows = parts().take(MAX_SIDE + 1).map(|part| self.row(part));
            Shape::Grid(candidate::from_rows(rows.collect(), Layout::Brackets, self.line))
        } else if self.style.bracket == b'(' && self.tokens.is_empty() {
            Shape::Code
        } else {
            Shape::Row(self.row(&self.tokens), self.style)
        }
    }

    fn row(&self, tokens: &[Token<'a>]) -> Row<'a> {
        let fields = tokens.iter().enumerate().map(|(column, token)| {
            let lacks_comma = self.has_comma && column > 0 && token.gap_before < Gap::Comma;
            if lacks_comma && token.field.is_ok() { Err(Fault::MissingComma) } else { token.field }
        });
        Row::new(self.line, fields.collect(), |column| tokens[column].text)
    }
}

//! Grids in nested brackets, in any language's syntax.
//!
//! A bracket that holds only tokens is a row, and one that holds only rows is a grid. The words just
//! before a bracket (`vec!`, `new int[]`, `listOf`) are decoration.

mod group;

use std::borrow::Cow;
use std::ops::Range;

use super::candidate::{Broken, Candidate, Found};
use super::changes::unless_changed;
use super::code::{Context, is_name_char, name_at_end};
use super::entry;
use super::normalise::cut_out;
use crate::format::{Error, MAX_DEPTH, MAX_READINGS};
use crate::progress::Progress;
use group::{Gap, Group, Shape, Style};

/// Stands where a grid was.
pub(super) const PLACEHOLDER: &str = "grid";

#[derive(Default)]
struct Scanner<'a> {
    text: &'a str,
    context: Context,
    line: usize,
    open: Vec<Group<'a>>,
    /// Where the last `[…]` that belongs to a name or a type ended.
    subscript_end: Option<usize>,
    found: Found,
    /// Where the candidates are.
    spans: Vec<Range<usize>>,
}

/// The grids, and the text without them.
pub(super) fn read<'a>(
    text: &'a str,
    context: Context,
    progress: &Progress,
) -> Result<(Found, Cow<'a, str>), Error> {
    let mut scanner = Scanner { text, context, line: 1, ..Scanner::default() };
    if ['[', '{', '('].iter().any(|&opener| text.contains(opener)) {
        scanner.run(progress)?;
    }
    Ok((scanner.found, cut_out(text, &scanner.spans, PLACEHOLDER)))
}

impl Scanner<'_> {
    fn run(&mut self, progress: &Progress) -> Result<(), Error> {
        let bytes = self.text.as_bytes();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let mut next = at + 1;
            let mut gap = Gap::Space;
            match byte {
                b'(' | b')' | b'[' if is_smiley(bytes, at) => {}
                b'[' | b'{' | b'(' => self.open_group(at)?,
                b']' | b'}' | b')' => {
                    progress.report(at, bytes.len())?;
                    self.close_group(at);
                }
                b'\n' => {
                    self.line += 1;
                    gap = Gap::LineBreak;
                }
                b',' => gap = Gap::Comma,
                b';' => gap = Gap::Semicolon,
                b' ' | b'\t' | b'\r' | b'\\' => {}
                // The margin of a quotation.
                b'>' if bytes[..at].ends_with(b"\n") => {}
                _ => {
                    next = at + token_length(&bytes[at..]);
                    if let Some(group) = self.open.last_mut() {
                        group.push_token(&self.text[at..next]);
                    }
                }
            }
            if let Some(group) = self.open.last_mut() {
                group.widen_gap(gap);
            }
            at = next;
        }
        self.abandon_groups(bytes.len(), "the text ends inside the grid, so it may be cut off");
        Ok(())
    }

    fn open_group(&mut self, at: usize) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH && self.open[0].has_words {
            // Prose leaves brackets open, in smileys and the like.
            self.open.remove(0);
        } else if self.open.len() == MAX_DEPTH {
            return Err(Error::too_deep().at(format!("line {}", self.line)));
        }
        if let Some(parent) = self.open.last_mut() {
            parent.drop_decoration();
        }
        let name = name_at_end(&self.text[..at]);
        self.open.push(Group::new(self.text.as_bytes()[at], name, at, self.line));
        Ok(())
    }

    fn close_group(&mut self, at: usize) {
        let (closer, after) = self.text[at..].split_at(1);
        let opener = b"[{("["]})".find(closer).unwrap_or_default()];
        let Some(group) = self.open.pop_if(|group| group.style.bracket == opener) else {
            return self.abandon_groups(at, &format!("the bracket {closer} closes nothing"));
        };
        let Style { bracket, name, .. } = group.style;
        let span = group.start..at + 1;
        let is_outermost = self.open.is_empty();
        let mut outside = Group::default();
        let parent = self.open.last_mut().unwrap_or(&mut outside);

        // `d[0]`, `int[3]{`, `[3]int` and `new(){` are no rows.
        let is_type = after.trim_start().starts_with('{') || after.starts_with(is_name_char);
        let follows_name = !name.is_empty() || self.subscript_end == Some(span.start);
        let is_attached = follows_name || is_type && !is_outermost;
        let is_subscript = bracket == b'[' && is_attached || name == "new" && is_type;
        if is_subscript && group.could_be_subscript() {
            self.subscript_end = Some(span.end);
            parent.has_lengths |= group.has_value();
            if !is_type && !after.starts_with('[') {
                parent.push_inner(Shape::Code);
            }
        } else if let Some(token) = group.wrapped_cell() {
            if !entry::is_end_mark(token) {
                parent.push_token(token);
            }
        } else {
            match group.shape(is_outermost, self.context) {
                // It has the shape of a grid, but is mostly words.
                Shape::Grid(Err(broken)) if broken.cells == 0 => {
                    parent.push_inner(Shape::Code);
                    if self.context == Context::Data {
                        self.found.extend([Err(broken)]);
                    }
                }
                Shape::Grid(_) if is_zero_fill(&self.text[..span.end]) => {}
                Shape::Grid(_)
                    if is_repeat_count(&self.text[..span.start], &self.text[span.clone()]) => {}
                Shape::Grid(Ok(sheet)) if is_outermost && continues_with_a_row(after) => {
                    let cause = "a bracket closes the grid before its last row";
                    self.record(Err(Broken::new(sheet.cells(), self.line, cause)), span);
                }
                Shape::Grid(mut candidate) => {
                    parent.push_inner(Shape::HoldsGrid);
                    // Each check may read the rest of the text, so their number is bounded.
                    if self.spans.len() <= MAX_READINGS {
                        let before = &self.text[..span.start];
                        candidate =
                            candidate.and_then(|it| unless_changed(it, before, after, self.line));
                    }
                    self.record(candidate, span);
                }
                shape => parent.push_inner(shape),
            }
        }
    }

    /// Gives up on the open brackets. In prose that is nothing, but in a grid it is a fault.
    fn abandon_groups(&mut self, at: usize, cause: &str) {
        let open = std::mem::take(&mut self.open);
        let is_grid = |&depth: &usize| open[depth].is_unfinished_grid(open.get(depth + 1));
        if let Some(depth) = (0..open.len()).find(is_grid) {
            let broken = Broken::new(Broken::UNKNOWN_SIZE, self.line, cause);
            self.record(Err(broken), open[depth].start..at);
        }
    }

    fn record(&mut self, candidate: Candidate, span: Range<usize>) {
        self.found.extend([candidate]);
        self.spans.push(span);
    }
}

/// Whether `text` ends as C's `int d[9][9] = {{0}}` does, which fills an array of any size.
fn is_zero_fill(text: &str) -> bool {
    let name = text.strip_suffix("{{0}}").unwrap_or_default().trim_end_matches([' ', '=']);
    name.ends_with(']') && !name.ends_with("[]") && !name.ends_with("[1]")
}

/// Whether `group` counts repeats in a pattern that is a format string, as in `[0-9]{{4}}`.
fn is_repeat_count(before: &str, group: &str) -> bool {
    let count = group.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
    let class = before.strip_suffix(']').and_then(|rest| rest.rsplit(['[', ']']).next());
    let is_escape = before.trim_end_matches(char::is_alphabetic).ends_with('\\');
    let is_class = class.is_some_and(|class| class.contains(['-', '^', '\\']));
    count.is_some_and(|count| count.chars().all(|c| c.is_ascii_digit() || c == ','))
        && (is_escape || is_class || before.ends_with([')', '.']))
}

/// Whether `after` goes on with `, [1`.
fn continues_with_a_row(after: &str) -> bool {
    let next = after.trim_start().strip_prefix(',').unwrap_or_default();
    let row = next.trim_start().strip_prefix(['[', '{']).unwrap_or_default();
    row.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-')
}

/// Whether the bracket at `at` is the mouth of a smiley.
fn is_smiley(bytes: &[u8], at: usize) -> bool {
    let eyes = [" :", " :-", " ;-", " :'", "\n:"];
    let ends_word = bytes.get(at + 1).is_none_or(|next| b" \t\r\n.,!(".contains(next));
    ends_word && eyes.iter().any(|eyes| bytes[..at].ends_with(eyes.as_bytes()))
}

/// The length of the token that `bytes` start with.
fn token_length(bytes: &[u8]) -> usize {
    let is_quote = |byte: &u8| matches!(byte, b'"' | b'\'');
    // A short quoted cell such as `"1,000"` is one token. Other quotes may be apostrophes.
    if is_quote(&bytes[0]) {
        let mut inside = bytes[1..].iter().take(32).take_while(|byte| !b"[]{}()\n".contains(byte));
        if let Some(end) = inside.position(|&byte| byte == bytes[0]) {
            return end + 2;
        }
    }
    let plain = bytes.iter().take_while(|byte| !b"[]{}(),; \t\r\n".contains(byte)).count();
    // A string starts a token, or follows the `=` or the prefix that does.
    if let Some(quote) = bytes[..plain].iter().position(is_quote)
        && (quote == 0 || b"=rf+".contains(&bytes[quote - 1]))
        && let Some(length) = string_length(bytes[quote], &bytes[quote + 1..])
    {
        return quote + length;
    }
    plain
}

/// The length of a string whose brackets are only text: it has no digits, or they don't pair up.
fn string_length(quote: u8, rest: &[u8]) -> Option<usize> {
    let end = rest.iter().take(80).take_while(|&&it| it != b'\n').position(|&it| it == quote)?;
    let count = |set: &[u8]| rest[..end].iter().filter(|byte| set.contains(byte)).count();
    let is_between_strings = rest.trim_ascii_start().starts_with(b",") || rest.starts_with(b":");
    let is_unpaired = count(b"[{(") != count(b"]})") && !is_between_strings;
    (count(b"[{(]})") > 0 && (count(b"0123456789") == 0 || is_unpaired)).then_some(end + 2)
}

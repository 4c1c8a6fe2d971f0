//! Grids in nested brackets, in any language's syntax.
//!
//! A bracket that holds only words is a row, and one that holds only rows is a grid. Whatever
//! stands just before a bracket (`vec!`, `new int[]`, `listOf`) is decoration.

mod group;

use std::borrow::Cow;
use std::ops::Range;

use super::sheet::{Candidate, Sheet};
use super::{entry, thin_out};
use crate::format::{Error, MAX_DEPTH, MAX_READINGS};
use crate::progress::Progress;
use group::{Bracket, Certainty, Gap, Group, Shape};

pub(super) struct Found<'a> {
    pub grids: Vec<Candidate>,
    /// Such as `f(g(3))`: a grid only if there is no other.
    pub doubtful: Vec<Candidate>,
    /// The text without the grids.
    pub rest: Cow<'a, str>,
}

pub(super) fn read<'a>(text: &'a str, progress: &Progress) -> Result<Found<'a>, Error> {
    let mut scanner = Scanner::new(text);
    if ['[', '{', '('].iter().any(|&opener| text.contains(opener)) {
        scanner.run(progress)?;
    }
    let (mut rest, mut copied) = (String::new(), 0);
    for span in &scanner.spans {
        rest += text.get(copied..span.start).unwrap_or_default();
        rest += "grid";
        rest += &"\n".repeat(text[span.start.max(copied)..span.end].matches('\n').count());
        copied = span.end;
    }
    let rest = if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(rest + &text[copied..]) };
    Ok(Found { grids: scanner.grids, doubtful: scanner.doubtful, rest })
}

/// Reads a text that should be one grid and nothing else, so that any fault in it is reported.
pub(super) fn read_whole(text: &str, progress: &Progress) -> Result<Option<Sheet>, Error> {
    let mut scanner = Scanner::new(text.trim());
    scanner.run(progress)?;
    let is_whole = matches!(&scanner.spans[..], [span] if span.len() == scanner.text.len());
    let candidate = scanner.grids.pop().filter(|_| is_whole);
    candidate.or(scanner.unlikely.map(Err)).transpose().map_err(|broken| broken.error)
}

/// Calls that leave their one argument a cell.
fn wraps_a_cell(name: &str) -> bool {
    let name =
        name.rsplit('.').next().unwrap_or(name).trim_end_matches(|c: char| c.is_ascii_digit());
    ["", "some", "int", "float", "long", "valueof"]
        .iter()
        .any(|wrapper| name.eq_ignore_ascii_case(wrapper))
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

struct Scanner<'a> {
    text: &'a str,
    line: usize,
    open: Vec<Group<'a>>,
    /// Where the last `[…]` that belongs to a name or a type ended.
    subscript_end: Option<usize>,
    grids: Vec<Candidate>,
    spans: Vec<Range<usize>>,
    doubtful: Vec<Candidate>,
    /// The last thing that had a grid's shape but too few numbers to be meant as one.
    unlikely: Option<super::Broken>,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        let (open, grids, spans, doubtful) = Default::default();
        Self { text, line: 1, open, subscript_end: None, grids, spans, doubtful, unlikely: None }
    }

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
                    self.close_group(at)?;
                }
                b'\n' => {
                    self.line += 1;
                    gap = Gap::LineBreak;
                }
                b',' => gap = Gap::Comma,
                b';' => gap = Gap::Semicolon,
                b' ' | b'\t' | b'\r' | b'\\' => {}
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
        // Prose leaves brackets open, in smileys and the like.
        if self.open.len() == MAX_DEPTH && self.open[0].has_words {
            self.open.remove(0);
        }
        if self.open.len() == MAX_DEPTH {
            return Err(Error::too_deep().at(format!("line {}", self.line)));
        }
        let before = &self.text.as_bytes()[..at];
        let length =
            before.iter().rev().take_while(|&&byte| is_name_byte(byte) || byte == b'.').count();
        let name =
            self.text[at - length..at].trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        if let Some(parent) = self.open.last_mut() {
            parent.drop_decoration();
        }
        self.open.push(Group::new(Bracket::of(self.text.as_bytes()[at]), name, at, self.line));
        Ok(())
    }

    fn close_group(&mut self, at: usize) -> Result<(), Error> {
        let closer = self.text.as_bytes()[at];
        let Some(group) = self.open.pop_if(|group| group.bracket == Bracket::of(closer)) else {
            self.abandon_groups(at, &format!("the bracket {} closes nothing", char::from(closer)));
            return Ok(());
        };
        let (span, after) = (group.start..at + 1, &self.text[at + 1..]);
        let is_typed =
            after.trim_start().starts_with('{') || after.bytes().next().is_some_and(is_name_byte);
        let is_constructor = group.name == "new" && is_typed;
        let is_subscript = (group.bracket == Bracket::Square || is_constructor)
            && group.could_be_subscript()
            && (!group.name.is_empty()
                || self.subscript_end == Some(group.start)
                || (is_typed && !self.open.is_empty()));
        let wrapped = group
            .lone_token()
            .filter(|_| group.bracket == Bracket::Round && wraps_a_cell(group.name));
        let is_outermost = self.open.is_empty();
        let mut outside = Group::new(Bracket::Round, "", 0, 0);
        let parent = self.open.last_mut().unwrap_or(&mut outside);
        if is_subscript {
            self.subscript_end = Some(span.end);
            if !is_typed && !after.starts_with('[') {
                parent.push_code();
            }
            return Ok(());
        }
        if let Some(token) = wrapped {
            if !entry::is_end_mark(token) {
                parent.push_token(token);
            }
            return Ok(());
        }
        match group.shape(is_outermost) {
            Shape::Row(row) => parent.push_row(row),
            Shape::Code => parent.push_code(),
            Shape::Container => parent.push_grid(),
            Shape::Unlikely(broken) => {
                parent.push_code();
                self.unlikely = Some(broken);
            }
            Shape::Grid(candidate, Certainty::Doubtful) => {
                parent.push_code();
                if candidate.is_ok() && self.doubtful.len() <= MAX_READINGS {
                    self.doubtful.push(candidate);
                }
            }
            Shape::Grid(candidate, Certainty::Sure) => {
                parent.push_grid();
                let candidate = match candidate {
                    Ok(sheet) if is_outermost && continues_with_a_row(after) => Err(group::broken(
                        sheet.cells(),
                        self.line,
                        "a bracket closes the grid before its last row",
                    )),
                    candidate => candidate,
                };
                self.record(candidate, span);
            }
        }
        if self.grids.len() > 10 * MAX_READINGS { thin_out(&mut self.grids) } else { Ok(()) }
    }

    /// Gives up on the open brackets. In prose that is nothing, but in a grid it is a fault.
    fn abandon_groups(&mut self, at: usize, cause: &str) {
        let open = std::mem::take(&mut self.open);
        if let Some((start, cells)) = group::unfinished_grid(&open) {
            // Rows may be missing, so it counts as larger than anything that is whole.
            let broken = group::broken(cells.saturating_mul(usize::MAX), self.line, cause);
            self.record(Err(broken), start..at);
        }
    }

    fn record(&mut self, candidate: Candidate, span: Range<usize>) {
        self.grids.push(candidate);
        self.spans.push(span);
    }
}

/// Whether `after` goes on with `, [1`.
fn continues_with_a_row(after: &str) -> bool {
    let row = after
        .trim_start()
        .strip_prefix(',')
        .and_then(|rest| rest.trim_start().strip_prefix(['[', '{']));
    row.is_some_and(|row| row.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
}

fn is_smiley(bytes: &[u8], at: usize) -> bool {
    let has_eyes =
        [&b" :"[..], b" :-", b" ;-", b" :'", b"\n:"].iter().any(|eyes| bytes[..at].ends_with(eyes));
    has_eyes
        && bytes
            .get(at + 1)
            .is_none_or(|&next| next.is_ascii_whitespace() || b".,!(".contains(&next))
}

/// The length of a string whose brackets are only text: it has no digits, or they don't pair up.
fn string_length(bytes: &[u8]) -> Option<usize> {
    let (&quote, rest) = bytes.split_first().filter(|(quote, _)| b"\"'".contains(quote))?;
    let end =
        rest.iter().take(80).take_while(|&&byte| byte != b'\n').position(|&byte| byte == quote)?;
    let count = |set: &[u8]| rest[..end].iter().filter(|byte| set.contains(byte)).count();
    let (opening, closing, digits) = (count(b"[{("), count(b"]})"), count(b"0123456789"));
    let is_between_strings = rest.trim_ascii_start().starts_with(b",") || rest.starts_with(b":");
    (opening + closing > 0 && (digits == 0 || opening != closing && !is_between_strings))
        .then_some(end + 2)
}

/// A short quoted cell such as `"1,000"` is one token; other quotes may be apostrophes.
fn token_length(bytes: &[u8]) -> usize {
    if let quote @ (b'"' | b'\'') = bytes[0] {
        let inside = bytes[1..].iter().take(32).take_while(|byte| !b"[]{}()\n".contains(byte));
        if let Some(end) = { inside }.position(|&byte| byte == quote) {
            return end + 2;
        }
    }
    let ends = |byte: &u8| {
        matches!(
            byte,
            b'[' | b']' | b'{' | b'}' | b'(' | b')' | b',' | b';' | b' ' | b'\t' | b'\r' | b'\n'
        )
    };
    let plain = bytes.iter().position(ends).unwrap_or(bytes.len());
    // A string starts a token, or follows the `=` or the prefix that does.
    let quote = bytes[..plain].iter().position(|byte| b"\"'".contains(byte));
    let quote = quote.filter(|&at| at == 0 || b"=rf+".contains(&bytes[at - 1]));
    quote.and_then(|at| Some(at + string_length(&bytes[at..])?)).unwrap_or(plain)
}

//! Telling comments from live text, in whatever language.

use std::borrow::Cow;
use std::ops::Range;

/// Stands where a comment was. It is white space, but a line that has it was never blank.
pub(super) const GAP: char = '\r';

/// Two copies of a text, each with the other's part left out. Both keep every line break.
pub(super) struct Split<'a> {
    pub live: Cow<'a, str>,
    /// Without the comment marks.
    pub commented: String,
}

pub(super) fn split(text: &str) -> Split<'_> {
    let (mut live, mut commented) = (String::new(), String::new());
    let line_breaks = |part: &str| "\n".repeat(part.matches('\n').count());
    let mut copied = 0;
    for (whole, body) in find(text) {
        live += &text[copied..whole.start];
        live.extend([GAP, ' ']);
        live += &line_breaks(&text[whole.clone()]);
        commented += &line_breaks(&text[copied..whole.start]);
        for line in text[body].split_inclusive('\n') {
            commented += line.trim_start_matches([' ', '\t']).trim_start_matches(['*', '/', '!']);
        }
        commented.push(' ');
        copied = whole.end;
    }
    let live = if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(live + &text[copied..]) };
    Split { live, commented }
}

/// Each comment's extent, and the extent of what is between its marks.
fn find(text: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let last_block_end = text.rfind("*/");
    // Up to `unclosed`, no quote has a partner, which is worth finding out only once.
    let (mut at, mut line, mut unclosed) = (0, 0..0, 0);
    std::iter::from_fn(move || {
        loop {
            let is_mark =
                |pair: &[u8]| matches!(pair, [b'"' | b'#' | b'%', _] | b"//" | b"/*" | b"--");
            let start = at + text.as_bytes().get(at..)?.windows(2).position(is_mark)?;
            if !line.contains(&start) {
                line = text[..start].rfind('\n').map_or(0, |end| end + 1)
                    ..text[start..].find('\n').map_or(text.len(), |end| start + end);
            }
            let (before, rest) = (&text[line.start..start], &text[start..line.end]);
            at = start + 1;
            if let Some(quoted) = rest.strip_prefix('"') {
                match (start >= unclosed).then(|| closing_quote(quoted)).flatten() {
                    Some(end) => at += end + 1,
                    None => unclosed = line.end,
                }
            } else if rest.starts_with("/*") {
                if last_block_end.is_some_and(|end| end >= start + 2) {
                    let end = start + 2 + text[start + 2..].find("*/")?;
                    at = end + 2;
                    return Some((start..at, start + 2..end));
                }
            } else {
                let body = rest.trim_start_matches(&rest[..1]);
                at = line.end - body.len();
                if opens_line_comment(before, &rest[..rest.len() - body.len()], body) {
                    let body = std::mem::replace(&mut at, line.end)..line.end;
                    return Some((start..line.end, body));
                }
            }
        }
    })
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut escaped = false;
    text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = !escaped && byte == b'\\';
        closes
    })
}

/// `N/A`, `SPILL!`, `ДЕЛ/0!`, `NV`: in every language, one short word without lower case.
fn is_spreadsheet_error(body: &str) -> bool {
    let body = &body[..body.floor_char_boundary(60)];
    let (word, after) =
        body.split_at(body.find([',', ';', '\t', '|', ' ', '"']).unwrap_or(body.len()));
    let is_shouted = word.starts_with(|c: char| c.is_alphabetic() || "¡¿".contains(c))
        && !word.contains(char::is_lowercase);
    let is_in_a_row = after
        .trim_start_matches([',', ';', '\t', '|', ' ', '"'])
        .starts_with(|c: char| c.is_ascii_digit() || "-+#".contains(c));
    is_shouted
        && (word.ends_with(['!', '?'])
            || word.contains('/')
            || is_in_a_row
            || after.is_empty() && word.is_ascii())
}

/// Errs towards "no": a mark taken for a cell is reported, while cells taken for a comment are lost.
fn opens_line_comment(before: &str, mark: &str, body: &str) -> bool {
    if mark.starts_with('/') {
        return !before.ends_with(':');
    }
    let code = before.trim_end();
    let is_cell = body.trim_start_matches(' ').starts_with([',', ';', '\t', '|'])
        || mark == "#" && is_spreadsheet_error(body);
    let has_words =
        || body.bytes().take(200).any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    if mark.starts_with('-')
        && (mark != "--" || !body.starts_with(' ') || body.trim_start().starts_with('-'))
    {
        return false;
    }
    let follows_row = code.trim_end_matches([',', ';']).ends_with([']', '}', ')', '[', '{']);
    let stands_apart =
        code.len() < before.len() && !before.ends_with('\t') && body.starts_with(' ');
    !is_cell && (code.is_empty() || follows_row || (stands_apart && has_words()))
}

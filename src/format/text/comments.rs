//! Telling comments from live text, in whatever language.

use std::borrow::Cow;
use std::ops::Range;

use super::normalise::cut_out;

/// Stands where a comment was. It is white space, but a line that has it was never blank.
pub(super) const GAP: char = '\r';
const BLOCKS: [(&str, &str); 2] = [("/*", "*/"), ("<!--", "-->")];
const SEPARATORS: [char; 6] = [',', ';', '\t', '|', ' ', '"'];

/// The text without its comments, and the comments without their marks. Both keep every line break.
pub(super) fn split(text: &str) -> (Cow<'_, str>, String) {
    let mut commented = String::new();
    let mut spans = Vec::<Range<usize>>::new();
    for (whole, body) in find(text) {
        commented.extend(text[spans.last().map_or(0, |last| last.end)..whole.start].matches('\n'));
        for line in text[body].split_inclusive('\n') {
            commented += line.trim_start_matches([' ', '\t']).trim_start_matches(['*', '/', '!']);
        }
        commented.push(' ');
        spans.push(whole);
    }
    (cut_out(text, &spans, &format!("{GAP} ")), commented)
}

/// Each comment's extent, and the extent of what is between its marks.
fn find(text: &str) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
    let blocks = BLOCKS.map(|(open, close)| (open, close, text.rfind(close).unwrap_or(0)));
    let is_mark = |it: &[u8]| matches!(it, [b'"' | b'#' | b'%', _] | b"//" | b"/*" | b"--" | b"<!");
    // Up to `unclosed`, no quote has a partner, which is worth finding out only once.
    let (mut at, mut line, mut unclosed) = (0, 0..0, 0);
    std::iter::from_fn(move || {
        loop {
            let start = at + text.as_bytes().get(at..)?.windows(2).position(is_mark)?;
            if !line.contains(&start) {
                line.start = text[..start].rfind('\n').map_or(0, |end| end + 1);
                line.end = text[start..].find('\n').map_or(text.len(), |end| start + end);
            }
            let rest = &text[start..line.end];
            at = start + 1;
            if let Some(quoted) = rest.strip_prefix('"') {
                match if start < unclosed { None } else { closing_quote(quoted) } {
                    Some(end) => at += end + 1,
                    None => unclosed = line.end,
                }
            } else if let Some((open, close, last)) =
                blocks.iter().find(|it| rest.starts_with(it.0))
            {
                let body = start + open.len();
                if body <= *last {
                    let end = body + text[body..].find(close)?;
                    at = end + close.len();
                    return Some((start..at, body..end));
                }
            } else if !rest.starts_with('<') {
                let body = rest.trim_start_matches(&rest[..1]);
                at = line.end - body.len();
                if opens_line_comment(&text[line.start..start], &text[start..at], body) {
                    at = line.end;
                    return Some((start..at, at - body.len()..at));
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
    let (word, after) = body.split_at(body.find(SEPARATORS).unwrap_or(body.len()));
    let is_word = word.starts_with(|c: char| c.is_alphabetic() || "¡¿".contains(c));
    let next = after.trim_start_matches(SEPARATORS);
    let is_in_a_row = next.starts_with(|c: char| c.is_ascii_digit() || "-+#".contains(c));
    let has_mark = word.ends_with(['!', '?']) || word.contains('/');
    let is_last = after.is_empty() && word.is_ascii();
    is_word && !word.contains(char::is_lowercase) && (has_mark || is_in_a_row || is_last)
}

/// Errs towards "no": a mark taken for a cell is reported, while cells taken for a comment are lost.
fn opens_line_comment(before: &str, mark: &str, body: &str) -> bool {
    let code = before.trim_end();
    let start = &body[..body.floor_char_boundary(200)];
    // In `(n % 2)` or `row[n // 2]`, the mark is an operator.
    let closes = start.matches([')', ']']).count() > start.matches(['(', '[']).count();
    let is_operator = closes && !code.is_empty() && !code.ends_with([',', ';', '[', '{', '}']);
    let is_rule = mark != "--" || !start.starts_with(' ') || start.trim_start().starts_with('-');
    if is_operator || mark.starts_with('-') && is_rule {
        return false;
    } else if mark.starts_with('/') {
        return !before.ends_with(':');
    }
    let is_cell = body.trim_start_matches(' ').starts_with([',', ';', '\t', '|'])
        || mark == "#" && is_spreadsheet_error(start);
    let has_words = start.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
    let follows_row = code.trim_end_matches([',', ';']).ends_with([']', '}', ')', '[', '{']);
    let stands_apart = before.ends_with([' ', GAP]) && body.starts_with(' ');
    !is_cell && (code.is_empty() || follows_row || (stands_apart && has_words))
}

//! JSON as text: its errors, its depth and its stray commas.

use crate::format::{Error, MAX_DEPTH};
use crate::phrasing::excerpt;

pub fn syntax_error(error: &serde_json::Error) -> Error {
    let place = format!("line {}, column {}", error.line(), error.column());
    if error.is_eof() {
        return Error::content("the text ends too soon, so the file may be cut off").at(place);
    }
    let text = error.to_string();
    Error::content(excerpt(text.rsplit_once(" at line").map_or(&text, |(cause, _)| cause), 200))
        .at(place)
}

/// The bytes of `json` that are outside strings, with their offsets. A string shows as its quotes.
pub fn structure(json: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut in_string = false;
    let mut escaped = false;
    json.bytes().enumerate().filter(move |&(_, byte)| {
        let is_quote = byte == b'"' && !escaped;
        escaped = in_string && !escaped && byte == b'\\';
        in_string ^= is_quote;
        is_quote || !in_string
    })
}

pub fn without_trailing_commas(json: &str) -> String {
    let mut mended = json.to_owned();
    let mut last_comma = None;
    for (offset, byte) in structure(json).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        if let (Some(comma), b']' | b'}') = (last_comma, byte) {
            mended.replace_range(comma..=comma, " ");
        }
        last_comma = (byte == b',').then_some(offset);
    }
    mended
}

/// Refuses `json` if it nests too deeply, given that `outer` levels surround it.
pub fn check_depth(json: &str, outer: usize) -> Result<(), Error> {
    let deepest = structure(json).try_fold(outer, |depth, (_, byte)| match byte {
        b'[' | b'{' => Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH),
        b']' | b'}' => Some(depth.saturating_sub(1)),
        _ => Some(depth),
    });
    deepest.map(drop).ok_or_else(Error::too_deep)
}

pub fn after_spaces(bytes: &[u8], mut at: usize) -> usize {
    while let Some(b' ' | b'\n' | b'\r' | b'\t') = bytes.get(at) {
        at += 1;
    }
    at
}

/// The offset past `mark` and the spaces on both sides of it, if `mark` comes next.
pub fn after(bytes: &[u8], at: usize, mark: u8) -> Option<usize> {
    let at = after_spaces(bytes, at);
    (bytes.get(at) == Some(&mark)).then(|| after_spaces(bytes, at + 1))
}

//! From bytes to text, and from typographic text to plain.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::format::{Error, unsupported};

pub(crate) struct Decoded<'a> {
    pub content: Cow<'a, str>,
    pub encoding: Encoding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    Unicode,
    /// Some legacy encoding. Digits are the same in all of them, but a heading may be garbled.
    Guessed,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Error> {
    unsupported::refuse_binary(bytes)?;
    let (declared, body) = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, length)) => (encoding, &bytes[length..]),
        None => match bytes {
            [1..=255, 0, ..] => (UTF_16LE, bytes),
            [0, 1..=255, ..] => (UTF_16BE, bytes),
            _ => (encoding_rs::UTF_8, bytes),
        },
    };
    let decoded = match declared.decode_without_bom_handling_and_without_replacement(body) {
        Some(content) => Decoded { content, encoding: Encoding::Unicode },
        None if declared == encoding_rs::UTF_8 => Decoded {
            content: WINDOWS_1252.decode_without_bom_handling(body).0,
            encoding: Encoding::Guessed,
        },
        None => {
            return Err(Error::content(
                "the file starts as UTF-16 text, but is damaged or cut off",
            ));
        }
    };
    if has_zero(decoded.content.as_bytes()) {
        Err(unsupported::unknown_binary())
    } else {
        Ok(decoded)
    }
}

/// With no early exit, the search is vectorised.
fn has_zero(bytes: &[u8]) -> bool {
    bytes.iter().copied().fold(u8::MAX, u8::min) == 0
}

/// Leaves one spelling of each digit, sign, space, bracket and line end.
pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() && !text.contains('\r') && !text.contains('\\') && !text.contains('\x1A') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let next = chars.peek().copied();
        plain.push(match c {
            '\r' if next == Some('\n') => continue,
            // Markdown's escapes, and the marks that take no room.
            '\\' if next.is_some_and(|next| "[]{}()-+*|_".contains(next)) => continue,
            '\u{200B}'..='\u{200F}'
            | '\u{202A}'..='\u{202E}'
            | '\u{2060}'
            | '\u{FEFF}'
            | '\x1A' => continue,
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
            '−' | '‐'..='―' | '﹣' => '-',
            '\u{2009}' | '\u{202F}' if next.is_some_and(|next| next.is_ascii_digit()) => '_',
            '│' | '┃' | '║' => '|',
            '─'..='╿' => '=',
            '“' | '”' | '„' => '"',
            '‘' | '’' => '\'',
            '、' => ',',
            '【' => '[',
            '】' => ']',
            '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
            _ if !c.is_ascii() && c.is_whitespace() => ' ',
            _ => c,
        });
    }
    Cow::Owned(plain)
}

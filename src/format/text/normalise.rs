//! Preparing text to be read: plain characters, and nothing left of what has been read already.

use std::borrow::Cow;
use std::ops::Range;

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
            '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => continue,
            '\u{2060}' | '\u{FEFF}' | '\x1A' => continue,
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

/// `text` with `filler` for each of `spans`, which are in order. Every line break stays.
pub(super) fn cut_out<'a>(text: &'a str, spans: &[Range<usize>], filler: &str) -> Cow<'a, str> {
    let mut rest = String::new();
    let mut copied = 0;
    for span in spans {
        let (start, end) = (span.start.max(copied), span.end.max(copied));
        rest.extend([&text[copied..start], filler]);
        rest.extend(text[start..end].matches('\n'));
        copied = end;
    }
    if rest.is_empty() { text.into() } else { (rest + &text[copied..]).into() }
}

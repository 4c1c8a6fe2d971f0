//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::format::{Error, unsupported};

pub(crate) struct Decoded<'a> {
    pub content: Cow<'a, str>,
    /// Whether every byte was understood. Those that weren't have become U+FFFD, so the file must
    /// not be written over.
    pub is_valid: bool,
}

/// Decodes UTF-8, or the UTF-16 that a byte order mark announces.
pub(crate) fn decode(bytes: &[u8]) -> Result<Decoded<'_>, Error> {
    unsupported::refuse_binary(bytes)?;
    let (content, encoding, had_errors) = UTF_8.decode(bytes);
    if had_errors && encoding != UTF_8 {
        return Err(Error::content("the file starts as UTF-16 text, but is damaged or cut off"));
    }
    // With no early exit, the search for a zero byte is vectorised.
    if content.bytes().fold(u8::MAX, u8::min) == 0 {
        return Err(unsupported::unknown_binary());
    }
    Ok(Decoded { content, is_valid: !had_errors })
}

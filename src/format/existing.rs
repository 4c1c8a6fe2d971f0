//! What has to be known of a file before it is written over.

use super::{Origin, json, ldtk, text, tiled};
use crate::progress::Progress;

/// How a file stands to the contents that are to be written to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// They were read from it, so whatever they lack has been removed on purpose. In any other
    /// case, a map or a project keeps the details that they lack.
    Source,
    /// The user gave it as an input, but they don't stand for all of it.
    Input,
    Unrelated,
}

/// The editor that a file belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Tiled,
    Ldtk,
}

impl Owner {
    /// Tells the editor from a file's content, even if the file is damaged.
    pub fn of(bytes: &[u8], progress: &Progress) -> Option<Self> {
        let text = text::decode(bytes).ok()?;
        let owner = if ldtk::is_ldtk_file(&text.content) {
            Self::Ldtk
        } else if tiled::is_tiled_file(&text.content) {
            Self::Tiled
        } else {
            return None;
        };
        // Our own JSON keeps unknown keys, which may look like theirs.
        match json::read_text(&text, progress) {
            Ok(Some(reading)) if reading.origin == Origin::Native => None,
            _ => Some(owner),
        }
    }
}

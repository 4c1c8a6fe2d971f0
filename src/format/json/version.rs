//! The format's versions, and which a file needs.

use super::Object;
use crate::dungeon::{Contents, Details, Kind};
use crate::format::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Version {
    /// One dungeon.
    One = 1,
    /// A pack.
    Two = 2,
    /// Either, with the keys that [`Version::keys`] and [`Version::kind_keys`] add.
    Three = 3,
}

impl Version {
    pub(super) fn of(object: &Object<'_>) -> Result<Self, Error> {
        match object.whole_number("version")? {
            None | Some(1) => Ok(Self::One),
            Some(2) => Ok(Self::Two),
            Some(3) => Ok(Self::Three),
            Some(version @ 4..) => Err(Error::content(format!(
                "format version {version} needs a newer Dungeon Lab; this one reads up to version 3"
            ))),
            Some(version) => Err(Error::content(format!("there is no format version {version}"))),
        }
    }

    /// The version in which `contents` are written.
    pub fn needed_by(contents: &Contents) -> Self {
        let least = if matches!(contents, Contents::Pack(_)) { Self::Two } else { Self::One };
        least.raised_for(contents.levels().iter().map(|it| &it.details).chain([contents.details()]))
    }

    /// This version, unless any of a file's details need the third.
    pub fn raised_for<'a>(self, details: impl IntoIterator<Item = &'a Details>) -> Self {
        let needs_three = |details: &Details| {
            details.max_hp.is_some()
                || details.intent.is_some()
                || !details.locked.is_empty()
                || details.kinds.iter().any(|kind| kind.picture.is_some())
                || Kind::share_a_value(&details.kinds)
        };
        if details.into_iter().any(needs_three) { Self::Three } else { self }
    }

    /// The keys that it has added to a level, or else to a pack. In earlier versions they are the
    /// user's own.
    pub fn keys(self, is_level: bool) -> &'static [&'static str] {
        match self {
            Self::One | Self::Two => &[],
            Self::Three if is_level => &["max_hp", "cell_kinds", "intent", "locked"],
            Self::Three => &["max_hp"],
        }
    }

    /// The keys that it has added to a kind.
    pub fn kind_keys(self) -> &'static [&'static str] {
        if self == Self::Three { &["picture"] } else { &[] }
    }
}

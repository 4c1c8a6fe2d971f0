//! What a project holds for us and LDtk has no place for. It is JSON in base64, since LDtk escapes
//! text in ways of its own.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::MARK;
use super::project::{Definitions, LayerDefinition};
use crate::dungeon::Details;
use crate::format::json;
use crate::format::legend::Meaning;

/// The key, among the pack's details, of [`LayerNote::meanings`].
const MEANINGS: &str = "dungeonlab_values";

pub(super) fn encode(details: &Details) -> io::Result<String> {
    Ok(BASE64_STANDARD.encode(json::details_text(details)?))
}

pub(super) fn decode(encoded: Option<&str>) -> Option<Details> {
    json::read_details(&String::from_utf8(BASE64_STANDARD.decode(encoded?).ok()?).ok()?).ok()
}

/// What the documentation of our layer holds.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct LayerNote {
    /// The pack's details.
    pub details: Details,
    /// What the user chose for IntGrid values whose names don't say, by [`LayerNote::key`].
    pub meanings: BTreeMap<String, Meaning>,
}

impl LayerNote {
    pub fn of(definitions: &Definitions) -> Self {
        let encoded = definitions.layers.iter().find_map(LayerDefinition::ours);
        let mut details = decode(encoded).unwrap_or_default();
        let mut meanings = BTreeMap::new();
        if let Some(index) = details.unknown.iter().position(|(key, _)| key == MEANINGS)
            && let Ok(stored) = serde_json::from_str(&details.unknown[index].1)
        {
            meanings = stored;
            details.unknown.remove(index);
        }
        Self { details, meanings }
    }

    /// A name for a value that stays the same when it or its layer is renamed.
    pub fn key((layer, number): (i64, u32)) -> String {
        format!("{layer}:{number}")
    }

    pub fn text(&self) -> io::Result<String> {
        let mut details = self.details.clone();
        if !self.meanings.is_empty() {
            details.unknown.insert(0, (MEANINGS.into(), serde_json::to_string(&self.meanings)?));
        }
        Ok(format!("{MARK}{}", encode(&details)?))
    }
}

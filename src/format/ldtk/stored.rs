//! What a project holds for us and LDtk has no place for. It is JSON in base64, since LDtk escapes
//! text in ways of its own.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::de::DeserializeOwned;

use super::MARK;
use super::project::{Definitions, LayerDefinition};
use super::values::ValueId;
use crate::dungeon::Details;
use crate::format::json;
use crate::format::legend::Meaning;

/// The key, among the pack's details, of [`LayerNote::meanings`].
const MEANINGS: &str = "dungeonlab_values";
/// The same for [`LayerNote::kinds`].
const KINDS: &str = "dungeonlab_value_kinds";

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
    /// The kind of each value whose name doesn't tell it, by the same key.
    pub kinds: BTreeMap<String, String>,
}

/// Takes one of our own keys out of the unknown ones.
fn take<T: DeserializeOwned>(details: &mut Details, key: &str) -> Option<T> {
    let index = details.unknown.iter().position(|(found, _)| found == key)?;
    let value = serde_json::from_str(&details.unknown[index].1).ok()?;
    details.unknown.remove(index);
    Some(value)
}

impl LayerNote {
    pub fn of(definitions: &Definitions) -> Self {
        let encoded = definitions.layers.iter().find_map(LayerDefinition::ours);
        let mut details = decode(encoded).unwrap_or_default();
        let meanings = take(&mut details, MEANINGS).unwrap_or_default();
        let kinds = take(&mut details, KINDS).unwrap_or_default();
        Self { details, meanings, kinds }
    }

    /// A name for a value that stays the same when it or its layer is renamed.
    pub fn key((layer, number): ValueId) -> String {
        format!("{layer}:{number}")
    }

    pub fn text(&self) -> io::Result<String> {
        let mut details = self.details.clone();
        if !self.kinds.is_empty() {
            details.unknown.insert(0, (KINDS.into(), serde_json::to_string(&self.kinds)?));
        }
        if !self.meanings.is_empty() {
            details.unknown.insert(0, (MEANINGS.into(), serde_json::to_string(&self.meanings)?));
        }
        Ok(format!("{MARK}{}", encode(&details)?))
    }
}

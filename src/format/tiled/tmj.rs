//! Tiled's JSON: `.tmj` maps and `.tsj` tilesets.

use std::borrow::Cow;

use super::tree::{Attribute, MOST_NODES, Node, too_many_nodes};
use crate::format::json::{self, Object};
use crate::format::{Error, unsupported};

/// Whether `text` is a map. One that isn't valid JSON is an error, and so are Tiled's other files.
pub(super) fn is_map(text: &str) -> Result<bool, Error> {
    if !json::has_keys(text) {
        return Ok(false);
    }
    let object = match Object::parse_plainly(text) {
        Ok(object) => object,
        Err(error) if ["\"layers\"", "\"tilesets\""].iter().all(|key| text.contains(key)) => {
            return Err(json::syntax_error(&error));
        }
        Err(_) => return Ok(false),
    };
    let has = |key: &str| object.has(key);
    match object.raw("type").ok().flatten() {
        Some("\"tileset\"") => Err(unsupported::tiled_file("tileset")),
        Some("\"template\"") => Err(unsupported::tiled_file("object template")),
        Some("\"world\"") => Err(unsupported::tiled_file("world")),
        _ if has("layers") && has("tilesets") => Ok(true),
        _ if has("patterns") && text.contains("\"regexp\"")
            || has("maps") && text.contains("\"fileName\"") =>
        {
            Err(unsupported::tiled_file("world"))
        }
        _ if has("folders")
            && (has("automappingRulesFile") || has("extensionsPath") || has("commands")) =>
        {
            Err(unsupported::tiled_file("project"))
        }
        _ => Ok(false),
    }
}

pub(super) fn parse(text: &str) -> Result<Node<'_>, Error> {
    json::check_depth(text, 0)?;
    let mut room = MOST_NODES;
    node(Cow::Borrowed(""), text.trim(), &mut room)
}

/// The tree of an object or a list.
fn node<'a>(name: Cow<'a, str>, json: &'a str, room: &mut usize) -> Result<Node<'a>, Error> {
    *room = room.checked_sub(1).ok_or_else(too_many_nodes)?;
    let mut parent = Node { name, whole: json, ..Node::default() };
    if json.starts_with('[') {
        // Tile numbers are read from the text when they are needed.
        let items = (parent.name != "data").then(|| json::items(json, *room)).flatten();
        for item in items.into_iter().flatten().filter(|item| item.starts_with('{')) {
            parent.children.push(node(Cow::Borrowed(""), item, room)?);
        }
    } else {
        let object = Object::parse_plainly(json).map_err(|error| json::syntax_error(&error))?;
        for (key, raw) in object.into_entries() {
            if raw.starts_with(['{', '[']) {
                parent.children.push(node(key.into(), raw, room)?);
            } else {
                let text = raw.starts_with('"').then(|| serde_json::from_str(raw).ok()).flatten();
                let value = text.map_or(Cow::Borrowed(raw), Cow::Owned);
                parent.attributes.push(Attribute { name: key.into(), value, raw });
            }
        }
    }
    parent.inner = json.get(1..json.len() - 1).unwrap_or_default();
    Ok(parent)
}

//! A dungeon's details as the properties of a map.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::tree::{Dialect, Node, Splices};
use crate::dungeon::{Details, Hp};
use crate::format::legend::Meaning;
use crate::format::xml::xml_text;
use crate::format::{Error, json};

/// The kinds and the unknown keys, as JSON.
const EXTRAS: &str = "dungeonlab_extras";
/// What the user chose for tiles without an `hp`, as JSON. Their tileset may be another file.
const CHOICES: &str = "dungeonlab_tiles";

/// A name, and a value unless the property is to be absent.
pub(super) type Property = (&'static str, Option<Value>);

fn get(map: &Node<'_>, name: &str) -> Option<String> {
    map.properties().filter(|(found, _)| *found == name).last().map(|(_, value)| value.into_owned())
}

pub(super) fn remembered(map: &Node<'_>) -> BTreeMap<String, Meaning> {
    get(map, CHOICES).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

pub(super) fn choices(choices: &BTreeMap<String, Meaning>) -> Property {
    (CHOICES, (!choices.is_empty()).then(|| json!(choices).to_string().into()))
}

pub(super) fn read(map: &Node<'_>) -> Result<Details, Error> {
    let text = |name: &str| get(map, name).unwrap_or_default();
    let start_hp = get(map, "start_hp").map(|hp| Hp::new(hp.parse().unwrap_or(0))).transpose();
    let extras = get(map, EXTRAS).map(|json| json::read_details(&json)).transpose();
    Ok(Details {
        title: text("title"),
        author: text("author"),
        notes: text("notes"),
        puzzle: text("puzzle") == "true",
        start_hp: start_hp.map_err(|cause| Error::from(cause).at("the map property start_hp"))?,
        ..extras
            .map_err(|cause| cause.at(format_args!("the map property {EXTRAS}")))?
            .unwrap_or_default()
    })
}

pub(super) fn of(details: &Details) -> [Property; 6] {
    let text = |text: &str| (!text.is_empty()).then(|| text.into());
    let extras = Details {
        kinds: details.kinds.clone(),
        unknown: details.unknown.clone(),
        ..Details::default()
    };
    [
        ("title", text(&details.title)),
        ("author", text(&details.author)),
        ("notes", text(&details.notes)),
        ("puzzle", details.puzzle.then_some(true.into())),
        ("start_hp", details.start_hp.map(|hp| hp.get().into())),
        (EXTRAS, (extras != Details::default()).then(|| json::details_text(&extras).into())),
    ]
}

pub(super) fn spelled(name: &str, value: &Value, dialect: Dialect) -> String {
    let kind = match value {
        Value::Bool(_) => "bool",
        Value::Number(_) => "int",
        _ => "string",
    };
    match dialect {
        Dialect::Json => json!({"name": name, "type": kind, "value": value}).to_string(),
        Dialect::Xml => {
            let value = value.as_str().map_or_else(|| value.to_string(), xml_text);
            format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
        }
    }
}

/// Sets or removes the `changed` ones. The others stay to the letter.
pub(super) fn rewrite(
    map: &Node<'_>,
    dialect: Dialect,
    changed: &[Property],
    splices: &mut Splices<'_>,
) {
    if changed.is_empty() {
        return;
    }
    let (list, none) = (map.child("properties"), Node::default());
    let is_kept = |name: &str| changed.iter().all(|(other, _)| *other != name);
    // Before version 1.2, JSON had an object here.
    let is_object = list.is_some_and(|list| list.whole.starts_with('{'));
    let old = list.unwrap_or(&none);
    let listed =
        old.children.iter().filter(|it| is_kept(it.text("name"))).map(|it| match is_object {
            true => format!("{}: {}", json!(it.name), it.whole),
            false => it.whole.to_owned(),
        });
    let keyed = old.attributes.iter().filter(|it| is_object && is_kept(&it.name));
    let new = changed.iter().filter_map(|(name, value)| {
        let value = value.as_ref()?;
        Some(if is_object { format!("\"{name}\": {value}") } else { spelled(name, value, dialect) })
    });
    let all: Vec<_> = listed
        .chain(keyed.map(|it| format!("{}: {}", json!(it.name), it.raw)))
        .chain(new)
        .collect();
    let whole = match dialect {
        Dialect::Xml => format!("<properties>\n  {}\n </properties>", all.join("\n  ")),
        Dialect::Json if is_object => format!("{{{}}}", all.join(",\n  ")),
        Dialect::Json => format!("[{}]", all.join(",\n  ")),
    };
    match (list, dialect) {
        (Some(list), _) => splices.replace(list.whole, whole),
        (None, Dialect::Xml) => splices.insert_after(&map.inner[..0], format!("\n {whole}")),
        (None, Dialect::Json) => {
            splices.insert_after(&map.inner[..0], format!("\"properties\": {whole},\n"))
        }
    }
}

//! A dungeon's details as the properties of a map.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::new_tmx;
use super::tree::{Dialect, Node, Splices};
use crate::dungeon::{Details, Hp};
use crate::format::json::layout::{Spaced, text_with};
use crate::format::legend::Meaning;
use crate::format::{Error, json};

/// The details that have no property of their own, as JSON. A map's own `max_hp` is its game's.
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

fn parse_hp(text: &str) -> Option<Hp> {
    let number = text.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    Hp::new(number as i64).ok()
}

/// A `start_hp` that is no starting HP. It is the game's own, and is left alone.
pub(super) fn odd_start_hp(map: &Node<'_>) -> Option<String> {
    get(map, "start_hp").filter(|hp| parse_hp(hp).is_none())
}

pub(super) fn read(map: &Node<'_>) -> Result<Details, Error> {
    let text = |name: &str| get(map, name).unwrap_or_default();
    let extras = get(map, EXTRAS).map(|json| json::read_details(&json)).transpose();
    Ok(Details {
        title: text("title"),
        author: text("author"),
        notes: text("notes"),
        puzzle: text("puzzle") == "true",
        start_hp: parse_hp(&text("start_hp")),
        ..extras
            .map_err(|cause| cause.at(format_args!("the map property {EXTRAS}")))?
            .unwrap_or_default()
    })
}

/// The properties that hold details. Each is absent where the detail is empty or the default.
pub(super) fn of(details: &Details) -> io::Result<[Property; 6]> {
    let text = |text: &str| (!text.is_empty()).then(|| text.into());
    let extras = Details {
        max_hp: details.max_hp,
        intent: details.intent.clone(),
        locked: details.locked.clone(),
        kinds: details.kinds.clone(),
        unknown: details.unknown.clone(),
        ..Details::default()
    };
    let extras =
        if extras == Details::default() { None } else { Some(json::details_text(&extras)?.into()) };
    Ok([
        ("title", text(&details.title)),
        ("author", text(&details.author)),
        ("notes", text(&details.notes)),
        ("puzzle", details.puzzle.then_some(true.into())),
        ("start_hp", details.start_hp.map(|hp| hp.get().into())),
        (EXTRAS, extras),
    ])
}

/// Whether a property of this name holds one of the details.
pub(super) fn is_detail(name: &str) -> bool {
    of(&Details::default()).is_ok_and(|all| all.iter().any(|(own, _)| *own == name))
}

/// A property as Tiled writes it.
#[derive(Serialize)]
pub(super) struct NewProperty {
    pub name: &'static str,
    pub r#type: &'static str,
    pub value: Value,
}

impl NewProperty {
    pub fn new(name: &'static str, value: Value) -> Self {
        let r#type = match value {
            Value::Bool(_) => "bool",
            Value::Number(_) => "int",
            _ => "string",
        };
        Self { name, r#type, value }
    }

    /// The properties that are to be present.
    pub fn all_of(properties: &[Property]) -> Vec<Self> {
        properties
            .iter()
            .filter_map(|(name, value)| Some(Self::new(name, value.clone()?)))
            .collect()
    }
}

/// Sets or removes the `changed` properties. The others stay to the letter.
pub(super) fn rewrite(
    map: &Node<'_>,
    dialect: Dialect,
    changed: &[Property],
    splices: &mut Splices<'_>,
) -> io::Result<()> {
    if changed.is_empty() {
        return Ok(());
    }
    let none = Node::default();
    let list = map.child("properties");
    let old = list.unwrap_or(&none);
    let is_kept = |name: &str| changed.iter().all(|(other, _)| *other != name);
    let kept = old.children.iter().filter(|it| is_kept(it.text("name")));
    let new = NewProperty::all_of(changed);
    let whole = match dialect {
        Dialect::Xml => {
            let all = kept.map(|it| it.whole.to_owned()).chain(new.iter().map(new_tmx::property));
            new_tmx::property_list(&all.collect::<Vec<_>>())
        }
        // Before version 1.2, JSON had an object here.
        Dialect::Json if old.whole.starts_with('{') => {
            let plain = old.attributes.iter().filter(|it| is_kept(&it.name));
            let mut all = Vec::new();
            for (name, json) in
                kept.map(|it| (&*it.name, it.whole)).chain(plain.map(|it| (&*it.name, it.raw)))
            {
                all.push((name.to_owned(), RawValue::from_string(json.into())?));
            }
            for property in new {
                all.push((property.name.into(), to_raw_value(&property.value)?));
            }
            text_with(Spaced::LINES, &json::Fields(all))?
        }
        Dialect::Json => {
            let kept = kept.map(|it| RawValue::from_string(it.whole.into()));
            let all: Result<Vec<_>, _> = kept.chain(new.iter().map(to_raw_value)).collect();
            text_with(Spaced::LINES, &all?)?
        }
    };
    match (list, dialect) {
        (Some(list), _) => splices.replace(list.whole, whole),
        (None, Dialect::Xml) => splices.insert_after(&map.inner[..0], format!("\n {whole}")),
        (None, Dialect::Json) => {
            splices.insert_after(&map.inner[..0], format!("\"properties\": {whole},\n"))
        }
    }
    Ok(())
}

//! The key `kinds`.

use std::collections::HashSet;

use super::object::Object;
use super::pack::items;
use crate::dungeon::{Cell, Kind};
use crate::format::Error;

pub(super) fn are_valid(kinds: &[Kind]) -> bool {
    let values: HashSet<_> = kinds.iter().filter_map(|kind| kind.cell.value()).collect();
    values.len() == kinds.len() && kinds.len() <= Kind::LIMIT
}

pub(super) fn read(json: &str) -> Result<Vec<Kind>, Error> {
    let items =
        items(json, Kind::LIMIT).ok_or_else(|| Error::content("\"kinds\" must be a list"))?;
    if items.len() > Kind::LIMIT {
        return Err(Error::content("the pack is past the limit of 1,000 kinds"));
    }
    let mut kinds: Vec<Kind> = Vec::new();
    for (number, item) in (1..).zip(items) {
        let kind = read_one(item).and_then(|kind| match Kind::of(&kinds, kind.cell) {
            Some(_) => Err(Error::content(format!("the value {} already has a kind", kind.cell))),
            None => Ok(kind),
        });
        kinds.push(kind.map_err(|error| error.at(format_args!("kind {number}")))?);
    }
    Ok(kinds)
}

fn read_one(json: &str) -> Result<Kind, Error> {
    let incomplete = || Error::content("expected an object with a \"name\" and a \"value\"");
    let object = Object::parse_plainly(json).map_err(|_| incomplete())?;
    let value = object.whole_number("value")?.ok_or_else(incomplete)?;
    Ok(Kind {
        name: object.field("name", "text")?.ok_or_else(incomplete)?,
        cell: Cell::new(value).map_err(|cause| Error::from(cause).at("\"value\""))?,
        icon: object.field("icon", "text")?.unwrap_or_default(),
        unknown: object.unknown(&["name", "value", "icon"])?,
    })
}

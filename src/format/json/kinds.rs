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

/// The kinds in `json`, or `None` if it has another shape and so is a key of the user's own.
///
/// Kinds that share a value, or that are too many, are an error.
pub(super) fn read(json: &str) -> Result<Option<Vec<Kind>>, Error> {
    let Some(items) = items(json, Kind::LIMIT) else { return Ok(None) };
    let Some(kinds) = items.into_iter().map(read_one).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    if kinds.len() > Kind::LIMIT {
        return Err(Error::content("the pack is past the limit of 1,000 kinds"));
    }
    for (index, kind) in kinds.iter().enumerate() {
        if Kind::of(&kinds[..index], kind.cell).is_some() {
            let clash = Error::content(format!("the value {} already has a kind", kind.cell));
            return Err(clash.at(format_args!("kind {}", index + 1)));
        }
    }
    Ok(Some(kinds))
}

fn read_one(json: &str) -> Option<Kind> {
    let object = Object::parse_plainly(json).ok()?;
    Some(Kind {
        name: object.field("name", "text").ok()??,
        cell: Cell::new(object.whole_number("value").ok()??).ok()?,
        icon: object.field("icon", "text").ok()?.unwrap_or_default(),
        unknown: object.unknown(&["name", "value", "icon"]).ok()?,
    })
}

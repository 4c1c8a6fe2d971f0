//! The key `kinds`.

use std::collections::HashSet;

use super::Version;
use super::object::Object;
use super::pack::items;
use crate::dungeon::{Cell, Kind, Picture};
use crate::format::Error;
use crate::phrasing::excerpt;

/// Whether they can be written so that they are read back the same.
pub(super) fn are_valid(kinds: &[Kind]) -> bool {
    let distinct: HashSet<_> =
        kinds.iter().filter_map(|kind| Some((kind.cell.value()?, &kind.name))).collect();
    distinct.len() == kinds.len() && kinds.len() <= Kind::LIMIT
}

/// The kinds in `json`. Before version 3, another shape gives `None`, and is a key of the user's own.
pub(super) fn read(json: &str, version: Version) -> Result<Option<Vec<Kind>>, Error> {
    let (objects, mut kinds): (Vec<_>, Vec<_>) = match without_pictures(json, version) {
        Ok(both) => both.into_iter().unzip(),
        Err(cause) if version == Version::Three => return Err(cause),
        Err(_) => return Ok(None),
    };
    if kinds.len() > Kind::LIMIT {
        return Err(Error::content("the file is past the limit of 1,000 kinds"));
    }
    for (index, object) in objects.iter().enumerate() {
        let place = format!("kind {}", index + 1);
        check_distinct(&kinds[index], &kinds[..index], version).map_err(|it| it.at(&place))?;
        if version == Version::Three {
            let place = format!("{place}, “{}”", excerpt(&kinds[index].name, 40));
            kinds[index].picture = picture(object).map_err(|cause| cause.at(place))?;
        }
    }
    Ok(Some(kinds))
}

/// Each kind's object, and what that says apart from its picture.
fn without_pictures(json: &str, version: Version) -> Result<Vec<(Object<'_>, Kind)>, Error> {
    let items =
        items(json, Kind::LIMIT).ok_or_else(|| Error::content("\"kinds\" must be a list"))?;
    let missing = || Error::content("it must be an object with a \"name\" and a \"value\"");
    let known = [&["name", "value", "icon"], version.kind_keys()].concat();
    let read = |json| -> Result<_, Error> {
        let object = Object::parse_plainly(json).map_err(|_| missing())?;
        let kind = Kind {
            name: object.field("name", "text")?.ok_or_else(missing)?,
            cell: Cell::new(object.whole_number("value")?.ok_or_else(missing)?)?,
            icon: object.field("icon", "text")?.unwrap_or_default(),
            picture: None,
            unknown: object.unknown(&known)?,
        };
        Ok((object, kind))
    };
    let numbered = (1..).zip(items);
    numbered
        .map(|(number, json)| read(json).map_err(|it| it.at(format_args!("kind {number}"))))
        .collect()
}

fn picture(object: &Object<'_>) -> Result<Option<Picture>, Error> {
    match object.field::<String>("picture", "text")?.as_deref() {
        None | Some("") => Ok(None),
        Some(address) => {
            Picture::from_address(address).map(Some).map_err(|it| Error::content(it.to_string()))
        }
    }
}

/// Refuses a kind that no cell could tell from an earlier one.
fn check_distinct(kind: &Kind, earlier: &[Kind], version: Version) -> Result<(), Error> {
    if version != Version::Three && earlier.iter().any(|other| other.cell == kind.cell) {
        let advice = "two can share one in format version 3";
        return Err(Error::content(format!(
            "the value {} already has a kind; {advice}",
            kind.cell
        )));
    }
    if earlier.iter().any(|other| other.is_twin_of(kind)) {
        let name = excerpt(&kind.name, 40);
        return Err(Error::content(format!("there is already a {name} of {}", kind.cell)));
    }
    Ok(())
}

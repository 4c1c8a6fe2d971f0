//! The keys of a pack.

use std::fmt;

use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::object::Object;
use super::syntax::structure;
use super::{Version, kinds};
use crate::dungeon::{Dungeon, Invalid, Kind, Pack};
use crate::format::Error;
use crate::phrasing::excerpt;
use crate::progress::Progress;

const KEYS: [&str; 7] = ["format", "version", "title", "author", "notes", "puzzle", "levels"];
const LEVEL_KEYS: [&str; 6] = ["title", "author", "notes", "puzzle", "start_hp", "dungeon"];

/// The items of a list, unparsed. It stops collecting at one more than `most`.
pub fn items(json: &str, most: usize) -> Option<Vec<&str>> {
    struct Items(usize);

    impl<'de> Visitor<'de> for Items {
        type Value = Vec<&'de str>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut items = Vec::new();
            while items.len() <= self.0
                && let Some(item) = list.next_element::<&RawValue>()?
            {
                items.push(item.get());
            }
            while items.len() > self.0 && list.next_element::<IgnoredAny>()?.is_some() {}
            Ok(items)
        }
    }
    serde_json::Deserializer::from_str(json).deserialize_seq(Items(most)).ok()
}

pub(super) fn read(
    object: &Object<'_>,
    version: Version,
    progress: &Progress,
) -> Result<Pack, Error> {
    let missing = || {
        let cause =
            if version == Version::Two { "format version 2 is a pack, and" } else { "a pack" };
        Error::content(format!("{cause} needs a list of \"levels\""))
    };
    let items =
        object.raw("levels")?.and_then(|json| items(json, Pack::MAX_LEVELS)).ok_or_else(missing)?;
    if items.len() > Pack::MAX_LEVELS {
        return Err(Invalid::TooManyLevels.into());
    }
    let mut details = object.details(&KEYS, version)?;
    if let Some(kinds) = kinds::read(object.raw("kinds")?.unwrap_or("[]"), version)? {
        details.unknown.retain(|(key, _)| key != "kinds");
        details.kinds = kinds;
    }
    let mut levels = Vec::new();
    let mut cells = 0;
    for (number, json) in (1..).zip(items) {
        let level = read_level(number, json, &details.kinds, version, progress)?;
        cells += level.grid.size().cells();
        if cells > Pack::MAX_CELLS {
            return Err(Invalid::TooManyCells.into());
        }
        levels.push(level);
    }
    Ok(Pack::new(details, levels)?)
}

fn read_level(
    number: usize,
    json: &str,
    kinds: &[Kind],
    version: Version,
    progress: &Progress,
) -> Result<Dungeon, Error> {
    let Ok(mut object) = Object::parse(json, progress) else {
        return Err(Error::content(format!("level {number} must be an object with a \"dungeon\"")));
    };
    let place = match object.field::<String>("title", "text") {
        Ok(Some(title)) => format!("level {number}, “{}”", excerpt(&title, 40)),
        _ => format!("level {number}"),
    };
    let mut read = || {
        let grid = object.grid_of_kinds(kinds, version, progress)?;
        Ok(Dungeon::new(grid, object.details(&LEVEL_KEYS, version)?))
    };
    read().map_err(|error: Error| error.at(place))
}

/// The level, counted from 1, in which the syntax of a pack went wrong.
pub(super) fn level_at(json: &str, error: &serde_json::Error) -> Option<usize> {
    let lines_before = json.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let levels = json.get(json.find("\"levels\"")?..json.floor_char_boundary(offset))?;
    let mut depth = 0_usize;
    let mut number = 0;
    for (_, byte) in structure(levels) {
        number += usize::from(byte == b'{' && depth == 1);
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.checked_sub(1).filter(|&depth| depth > 0)?,
            _ => {}
        }
    }
    (number > 0).then_some(number)
}

#[cfg(test)]
mod tests {
    use crate::format::read_with;
    use crate::progress::Progress;

    #[test]
    fn a_pack_is_a_puzzle_if_it_or_any_of_its_levels_is() {
        for (pack, level) in [(false, false), (true, false), (false, true)] {
            let json = format!(
                r#"{{"version": 2, "puzzle": {pack}, "levels": [
                    {{"dungeon": [[1]]}}, {{"puzzle": {level}, "dungeon": [[2]]}}]}}"#
            );
            let reading = read_with(json.as_bytes(), None, &Progress::default()).unwrap().remove(0);
            assert_eq!(reading.is_puzzle(), pack || level, "{json}");
            assert_eq!(reading.into_contents().is_puzzle(), pack || level, "{json}");
        }
    }
}

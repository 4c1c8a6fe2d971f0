//! The keys `intent` and `locked`.

use super::object::Object;
use super::pack::items;
use crate::dungeon::{Direction, Hp, Intent, Locks, Pos, Size};
use crate::format::{Error, text};
use crate::phrasing::excerpt;

const KEYS: [&str; 4] = ["route", "hp", "gap", "foresight"];

pub(super) fn read(json: &str) -> Result<Intent, Error> {
    let object = Object::parse_plainly(json)
        .map_err(|_| Error::content("it must be an object with a \"route\" and an \"hp\""))?;
    let missing = |key: &str| Error::content(format!("the key \"{key}\" is missing"));
    let letters: String = object.field("route", "text")?.ok_or_else(|| missing("route"))?;
    let direction = |letter: char| {
        Direction::of_letter(letter.to_ascii_uppercase()).ok_or_else(|| {
            let letter = excerpt(&letter.to_string(), 1);
            Error::content(format!("\"route\" has “{letter}”, but its moves are R and D"))
        })
    };
    let route = letters.chars().filter(|letter| !letter.is_whitespace()).map(direction);
    let hp = Hp::new(object.whole_number("hp")?.ok_or_else(|| missing("hp"))?);
    let gap = u32::try_from(object.whole_number("gap")?.unwrap_or(0));
    Ok(Intent {
        route: route.collect::<Result<_, _>>()?,
        hp: hp.map_err(|cause| Error::from(cause).at("\"hp\""))?,
        gap: gap.map_err(|_| Error::content("\"gap\" must be from 0 to 4,294,967,295"))?,
        foresight: object.field("foresight", "a number of moves")?,
        unknown: object.unknown(&KEYS)?,
    })
}

pub(super) fn read_locks(json: &str) -> Result<Locks, Error> {
    let wrong = |json: &str| {
        let found = excerpt(json, 24);
        Error::content(format!("it has {found}, but must be a list of [row, column]"))
    };
    let cells = items(json, Locks::LIMIT).ok_or_else(|| wrong(json))?;
    if cells.len() > Locks::LIMIT {
        return Err(Error::content("it is past the limit of 100,000 cells"));
    }
    let index = |json: &str| {
        usize::try_from(text::parse_whole(json)?).ok().filter(|&index| index < Size::MAX_SIDE)
    };
    let pos = |json: &str| match items(json, 2)?[..] {
        [row, column] => Some(Pos::new(index(row)?, index(column)?)),
        _ => None,
    };
    cells.into_iter().map(|json| pos(json).ok_or_else(|| wrong(json))).collect()
}

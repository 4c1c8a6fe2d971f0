//! The key `cell_kinds`, which tells apart the kinds that share a value.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::Serialize;

use super::lazy::Rows;
use super::pack::items;
use crate::dungeon::{Grid, Kind, Occupant, Pos, Size};
use crate::format::Error;
use crate::phrasing::excerpt;
use crate::progress::Progress;

/// Gives the cells of `grid` the kinds that `json` names.
///
/// A script may have changed the values alone, or the size, so a name that doesn't fit is no error.
pub(super) fn read(
    json: &str,
    kinds: &[Kind],
    grid: &mut Grid,
    progress: &Progress,
) -> Result<(), Error> {
    let list = |json| {
        let wrong = || format!("\"cell_kinds\" has {} in place of a list", excerpt(json, 24));
        items(json, Size::MAX_SIDE).ok_or_else(|| Error::content(wrong()))
    };
    let named = kinds.iter().zip(Kind::occupants(kinds));
    let occupants: HashMap<_, _> = named.map(|(kind, it)| ((&*kind.name, kind.cell), it)).collect();
    for (row, names) in list(json)?.into_iter().enumerate().take(grid.size().rows()) {
        progress.check()?;
        for (column, json) in list(names)?.into_iter().enumerate().filter(|&(_, it)| it != "null") {
            let pos = Pos::new(row, column);
            let name: Cow<'_, str> = serde_json::from_str(json).map_err(|_| {
                let found = excerpt(json, 24);
                Error::content(format!(
                    "\"cell_kinds\" has {found} at {pos}, and not a name or null"
                ))
            })?;
            if let Some(&occupant) = grid.get(pos).and_then(|cell| occupants.get(&(&*name, cell))) {
                grid.put(pos, occupant);
            }
        }
    }
    Ok(())
}

/// The key's value, if any cell holds a kind that is not the first of its value.
pub(super) fn rows<'a>(
    grid: &'a Grid,
    kinds: &'a [Kind],
    progress: &'a Progress,
) -> Option<impl Serialize> {
    let name = move |occupant: Occupant| {
        if occupant.rank > 0 { Kind::of(kinds, occupant).map(|kind| &kind.name) } else { None }
    };
    let row = move |row: usize| {
        (0..grid.size().columns()).map(move |column| name(grid.occupant(Pos::new(row, column))))
    };
    let is_needed = grid.has_ranks() && Kind::share_a_value(kinds);
    is_needed.then_some(Rows(move || (0..grid.size().rows()).map(row), progress))
}

//! `replace`.

use super::files::{Opened, bad, name};
use super::{Failure, note};
use crate::dungeon::{Cell, Kind, KindChange, Occupant, Substitution};
use crate::format::text::parse_typed;
use crate::phrasing::{count, excerpt, listed};

/// What `--from` names.
#[derive(Clone, Debug)]
pub(super) enum Replaced {
    /// Every cell with this value, whichever kind it holds.
    Value(Cell),
    Kind(String),
}

impl Replaced {
    /// Text with no letter in it is taken for a value, so that a bad one is reported as such.
    pub fn parse(text: &str) -> Result<Self, String> {
        match parse_typed(text) {
            Err(_) if text.chars().any(char::is_alphabetic) => Ok(Self::Kind(text.trim().into())),
            value => value.map(Self::Value),
        }
    }

    fn value(&self) -> Option<Cell> {
        if let Self::Value(cell) = self { Some(*cell) } else { None }
    }
}

/// Changes a value or a kind in the chosen levels. Kinds follow only when those are all of them.
pub(super) fn replace(opened: &mut Opened<'_>, from: &Replaced, to: Cell) -> Result<(), Failure> {
    let chosen = opened.chosen_levels();
    let old = &opened.contents.details().kinds;
    let mut change = match from {
        Replaced::Value(from) => change_of_value(old, *from, to),
        Replaced::Kind(name) => {
            change_of_kind(old, find(old, name).map_err(|cause| bad(opened.path, cause))?, to)
        }
    };
    if chosen.len() < opened.contents.levels().len() {
        let held = Kind::occupants(old).into_iter().chain(from.value().map(Occupant::from));
        let changed = held.filter(|&it| change.cells.get(it).cell != it.cell);
        change =
            KindChange { kinds: old.clone(), cells: changed.map(|it| (it, to.into())).collect() };
    }
    let is_gone = |kind: &&Kind| Kind::named(&change.kinds, &kind.name).is_none();
    let gone: Vec<_> = old.iter().filter(is_gone).map(|kind| excerpt(&kind.name, 40)).collect();

    let mut changed = 0;
    for level in &mut opened.contents.levels_mut()[chosen] {
        let before = level.grid.clone();
        change.cells.apply(&mut level.grid);
        changed += level.grid.changed_cells(&before).count();
    }
    opened.contents.details_mut().kinds = change.kinds;
    note(format_args!("{}: {} changed", name(opened.path), count(changed, "cell")));
    let why = if to.is_wall() { "a wall can't have one" } else { "its new value already has one" };
    for kind in gone {
        note(format_args!("the kind {kind} is removed, since {why}"));
    }
    Ok(())
}

/// The kinds of `from` go with it to a value that has none, and are otherwise removed.
fn change_of_value(old: &[Kind], from: Cell, to: Cell) -> KindChange {
    let mut kinds = old.to_vec();
    if KindChange::loses_kind(old, from.into(), to.into()) {
        kinds.retain(|kind| kind.cell != from);
        let held = Kind::occupants(old).into_iter().filter(|it| it.cell == from);
        return KindChange { kinds, cells: held.map(|it| (it, to.into())).collect() };
    }
    for kind in kinds.iter_mut().filter(|kind| kind.cell == from) {
        kind.cell = to;
    }
    let cells = Substitution::between(old, &kinds, Some).with(from.into(), to.into());
    KindChange { kinds, cells }
}

fn change_of_kind(old: &[Kind], index: usize, to: Cell) -> KindChange {
    if to.is_wall() {
        KindChange::remove(old, index, Some(to.into()))
    } else {
        KindChange::edit(old, index, Kind { cell: to, ..old[index].clone() })
    }
}

/// The index of the one kind with this name, in any case if none has it exactly.
fn find(kinds: &[Kind], name: &str) -> Result<usize, String> {
    let matching = |is_match: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..kinds.len()).filter(|&index| is_match(&kinds[index].name)).collect()
    };
    let mut found = matching(&|other| other == name);
    if found.is_empty() {
        found = matching(&|other| other.trim().to_lowercase() == name.to_lowercase());
    }
    let name = excerpt(name, 40);
    match found[..] {
        [index] => Ok(index),
        [] if kinds.is_empty() => Err(format!("“{name}” is no value, and the file has no kinds")),
        [] => {
            let names = listed(kinds.iter().map(|kind| excerpt(&kind.name, 40)));
            Err(format!("no kind is called “{name}”; it has {names}"))
        }
        _ => Err(format!("{} kinds are called “{name}”; give the value instead", found.len())),
    }
}

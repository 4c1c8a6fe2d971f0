//! Which kind each IntGrid value stands for.
//!
//! Its name tells, and a plain name such as `damage_3` is the first kind of that value. The layer's
//! note names the kind wherever that would go wrong, so that no cell has to change for another's sake.

use std::collections::BTreeMap;

use super::names::{self, Spoken};
use super::stored::LayerNote;
use super::values::{UsedValues, ValueId};
use crate::dungeon::{Cell, Kind, Occupant};
use crate::format::legend::Meaning;

/// What a cell holds for each value that is no decoration.
pub(super) type Occupants = BTreeMap<ValueId, Occupant>;

/// A value that stands for a cell.
#[derive(Clone, Copy)]
pub(super) struct CellValue<'a> {
    pub id: ValueId,
    pub name: &'a str,
    pub cell: Cell,
}

impl<'a> CellValue<'a> {
    pub fn all_in(values: &'a UsedValues) -> impl Iterator<Item = Self> {
        values.iter().filter_map(|(&id, entry)| {
            Some(Self { id, name: &entry.name, cell: entry.meaning?.cell()? })
        })
    }

    /// The part of its name that stands for a kind, if any does.
    pub fn kind_name(&self) -> Option<&'a str> {
        match names::parse(self.name) {
            _ if self.cell.is_wall() || self.name.is_empty() => None,
            Some(Spoken { label, .. }) => label,
            None => Some(self.name),
        }
    }

    /// The index of its kind among `kinds`.
    pub fn kind_in(&self, kinds: &[Kind], note: &LayerNote) -> Option<usize> {
        let noted = note.kinds.get(&LayerNote::key(self.id));
        let is_noted = |kind: &Kind| kind.cell == self.cell && Some(&kind.name) == noted;
        kinds.iter().position(is_noted).or_else(|| self.kind_by_name(kinds, note))
    }

    fn kind_by_name(&self, kinds: &[Kind], note: &LayerNote) -> Option<usize> {
        let first = |kinds: &[Kind]| Kind::index_of(kinds, self.cell.into());
        let Some(name) = self.kind_name() else { return first(kinds) };
        let find = |is_named: &dyn Fn(&Kind) -> bool| {
            kinds.iter().position(|kind| kind.cell == self.cell && is_named(kind))
        };
        // Earlier releases knew a kind by its value alone, whatever it had been renamed to.
        let remembered = note.meanings.get(&LayerNote::key(self.id));
        let was_saved = remembered == Some(&Meaning::Cell(self.cell));
        find(&|kind| kind.name == name)
            .or_else(|| find(&|kind| names::label(kind).eq_ignore_ascii_case(name)))
            .or_else(|| first(&note.details.kinds).filter(|_| was_saved))
    }
}

/// The project's kinds, those of its note first, and what each of `values` puts in a cell.
pub(super) fn resolve(note: &LayerNote, values: &UsedValues) -> (Vec<Kind>, Occupants) {
    let mut kinds = note.details.kinds.clone();
    let mut indices = BTreeMap::new();
    for value in CellValue::all_in(values) {
        let Some(name) = value.kind_name() else { continue };
        let is_idle = |kind: &Kind| CellValue::all_in(values).all(|it| it.cell != kind.cell);
        if let Some(index) = value.kind_in(&kinds, note) {
            indices.insert(value.id, index);
        } else if let Some(index) = Kind::named(&kinds, name).filter(|&it| is_idle(&kinds[it])) {
            // The value has been given another meaning, and its kind follows.
            kinds[index].cell = value.cell;
            indices.insert(value.id, index);
        } else if kinds.len() < Kind::LIMIT {
            indices.insert(value.id, add(&mut kinds, name, value.cell));
        }
    }
    let of_kinds = Kind::occupants(&kinds);
    let occupant = |value: CellValue<'_>| {
        let index = indices.get(&value.id).copied().or_else(|| value.kind_in(&kinds, note));
        (value.id, index.map_or(value.cell.into(), |index| of_kinds[index]))
    };
    let occupants = CellValue::all_in(values).map(occupant).collect();
    (kinds, occupants)
}

/// Adds a kind, with a number after its name if that is taken, and returns its index.
fn add(kinds: &mut Vec<Kind>, name: &str, cell: Cell) -> usize {
    let mut kind = Kind::new(name, cell);
    let mut number = 1;
    while let Some(index) = Kind::named(kinds, &kind.name) {
        if kinds[index].cell == cell {
            return index;
        }
        number += 1;
        kind.name = format!("{name} {number}");
    }
    kinds.push(kind);
    kinds.len() - 1
}

/// Notes the kind of each value whose name would not tell it, among the note's own kinds.
pub(super) fn note_kinds<'a>(
    note: &mut LayerNote,
    values: impl Iterator<Item = (CellValue<'a>, Occupant)>,
) {
    let kinds = &note.details.kinds;
    let noted = |(value, occupant): (CellValue<'_>, Occupant)| {
        let index = Kind::index_of(kinds, occupant)?;
        let is_needed = value.kind_by_name(kinds, note) != Some(index);
        is_needed.then(|| (LayerNote::key(value.id), kinds[index].name.clone()))
    };
    note.kinds = values.filter_map(noted).collect();
}

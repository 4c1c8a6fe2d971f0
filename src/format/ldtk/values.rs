//! The IntGrid values that a project uses, and what each of them means.

use std::collections::{BTreeMap, HashMap};

use super::names;
use super::project::{Definitions, Layer};
use super::stored::LayerNote;
use crate::format::legend::{LegendEntry, MapChoices, Meaning};
use crate::format::png::Thumbnail;

/// The uid of a layer's definition, and the number of one of its values.
pub(super) type ValueId = (i64, u32);

pub(super) type UsedValues = BTreeMap<ValueId, LegendEntry>;

fn swatch(color: &str) -> Option<Thumbnail> {
    let [_, red, green, blue] =
        u32::from_str_radix(color.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some(Thumbnail { width: 1, pixels: [[red, green, blue, u8::MAX]].into() })
}

/// Whether a choice that the project remembers outranks this name. Only the plain names that
/// Dungeon Lab has always understood are beyond doubt.
pub(super) fn yields_to_choice(name: &str, is_in_our_layer: bool) -> bool {
    names::parse(name).is_none_or(|it| it.label.is_some() || it.cell.is_wall() && !is_in_our_layer)
}

/// The values in `layers`, each with the meaning that the project gives it.
pub(super) fn used<'l>(
    definitions: &Definitions,
    note: &LayerNote,
    layers: impl Iterator<Item = &'l Layer>,
) -> UsedValues {
    let mut defined = HashMap::new();
    for layer in &definitions.layers {
        defined
            .extend(layer.numbered_values().map(|(number, it)| ((layer.uid, number), (layer, it))));
    }
    let mut values = UsedValues::new();
    for layer in layers {
        for run in layer.numbers.chunk_by(PartialEq::eq).filter(|run| run[0] != 0) {
            let (id, number) = ((layer.definition, run[0]), run[0]);
            let entry = values.entry(id).or_insert_with(|| {
                let found = defined.get(&id);
                let name = found.and_then(|(_, it)| it.identifier.clone()).unwrap_or_default();
                let key = format!("{}:{number}", layer.name);
                let is_ours = found.is_some_and(|(layer, _)| layer.ours().is_some());
                let remembered = note.meanings.get(&LayerNote::key(id)).copied();
                let spoken = names::parse(&name).map(|it| Meaning::Cell(it.cell));
                let meaning = remembered.filter(|_| yields_to_choice(&name, is_ours)).or(spoken);
                let picture = found.and_then(|(_, it)| swatch(it.color.as_ref()?));
                LegendEntry { key, number, name, count: 0, meaning, is_ground: false, picture }
            });
            entry.count += run.len();
        }
    }
    values
}

/// What the user has chosen for a value, by its key, its number or its name.
pub(super) fn chosen(entry: &LegendEntry, choices: &MapChoices) -> Option<Meaning> {
    let keys = [&entry.key, &entry.number.to_string(), &entry.name];
    keys.into_iter().find_map(|key| choices.meaning(key))
}

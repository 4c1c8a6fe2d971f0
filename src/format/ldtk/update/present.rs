//! A project of ours as it is before a change.

use super::node::Node;
use crate::dungeon::{Cell, Dungeon, Kind, Occupant, Pack};
use crate::format::Error;
use crate::format::ldtk::kinds::{self, CellValue, Occupants};
use crate::format::ldtk::new_level::OUR_LEVEL_IID;
use crate::format::ldtk::project::{LayerDefinition, Level, Project, parse};
use crate::format::ldtk::stack::{self, Stack};
use crate::format::ldtk::stored::LayerNote;
use crate::format::ldtk::values::{self, UsedValues};
use crate::format::ldtk::{names, read};
use crate::format::legend::MapChoices;
use crate::phrasing::excerpt;
use crate::progress::Progress;

/// The rank for a value whose name is that of a kind that it can no longer stand for. No new cell
/// has this rank, so every cell of that value is painted afresh.
pub(super) const OUTDATED: u16 = u16::MAX;

/// A project's text, parsed.
pub(super) struct Parsed<'a> {
    pub project: Project<'a>,
    /// The index of our layer among the definitions.
    pub our_index: usize,
    /// Each level as text. `nodes` and `levels` are the same levels in other forms.
    pub texts: Vec<&'a str>,
    pub nodes: Vec<Node<'a>>,
    pub levels: Vec<Level>,
}

impl<'a> Parsed<'a> {
    pub fn new(text: &'a str, progress: &Progress) -> Result<Self, Error> {
        let project: Project<'a> = parse(text)?;
        let our_index = project.defs.layers.iter().position(|layer| layer.ours().is_some());
        let our_index = our_index
            .ok_or_else(|| Error::content("it is not a project that Dungeon Lab wrote"))?;
        let texts = project.levels()?;
        let mut levels = Vec::<Level>::new();
        for text in &texts {
            progress.check()?;
            levels.push(parse(text)?);
        }
        if levels.iter().any(|level| level.external_rel_path.is_some()) {
            return Err(Error::content("it keeps its levels in separate files"));
        }
        let nodes = texts.iter().map(|text| Node::parse(text)).collect::<Result<_, _>>()?;
        Ok(Self { project, our_index, texts, nodes, levels })
    }
}

/// What a project holds, in terms of the kinds that it is about to have.
pub(super) struct Present<'a> {
    pub file: &'a Parsed<'a>,
    /// The note with the new details and the user's latest choices, but without its values' kinds.
    pub note: LayerNote,
    /// The values in use. One that has no meaning is taken as decoration.
    pub values: UsedValues,
    /// What those stand for, and our layer's other values too.
    pub occupants: Occupants,
    pub stacks: Vec<Stack<'a>>,
    pub dungeons: Vec<Dungeon>,
}

/// The values in use that stand for cells, and then those of `ours` that could.
fn cell_values<'v>(
    values: &'v UsedValues,
    ours: &'v LayerDefinition,
) -> impl Iterator<Item = CellValue<'v>> {
    let spare = ours.numbered_values().filter_map(|(number, value)| {
        let (id, name) = ((ours.uid, number), value.identifier.as_deref()?);
        let cell = names::parse(name).filter(|_| !values.contains_key(&id))?.cell;
        Some(CellValue { id, name, cell })
    });
    CellValue::all_in(values).chain(spare)
}

/// What a value stands for among the `new` kinds, if it stood for `occupant` among the `old`.
fn carried_over(value: &CellValue<'_>, occupant: Occupant, old: &[Kind], new: &[Kind]) -> Occupant {
    let kind = Kind::of(old, occupant).filter(|_| occupant.rank != OUTDATED);
    if let Some(index) = kind.and_then(|kind| new.iter().position(|it| it.is_twin_of(kind))) {
        return Kind::occupant(new, index);
    }
    let is_labelled = names::parse(value.name).is_some_and(|it| it.label.is_some());
    let has_new_value = kind.is_some_and(|kind| Kind::named(new, &kind.name).is_some());
    if value.kind_name().is_some() && (is_labelled || has_new_value) {
        return Occupant { rank: OUTDATED, ..occupant };
    }
    // A new kind in the place of one that is gone is that one under another name.
    let renamed = Kind::index_of(new, occupant).filter(|&it| new[it].namesake_in(old).is_none());
    renamed.map_or(occupant.cell.into(), |index| Kind::occupant(new, index))
}

impl<'a> Present<'a> {
    /// `note` is the stored one with the details that the project is about to have.
    pub fn new(
        file: &'a Parsed<'a>,
        stored: &LayerNote,
        mut note: LayerNote,
        choices: &MapChoices,
    ) -> Result<Self, Error> {
        let definitions = &file.project.defs;
        let shown = file.levels.iter().flat_map(stack::shown_layers);
        let mut values = values::used(definitions, stored, shown);
        let ours = &definitions.layers[file.our_index];
        // A choice against a name that we give is not kept. Its cells get another value instead.
        for (&id, entry) in &mut values {
            let is_ours = id.0 == ours.uid;
            let is_named_by_us = is_ours && names::parse(&entry.name).is_some();
            if !is_named_by_us
                && values::yields_to_choice(&entry.name, is_ours)
                && let Some(meaning) = values::chosen(entry, choices)
            {
                note.meanings.insert(LayerNote::key(id), meaning);
                entry.meaning = Some(meaning);
            }
        }
        let stacks = stack::of_levels(definitions, &file.levels, &values)?;
        if !stacks.is_empty() {
            Pack::check(stacks.iter().map(|stack| stack.size))?;
        }
        let (old, used) = kinds::resolve(stored, &values);
        let occupant = |value: CellValue<'_>| {
            let before = used.get(&value.id).copied().unwrap_or_else(|| {
                let unknown = Occupant { cell: value.cell, rank: OUTDATED };
                value.kind_in(&old, stored).map_or(unknown, |index| Kind::occupant(&old, index))
            });
            (value.id, carried_over(&value, before, &old, &note.details.kinds))
        };
        let occupants = cell_values(&values, ours).map(occupant).collect();
        let dungeons = (file.levels.iter().zip(&stacks))
            .map(|(level, stack)| read::dungeon(level, stack.grid(&occupants, Cell::ZERO)))
            .collect();
        Ok(Self { file, note, values, occupants, stacks, dungeons })
    }

    pub fn our_layer(&self) -> &LayerDefinition {
        &self.file.project.defs.layers[self.file.our_index]
    }

    /// Each value that goes on standing for something, with that.
    pub fn lasting_values(&self) -> impl Iterator<Item = (CellValue<'_>, Occupant)> {
        let all = cell_values(&self.values, self.our_layer());
        all.map(|value| (value, self.occupants[&value.id])).filter(|(_, it)| it.rank != OUTDATED)
    }

    /// Whether a level was made by us and not in LDtk.
    pub fn is_ours(&self, level: usize) -> bool {
        self.file.nodes[level].value::<&str>("iid").is_ok_and(|iid| iid.starts_with(OUR_LEVEL_IID))
    }

    pub fn name_of(&self, level: usize) -> String {
        format!("the level “{}”", excerpt(&self.file.levels[level].identifier, 60))
    }
}

//! Reading a project, or one of its separate level files.

use std::path::Path;

use super::project::{Definitions, Layer, Level, Project, parse};
use super::stack::{self, Stack};
use super::stored::{self, LayerNote};
use super::values::{self, UsedValues};
use super::{EXTRAS_FIELD, START_HP_FIELD, TITLE_FIELD, kinds};
use crate::dungeon::{Cell, Details, Dungeon, Grid, Hp, Pack};
use crate::format::json::{self, Object};
use crate::format::legend::{self, Legend, MapChoices, Meaning};
use crate::format::{Error, Input, MAX_INPUT, MapReading, Origin, Reading, load_beside, text};
use crate::phrasing::{count, excerpt};

/// Whether `text` is JSON with a word that projects and level files have.
fn has_marks(text: &str) -> bool {
    json::has_keys(text)
        && (text.contains("\"layerInstances\"") || text.contains("\"jsonVersion\""))
}

fn is_level(object: &Object<'_>) -> bool {
    object.has("layerInstances")
}

fn is_project(object: &Object<'_>) -> bool {
    object.has("jsonVersion") && object.has("defs")
}

/// Whether `text` is a project or a level file, or a damaged one.
pub(in crate::format) fn is_ldtk_file(text: &str) -> bool {
    has_marks(text)
        && Object::parse_plainly(text).map_or(true, |it| is_level(&it) || is_project(&it))
}

pub(in crate::format) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = &*input.text()?.content;
    if !has_marks(text) {
        return Ok(None);
    }
    let object = Object::parse_plainly(text).map_err(|error| json::syntax_error(&error))?;
    let is_one_file = !is_level(&object) && object.text_of("externalLevels") != Some("true");
    let (definitions, levels) = if is_level(&object) {
        (definitions_above(input.folder).unwrap_or_default(), vec![parse(text)?])
    } else if is_project(&object) {
        let project: Project<'_> = parse(text)?;
        let levels = levels(&project, input)?;
        (project.defs, levels)
    } else {
        return Ok(None);
    };
    let is_updatable = is_one_file && definitions.layers.iter().any(|it| it.ours().is_some());
    let reading = reading(&definitions, &levels, input.choices)?;
    Ok(Some(vec![Reading { map: Some(MapReading::Ldtk { is_updatable }), ..reading }]))
}

/// The definitions for a separate level file, which lies in a folder named after its project.
fn definitions_above(folder: Option<&Path>) -> Option<Definitions> {
    let project = std::path::absolute(folder?.join(".")).ok()?.with_added_extension("ldtk");
    let mut room = MAX_INPUT;
    let (_, bytes) = load_beside(folder, project, &mut room).ok()?;
    Some(parse::<Project<'_>>(&text::decode(&bytes).ok()?.content).ok()?.defs)
}

fn levels(project: &Project<'_>, input: &Input<'_>) -> Result<Vec<Level>, Error> {
    let listed = project.levels()?;
    let mut room = MAX_INPUT;
    let mut level = |json: &str| {
        input.progress.check()?;
        let level: Level = parse(json)?;
        let (Some(path), None) = (&level.external_rel_path, &level.layer_instances) else {
            return Ok(level);
        };
        let loaded = load_beside(input.folder, path, &mut room);
        let parsed = loaded.and_then(|(_, bytes)| parse(&text::decode(&bytes)?.content));
        parsed.map_err(|cause| {
            cause.at(format_args!("its file {} can't be read", excerpt(path, 120)))
        })
    };
    (1..)
        .zip(listed)
        .map(|(number, json)| {
            level(json).map_err(|it: Error| it.at(format_args!("level {number}")))
        })
        .collect()
}

/// A level with these cells, as a dungeon.
pub(super) fn dungeon(level: &Level, grid: Grid) -> Dungeon {
    let stored = stored::decode(level.field(EXTRAS_FIELD));
    let title = match level.field(TITLE_FIELD) {
        Some(title) => title,
        None if stored.is_none() => level.identifier.replace('_', " "),
        None => String::new(),
    };
    let start_hp = level.field(START_HP_FIELD).and_then(|hp| Hp::new(hp).ok());
    Dungeon::new(grid, Details { title, start_hp, ..stored.unwrap_or_default() })
}

/// The stack of each level, and the values that need a meaning, with the user's choices.
pub(super) fn stacks<'l>(
    definitions: &Definitions,
    levels: &'l [Level],
    note: &LayerNote,
    choices: &MapChoices,
) -> Result<(Vec<Stack<'l>>, UsedValues), Error> {
    let values_in = |layers: &[&Layer]| {
        let mut values = values::used(definitions, note, layers.iter().copied());
        for entry in values.values_mut() {
            entry.meaning = values::chosen(entry, choices).or(entry.meaning);
        }
        values
    };
    let shown: Vec<_> = levels.iter().flat_map(stack::shown_layers).collect();
    let mut values = values_in(&shown);
    let stacks = stack::of_levels(definitions, levels, &values)?;
    let relevant: Vec<_> = stacks.iter().flat_map(|stack| &stack.relevant).copied().collect();
    if relevant.len() < shown.len() {
        values = values_in(&relevant);
    }
    Ok((stacks, values))
}

fn reading(
    definitions: &Definitions,
    levels: &[Level],
    choices: &MapChoices,
) -> Result<Reading, Error> {
    let note = LayerNote::of(definitions);
    let (stacks, values) = stacks(definitions, levels, &note, choices)?;
    Pack::check(stacks.iter().map(|stack| stack.size))?;
    let legend: Legend = values.values().cloned().collect();
    let asks = choices.asks_about(&legend);
    if !asks && legend.iter().any(|entry| entry.meaning.is_none()) {
        let advice = "in LDtk, name them like damage_5, healing_3 and wall";
        return Err(legend::refusal("some IntGrid values don't say what they do", &legend, advice));
    }

    let (kinds, occupants) = kinds::resolve(&note, &values);
    let floor = choices.meaning("0").and_then(Meaning::cell).unwrap_or(Cell::ZERO);
    let dungeons = (levels.iter().zip(&stacks))
        .map(|(level, stack)| dungeon(level, stack.grid(&occupants, floor)))
        .collect();
    let pack = Pack::new(Details { kinds, ..note.details }, dungeons)?;
    let mut reading = Reading::of_pack(pack, Origin::Imported, "LDtk project");
    let unread = |(level, stack): (&Level, &Stack<'_>)| {
        level.layer_instances.as_ref().map_or(0, Vec::len) - stack.layers.len()
    };
    if let skipped @ 1.. = levels.iter().zip(&stacks).map(unread).max().unwrap_or(0) {
        reading.summary += &format!("; {} skipped", count(skipped, "other layer"));
    }
    if let outside @ 1.. = stacks.iter().map(|stack| stack.cells_outside(&occupants)).sum() {
        reading.summary += &format!("; {} outside a level skipped", count(outside, "cell"));
    }
    reading.legend = asks.then_some(legend);
    Ok(reading)
}

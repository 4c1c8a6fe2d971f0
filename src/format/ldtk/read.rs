//! Reading a project, or one of its separate level files.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::project::{Definitions, Layer, LayerDefinition, Level, Project, parse};
use super::{EXTRAS_FIELD, START_HP_FIELD, TITLE_FIELD, cell_named};
use crate::dungeon::{Cell, Details, Dungeon, Grid, Hp, Invalid, Kind, Pack, Size};
use crate::format::json::{self, Object};
use crate::format::legend::{self, Legend, LegendEntry, MapChoices, Meaning};
use crate::format::png::Thumbnail;
use crate::format::{Error, Input, MAX_INPUT, MapReading, Origin, Reading, load_beside, text};
use crate::phrasing::{count, excerpt};

/// The IntGrid values that are in use, by the layer's definition and the value's number.
type UsedValues = BTreeMap<(i64, u32), LegendEntry>;

pub(in crate::format) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let text = &*input.text()?.content;
    if !json::has_keys(text)
        || !text.contains("\"layerInstances\"") && !text.contains("\"jsonVersion\"")
    {
        return Ok(None);
    }
    let object = Object::parse_plainly(text).map_err(|error| json::syntax_error(&error))?;
    let (definitions, levels) = if object.has("layerInstances") {
        (definitions_above(input.folder).unwrap_or_default(), vec![parse(text)?])
    } else if object.has("jsonVersion") && object.has("defs") {
        let project: Project<'_> = parse(text)?;
        let levels = levels(&project, input)?;
        (project.defs, levels)
    } else {
        return Ok(None);
    };
    Ok(Some(vec![reading(&definitions, &levels, input.choices)?]))
}

/// The definitions for a separate level file, which lies in a folder named after its project.
fn definitions_above(folder: Option<&Path>) -> Option<Definitions> {
    let project = std::path::absolute(folder?.join(".")).ok()?.with_added_extension("ldtk");
    let mut room = MAX_INPUT;
    let (_, bytes) = load_beside(folder, project, &mut room).ok()?;
    Some(parse::<Project<'_>>(&text::decode(&bytes).ok()?.content).ok()?.defs)
}

fn levels(project: &Project<'_>, input: &Input<'_>) -> Result<Vec<Level>, Error> {
    let listed = project.levels(Pack::MAX_LEVELS);
    let mut room = MAX_INPUT;
    if listed.len() > Pack::MAX_LEVELS {
        return Err(Invalid::TooManyLevels.into());
    }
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

/// The visible IntGrid layers that have the finest grid, from the top down.
fn stacked(level: &Level) -> Result<Vec<&Layer>, Error> {
    let all = level.layer_instances.iter().flatten();
    let mut layers: Vec<_> = all.filter(|layer| layer.kind == "IntGrid").collect();
    if layers.iter().any(|layer| layer.visible != Some(false)) {
        layers.retain(|layer| layer.visible != Some(false));
    }
    let finest = layers.iter().map(|layer| (layer.rows, layer.columns)).max();
    let (rows, columns) = finest.ok_or_else(|| Error::content("it has no IntGrid layer"))?;
    layers.retain(|layer| (layer.rows, layer.columns) == (rows, columns));
    let size = Size::new(rows, columns)?;
    match layers.iter().find(|layer| layer.numbers.len() != size.cells()) {
        Some(layer) => Err(Error::content(format!(
            "the layer {} is {size}, but has {}; a project from before LDtk 0.8 has to be saved \
             again",
            excerpt(&layer.name, 40),
            count(layer.numbers.len(), "value")
        ))),
        None => Ok(layers),
    }
}

fn swatch(color: &str) -> Option<Thumbnail> {
    let [_, red, green, blue] =
        u32::from_str_radix(color.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some(Thumbnail { width: 1, pixels: [[red, green, blue, u8::MAX]].into() })
}

fn entries(definitions: &Definitions, stacks: &[Vec<&Layer>], choices: &MapChoices) -> UsedValues {
    let mut defined = HashMap::new();
    for layer in &definitions.layers {
        // Before values had numbers of their own, they were counted from 1.
        defined.extend(
            (1..)
                .zip(&layer.int_grid_values)
                .map(|(nth, it)| ((layer.uid, it.value.unwrap_or(nth)), (layer, it))),
        );
    }
    let mut entries = UsedValues::new();
    for layer in stacks.iter().flatten() {
        for run in layer.numbers.chunk_by(PartialEq::eq).filter(|run| run[0] != 0) {
            let number = run[0];
            let found = defined.get(&(layer.definition, run[0]));
            let entry = entries.entry((layer.definition, number)).or_insert_with(|| {
                let name = found.and_then(|(_, it)| it.identifier.clone()).unwrap_or_default();
                let key = format!("{}:{number}", layer.name);
                let given = [&key, &number.to_string(), &name]
                    .into_iter()
                    .find_map(|key| choices.meaning(key));
                // In another's project, a wall may be anything.
                let is_ours = found.is_some_and(|(layer, _)| layer.ours().is_some());
                let own =
                    cell_named(&name).filter(|cell| is_ours || !cell.is_wall()).map(Meaning::Cell);
                let picture = found.and_then(|(_, it)| swatch(it.color.as_ref()?));
                LegendEntry { key, number, name, count: 0, meaning: given.or(own), picture }
            });
            entry.count += run.len();
        }
    }
    entries
}

fn stored_details(encoded: Option<&str>) -> Option<Details> {
    json::read_details(&String::from_utf8(BASE64_STANDARD.decode(encoded?).ok()?).ok()?).ok()
}

fn dungeon(
    level: &Level,
    layers: &[&Layer],
    entries: &UsedValues,
    choices: &MapChoices,
) -> Dungeon {
    let size = Size::clamped(layers[0].rows, layers[0].columns);
    let cell_of = |meaning: Option<Meaning>| {
        if let Some(Meaning::Cell(cell)) = meaning { Some(cell) } else { None }
    };
    let floor = cell_of(choices.meaning("0")).unwrap_or(Cell::ZERO);
    let grid = Grid::from_fn(size, |pos| {
        let value = |layer: &&Layer| {
            cell_of(entries.get(&(layer.definition, layer.numbers[size.index(pos)]))?.meaning)
        };
        layers.iter().find_map(value).unwrap_or(floor)
    });
    let stored = stored_details(level.field(EXTRAS_FIELD));
    let title =
        level.field(TITLE_FIELD).or(stored.is_none().then(|| level.identifier.replace('_', " ")));
    let start_hp = level.field(START_HP_FIELD).and_then(|hp| Hp::new(hp).ok());
    Dungeon::new(
        grid,
        Details { title: title.unwrap_or_default(), start_hp, ..stored.unwrap_or_default() },
    )
}

fn reading(
    definitions: &Definitions,
    levels: &[Level],
    choices: &MapChoices,
) -> Result<Reading, Error> {
    let named = |number: usize, level: &Level| {
        format!("level {number}, “{}”", excerpt(&level.identifier, 40))
    };
    let stacks = (1..)
        .zip(levels)
        .map(|(number, level)| stacked(level).map_err(|it| it.at(named(number, level))));
    let stacks = stacks.collect::<Result<Vec<_>, _>>()?;
    Pack::check(stacks.iter().map(|layers| Size::clamped(layers[0].rows, layers[0].columns)))?;
    let entries = entries(definitions, &stacks, choices);
    let legend: Legend = entries.values().cloned().collect();
    let asks = choices.asks_about(&legend);
    if !asks && legend.iter().any(|entry| entry.meaning.is_none()) {
        let advice = "in LDtk, name them like damage_5 and healing_3";
        return Err(legend::refusal("some IntGrid values don't say what they do", &legend, advice));
    }

    let mut details = stored_details(definitions.layers.iter().find_map(LayerDefinition::ours))
        .unwrap_or_default();
    let kind = |entry: &LegendEntry| match entry.meaning? {
        Meaning::Cell(cell)
            if !cell.is_wall() && !entry.name.is_empty() && cell_named(&entry.name).is_none() =>
        {
            Some(Kind::new(&entry.name, cell))
        }
        _ => None,
    };
    Kind::merge(&mut details.kinds, legend.iter().filter_map(kind).take(Kind::LIMIT).collect());
    let dungeons =
        levels.iter().zip(&stacks).map(|(level, layers)| dungeon(level, layers, &entries, choices));
    let mut reading =
        Reading::of_pack(Pack::new(details, dungeons.collect())?, Origin::Imported, "LDtk project");
    let unread = |(level, read): (&Level, &Vec<&Layer>)| {
        level.layer_instances.as_ref().map_or(0, Vec::len) - read.len()
    };
    if let skipped @ 1.. = levels.iter().zip(&stacks).map(unread).max().unwrap_or(0) {
        reading.summary += &format!("; {} skipped", count(skipped, "other layer"));
    }
    reading.map = Some(MapReading::Ldtk);
    reading.legend = asks.then_some(legend);
    Ok(reading)
}

//! Reading a project, or one of its separate level files.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::project::{Definitions, Layer, Level, Project, parse};
use super::stored::{self, LayerNote};
use super::{EXTRAS_FIELD, START_HP_FIELD, TITLE_FIELD, cell_named};
use crate::dungeon::{Cell, Details, Dungeon, Grid, Hp, Kind, Pack, Size};
use crate::format::json::{self, Object};
use crate::format::legend::{self, Legend, LegendEntry, MapChoices, Meaning};
use crate::format::png::Thumbnail;
use crate::format::{Error, Input, MAX_INPUT, MapReading, Origin, Reading, load_beside, text};
use crate::phrasing::{count, excerpt};

/// The IntGrid values that are in use, by the layer's definition and the value's number.
pub(super) type UsedValues = BTreeMap<(i64, u32), LegendEntry>;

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

/// The visible IntGrid layers that have the finest grid, from the top down.
pub(super) fn stacked(level: &Level) -> Result<Vec<&Layer>, Error> {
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

/// The stacked layers of each level.
pub(super) fn stacks(levels: &[Level]) -> Result<Vec<Vec<&Layer>>, Error> {
    let mut stacks = Vec::new();
    for (number, level) in (1..).zip(levels) {
        let name = excerpt(&level.identifier, 40);
        stacks.push(stacked(level).map_err(|it| it.at(format_args!("level {number}, “{name}”")))?);
    }
    Ok(stacks)
}

/// The values in `stacks`, with a meaning only for those whose names give one.
pub(super) fn used_values(definitions: &Definitions, stacks: &[Vec<&Layer>]) -> UsedValues {
    let mut defined = HashMap::new();
    for layer in &definitions.layers {
        defined
            .extend(layer.numbered_values().map(|(number, it)| ((layer.uid, number), (layer, it))));
    }
    let mut values = UsedValues::new();
    for layer in stacks.iter().flatten() {
        for run in layer.numbers.chunk_by(PartialEq::eq).filter(|run| run[0] != 0) {
            let number = run[0];
            let entry = values.entry((layer.definition, number)).or_insert_with(|| {
                let found = defined.get(&(layer.definition, number));
                let name = found.and_then(|(_, it)| it.identifier.clone()).unwrap_or_default();
                let key = format!("{}:{number}", layer.name);
                // In another's project, a wall may be anything.
                let is_ours = found.is_some_and(|(layer, _)| layer.ours().is_some());
                let meaning =
                    cell_named(&name).filter(|cell| is_ours || !cell.is_wall()).map(Meaning::Cell);
                let picture = found.and_then(|(_, it)| swatch(it.color.as_ref()?));
                LegendEntry { key, number, name, count: 0, meaning, picture }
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

/// A level as a dungeon. A cell on which no layer has a value with a meaning is `floor`.
pub(super) fn dungeon(
    level: &Level,
    layers: &[&Layer],
    values: &UsedValues,
    floor: Cell,
) -> Dungeon {
    let size = Size::clamped(layers[0].rows, layers[0].columns);
    let grid = Grid::from_fn(size, |pos| {
        let cell = |layer: &&Layer| {
            values.get(&(layer.definition, layer.numbers[size.index(pos)]))?.meaning?.cell()
        };
        layers.iter().find_map(cell).unwrap_or(floor)
    });
    let stored = stored::decode(level.field(EXTRAS_FIELD));
    let title = match level.field(TITLE_FIELD) {
        Some(title) => title,
        None if stored.is_none() => level.identifier.replace('_', " "),
        None => String::new(),
    };
    let start_hp = level.field(START_HP_FIELD).and_then(|hp| Hp::new(hp).ok());
    Dungeon::new(grid, Details { title, start_hp, ..stored.unwrap_or_default() })
}

fn reading(
    definitions: &Definitions,
    levels: &[Level],
    choices: &MapChoices,
) -> Result<Reading, Error> {
    let stacks = stacks(levels)?;
    Pack::check(stacks.iter().map(|layers| Size::clamped(layers[0].rows, layers[0].columns)))?;
    let LayerNote { mut details, meanings } = LayerNote::of(definitions);
    let mut values = used_values(definitions, &stacks);
    for (&value, entry) in &mut values {
        let remembered = meanings.get(&LayerNote::key(value)).copied();
        entry.meaning = chosen(entry, choices).or(entry.meaning).or(remembered);
    }
    let legend: Legend = values.values().cloned().collect();
    let asks = choices.asks_about(&legend);
    if !asks && legend.iter().any(|entry| entry.meaning.is_none()) {
        let advice = "in LDtk, name them like damage_5 and healing_3";
        return Err(legend::refusal("some IntGrid values don't say what they do", &legend, advice));
    }

    let kind = |entry: &LegendEntry| match entry.meaning? {
        Meaning::Cell(cell)
            if !cell.is_wall() && !entry.name.is_empty() && cell_named(&entry.name).is_none() =>
        {
            Some(Kind::new(&entry.name, cell))
        }
        _ => None,
    };
    Kind::add_for_new_values(
        &mut details.kinds,
        legend.iter().filter_map(kind).take(Kind::LIMIT).collect(),
    );
    let floor = choices.meaning("0").and_then(Meaning::cell).unwrap_or(Cell::ZERO);
    let dungeons =
        levels.iter().zip(&stacks).map(|(level, layers)| dungeon(level, layers, &values, floor));
    let mut reading =
        Reading::of_pack(Pack::new(details, dungeons.collect())?, Origin::Imported, "LDtk project");
    let unread = |(level, read): (&Level, &Vec<&Layer>)| {
        level.layer_instances.as_ref().map_or(0, Vec::len) - read.len()
    };
    if let skipped @ 1.. = levels.iter().zip(&stacks).map(unread).max().unwrap_or(0) {
        reading.summary += &format!("; {} skipped", count(skipped, "other layer"));
    }
    reading.legend = asks.then_some(legend);
    Ok(reading)
}

//! The ways to read a map: all its layers stacked, and each alone.

use std::collections::BTreeMap;

use super::art::TileArt;
use super::kinds::MapKinds;
use super::map::{Content, Layer, Map, Values};
use super::properties;
use super::stack::Stack;
use crate::dungeon::{Cell, Details, Dungeon};
use crate::format::legend::{self, Asking, Legend, LegendEntry, MapChoices, Meaning, Part};
use crate::format::png::Thumbnail;
use crate::format::{Error, MapReading, Origin, Reading};
use crate::phrasing::{count, excerpt};
use crate::progress::Progress;

/// The most bytes for all of a map's readings: two of the largest dungeon, and a little more.
const MOST_BYTES: usize = 540 << 20;
const MOST_PICTURES: usize = 5000;

pub(super) fn of(
    map: &Map<'_>,
    choices: &MapChoices,
    progress: &Progress,
) -> Result<Vec<Reading>, Error> {
    let values = map.values(choices);
    let shown = shown_layers(map, &values);
    let mut legend = legend(map, &values, &shown);
    let asks = choices.asks_about(&legend);
    if !asks {
        check_values(map, &values, &legend, choices)?;
    }
    let parts = match &choices.part {
        Some(part) => vec![part.clone()],
        None if asks || !choices.tiles.is_empty() || !map.remembered.is_empty() => {
            vec![main_part(map, &values)]
        }
        None => all_parts(map, &values),
    };
    let kinds = MapKinds::of(map, &values)?;
    let stacks =
        parts.into_iter().filter_map(|part| Stack::of(map, part, &values, &kinds).transpose());
    let mut stacks = stacks.collect::<Result<Vec<_>, _>>()?;
    let mut details = details(map, &kinds)?;
    let mut art = TileArt::new(map);
    art.add_to(&mut details, &kinds, progress)?;
    let text = details.title.len() + details.author.len() + details.notes.len();
    let text = details.unknown.iter().fold(text, |bytes, (_, value)| bytes + value.len());
    let bytes: usize = stacks.iter().map(|it| it.size.cells() * size_of::<Cell>() + text).sum();
    let decodes_one = stacks.len() > 1 && bytes > MOST_BYTES;
    if decodes_one {
        stacks = vec![stacks.swap_remove(only_one(&stacks, choices)?)];
    }
    let mut readings = Vec::<Reading>::new();
    for stack in stacks {
        let mut reading = reading(map, &stack, &details, progress)?;
        // Where a layer alone gives the same cells, the stack takes its place and its number.
        match readings
            .iter_mut()
            .find(|it| stack.part == Part::Stack && it.dungeon == reading.dungeon)
        {
            Some(twin) => {
                twin.map = reading.map.take();
                twin.is_likeliest = true;
            }
            None => readings.push(reading),
        }
    }
    let first = readings.first_mut().ok_or_else(|| {
        Error::content("the layer that was read is no longer in the map, or has no tiles")
    })?;
    first.was_picked = decodes_one;
    if asks {
        for entry in legend.iter_mut().take(MOST_PICTURES) {
            entry.picture = art.pixels(entry.number, Thumbnail::MAX_SIDE).map(Thumbnail::from);
        }
        first.legend = Some(legend);
    }
    Ok(readings)
}

/// The index of the reading that was picked. The window takes the layers stacked.
fn only_one(stacks: &[Stack<'_>], choices: &MapChoices) -> Result<usize, Error> {
    let stacked = stacks.iter().position(|it| it.part == Part::Stack);
    let picked = choices.pick.map(|number| number.get() - 1).filter(|&index| index < stacks.len());
    let fallback = if choices.asking == Asking::Never { None } else { stacked };
    picked.or(fallback).ok_or_else(|| {
        let last = stacked.map_or("", |_| ", and the last is all of them stacked");
        Error::content(format!(
            "its {} readings are past the limit of 540 MiB together; take one with --pick N. They \
             go by its layers from the bottom{last}",
            stacks.len()
        ))
    })
}

fn layer_part(map: &Map<'_>, index: usize, unvalued: Meaning) -> Part {
    let name = map.layers[index].name();
    let nth = map.layers[..index].iter().filter(|it| it.is_tiles() && it.name() == name).count();
    Part::Layer { name: name.into(), nth, unvalued }
}

/// The visible layers, unless all the values are in a hidden one.
pub(super) fn main_part(map: &Map<'_>, values: &Values) -> Part {
    let is_valued = |layer: &Layer<'_>| layer.is_tiles() && layer.has_values(values);
    match map.layers.iter().rposition(is_valued) {
        Some(index) if !map.layers.iter().any(|it| it.is_visible && is_valued(it)) => {
            layer_part(map, index, Meaning::Decoration)
        }
        _ => Part::Stack,
    }
}

/// Every way to read the map. The stack comes last, since scripts pick the layers by number.
fn all_parts(map: &Map<'_>, values: &Values) -> Vec<Part> {
    let mut parts = Vec::new();
    for (index, layer) in
        map.layers.iter().enumerate().filter(|(_, it)| it.is_tiles() && it.has_values(values))
    {
        let unvalued =
            if layer.unvalued(values) > 0 { &[Cell::ZERO, Cell::WALL][..] } else { &[Cell::WALL] };
        parts.extend(unvalued.iter().map(|&cell| layer_part(map, index, Meaning::Cell(cell))));
    }
    let main = main_part(map, values);
    let valued_layers = map.layers.iter().filter(|layer| layer.has_values(values)).count();
    match parts.len() {
        0 | 1 => parts = vec![main],
        _ if valued_layers > 1 && main == Part::Stack => parts.push(main),
        _ => {}
    }
    parts
}

fn shown_layers<'m>(map: &'m Map<'m>, values: &Values) -> Vec<&'m Layer<'m>> {
    match main_part(map, values) {
        Part::Stack => map.layers.iter().filter(|layer| layer.is_visible).collect(),
        Part::Layer { .. } => map.layers.iter().filter(|layer| layer.has_values(values)).collect(),
    }
}

fn legend(map: &Map<'_>, values: &Values, layers: &[&Layer<'_>]) -> Legend {
    let mut uses = BTreeMap::<u32, usize>::new();
    for layer in layers {
        for (&number, count) in layer.deciding_uses().iter() {
            *uses.entry(number).or_default() += count;
        }
    }
    let ground = layers.iter().find(|layer| layer.is_tiles() && layer.has_values(values));
    let entry = |(number, count): (u32, usize)| LegendEntry {
        key: map.key_of(number),
        number,
        name: map.class_of(number).into(),
        count,
        meaning: values.get(&number).and_then(|value| value.clone().ok()),
        is_ground: ground.is_some_and(|layer| layer.uses.contains_key(&number)),
        picture: None,
    };
    uses.into_iter().map(entry).collect()
}

/// Refuses a map of which too little is known to make a dungeon.
fn check_values(
    map: &Map<'_>,
    values: &Values,
    legend: &Legend,
    choices: &MapChoices,
) -> Result<(), Error> {
    let lacking = || legend.iter().filter(|entry| entry.meaning.is_none());
    if let Some(fault) = lacking().find_map(|entry| map.tileset_of(entry.number)?.fault.as_ref()) {
        return Err(Error::content(fault));
    }
    let needs_default = lacking().any(|entry| !entry.name.is_empty());
    if let Some(fault) = map.project_fault.as_ref().filter(|_| needs_default) {
        let advice = "mend that, or in Tiled give the tiles an hp of their own";
        let problem = format!("{fault}, so the hp of a class is not known");
        return Err(legend::refusal(&problem, legend, advice));
    }
    let has_values = map.layers.iter().any(|layer| layer.has_values(values));
    // A tile among valued ones is a cell, and to call it decoration would make a wall of it.
    let is_partly_given = !choices.tiles.is_empty()
        && choices.part.is_none()
        && map
            .layers
            .iter()
            .find(|it| it.is_visible && it.has_values(values))
            .is_some_and(|it| it.is_tiles() && it.unvalued(values) > 0);
    let problem = match lacking().next() {
        Some(_) if is_partly_given => "some tiles of the dungeon's layer still have no value",
        Some(_) if !has_values => "no tile on the map has an hp property",
        None if values.is_empty() && !has_values => {
            return Err(Error::content("the map has no tiles"));
        }
        _ => return Ok(()),
    };
    Err(legend::refusal(
        problem,
        legend,
        "in Tiled, edit the tileset and add an int property named hp",
    ))
}

/// The map's details, with a kind for each class in use, but without the art of its tiles.
pub(super) fn details(map: &Map<'_>, kinds: &MapKinds<'_>) -> Result<Details, Error> {
    Ok(Details { kinds: kinds.list.clone(), ..properties::read(map.root)? })
}

fn reading(
    map: &Map<'_>,
    stack: &Stack<'_>,
    details: &Details,
    progress: &Progress,
) -> Result<Reading, Error> {
    let is_read = |layer: &Layer<'_>| {
        stack.layers.iter().any(|it| std::ptr::eq(*it, layer))
            && (layer.has_values(stack.values) || map.layers.len() == 1)
    };
    let (read, skipped): (Vec<_>, Vec<_>) = map.layers.iter().partition(|layer| is_read(layer));
    let name = match &read[..] {
        [only] => format!("Tiled map, {}", only.described()),
        _ => format!("Tiled map, {} stacked", count(read.len(), "layer")),
    };
    let mut notes = Vec::new();
    if let tiles @ 1.. = read.iter().map(|layer| layer.unvalued(stack.values)).sum() {
        let meaning = match stack.part {
            Part::Layer { unvalued: Meaning::Cell(Cell::ZERO), .. } => "0",
            Part::Layer { unvalued: Meaning::Cell(_), .. } => "walls",
            _ => "decoration",
        };
        notes.push(format!("{} without hp read as {meaning}", count(tiles, "tile")));
    }
    let others = |layer: &&Layer<'_>| match &layer.content {
        Content::Objects(tiles, others) => {
            others + tiles.iter().filter(|it| stack.pos_of(it.place).is_none()).count()
        }
        _ => 0,
    };
    if let objects @ 1.. = read.iter().map(others).sum() {
        notes.push(format!("{} skipped", count(objects, "other object")));
    }
    if let Some(hp) = properties::odd_start_hp(map.root) {
        notes.push(format!("the start_hp “{}” skipped", excerpt(&hp, 24)));
    }
    if map.project_fault.is_some() {
        notes.push("the project's classes skipped".into());
    }
    let mut reasons = BTreeMap::<&str, usize>::new();
    for layer in skipped {
        let reason = match layer.content {
            _ if !layer.is_visible => "hidden layer",
            Content::Objects(..) => "object layer",
            Content::Image => "image layer",
            Content::Tiles(_) if layer.has_values(stack.values) => "other layer",
            Content::Tiles(_) => "decoration layer",
        };
        *reasons.entry(reason).or_default() += 1;
    }
    notes.extend(
        reasons.into_iter().map(|(noun, layers)| format!("{} skipped", count(layers, noun))),
    );
    let dungeon = Dungeon::new(stack.grid(progress)?, details.clone());
    let mut reading = Reading::new(dungeon, Origin::Imported, &name, &notes);
    reading.is_likeliest = stack.part == Part::Stack;
    reading.map = Some(MapReading::Tiled(stack.part.clone()));
    Ok(reading)
}

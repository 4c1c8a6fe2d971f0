//! Tiled's JSON: `.tmj` maps and `.tsj` tilesets.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::tiles::{Chunk, Data};
use super::{Layer, Map, Properties, Tileset, TilesetSource};
use crate::format::{Error, json, unsupported};

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonMap<'a> {
    infinite: bool,
    #[serde(borrow)]
    properties: Vec<Property<'a>>,
    tilesets: Vec<JsonTileset<'a>>,
    layers: Vec<JsonLayer<'a>>,
}

#[derive(Deserialize)]
struct Property<'a> {
    name: String,
    #[serde(borrow)]
    value: &'a RawValue,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset<'a> {
    firstgid: u32,
    source: Option<String>,
    #[serde(borrow)]
    tiles: Vec<Tile<'a>>,
}

#[derive(Deserialize)]
struct Tile<'a> {
    id: u32,
    #[serde(borrow, default)]
    properties: Vec<Property<'a>>,
}

/// A layer of any kind, or a chunk, which has the same fields for its place and data.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer<'a> {
    r#type: String,
    name: String,
    x: i32,
    y: i32,
    width: usize,
    height: usize,
    compression: String,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    chunks: Vec<JsonLayer<'a>>,
    layers: Vec<JsonLayer<'a>>,
}

/// The keys by which Tiled's files are known.
#[derive(Deserialize)]
struct Signs<'a> {
    #[serde(borrow)]
    r#type: Option<&'a RawValue>,
    layers: Option<IgnoredAny>,
    tilesets: Option<IgnoredAny>,
}

/// A map that isn't valid JSON is an error, and so is a tileset.
pub(super) fn is_map(text: &str) -> Result<bool, Error> {
    let has_keys =
        text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
    if !has_keys {
        return Ok(false);
    }
    match serde_json::from_str::<Signs<'_>>(text) {
        Ok(signs) if signs.r#type.is_some_and(|kind| kind.get() == "\"tileset\"") => {
            Err(unsupported::lone_tileset())
        }
        Ok(signs) => Ok(signs.layers.is_some() && signs.tilesets.is_some()),
        Err(error) if ["\"layers\"", "\"tilesets\""].iter().all(|key| text.contains(key)) => {
            Err(json::syntax_error(&error))
        }
        Err(_) => Ok(false),
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    json::check_depth(text, 0)?;
    serde_json::from_str(text).map_err(|error| json::syntax_error(&error))
}

fn properties(list: Vec<Property<'_>>) -> Properties {
    let text = |value: &RawValue| {
        serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().to_owned())
    };
    list.into_iter().map(|property| (property.name, text(property.value))).collect()
}

fn tileset(tiles: Vec<Tile<'_>>) -> Tileset {
    tiles
        .into_iter()
        .filter_map(|tile| Some((tile.id, properties(tile.properties).remove("hp")?)))
        .collect()
}

pub(super) fn parse_tileset(text: &str) -> Result<Tileset, Error> {
    Ok(tileset(parse::<JsonTileset<'_>>(text)?.tiles))
}

pub(super) fn parse_map(text: &str) -> Result<Map, Error> {
    let json: JsonMap<'_> = parse(text)?;
    let source = |set: JsonTileset<'_>| {
        (
            set.firstgid,
            set.source
                .map_or_else(|| TilesetSource::Embedded(tileset(set.tiles)), TilesetSource::File),
        )
    };
    let mut map = Map {
        is_infinite: json.infinite,
        properties: properties(json.properties),
        tilesets: json.tilesets.into_iter().map(source).collect(),
        layers: Vec::new(),
    };
    collect_layers(&json.layers, &mut map.layers);
    Ok(map)
}

fn collect_layers(from: &[JsonLayer<'_>], layers: &mut Vec<Layer>) {
    for layer in from {
        collect_layers(&layer.layers, layers);
        if layer.r#type != "tilelayer" {
            continue;
        }
        let chunk = |part: &JsonLayer<'_>| {
            let raw = part.data?.get();
            let data = match serde_json::from_str(raw) {
                Ok(text) => Data::Base64 { text, compression: layer.compression.clone() },
                Err(_) => Data::Csv(raw.trim_matches(['[', ']']).to_owned()),
            };
            Some(Chunk { x: part.x, y: part.y, width: part.width, height: part.height, data })
        };
        let chunks = layer.chunks.iter().chain([layer]).filter_map(chunk).collect();
        layers.push(Layer { name: layer.name.clone(), chunks });
    }
}

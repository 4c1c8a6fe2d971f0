//! The JSON of a new map, and of the parts that are added to one.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::value::RawValue;

use super::chunk::{Encoding, Place};
use super::properties::NewProperty;
use super::write::{NewTile, TileSheet, occupant_rows};
use crate::dungeon::{Grid, Size};
use crate::format::json::layout::{MapLayout, text_with, write_with};
use crate::format::json::lazy::Rows;
use crate::progress::Progress;

#[derive(Serialize)]
struct MapObject<'a, Numbers> {
    r#type: &'a str,
    version: &'a str,
    tiledversion: &'a str,
    orientation: &'a str,
    renderorder: &'a str,
    width: usize,
    height: usize,
    tilewidth: usize,
    tileheight: usize,
    infinite: bool,
    nextlayerid: u32,
    nextobjectid: u32,
    properties: &'a [NewProperty],
    tilesets: [TilesetObject<'a>; 1],
    layers: [LayerObject<'a, Numbers>; 1],
}

#[derive(Serialize)]
struct TilesetObject<'a> {
    firstgid: u32,
    name: &'a str,
    tilewidth: usize,
    tileheight: usize,
    margin: usize,
    spacing: usize,
    tilecount: usize,
    columns: usize,
    image: &'a str,
    imagewidth: usize,
    imageheight: usize,
    tiles: Vec<NewTile<'a>>,
}

#[derive(Serialize)]
struct LayerObject<'a, Numbers> {
    r#type: &'a str,
    id: u32,
    name: &'a str,
    visible: bool,
    opacity: u32,
    x: i64,
    y: i64,
    width: usize,
    height: usize,
    data: Numbers,
}

#[derive(Serialize)]
struct ChunkObject {
    x: i64,
    y: i64,
    width: usize,
    height: usize,
    data: Box<RawValue>,
}

fn layout() -> MapLayout {
    MapLayout::new(&[(1, "properties"), (1, "tilesets"), (1, "layers"), (3, "data")], "tiles")
}

impl<'a> TilesetObject<'a> {
    fn new(sheet: &'a TileSheet, name: &'a str, firstgid: u32) -> Self {
        let [imagewidth, imageheight] = sheet.pixels();
        Self {
            firstgid,
            name,
            tilewidth: sheet.side,
            tileheight: sheet.side,
            margin: 0,
            spacing: 0,
            tilecount: sheet.tiles.len(),
            columns: sheet.columns,
            image: &sheet.picture,
            imagewidth,
            imageheight,
            tiles: sheet.new_tiles().collect(),
        }
    }
}

pub(super) fn tileset_text(sheet: &TileSheet, name: &str, first: u32) -> io::Result<String> {
    text_with(layout(), &TilesetObject::new(sheet, name, first))
}

/// A chunk of an infinite layer. `data` is its tiles as `encoding` writes them.
pub(super) fn chunk_text(
    [y, x]: Place,
    size: Size,
    data: &str,
    encoding: Encoding<'_>,
) -> io::Result<String> {
    let data = match encoding {
        Encoding::Csv => RawValue::from_string(format!("[{data}]"))?,
        _ => serde_json::value::to_raw_value(data)?,
    };
    Ok(serde_json::to_string(&ChunkObject {
        x,
        y,
        width: size.columns(),
        height: size.rows(),
        data,
    })?)
}

pub(super) fn write(
    grid: &Grid,
    properties: &[NewProperty],
    sheet: &TileSheet,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let (width, height) = (grid.size().columns(), grid.size().rows());
    let number = &sheet.numbering();
    let layer = LayerObject {
        r#type: "tilelayer",
        id: 1,
        name: "dungeon",
        visible: true,
        opacity: 1,
        x: 0,
        y: 0,
        width,
        height,
        data: Rows(|| occupant_rows(grid).map(|row| row.map(number)), progress),
    };
    let map = MapObject {
        r#type: "map",
        version: "1.8",
        tiledversion: "1.8.2",
        orientation: "orthogonal",
        renderorder: "right-down",
        width,
        height,
        tilewidth: sheet.side,
        tileheight: sheet.side,
        infinite: false,
        nextlayerid: 2,
        nextobjectid: 1,
        properties,
        tilesets: [TilesetObject::new(sheet, "hp", 1)],
        layers: [layer],
    };
    write_with(layout(), &map, out)?;
    writeln!(out)
}

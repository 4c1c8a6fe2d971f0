//! Writing a map with an embedded tileset: one tile for each value that the dungeon uses.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::dungeon::{Cell, Details, Dungeon, Grid, Size};
use crate::format::snippet::Syntax;
use crate::format::xml::xml_text;
use crate::progress::Progress;

/// With more tiles than this, they are small and have no numbers.
const MOST_NUMBERED: usize = 4096;

/// How the tiles lie in the tileset's picture.
pub(crate) struct TileSheet {
    /// Not empty.
    pub values: Vec<i32>,
    pub columns: usize,
    /// Of one tile, in pixels.
    pub side: usize,
}

impl TileSheet {
    pub fn new(values: Vec<i32>) -> Self {
        let side = if values.len() <= MOST_NUMBERED { 48 } else { 8 };
        Self { columns: values.len().isqrt().max(8).min(values.len()), side, values }
    }

    pub fn size(&self) -> Size {
        Size::clamped(self.values.len().div_ceil(self.columns), self.columns)
    }

    /// The width and the height.
    pub fn pixels(&self) -> [usize; 2] {
        [self.size().columns() * self.side, self.size().rows() * self.side]
    }

    pub fn has_numbers(&self) -> bool {
        self.values.len() <= MOST_NUMBERED
    }
}

/// A dungeon and the tiles that it needs.
pub(crate) struct MapWriter<'a> {
    dungeon: &'a Dungeon,
    pub sheet: TileSheet,
    /// The name of the tileset's picture, which goes beside the map.
    picture: &'a str,
}

fn slot(value: i32) -> usize {
    (value + Cell::LIMIT) as usize
}

fn values_used(grid: &Grid) -> Vec<i32> {
    let mut used = vec![false; slot(Cell::LIMIT) + 1];
    grid.rows()
        .flatten()
        .filter_map(|cell| cell.value())
        .for_each(|value| used[slot(value)] = true);
    // There is always a plain floor to paint with.
    used[slot(0)] = true;
    (-Cell::LIMIT..=Cell::LIMIT).filter(|&value| used[slot(value)]).collect()
}

/// Each property's name, Tiled's name for its type, and its value.
fn properties(details: &Details) -> Vec<(&'static str, &'static str, Value)> {
    let texts = [("title", &details.title), ("author", &details.author), ("notes", &details.notes)];
    let texts = texts
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(name, text)| (name, "string", json!(text)));
    texts
        .chain(details.puzzle.then_some(("puzzle", "bool", json!(true))))
        .chain(details.start_hp.map(|hp| ("start_hp", "int", json!(hp.get()))))
        .collect()
}

impl<'a> MapWriter<'a> {
    pub fn new(dungeon: &'a Dungeon, picture: &'a str) -> Self {
        Self { dungeon, sheet: TileSheet::new(values_used(&dungeon.grid)), picture }
    }

    fn write_tile_numbers(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let mut numbers = vec![0; slot(Cell::LIMIT) + 1];
        (1..).zip(&self.sheet.values).for_each(|(number, &value)| numbers[slot(value)] = number);
        let rows = self
            .dungeon
            .grid
            .rows()
            .map(|row| row.iter().map(|cell| Some(numbers[slot(cell.value()?)])));
        Syntax::new(["\n", ",\n", "\n"], ["", ",", ""], "0").write(rows, out, progress)
    }

    pub fn write_tmx(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let size = self.dungeon.grid.size();
        let size = format!(r#"width="{}" height="{}""#, size.columns(), size.rows());
        let tile_size = format!(r#"tilewidth="{0}" tileheight="{0}""#, self.sheet.side);
        let (count, columns, [width, height]) =
            (self.sheet.values.len(), self.sheet.columns, self.sheet.pixels());
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<map version="1.8" orientation="orthogonal" renderorder="right-down" {size} {tile_size} infinite="0" nextlayerid="2" nextobjectid="1">"#
        )?;
        writeln!(out, " <properties>")?;
        for (name, kind, value) in properties(&self.dungeon.details) {
            let value = value.as_str().map_or_else(|| value.to_string(), xml_text);
            writeln!(out, r#"  <property name="{name}" type="{kind}" value="{value}"/>"#)?;
        }
        writeln!(out, " </properties>")?;
        writeln!(
            out,
            r#" <tileset firstgid="1" name="hp" {tile_size} tilecount="{count}" columns="{columns}">"#
        )?;
        writeln!(
            out,
            r#"  <image source="{}" width="{width}" height="{height}"/>"#,
            xml_text(self.picture)
        )?;
        for (id, value) in self.sheet.values.iter().enumerate() {
            writeln!(
                out,
                r#"  <tile id="{id}"><properties><property name="hp" type="int" value="{value}"/></properties></tile>"#
            )?;
        }
        writeln!(out, " </tileset>")?;
        write!(out, " <layer id=\"1\" name=\"dungeon\" {size}>\n  <data encoding=\"csv\">")?;
        self.write_tile_numbers(out, progress)?;
        writeln!(out, "</data>\n </layer>\n</map>")
    }

    pub fn write_tmj(&self, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let (size, side, [width, height]) =
            (self.dungeon.grid.size(), self.sheet.side, self.sheet.pixels());
        let property = |(name, kind, value): (&str, &str, Value)| json!({"name": name, "type": kind, "value": value});
        let tile = |(id, &value): (usize, &i32)| json!({"id": id, "properties": [property(("hp", "int", value.into()))]});
        let map = json!({
            "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
            "width": size.columns(), "height": size.rows(), "tilewidth": side, "tileheight": side,
            "infinite": false, "nextlayerid": 2, "nextobjectid": 1,
            "properties": properties(&self.dungeon.details).into_iter().map(property).collect::<Value>(),
            "tilesets": [{
                "firstgid": 1, "name": "hp", "tilewidth": side, "tileheight": side, "margin": 0, "spacing": 0,
                "tilecount": self.sheet.values.len(), "columns": self.sheet.columns,
                "image": self.picture, "imagewidth": width, "imageheight": height,
                "tiles": self.sheet.values.iter().enumerate().map(tile).collect::<Value>(),
            }],
        });
        let layer = json!({
            "type": "tilelayer", "id": 1, "name": "dungeon", "visible": true, "opacity": 1,
            "x": 0, "y": 0, "width": size.columns(), "height": size.rows(),
        });
        // The tile numbers are streamed into the two objects, which are left open for them.
        let unclosed = |object: Value| {
            let mut text = object.to_string();
            text.pop();
            text
        };
        write!(out, "{},\n\"layers\":[{},\n\"data\":[", unclosed(map), unclosed(layer))?;
        self.write_tile_numbers(out, progress)?;
        writeln!(out, "]}}]}}")
    }
}

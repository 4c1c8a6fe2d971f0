//! Writing a new map, with an embedded tileset that has one tile for each value in use.

use std::io::{self, Write};

use serde_json::json;

use super::properties;
use super::tree::Dialect;
use crate::dungeon::{Cell, Dungeon, Grid, Kind, Size};
use crate::format::snippet::Syntax;
use crate::format::xml::xml_text;
use crate::progress::Progress;

/// With more tiles than this, they are small and have no numbers.
const MOST_NUMBERED: usize = 4096;

/// A tileset of our own, and how its tiles lie in its picture.
#[derive(Clone)]
pub(crate) struct TileSheet {
    /// Not empty.
    pub cells: Vec<Cell>,
    pub columns: usize,
    /// Of one tile, in pixels.
    pub side: usize,
    /// The name of the picture, which goes beside the map.
    pub picture: String,
}

impl TileSheet {
    pub fn new(cells: Vec<Cell>, picture: String) -> Self {
        let side = if cells.len() <= MOST_NUMBERED { 48 } else { 8 };
        Self { columns: cells.len().isqrt().max(8).min(cells.len()), side, cells, picture }
    }

    /// There is always a plain floor to paint with.
    pub fn for_grid(grid: &Grid, picture: String) -> Self {
        let mut used = vec![false; slot(Cell::LIMIT) + 1];
        grid.rows()
            .flatten()
            .filter_map(|cell| cell.value())
            .chain([0])
            .for_each(|value| used[slot(value)] = true);
        let values = (-Cell::LIMIT..=Cell::LIMIT).filter(|&value| used[slot(value)]);
        Self::new(values.map(|value| Cell::clamped(value.into())).collect(), picture)
    }

    pub fn size(&self) -> Size {
        Size::clamped(self.cells.len().div_ceil(self.columns), self.columns)
    }

    /// The width and the height.
    pub fn pixels(&self) -> [usize; 2] {
        [self.size().columns() * self.side, self.size().rows() * self.side]
    }

    pub fn has_numbers(&self) -> bool {
        self.cells.len() <= MOST_NUMBERED
    }

    /// Those from the id `from` on, each with what stands before it in a list.
    pub(super) fn tiles(
        &self,
        from: usize,
        kinds: &[Kind],
        dialect: Dialect,
    ) -> impl Iterator<Item = String> {
        self.cells.iter().enumerate().skip(from).map(move |(id, &cell)| {
            let hp =
                properties::spelled("hp", &cell.value().map_or("X".into(), Into::into), dialect);
            let class = Kind::of(kinds, cell).map(|kind| match dialect {
                Dialect::Xml => format!(r#" type="{}""#, xml_text(&kind.name)),
                Dialect::Json => format!(r#","type":{}"#, json!(kind.name)),
            });
            match (dialect, class.unwrap_or_default(), if id == 0 { "" } else { "," }) {
                (Dialect::Xml, class, _) => {
                    format!("\n  <tile id=\"{id}\"{class}><properties>{hp}</properties></tile>")
                }
                (Dialect::Json, class, comma) => {
                    format!("{comma}\n{{\"id\":{id}{class},\"properties\":[{hp}]}}")
                }
            }
        })
    }

    pub(super) fn write(
        &self,
        name: &str,
        first: u32,
        kinds: &[Kind],
        dialect: Dialect,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (Self { columns, side, picture, .. }, count, [width, height]) =
            (self, self.cells.len(), self.pixels());
        match dialect {
            Dialect::Xml => write!(
                out,
                "<tileset firstgid=\"{first}\" name=\"{name}\" tilewidth=\"{side}\" tileheight=\"{side}\" \
                 tilecount=\"{count}\" columns=\"{columns}\">\n  <image source=\"{}\" \
                 width=\"{width}\" height=\"{height}\"/>",
                xml_text(picture)
            ),
            Dialect::Json => write!(
                out,
                "{{\"firstgid\":{first},\"name\":\"{name}\",\"tilewidth\":{side},\"tileheight\":{side},\
                 \"margin\":0,\"spacing\":0,\"tilecount\":{count},\"columns\":{columns},\"image\":{},\
                 \"imagewidth\":{width},\"imageheight\":{height},\"tiles\":[",
                json!(picture)
            ),
        }?;
        self.tiles(0, kinds, dialect).try_for_each(|tile| out.write_all(tile.as_bytes()))?;
        out.write_all(if dialect == Dialect::Xml { b"\n </tileset>" } else { b"]}" })
    }
}

fn slot(value: i32) -> usize {
    (value + Cell::LIMIT) as usize
}

/// `sheet` has a tile for every value of the dungeon.
pub(crate) fn write_map(
    Dungeon { grid, details }: &Dungeon,
    sheet: &TileSheet,
    dialect: Dialect,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let (columns, rows, side) = (grid.size().columns(), grid.size().rows(), sheet.side);
    let present =
        properties::of(details).into_iter().filter_map(|(name, value)| Some((name, value?)));
    let properties: Vec<_> =
        present.map(|(name, value)| properties::spelled(name, &value, dialect)).collect();
    let [head, middle, tail] = match dialect {
        Dialect::Xml => [
            format!(
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" tiledversion=\"1.8.2\" \
                 orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{columns}\" \
                 height=\"{rows}\" tilewidth=\"{side}\" tileheight=\"{side}\" infinite=\"0\" \
                 nextlayerid=\"2\" nextobjectid=\"1\">\n <properties>\n  {}\n </properties>\n ",
                properties.join("\n  ")
            ),
            format!(
                "\n <layer id=\"1\" name=\"dungeon\" width=\"{columns}\" height=\"{rows}\">\n  \
                 <data encoding=\"csv\">"
            ),
            "</data>\n </layer>\n</map>\n".into(),
        ],
        Dialect::Json => [
            format!(
                "{{\"type\":\"map\",\"version\":\"1.8\",\"tiledversion\":\"1.8.2\",\
                 \"orientation\":\"orthogonal\",\"renderorder\":\"right-down\",\"width\":{columns},\
                 \"height\":{rows},\"tilewidth\":{side},\"tileheight\":{side},\"infinite\":false,\
                 \"nextlayerid\":2,\"nextobjectid\":1,\n\"properties\":[{}],\n\"tilesets\":[",
                properties.join(",")
            ),
            format!(
                "],\n\"layers\":[{{\"type\":\"tilelayer\",\"id\":1,\"name\":\"dungeon\",\
                 \"visible\":true,\"opacity\":1,\"x\":0,\"y\":0,\"width\":{columns},\
                 \"height\":{rows},\n\"data\":["
            ),
            "]}]}\n".into(),
        ],
    };
    out.write_all(head.as_bytes())?;
    sheet.write("hp", 1, &details.kinds, dialect, out)?;
    out.write_all(middle.as_bytes())?;
    let mut numbers = vec![0; slot(Cell::LIMIT) + 1];
    (1..)
        .zip(&sheet.cells)
        .for_each(|(number, cell)| numbers[slot(cell.value().unwrap_or(0))] = number);
    let rows = grid.rows().map(|row| row.iter().map(|cell| Some(numbers[slot(cell.value()?)])));
    Syntax::new(["\n", ",\n", "\n"], ["", ",", ""], "0").write(rows, out, progress)?;
    out.write_all(tail.as_bytes())
}

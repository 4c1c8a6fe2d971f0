//! The XML of a new map, and of the parts that are added to one.

use std::io::{self, Write};

use super::chunk::Place;
use super::properties::NewProperty;
use super::write::{NewTile, TileSheet, occupant_rows};
use crate::dungeon::{Grid, Size};
use crate::format::snippet::Syntax;
use crate::format::xml::xml_text;
use crate::progress::Progress;

pub(super) fn property(NewProperty { name, r#type, value }: &NewProperty) -> String {
    let value = value.as_str().map_or_else(|| value.to_string(), xml_text);
    format!(r#"<property name="{name}" type="{type}" value="{value}"/>"#)
}

/// A list of properties, each of which is XML already.
pub(super) fn property_list(properties: &[String]) -> String {
    format!("<properties>\n  {}\n </properties>", properties.join("\n  "))
}

pub(super) fn tile(NewTile { id, class, properties: [hp] }: &NewTile<'_>) -> String {
    let class = class.map_or(String::new(), |class| format!(r#" type="{}""#, xml_text(class)));
    format!("\n  <tile id=\"{id}\"{class}><properties>{}</properties></tile>", property(hp))
}

pub(super) fn tileset(sheet: &TileSheet, name: &str, first: u32) -> String {
    let TileSheet { tiles, columns, side, picture } = sheet;
    let [width, height] = sheet.pixels();
    let count = tiles.len();
    let tiles: String = sheet.new_tiles().map(|it| tile(&it)).collect();
    format!(
        "<tileset firstgid=\"{first}\" name=\"{name}\" tilewidth=\"{side}\" tileheight=\"{side}\" \
         tilecount=\"{count}\" columns=\"{columns}\">\n  \
         <image source=\"{}\" width=\"{width}\" height=\"{height}\"/>{tiles}\n </tileset>",
        xml_text(picture)
    )
}

/// A chunk of an infinite layer. `data` is its tiles, encoded.
pub(super) fn chunk([y, x]: Place, size: Size, data: &str) -> String {
    let (width, height) = (size.columns(), size.rows());
    format!(
        "\n   <chunk x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">\n{data}\n</chunk>"
    )
}

pub(super) fn write(
    grid: &Grid,
    properties: &[NewProperty],
    sheet: &TileSheet,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let (rows, columns) = (grid.size().rows(), grid.size().columns());
    let side = sheet.side;
    let properties = property_list(&properties.iter().map(property).collect::<Vec<_>>());
    let tileset = tileset(sheet, "hp", 1);
    write!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" tiledversion=\"1.8.2\" \
         orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{columns}\" \
         height=\"{rows}\" tilewidth=\"{side}\" tileheight=\"{side}\" infinite=\"0\" \
         nextlayerid=\"2\" nextobjectid=\"1\">\n {properties}\n {tileset}\n \
         <layer id=\"1\" name=\"dungeon\" width=\"{columns}\" height=\"{rows}\">\n  \
         <data encoding=\"csv\">"
    )?;
    let number = sheet.numbering();
    let numbers = occupant_rows(grid).map(|row| row.map(|occupant| Some(number(occupant))));
    Syntax::new(["\n", ",\n", "\n"], ["", ",", ""], "0").write(numbers, out, progress)?;
    out.write_all(b"</data>\n </layer>\n</map>\n")
}

//! Tiled's XML: `.tmx` maps and `.tsx` tilesets.

use std::collections::HashMap;
use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tiles::{Chunk, Data};
use super::{Layer, Map, Tileset, TilesetSource};
use crate::format::{Error, MAX_DEPTH};
use crate::phrasing::excerpt;

pub(super) fn is_map(text: &str) -> bool {
    if !text.trim_start().starts_with('<') {
        return false;
    }
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => return root.name().as_ref() == b"map",
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

pub(super) fn parse_tileset(text: &str) -> Result<Tileset, Error> {
    match parse(text)?.tilesets.pop() {
        Some((_, TilesetSource::Embedded(tileset))) => Ok(tileset),
        _ => Err(Error::content("this is not a tileset")),
    }
}

pub(super) fn parse(text: &str) -> Result<Map, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut parser = Parser::default();
    parser.run(&mut reader).map_err(|error| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        error.at(format!("line {}", read.filter(|&byte| byte == b'\n').count() + 1))
    })?;
    Ok(parser.map)
}

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::content(format!("the XML is damaged: {}", excerpt(&cause.to_string(), 200)))
}

/// An element that is still open.
struct Element {
    name: String,
    attributes: HashMap<String, String>,
    text: String,
    /// The numbers of its `<tile>` children, in the oldest encoding.
    tiles: Vec<u32>,
}

impl Element {
    fn new(start: &BytesStart<'_>) -> Result<Self, Error> {
        let mut attributes = HashMap::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            attributes.insert(String::from_utf8_lossy(attribute.key.as_ref()).into(), value.into());
        }
        let name = String::from_utf8_lossy(start.name().as_ref()).into();
        Ok(Self { name, attributes, text: String::new(), tiles: Vec::new() })
    }

    fn text(&self, attribute: &str) -> &str {
        self.attributes.get(attribute).map_or("", String::as_str)
    }

    /// 0 when the attribute is absent.
    fn number<T: FromStr + Default>(&self, attribute: &str) -> Result<T, Error> {
        let Some(text) = self.attributes.get(attribute) else { return Ok(T::default()) };
        text.parse().map_err(|_| {
            Error::content(format!("“{}” is not a valid {attribute}", excerpt(text, 24)))
        })
    }

    /// A property's value. One of several lines is written as the element's text.
    fn value(mut self) -> (String, String) {
        (self.text("name").to_owned(), self.attributes.remove("value").unwrap_or(self.text))
    }

    /// `data` is the element that names the encoding, and `sized` the one that has the size.
    fn chunk(text: String, tiles: Vec<u32>, data: &Self, sized: &Self) -> Result<Chunk, Error> {
        let data = match data.text("encoding") {
            "" => Data::Numbers(tiles),
            "csv" => Data::Csv(text),
            "base64" => Data::Base64 { text, compression: data.text("compression").to_owned() },
            other => {
                return Err(Error::content(format!(
                    "the encoding “{}” is unknown",
                    excerpt(other, 24)
                )));
            }
        };
        let (width, height) = (sized.number("width")?, sized.number("height")?);
        Ok(Chunk { x: sized.number("x")?, y: sized.number("y")?, width, height, data })
    }
}

#[derive(Default)]
struct Parser {
    map: Map,
    open: Vec<Element>,
    tileset: Tileset,
    chunks: Vec<Chunk>,
}

impl Parser {
    fn run(&mut self, reader: &mut Reader<&[u8]>) -> Result<(), Error> {
        loop {
            let text = match reader.read_event().map_err(malformed)? {
                Event::Start(_) if self.open.len() == MAX_DEPTH => return Err(Error::too_deep()),
                Event::Start(start) => {
                    self.open.push(Element::new(&start)?);
                    continue;
                }
                Event::End(_) => {
                    self.close()?;
                    continue;
                }
                Event::Text(text) => text.xml10_content().map_err(malformed)?.into_owned(),
                Event::CData(text) => text.decode().map_err(malformed)?.into_owned(),
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", name.decode().map_err(malformed)?);
                    quick_xml::escape::unescape(&reference).map_err(malformed)?.into_owned()
                }
                Event::Eof if self.open.is_empty() => return Ok(()),
                Event::Eof => {
                    return Err(Error::content(
                        "the text ends too soon, so the file may be cut off",
                    ));
                }
                _ => continue,
            };
            if let Some(element) = self.open.last_mut() {
                element.text += &text;
            }
        }
    }

    fn close(&mut self) -> Result<(), Error> {
        let Some(mut element) = self.open.pop() else { return Ok(()) };
        let ancestor = |levels: usize| self.open.iter().rev().nth(levels);
        let names =
            [0, 1, 2].map(|levels| ancestor(levels).map_or("", |element| element.name.as_str()));
        let depth = self.open.len();
        match (element.name.as_str(), names) {
            ("map", _) => self.map.is_infinite = element.text("infinite") == "1",
            ("property", ["properties", "map", _]) => self.map.properties.extend([element.value()]),
            ("property", ["properties", "tile", "tileset"]) if element.text("name") == "hp" => {
                self.tileset.push((self.open[depth - 2].number("id")?, element.value().1));
            }
            ("tileset", _) => {
                let embedded = TilesetSource::Embedded(std::mem::take(&mut self.tileset));
                let source =
                    element.attributes.remove("source").map_or(embedded, TilesetSource::File);
                self.map.tilesets.push((element.number("firstgid")?, source));
            }
            ("tile", ["data" | "chunk", ..]) => {
                self.open[depth - 1].tiles.push(element.number("gid")?)
            }
            ("chunk", ["data", ..]) => {
                let (text, tiles) =
                    (std::mem::take(&mut element.text), std::mem::take(&mut element.tiles));
                self.chunks.push(Element::chunk(text, tiles, &self.open[depth - 1], &element)?);
            }
            ("data", ["layer", ..])
                if !(element.text.trim().is_empty() && element.tiles.is_empty()) =>
            {
                let (text, tiles) =
                    (std::mem::take(&mut element.text), std::mem::take(&mut element.tiles));
                self.chunks.push(Element::chunk(text, tiles, &element, &self.open[depth - 1])?);
            }
            ("layer", _) => {
                let chunks = std::mem::take(&mut self.chunks);
                self.map.layers.push(Layer { name: element.text("name").to_owned(), chunks });
            }
            _ => {}
        }
        Ok(())
    }
}

//! Tiled's XML: `.tmx` maps and `.tsx` tilesets.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tree::{Attribute, MOST_NODES, Node, offset_in, too_many_nodes};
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

fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::content(format!("the XML is damaged: {}", excerpt(&cause.to_string(), 200)))
}

pub(super) fn parse(text: &str) -> Result<Node<'_>, Error> {
    let mut reader = Reader::from_str(text);
    read_root(text, &mut reader).map_err(|error| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        error.at(format!("line {}", read.filter(|&byte| byte == b'\n').count() + 1))
    })
}

fn element<'a>(text: &'a str, tag: &BytesStart<'a>) -> Result<Node<'a>, Error> {
    let slice = |part: &[u8]| &text[offset_in(text, part)..][..part.len()];
    let mut attributes = Vec::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let raw = slice(&attribute.value);
        let value = match value.map_err(malformed)? {
            Cow::Borrowed(_) => Cow::Borrowed(raw),
            Cow::Owned(value) => Cow::Owned(value),
        };
        attributes.push(Attribute { name: slice(attribute.key.as_ref()).into(), value, raw });
    }
    Ok(Node { name: slice(tag.name().as_ref()).into(), attributes, ..Node::default() })
}

fn read_root<'a>(text: &'a str, reader: &mut Reader<&'a [u8]>) -> Result<Node<'a>, Error> {
    // Each open element, with where its tag starts and ends.
    let mut open = Vec::<(Node<'a>, usize, usize)>::new();
    let mut nodes = 0;
    loop {
        let before = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(malformed)?;
        let after = reader.buffer_position() as usize;
        let (mut node, start, inner) = match event {
            Event::Start(_) if open.len() == MAX_DEPTH => return Err(Error::too_deep()),
            Event::Start(tag) => {
                open.push((element(text, &tag)?, before, after));
                continue;
            }
            Event::Empty(tag) => (element(text, &tag)?, before, after..after),
            Event::End(_) => {
                let (node, start, inner) =
                    open.pop().ok_or_else(|| malformed("a tag closes nothing"))?;
                (node, start, inner..before)
            }
            Event::Eof => {
                return Err(Error::content("the text ends too soon, so the file may be cut off"));
            }
            _ => continue,
        };
        (node.whole, node.inner) = (&text[start..after], &text[inner]);
        match open.last_mut() {
            None => return Ok(node),
            // There is one for each cell, so they are read from the text when they are needed.
            Some((parent, ..))
                if node.name == "tile" && matches!(&*parent.name, "data" | "chunk") => {}
            Some(_) if nodes == MOST_NODES => return Err(too_many_nodes()),
            Some((parent, ..)) => {
                nodes += 1;
                parent.children.push(node);
            }
        }
    }
}

/// The text of an element, with its references resolved.
pub(super) fn character_data(inner: &str) -> String {
    let mut reader = Reader::from_str(inner);
    let mut data = String::new();
    loop {
        match reader.read_event() {
            Ok(Event::Text(text)) => data += &text.xml10_content().unwrap_or_default(),
            Ok(Event::CData(text)) => data += &text.decode().unwrap_or_default(),
            Ok(Event::GeneralRef(name)) => {
                let reference = format!("&{};", name.decode().unwrap_or_default());
                data +=
                    &quick_xml::escape::unescape(&reference).unwrap_or(Cow::Borrowed(&reference));
            }
            Ok(Event::Eof) | Err(_) => return data,
            Ok(_) => {}
        }
    }
}

/// The numbers of the `<tile>` elements of the oldest encoding.
pub(super) fn tile_numbers(inner: &str, most: usize) -> Result<Vec<u32>, Error> {
    let mut reader = Reader::from_str(inner);
    let mut numbers = Vec::new();
    while numbers.len() < most {
        match reader.read_event().map_err(malformed)? {
            Event::Start(tag) | Event::Empty(tag) => {
                numbers.push(element(inner, &tag)?.number("gid")?)
            }
            Event::Eof => break,
            _ => {}
        }
    }
    Ok(numbers)
}

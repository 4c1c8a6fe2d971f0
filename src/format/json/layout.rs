//! Where spaces and line ends go in the JSON that serde writes.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

/// Writes `value` with no line end after it.
pub fn write_with(
    formatter: impl Formatter,
    value: &impl Serialize,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Serde writes a few bytes at a time, which is slow through a trait object.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, formatter))?;
    out.into_inner()?;
    Ok(())
}

pub fn text_with(formatter: impl Formatter, value: &impl Serialize) -> io::Result<String> {
    let mut bytes = Vec::new();
    write_with(formatter, value, &mut bytes)?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// A space after each colon, and this separator between items.
pub struct Spaced(&'static str);

impl Spaced {
    pub const ONE_LINE: Self = Self(", ");
    /// Each item but the first starts a line.
    pub const LINES: Self = Self(",\n  ");
}

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(self.0.as_bytes()) }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    Object,
    List,
    /// A list that is an item of a list.
    Row,
}

/// An indented line for each key and each item, except that a row stays on one line.
#[derive(Default)]
pub struct Indented {
    open: Vec<Container>,
}

impl Indented {
    /// For the value of a key of the outermost object.
    pub fn under_a_key() -> Self {
        Self { open: vec![Container::Object] }
    }

    fn new_line<W: Write + ?Sized>(&self, out: &mut W) -> io::Result<()> {
        write!(out, "\n{:1$}", "", 2 * self.open.len())
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &[u8]) -> io::Result<()> {
        if self.open.pop() != Some(Container::Row) {
            self.new_line(out)?;
        }
        out.write_all(bracket)
    }
}

impl Formatter for Indented {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        let is_row = self.open.last() == Some(&Container::List);
        self.open.push(if is_row { Container::Row } else { Container::List });
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"]")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if self.open.last() == Some(&Container::Row) {
            if first { Ok(()) } else { out.write_all(b", ") }
        } else {
            self.begin_object_key(out, first)
        }
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.push(Container::Object);
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, b"}")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        self.new_line(out)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// The layout of the files that we write for Tiled and LDtk: no spaces, and a few line ends.
///
/// Those editors keep a grid as one flat list, so a list of rows is written flat, a row a line.
pub struct MapLayout {
    /// The keys that start a line, each after the number of objects and lists around it.
    line_keys: &'static [(usize, &'static str)],
    /// The key of the list whose items each start a line.
    line_list: &'static str,
    /// Whether the next text is a key, whose opening quote has not been written.
    is_at_key: bool,
    is_at_line_list: bool,
    open: Vec<MapContainer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MapContainer {
    Object,
    List,
    ListOfLines,
    ListOfRows,
    Row,
}

impl MapLayout {
    /// Keys must be ones that need no escapes.
    pub fn new(line_keys: &'static [(usize, &'static str)], line_list: &'static str) -> Self {
        Self { line_keys, line_list, is_at_key: false, is_at_line_list: false, open: Vec::new() }
    }
}

impl Formatter for MapLayout {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if let Some(outer @ (MapContainer::List | MapContainer::ListOfRows)) = self.open.last_mut()
        {
            *outer = MapContainer::ListOfRows;
            self.open.push(MapContainer::Row);
            return out.write_all(b"\n");
        }
        let list =
            if self.is_at_line_list { MapContainer::ListOfLines } else { MapContainer::List };
        self.open.push(list);
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        match self.open.pop() {
            Some(MapContainer::Row) => Ok(()),
            Some(MapContainer::ListOfRows) => out.write_all(b"\n]"),
            _ => out.write_all(b"]"),
        }
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if !first {
            out.write_all(b",")?;
        }
        if self.open.last() == Some(&MapContainer::ListOfLines) {
            out.write_all(b"\n")?;
        }
        Ok(())
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.push(MapContainer::Object);
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open.pop();
        out.write_all(b"}")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.is_at_key = true;
        if first { Ok(()) } else { out.write_all(b",") }
    }

    /// A key's opening quote waits for its text, which decides whether a line end comes before it.
    fn begin_string<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if self.is_at_key { Ok(()) } else { out.write_all(b"\"") }
    }

    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if self.is_at_key {
            self.is_at_key = false;
            let starts_line = self.line_keys.contains(&(self.open.len(), text));
            out.write_all(if starts_line { b"\n\"" } else { b"\"" })?;
            self.is_at_line_list = text == self.line_list;
        }
        out.write_all(text.as_bytes())
    }
}

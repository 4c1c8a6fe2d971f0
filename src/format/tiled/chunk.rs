//! A rectangle of tile numbers, in whichever encoding and compression it came in.

use std::collections::HashMap;
use std::io::{self, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::tmx;
use super::tree::{Dialect, Node, Splices};
use crate::dungeon::Size;
use crate::format::Error;
use crate::phrasing::excerpt;

/// The bits of a tile that are its number. The top four say how a tile is flipped and turned.
pub(super) const NUMBER_BITS: u32 = 0x0FFF_FFFF;

/// A row and a column of the map. In an infinite one they may be negative.
pub(super) type Place = [i64; 2];

#[derive(Clone, Copy)]
pub(super) enum Encoding<'a> {
    Elements,
    Csv,
    Base64 { compression: &'a str },
}

/// A rectangle of tiles. A finite layer is one chunk.
pub(super) struct Chunk<'a> {
    pub first: Place,
    pub size: Size,
    /// The tile numbers with their flips, where 0 is no tile.
    pub tiles: Vec<u32>,
    /// The node that holds its size.
    pub node: &'a Node<'a>,
    /// The tiles as they are written.
    written: &'a str,
    pub encoding: Encoding<'a>,
}

impl<'a> Chunk<'a> {
    /// The chunks of a tile layer. `room` is how many more tiles the map may have.
    pub fn all_of(
        layer: &'a Node<'a>,
        dialect: Dialect,
        room: &mut usize,
    ) -> Result<Vec<Self>, Error> {
        let holder = if dialect == Dialect::Xml { layer.child("data") } else { Some(layer) };
        let Some(holder) = holder else { return Ok(Vec::new()) };
        let base64 = Encoding::Base64 { compression: holder.text("compression") };
        let data =
            |node: &'a Node<'a>| match (dialect, holder.text("encoding"), node.attribute("data")) {
                (Dialect::Json, _, Some(text)) => {
                    Ok(text.raw.get(1..text.raw.len() - 1).map(|it| (it, base64)))
                }
                (Dialect::Json, ..) => {
                    Ok(node.child("data").map(|list| (list.inner, Encoding::Csv)))
                }
                (_, "", _) => Ok(Some((node.inner, Encoding::Elements))),
                (_, "csv", _) => Ok(Some((node.inner, Encoding::Csv))),
                (_, "base64", _) => Ok(Some((node.inner, base64))),
                (_, other, _) => {
                    Err(Error::content(format!("the encoding “{}” is unknown", excerpt(other, 24))))
                }
            };
        let mut parts: Vec<_> =
            holder.items("chunk", "chunks").map(|chunk| (chunk, chunk)).collect();
        if parts.is_empty() {
            parts.push((layer, holder));
        }
        let mut chunks = Vec::new();
        for (node, holder) in parts {
            if let Some((written, encoding)) = data(holder)?.filter(|(it, _)| !it.trim().is_empty())
            {
                chunks.push(Self::decode(node, written, encoding, room)?);
            }
        }
        if chunks.len() > 1 {
            erase_covered(&mut chunks);
        }
        Ok(chunks)
    }

    fn decode(
        node: &'a Node<'a>,
        written: &'a str,
        encoding: Encoding<'a>,
        room: &mut usize,
    ) -> Result<Self, Error> {
        let size = Size::new(node.number("height")?, node.number("width")?)?;
        let past_limit =
            || Error::content("the map is past the limit of 100 million tiles in all its layers");
        *room = room.checked_sub(size.cells()).ok_or_else(past_limit)?;
        // One tile more than there should be is enough to tell that there are too many.
        let most = size.cells() + 1;
        let number = |text: &str| {
            text.trim().parse().map_err(|_| {
                Error::content(format!("“{}” is not a tile number", excerpt(text.trim(), 24)))
            })
        };
        let tiles = match encoding {
            Encoding::Elements => tmx::tile_numbers(written, most)?,
            Encoding::Csv => written.split(',').take(most).map(number).collect::<Result<_, _>>()?,
            Encoding::Base64 { compression } => unpack(written, compression, most)
                .map_err(|cause| Error::content(format!("the tile data is damaged: {cause}")))?,
        };
        if tiles.len() != size.cells() {
            let relation = if tiles.len() < size.cells() { "fewer" } else { "more" };
            return Err(Error::content(format!(
                "there are {relation} tiles than its size, {size}, calls for"
            )));
        }
        let first = [node.number::<i32>("y")?, node.number("x")?].map(i64::from);
        Ok(Self { first, size, tiles, node, written, encoding })
    }

    pub fn index_of(&self, [row, column]: Place) -> Option<usize> {
        let within = |index: i64, side: usize| usize::try_from(index).ok().filter(|&it| it < side);
        let row = within(row - self.first[0], self.size.rows())?;
        Some(row * self.size.columns() + within(column - self.first[1], self.size.columns())?)
    }

    /// Each stretch of one tile in a row: where it starts, its length and its number.
    pub fn runs(&self) -> impl Iterator<Item = (Place, usize, u32)> {
        (self.first[0]..).zip(self.tiles.chunks(self.size.columns())).flat_map(|(row, tiles)| {
            let runs = tiles.chunk_by(PartialEq::eq).scan(self.first[1], move |column, run| {
                let first = std::mem::replace(column, *column + run.len() as i64);
                Some(([row, first], run.len(), run[0] & NUMBER_BITS))
            });
            runs.filter(|&(.., number)| number != 0)
        })
    }

    /// Replaces its tiles. In a list of numbers, only those that differ are touched.
    pub fn rewrite(
        &self,
        tiles: &[u32],
        columns: usize,
        splices: &mut Splices<'_>,
    ) -> io::Result<()> {
        if matches!(self.encoding, Encoding::Csv)
            && (tiles.len(), columns) == (self.tiles.len(), self.size.columns())
        {
            let pairs = self.written.split(',').zip(self.tiles.iter().zip(tiles));
            for (text, (old, new)) in pairs {
                if old != new {
                    splices.replace(text.trim(), new.to_string());
                }
            }
        } else {
            splices.replace(self.written.trim(), self.encoding.encode(tiles, columns)?);
        }
        Ok(())
    }
}

/// Where chunks overlap, Tiled keeps only the last, even where that has no tile.
fn erase_covered(chunks: &mut [Chunk<'_>]) {
    // A bit for each cell that a later chunk has, in words of 64 columns.
    let mut covered = HashMap::<Place, u64>::new();
    for chunk in chunks.iter_mut().rev() {
        for (row, tiles) in (chunk.first[0]..).zip(chunk.tiles.chunks_mut(chunk.size.columns())) {
            for (column, tile) in (chunk.first[1]..).zip(tiles) {
                let word = covered.entry([row, column.div_euclid(64)]).or_default();
                let bit = 1 << column.rem_euclid(64);
                if *word & bit != 0 {
                    *tile = 0;
                }
                *word |= bit;
            }
        }
    }
}

impl Encoding<'_> {
    pub fn encode(self, tiles: &[u32], columns: usize) -> io::Result<String> {
        let rows = |tile: fn(&u32) -> String, between: &str| {
            let row = |row: &[u32]| row.iter().map(tile).collect::<Vec<_>>().join(between);
            tiles.chunks(columns).map(row).collect::<Vec<_>>().join(&format!("{between}\n"))
        };
        Ok(match self {
            Self::Elements => rows(|tile| format!(r#"<tile gid="{tile}"/>"#), ""),
            Self::Csv => rows(u32::to_string, ","),
            Self::Base64 { compression } => {
                let bytes: Vec<u8> = tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect();
                BASE64_STANDARD.encode(compress(bytes, compression)?)
            }
        })
    }
}

fn compress(bytes: Vec<u8>, compression: &str) -> io::Result<Vec<u8>> {
    let level = flate2::Compression::default();
    match compression {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), level);
            encoder.write_all(&bytes).and_then(|()| encoder.finish())
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), level);
            encoder.write_all(&bytes).and_then(|()| encoder.finish())
        }
        "zstd" => Ok(ruzstd::encoding::compress_to_vec(
            &bytes[..],
            ruzstd::encoding::CompressionLevel::Fastest,
        )),
        _ => Ok(bytes),
    }
}

fn unpack(text: &str, compression: &str, most: usize) -> io::Result<Vec<u32>> {
    // JSON may write a slash as `\/`.
    let letters: Vec<u8> =
        text.bytes().filter(|&byte| !byte.is_ascii_whitespace() && byte != b'\\').collect();
    let packed = BASE64_STANDARD.decode(letters).map_err(io::Error::other)?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?,
        ),
        other => {
            return Err(io::Error::other(format!(
                "the compression “{}” is unknown",
                excerpt(other, 24)
            )));
        }
    };
    let mut source = source.take((most * size_of::<u32>()) as u64);
    let mut tiles = Vec::new();
    let mut bytes = Vec::new();
    // A piece at a time, so that the tiles are never in memory twice.
    while source.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 {
        let (words, []) = bytes.as_chunks() else {
            return Err(io::Error::other("it ends in the middle of a tile"));
        };
        tiles.extend(words.iter().map(|&word| u32::from_le_bytes(word)));
        bytes.clear();
    }
    Ok(tiles)
}

//! A layer's tile numbers, out of whichever encoding and compression they came in.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine as _};

use crate::dungeon::{Pos, Size};
use crate::format::Error;
use crate::phrasing::excerpt;
use crate::progress::Progress;

/// The top four bits say how a tile is flipped and turned.
const NUMBER_BITS: u32 = 0x0FFF_FFFF;

/// A rectangle of tiles. A finite layer is one chunk.
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

pub(super) enum Data {
    Numbers(Vec<u32>),
    Csv(String),
    Base64 { text: String, compression: String },
}

impl Chunk {
    /// `budget` is how many more bytes the map may decompress to.
    fn decode(&self, budget: &mut usize) -> Result<Tiles, Error> {
        let size = Size::new(self.height, self.width)?;
        spend(budget, size)?;
        // One tile more than there should be is enough to tell that there are too many.
        let most = size.cells() + 1;
        let mut numbers = match &self.data {
            Data::Numbers(numbers) => numbers.clone(),
            Data::Csv(text) => (text.split(',').map(str::trim).take(most))
                .map(|number| {
                    number.parse().map_err(|_| {
                        Error::content(format!("“{}” is not a tile number", excerpt(number, 24)))
                    })
                })
                .collect::<Result<_, _>>()?,
            Data::Base64 { text, compression } => unpack(text, compression, most)
                .map_err(|cause| Error::content(format!("the tile data is damaged: {cause}")))?,
        };
        if numbers.len() != size.cells() {
            let relation = if numbers.len() < size.cells() { "fewer" } else { "more" };
            return Err(Error::content(format!(
                "there are {relation} tiles than its size, {size}, calls for"
            )));
        }
        numbers.iter_mut().for_each(|number| *number &= NUMBER_BITS);
        Ok(Tiles { size, numbers })
    }
}

fn spend(budget: &mut usize, size: Size) -> Result<(), Error> {
    let past_limit = || Error::content("the map is past the limit of 1 GiB once decompressed");
    *budget = budget.checked_sub(size.cells() * size_of::<u32>()).ok_or_else(past_limit)?;
    Ok(())
}

fn unpack(text: &str, compression: &str, most: usize) -> io::Result<Vec<u32>> {
    let letters: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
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
    let mut bytes = Vec::new();
    source.take((most * size_of::<u32>()) as u64).read_to_end(&mut bytes)?;
    match bytes.as_chunks() {
        (words, []) => Ok(words.iter().map(|&word| u32::from_le_bytes(word)).collect()),
        _ => Err(io::Error::other("it ends in the middle of a tile")),
    }
}

pub(super) struct Tiles {
    pub size: Size,
    numbers: Vec<u32>,
}

impl Tiles {
    /// `None` for an empty tile.
    pub fn at(&self, pos: Pos) -> Option<u32> {
        Some(self.numbers[self.size.index(pos)]).filter(|&number| number != 0)
    }

    /// Joins a layer's chunks. An infinite layer is cropped to its tiles, and is `None` without any.
    pub fn assemble(
        chunks: &[Chunk],
        is_infinite: bool,
        budget: &mut usize,
        progress: &Progress,
    ) -> Result<Option<Self>, Error> {
        let mut parts = Vec::new();
        for (index, chunk) in chunks.iter().enumerate() {
            progress.report(index, chunks.len())?;
            parts.push(chunk.decode(budget)?);
        }
        if !is_infinite && parts.len() == 1 {
            return Ok(parts.pop());
        }
        let placed = || {
            chunks.iter().zip(&parts).flat_map(|(chunk, part)| {
                part.size.region().positions().filter_map(|pos| {
                    let place = [
                        i64::from(chunk.y) + pos.row as i64,
                        i64::from(chunk.x) + pos.column as i64,
                    ];
                    Some((place, part.at(pos)?))
                })
            })
        };
        let corners =
            placed().map(|(place, _)| (place, place)).reduce(|(low, high), (place, _)| {
                (
                    [0, 1].map(|axis| low[axis].min(place[axis])),
                    [0, 1].map(|axis| high[axis].max(place[axis])),
                )
            });
        let Some((low, high)) = corners else { return Ok(None) };
        let from_low = |place: [i64; 2]| {
            [0, 1].map(|axis| usize::try_from(place[axis] - low[axis]).unwrap_or(Size::MAX_SIDE))
        };
        let [last_row, last_column] = from_low(high);
        let size = Size::new(last_row + 1, last_column + 1)?;
        spend(budget, size)?;
        let mut numbers = vec![0; size.cells()];
        for (place, number) in placed() {
            let [row, column] = from_low(place);
            numbers[size.index(Pos::new(row, column))] = number;
        }
        Ok(Some(Self { size, numbers }))
    }
}

//! A picture that carries its dungeon, as JSON in a compressed text chunk.

mod thumbnail;

use std::io::{self, Read, Write};

use ::png::{BitDepth, ColorType, Encoder};

use super::{Error, Input, MAX_INPUT, Reading, json, text};
use crate::dungeon::Contents;
use crate::progress::Progress;
pub(crate) use thumbnail::{PictureCache, Thumbnail};

const KEYWORD: &str = "dungeonlab";

pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
}

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(super) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    if !is_png(input.bytes) {
        return Ok(None);
    }
    Ok(Some(vec![read_chunk(input.bytes, input.progress)?]))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::content(format!("the PNG is damaged or cut off: {cause}"))
}

/// What follows the keyword in our chunk. The `png` crate would skip a damaged one without a word.
fn our_chunk(bytes: &[u8]) -> Result<&[u8], Error> {
    let mut rest = bytes.get(8..).unwrap_or_default();
    let mut fault = None;
    loop {
        let cut_off = || damaged("it ends too soon");
        let (length, after) = rest.split_first_chunk().ok_or_else(cut_off)?;
        let length = (u32::from_be_bytes(*length) as usize).saturating_add(4);
        let (chunk, after) = after.split_at_checked(length).ok_or_else(cut_off)?;
        let (checksum, after) = after.split_first_chunk().ok_or_else(cut_off)?;
        let mut crc = flate2::Crc::new();
        crc.update(chunk);
        let head = [b"iTXt", KEYWORD.as_bytes(), &[0]].concat();
        match chunk.strip_prefix(&head[..]) {
            _ if crc.sum() != u32::from_be_bytes(*checksum) => {
                fault = Some(damaged("a chunk fails its checksum"))
            }
            Some(ours) => return Ok(ours),
            None if chunk == b"IEND" => break,
            None => {}
        }
        rest = after;
        if rest.is_empty() && fault.is_some() {
            break;
        }
    }
    Err(fault.unwrap_or(Error::content(
        "this picture has no dungeon in it. Only a PNG that Dungeon Lab exported has one, and \
         screenshots, image editors and chat apps drop it; ask for the original file",
    )))
}

fn read_chunk(bytes: &[u8], progress: &Progress) -> Result<Reading, Error> {
    let (&[is_compressed, _], rest) =
        our_chunk(bytes)?.split_first_chunk().ok_or_else(|| damaged("its text is empty"))?;
    // A language tag and a translated keyword come before the text.
    let mut stored = rest.splitn(3, |&byte| byte == 0).nth(2).unwrap_or_default().to_vec();
    if is_compressed != 0 {
        let packed = std::mem::take(&mut stored);
        let inflated = || flate2::read::ZlibDecoder::new(&packed[..]).take(MAX_INPUT as u64 + 1);
        // It is measured first, so that refusing it takes no memory.
        let length = io::copy(&mut inflated(), &mut io::sink()).map_err(damaged)? as usize;
        if length > MAX_INPUT {
            return Err(Error::content(
                "the dungeon in this PNG is past the limit of 1 GiB once decompressed",
            ));
        }
        stored.reserve_exact(length + 1);
        inflated().read_to_end(&mut stored)?;
    }
    match json::read_text(&text::decode(&stored)?, progress)? {
        Some(reading) => Ok(reading.carried_in("a PNG")),
        None => Err(Error::content("the dungeon in this PNG is damaged")),
    }
}

pub(crate) fn write(
    image: &Image,
    contents: Option<&Contents>,
    out: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let mut encoder = Encoder::new(out, image.width as u32, image.height as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    let mut writer = encoder.write_header()?;
    if let Some(contents) = contents {
        // The crate's own text chunks compress at one slow level, in a second copy of the text.
        let head = [KEYWORD.as_bytes(), &[0, 1, 0, 0, 0]].concat();
        let mut chunk = flate2::write::ZlibEncoder::new(head, flate2::Compression::fast());
        json::write(contents, &mut chunk, progress)?;
        writer.write_chunk(::png::chunk::iTXt, &chunk.finish()?)?;
    }
    writer.write_image_data(image.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

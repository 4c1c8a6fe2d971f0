//! A picture that carries its dungeon, as JSON in a compressed text chunk.

use std::io::{self, Cursor, Write};

use ::png::{
    BitDepth, ColorType, Decoder, DecodingError, Encoder, Limits, text_metadata::ITXtChunk,
};

use super::{Error, Input, MAX_INPUT, Reading, json, text};
use crate::dungeon::Contents;
use crate::progress::Progress;

const KEYWORD: &str = "dungeonlab";

pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue, row by row.
    pub pixels: Vec<[u8; 3]>,
}

pub(super) fn read(input: &Input<'_>) -> Result<Option<Vec<Reading>>, Error> {
    let is_png = input.bytes.starts_with(b"\x89PNG");
    is_png.then(|| Ok(vec![read_chunk(input.bytes, input.progress)?])).transpose()
}

fn read_chunk(bytes: &[u8], progress: &Progress) -> Result<Reading, Error> {
    let damaged =
        |cause: DecodingError| Error::content(format!("the PNG is damaged or cut off: {cause}"));
    let decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: MAX_INPUT });
    let mut reader = decoder.read_info().map_err(damaged)?;
    let is_ours = |chunk: &ITXtChunk| chunk.keyword == KEYWORD;
    if !reader.info().utf8_text.iter().any(is_ours) {
        // Some optimisers move text behind the pixels.
        reader.finish().map_err(damaged)?;
    }
    let mut chunk =
        reader.info().utf8_text.iter().find(|chunk| is_ours(chunk)).cloned().ok_or_else(|| {
            Error::content(
                "this picture has no dungeon in it. Only a PNG that Dungeon Lab exported has one, \
                 and screenshots, image editors and chat apps drop it; ask for the original file",
            )
        })?;
    chunk.decompress_text_with_limit(MAX_INPUT).map_err(|_| {
        Error::content(
            "the dungeon in this PNG is damaged, or past the limit of 1 GiB once decompressed",
        )
    })?;
    let stored = chunk.get_text().map_err(damaged)?;
    match json::read_text(&text::decode(stored.as_bytes())?, progress)? {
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

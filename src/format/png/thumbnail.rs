//! Small copies of parts of other people's pictures.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ::png::{ColorType, Decoder, Transformations};

use crate::format::load_beside;

const LONGEST_SIDE: usize = 48;
/// The most bytes that all the pictures of one map may have, as files and again as pixels.
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thumbnail {
    pub width: usize,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Arc<[[u8; 4]]>,
}

struct DecodedPng {
    width: usize,
    height: usize,
    colors: ColorType,
    bytes: Vec<u8>,
}

/// The pictures that have been decoded, so that each file is read once.
pub(crate) struct PictureCache {
    known: HashMap<PathBuf, Option<DecodedPng>>,
    room: usize,
}

impl Default for PictureCache {
    fn default() -> Self {
        Self { known: HashMap::new(), room: MOST_BYTES }
    }
}

fn decode(path: &Path, room: &mut usize) -> Option<DecodedPng> {
    let (_, file) = load_beside(Some(Path::new("")), path, room).ok()?;
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().ok()?;
    let length = reader.output_buffer_size()?;
    *room = room.checked_sub(length)?;
    let mut bytes = vec![0; length];
    let frame = reader.next_frame(&mut bytes).ok()?;
    Some(DecodedPng {
        width: frame.width as usize,
        height: frame.height as usize,
        colors: frame.color_type,
        bytes,
    })
}

impl PictureCache {
    /// A small copy of a part of a picture. Given the picture's width, `frame` returns the part's
    /// left, top, width and height, or `None` for the whole.
    pub fn thumbnail(
        &mut self,
        path: &Path,
        frame: impl FnOnce(usize) -> Option<[usize; 4]>,
    ) -> Option<Thumbnail> {
        let picture = self
            .known
            .entry(path.into())
            .or_insert_with(|| decode(path, &mut self.room))
            .as_ref()?;
        let [left, top, width, height] =
            frame(picture.width).unwrap_or([0, 0, picture.width, picture.height]);
        if width == 0
            || height == 0
            || left.checked_add(width)? > picture.width
            || top.checked_add(height)? > picture.height
        {
            return None;
        }
        let step = width.max(height).div_ceil(LONGEST_SIDE);
        let samples = picture.colors.samples();
        let bytes_at = |x, y| &picture.bytes[(y * picture.width + x) * samples..][..samples];
        let pixel = |x: usize, y: usize| match *bytes_at(x, y) {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            ref grey => [grey[0], grey[0], grey[0], u8::MAX],
        };
        let row = |y: usize| (left..left + width).step_by(step).map(move |x| pixel(x, y));
        Some(Thumbnail {
            width: width.div_ceil(step),
            pixels: (top..top + height).step_by(step).flat_map(row).collect(),
        })
    }
}

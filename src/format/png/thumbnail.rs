//! Small copies of parts of other people's pictures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::dungeon::Pixels;
use crate::format::load_beside;

/// The most bytes that all the pictures of one map may have, as files and again as pixels.
const MOST_BYTES: usize = 256 << 20;
/// The most pixels along each side of a square that are mixed into one. More would only be slower.
const MOST_SAMPLES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Thumbnail {
    pub width: usize,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Arc<[[u8; 4]]>,
}

impl Thumbnail {
    pub const MAX_SIDE: usize = 48;
}

impl From<Pixels> for Thumbnail {
    fn from(pixels: Pixels) -> Self {
        Self { width: pixels.width, pixels: pixels.rgba.into() }
    }
}

/// The pictures that have been decoded, so that each file is read once.
pub(crate) struct PictureCache {
    known: HashMap<PathBuf, Option<Pixels>>,
    room: usize,
}

impl Default for PictureCache {
    fn default() -> Self {
        Self { known: HashMap::new(), room: MOST_BYTES }
    }
}

fn decode(path: &Path, room: &mut usize) -> Option<Pixels> {
    let (_, file) = load_beside(Some(Path::new("")), path, room).ok()?;
    let take_room = |width: usize, height: usize| {
        let bytes = width.saturating_mul(height).saturating_mul(size_of::<[u8; 4]>());
        room.checked_sub(bytes).map(|left| *room = left).is_some()
    };
    Pixels::decode(&file, take_room).ok()
}

/// The mean of some pixels, in which each counts as far as it is opaque.
fn mix(pixels: impl Iterator<Item = [u8; 4]>) -> [u8; 4] {
    let (mut colour, mut alpha, mut count) = ([0; 3], 0, 0);
    for pixel in pixels.map(|pixel| pixel.map(u32::from)) {
        colour = [0, 1, 2].map(|channel| colour[channel] + pixel[channel] * pixel[3]);
        alpha += pixel[3];
        count += 1;
    }
    let [red, green, blue] = colour.map(|sum| sum / alpha.max(1));
    [red, green, blue, alpha / u32::max(count, 1)].map(|channel| channel as u8)
}

/// Which of `length` old pixels in a line make the one at `index` of `new_length`.
fn samples(index: usize, length: usize, new_length: usize) -> impl Iterator<Item = usize> + Clone {
    let span = index * length / new_length..(index + 1) * length / new_length;
    span.clone().step_by(span.len().div_ceil(MOST_SAMPLES).max(1))
}

impl PictureCache {
    /// A part of a picture, scaled down to at most `longest` pixels on a side. Given the picture's
    /// width and height, `frame` returns the part's left, top, width and height.
    pub fn part(
        &mut self,
        path: &Path,
        frame: impl FnOnce([usize; 2]) -> [usize; 4],
        transparent: Option<[u8; 3]>,
        longest: usize,
    ) -> Option<Pixels> {
        let known = self.known.entry(path.into());
        let picture = known.or_insert_with(|| decode(path, &mut self.room)).as_ref()?;
        let [left, top, width, height] = frame([picture.width, picture.height()]);
        if width == 0
            || height == 0
            || left.checked_add(width)? > picture.width
            || top.checked_add(height)? > picture.height()
        {
            return None;
        }
        let old = |x: usize, y: usize| {
            let pixel @ [colour @ .., _] = picture.rgba[(top + y) * picture.width + left + x];
            if Some(colour) == transparent { [0; 4] } else { pixel }
        };
        let side = width.max(height);
        let [new_width, new_height] =
            [width, height].map(|length| (length * longest.min(side) / side).max(1));
        let new = |index: usize| {
            let columns = samples(index % new_width, width, new_width);
            let rows = samples(index / new_width, height, new_height);
            mix(rows.flat_map(|y| columns.clone().map(move |x| old(x, y))))
        };
        Some(Pixels { width: new_width, rgba: (0..new_width * new_height).map(new).collect() })
    }
}

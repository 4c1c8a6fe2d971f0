//! A kind's picture, fitted to the square that it is drawn in.

use crate::dungeon::{Picture, Pixels};

/// How many of a picture's pixels are kept for each that is drawn, so that an SVG can be enlarged.
const DETAIL: usize = 2;

pub(super) struct Thumbnail {
    original: Picture,
    side: usize,
    /// The pixels that are needed and nothing else, since a renderer decodes them for every cell.
    pub image: Picture,
    /// The width and the height at which it is drawn.
    pub size: [usize; 2],
    /// Whether each of its pixels is drawn as a whole number of pixels.
    pub is_crisp: bool,
}

impl Thumbnail {
    /// Fits the picture to a square of `side` pixels. A small one grows only by whole multiples.
    pub fn new(picture: &Picture, side: usize) -> Self {
        let side = side.max(1);
        let pixels = picture.pixels();
        let longest = pixels.width.max(pixels.height());
        let is_crisp = longest <= side;
        let drawn = if is_crisp { side / longest * longest } else { side };
        let size = [pixels.width, pixels.height()]
            .map(|length| ((length * drawn + longest / 2) / longest).max(1));
        let reduced = reduce(&pixels, longest.div_ceil(DETAIL * side));
        let image = Picture::from_pixels(&reduced).unwrap_or_else(|_| picture.clone());
        Self { original: picture.clone(), side, image, size, is_crisp }
    }

    /// Whether it was made from these arguments.
    pub fn is_of(&self, picture: &Picture, side: usize) -> bool {
        self.side == side.max(1) && self.original == *picture
    }
}

/// One pixel for each block of `factor` × `factor`.
fn reduce(pixels: &Pixels, factor: usize) -> Pixels {
    let mut rgba = Vec::new();
    for band in pixels.rgba.chunks(pixels.width * factor) {
        for left in (0..pixels.width).step_by(factor) {
            let right = pixels.width.min(left + factor);
            rgba.push(average(band.chunks(pixels.width).flat_map(|row| &row[left..right])));
        }
    }
    Pixels { width: pixels.width.div_ceil(factor), rgba }
}

/// The mean colour, in which each pixel counts as much as it is opaque.
fn average<'a>(block: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let mut sums = [0_u32; 3];
    let mut opacity = 0;
    let mut count = 0;
    for &[red, green, blue, alpha] in block {
        for (sum, channel) in sums.iter_mut().zip([red, green, blue]) {
            *sum += u32::from(channel) * u32::from(alpha);
        }
        opacity += u32::from(alpha);
        count += 1;
    }
    let [red, green, blue] = sums.map(|sum| (sum / opacity.max(1)) as u8);
    [red, green, blue, (opacity / count) as u8]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Columns that are red and transparent white in turn.
    fn stripes(width: usize, height: usize) -> Picture {
        let stripe = |index: usize| [[200, 0, 0, 255], [255, 255, 255, 0]][index % width % 2];
        Picture::from_pixels(&Pixels { width, rgba: (0..width * height).map(stripe).collect() })
            .unwrap()
    }

    #[test]
    fn a_small_picture_grows_by_a_whole_multiple() {
        let thumbnail = Thumbnail::new(&stripes(10, 5), 32);
        assert_eq!((thumbnail.size, thumbnail.is_crisp), ([30, 15], true));
    }

    #[test]
    fn a_large_picture_keeps_its_proportions_and_takes_no_colour_from_what_is_transparent() {
        let thumbnail = Thumbnail::new(&stripes(256, 64), 32);
        assert_eq!((thumbnail.size, thumbnail.is_crisp), ([32, 8], false));
        let pixels = thumbnail.image.pixels();
        assert_eq!((pixels.width, pixels.height(), pixels.rgba[9]), (64, 16, [200, 0, 0, 127]));
        assert_eq!(Thumbnail::new(&stripes(1, 255), 10).size, [1, 10]);
    }
}

//! A kind's own art.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use png::{BitDepth, ColorType, Decoder, Encoder, Transformations};

const ADDRESS_START: &str = "data:image/png;base64,";

/// A PNG of up to 256 × 256 pixels and 512 KiB. Cloning is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(Arc<Vec<u8>>);

/// Why some bytes are not a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadPicture {
    /// Another format, or no picture at all.
    #[error("a kind's picture has to be a PNG, and this is none")]
    NotPng,
    /// A PNG that can't be decoded, with the cause.
    #[error("the PNG is damaged or cut off: {0}")]
    Damaged(String),
    /// A width or a height, in that order, past [`Picture::MAX_SIDE`].
    #[error("the picture is {0} × {1} pixels, and the limit is 256 × 256")]
    TooLarge(usize, usize),
    /// More than [`Picture::MAX_BYTES`].
    #[error("the picture's file is past the limit of 512 KiB")]
    TooManyBytes,
    /// An address that doesn't hold the picture itself.
    #[error("a picture has to be “{ADDRESS_START}” and then a PNG; no other address is followed")]
    Address,
}

/// A decoded picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pixels {
    pub width: usize,
    /// Red, green, blue and alpha, row by row.
    pub rgba: Vec<[u8; 4]>,
}

impl Pixels {
    pub fn height(&self) -> usize {
        self.rgba.len() / self.width
    }

    /// Decodes a PNG, if `allow` takes its width and height.
    pub fn decode(
        png: &[u8],
        allow: impl FnOnce(usize, usize) -> bool,
    ) -> Result<Self, BadPicture> {
        if !png.starts_with(b"\x89PNG") {
            return Err(BadPicture::NotPng);
        }
        let damaged = |cause: png::DecodingError| BadPicture::Damaged(cause.to_string());
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        let (true, Some(length)) = (allow(width, height), reader.output_buffer_size()) else {
            return Err(BadPicture::TooLarge(width, height));
        };
        let mut bytes = vec![0; length];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        let pixel = |samples: &[u8]| match *samples {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            ref grey => [grey[0], grey[0], grey[0], u8::MAX],
        };
        let rgba = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(pixel);
        Ok(Self { width: frame.width as usize, rgba: rgba.collect() })
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.rgba.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

impl Picture {
    /// The most pixels on a side.
    pub const MAX_SIDE: usize = 256;
    /// The most bytes in its file.
    pub const MAX_BYTES: usize = 512 << 10;

    /// The picture that this PNG file holds.
    ///
    /// # Errors
    /// When it is no PNG, or is past a limit.
    pub fn new(png: Vec<u8>) -> Result<Self, BadPicture> {
        Pixels::decode(&png, |width, height| width.max(height) <= Self::MAX_SIDE)?;
        if png.len() > Self::MAX_BYTES {
            return Err(BadPicture::TooManyBytes);
        }
        Ok(Self(Arc::new(png)))
    }

    /// The PNG file.
    pub fn png(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn from_pixels(pixels: &Pixels) -> Result<Self, BadPicture> {
        Self::new(pixels.encode().map_err(|cause| BadPicture::Damaged(cause.to_string()))?)
    }

    pub(crate) fn pixels(&self) -> Pixels {
        Pixels::decode(&self.0, |_, _| true).expect("it was decoded when it was made")
    }

    pub(crate) fn from_address(address: &str) -> Result<Self, BadPicture> {
        let encoded = address.strip_prefix(ADDRESS_START).ok_or(BadPicture::Address)?;
        // The `base64` command breaks its lines.
        let encoded: String = encoded.split_ascii_whitespace().collect();
        Self::new(STANDARD_PAD_INDIFFERENT.decode(encoded).map_err(|_| BadPicture::Address)?)
    }

    /// A `data:` address that holds the file.
    pub(crate) fn address(&self) -> String {
        format!("{ADDRESS_START}{}", STANDARD.encode(self.png()))
    }

    /// A number that its clones share, and that no other picture has while this one lives.
    pub(crate) fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({} bytes)", self.0.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(width: usize, height: usize) -> Vec<u8> {
        let rgba = (0..width * height).map(|index| [index as u8, 2, 3, 128]).collect();
        Pixels { width, rgba }.encode().unwrap()
    }

    #[test]
    fn a_picture_keeps_its_pixels_through_its_address() {
        let picture = Picture::new(png(256, 3)).unwrap();
        let pixels = Picture::from_address(&picture.address()).unwrap().pixels();
        assert_eq!((pixels.width, pixels.height(), pixels.rgba[5]), (256, 3, [5, 2, 3, 128]));
    }

    #[test]
    fn each_sort_of_bad_picture_is_told_apart() {
        assert_eq!(Picture::new(png(2, 257)), Err(BadPicture::TooLarge(2, 257)));
        assert_eq!(Picture::new(b"GIF89a".to_vec()), Err(BadPicture::NotPng));
        assert!(matches!(Picture::new(png(9, 9)[..60].to_vec()), Err(BadPicture::Damaged(_))));
        let padded = [png(2, 2), vec![0; Picture::MAX_BYTES]].concat();
        assert_eq!(Picture::new(padded), Err(BadPicture::TooManyBytes));
        assert_eq!(Picture::from_address("goblin.png"), Err(BadPicture::Address));
    }
}

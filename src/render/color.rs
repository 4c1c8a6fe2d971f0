//! Palettes, colour ramps, and how numbers are spread over a ramp.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub type Rgb = [u8; 3];

pub(super) const fn hex(color: u32) -> Rgb {
    let [_, red, green, blue] = color.to_be_bytes();
    [red, green, blue]
}

/// The colours of the grid that come from no ramp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Palette {
    pub background: Rgb,
    pub text: Rgb,
    pub faint_text: Rgb,
    pub floor: Rgb,
    /// A cell that is out of play: it needs ∞, or can't be reached.
    pub void: Rgb,
    /// A cell that needs ∞ only because of the maximum HP.
    pub above_maximum: Rgb,
    pub wall: Rgb,
    pub mortar: Rgb,
    pub route: Rgb,
    pub warning: Rgb,
    /// The frame around a choke point, or around a first wrong cell.
    pub frame: Rgb,
    /// A line of code on a slide.
    pub code: Rgb,
    pub damage: Rgb,
    /// Blue, since green and the red of damage look alike to many people.
    pub healing: Rgb,
    pub safe: Rgb,
    pub doomed: Rgb,
}

impl Palette {
    pub const DARK: Self = Self {
        background: hex(0x121318),
        text: hex(0xE6E8EE),
        faint_text: hex(0x969BAB),
        floor: hex(0x2E313C),
        void: hex(0x1F2128),
        above_maximum: hex(0x1A5F9E),
        wall: hex(0x4B4F5E),
        mortar: hex(0x2A2C36),
        route: hex(0x54DCC8),
        warning: hex(0xFFD166),
        frame: hex(0xFFD166),
        code: hex(0xFFD166),
        damage: hex(0xE8603C),
        healing: hex(0x3B8FE8),
        safe: hex(0x1F6F8B),
        doomed: hex(0x7A3B2E),
    };

    pub const LIGHT: Self = Self {
        background: hex(0xECEEF2),
        text: hex(0x1B1D24),
        faint_text: hex(0x596072),
        floor: hex(0xFFFFFF),
        void: hex(0xDADDE4),
        above_maximum: hex(0x7DB8F2),
        wall: hex(0x7C8190),
        mortar: hex(0x5A5E6B),
        route: hex(0x16C2A9),
        frame: hex(0xB87400),
        code: hex(0x7A4A00),
        safe: hex(0x3F9FDB),
        doomed: hex(0xF5A488),
        ..Self::DARK
    };

    /// For the tiles of a Tiled map, which have to stay as released.
    pub const TILES: Self = Self { healing: hex(0x2FA678), ..Self::DARK };

    /// For a worksheet, which is printed.
    pub const PAPER: Self = Self {
        background: hex(0xFFFFFF),
        text: hex(0x000000),
        faint_text: hex(0x000000),
        wall: hex(0xFFFFFF),
        mortar: hex(0x000000),
        route: hex(0xFFFFFF),
        ..Self::LIGHT
    };

    /// Black or white, whichever reads better on `fill`. Either way the contrast is above 4.5.
    pub fn ink_on(fill: Rgb) -> Rgb {
        if luminance(fill) > 0.179 { [0; 3] } else { [255; 3] }
    }

    pub fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
        [0, 1, 2].map(|channel| {
            let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
            (from + (to - from) * share).round() as u8
        })
    }
}

/// Relative luminance, as WCAG defines it.
fn luminance(color: Rgb) -> f32 {
    let [red, green, blue] = color.map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// Colours for the numbers from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ramp([Rgb; 256]);

impl Ramp {
    pub(super) fn from_fn(color: impl Fn(f32) -> Rgb) -> Self {
        Self(std::array::from_fn(|index| color(index as f32 / 255.0)))
    }

    /// Magma, which is perceptually uniform and survives colour blindness. Its blackest end is left
    /// out, so that the lowest cells don't vanish into the background.
    pub fn heat() -> &'static Self {
        static HEAT: LazyLock<Ramp> = LazyLock::new(|| {
            Ramp::from_fn(|share| {
                colorous::MAGMA.eval_continuous(f64::from(0.14 + 0.83 * share)).as_array()
            })
        });
        &HEAT
    }

    /// From vermilion through the floor's colour to bluish green, a pair that colour-blind eyes
    /// tell apart.
    pub fn diverging(palette: &Palette) -> Self {
        Self::from_fn(|share| {
            let end = if share < 0.5 { palette.damage } else { palette.healing };
            Palette::mix(palette.floor, end, (share - 0.5).abs() * 2.0)
        })
    }

    #[inline]
    pub fn at(&self, share: f32) -> Rgb {
        self.0[usize::from((share * 255.0 + 0.5) as u8)]
    }
}

/// How numbers are spread over a ramp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    #[default]
    Linear,
    Log,
}

impl Scale {
    pub fn other(self) -> Self {
        if self == Self::Log { Self::Linear } else { Self::Log }
    }

    /// Maps `low..=high`, where `low` is at least 1, to `0.0..=1.0`.
    pub fn spanning(self, low: i32, high: i32) -> Spread {
        let mut spread = Spread { scale: self, low, inverse_low: 1.0 / low as f32, factor: 1.0 };
        spread.factor = if high > low { 1.0 / spread.share(high) } else { 0.0 };
        spread
    }
}

/// A [`Scale`] fitted to a range of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    scale: Scale,
    low: i32,
    inverse_low: f32,
    factor: f32,
}

impl Spread {
    #[inline]
    pub fn share(self, number: i32) -> f32 {
        // Subtracting first keeps neighbours apart even among ten-digit numbers.
        let above = (number - self.low) as f32;
        self.factor
            * match self.scale {
                Scale::Linear => above,
                Scale::Log => (above * self.inverse_low).ln_1p(),
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_readable_on_every_colour_of_every_ramp() {
        for ramp in [
            Ramp::heat().clone(),
            Ramp::diverging(&Palette::DARK),
            Ramp::diverging(&Palette::LIGHT),
        ] {
            for fill in ramp.0 {
                let [a, b] = [fill, Palette::ink_on(fill)].map(|color| luminance(color) + 0.05);
                assert!((a / b).max(b / a) >= 4.5, "{fill:?}");
            }
        }
    }

    #[test]
    fn safe_and_out_of_reach_differ_in_lightness_in_both_themes() {
        for palette in [Palette::DARK, Palette::LIGHT] {
            let [a, b] = [palette.safe, palette.void].map(|color| luminance(color) + 0.05);
            assert!((a / b).max(b / a) >= 2.0);
        }
    }

    #[test]
    fn damage_and_healing_differ_to_someone_who_cannot_tell_red_from_green() {
        // That leaves blue against yellow, which is red and green together.
        let blueness = |[red, green, blue]: Rgb| i32::from(blue) - i32::from(red.midpoint(green));
        for palette in [Palette::DARK, Palette::LIGHT] {
            assert!(blueness(palette.damage) < -80 && blueness(palette.healing) > 80);
        }
    }

    #[test]
    fn a_scale_spans_its_range() {
        for scale in [Scale::Linear, Scale::Log] {
            for (low, high) in [(1, 100), (1_638_300_000, 1_638_300_001)] {
                let spread = scale.spanning(low, high);
                assert_eq!(spread.share(low), 0.0);
                assert!((spread.share(high) - 1.0).abs() < 1e-5);
            }
        }
        assert!((Scale::Log.spanning(1, 100).share(10) - 0.5).abs() < 1e-5);
        assert_eq!(Scale::Linear.spanning(7, 7).share(7), 0.0);
    }
}

//! The figures of Play and the icons of kinds, for the window, pictures and pages alike.
//!
//! Each is drawn within a square, in hundredths of its side.

use super::Rgb;
use super::color::hex;
use super::svg::css;
use crate::dungeon::{Kind, Picture};

/// What a kind is drawn as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Art {
    Icon(&'static Figure),
    Picture(Picture),
}

impl Art {
    /// The kind's picture if it has one, and otherwise its icon.
    pub fn of(kind: &Kind) -> Option<Self> {
        match &kind.picture {
            Some(picture) => Some(Self::Picture(picture.clone())),
            None => Figure::icon(&kind.icon).map(Self::Icon),
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Figure {
    /// The name that files know the icon by.
    pub name: &'static str,
    pub parts: &'static [Part],
}

#[derive(Debug, PartialEq, Eq)]
pub enum Part {
    /// The corners of a convex shape, clockwise, with an outline.
    Shape(Rgb, &'static [[u8; 2]]),
    /// A convex shape without an outline.
    Patch(Rgb, &'static [[u8; 2]]),
    /// A centre and a radius, with an outline.
    Disc(Rgb, [u8; 2], u8),
    /// A disc without an outline.
    Dot(Rgb, [u8; 2], u8),
}

use Part::{Disc, Dot, Patch, Shape};

/// The colour of outlines.
pub const SHADOW: Rgb = hex(0x1A1C24);
const WHITE: Rgb = hex(0xFFFFFF);
const STEEL: Rgb = hex(0xC9D2E0);
const DARK_STEEL: Rgb = hex(0x7D889C);
const GOLD: Rgb = hex(0xFFCE54);
const RED: Rgb = hex(0xE8603C);
const TEAL: Rgb = hex(0x1FAE9A);
const SKIN: Rgb = hex(0xF6CDA9);
const BROWN: Rgb = hex(0x8A4B22);
const ROSE: Rgb = hex(0xEE6FA8);
const GREEN: Rgb = hex(0x3DCB8C);
const MOSS: Rgb = hex(0x86B93F);
const BONE: Rgb = hex(0xF1EBDA);
const VIOLET: Rgb = hex(0x9A7BDB);
const BLUE: Rgb = hex(0x58B7F0);

#[rustfmt::skip]
pub static KNIGHT: Figure = Figure { name: "knight", parts: &[
    Shape(DARK_STEEL, &[[37, 78], [48, 78], [48, 96], [35, 96]]),
    Shape(DARK_STEEL, &[[52, 78], [63, 78], [65, 96], [52, 96]]),
    Shape(STEEL, &[[35, 50], [65, 50], [68, 82], [32, 82]]),
    Shape(RED, &[[30, 8], [42, 2], [53, 7], [52, 20], [44, 18]]),
    Shape(STEEL, &[[40, 16], [60, 16], [69, 26], [69, 48], [60, 54], [40, 54], [31, 48], [31, 26]]),
    Shape(SHADOW, &[[40, 30], [68, 30], [68, 36], [40, 36]]),
    Shape(SHADOW, &[[53, 36], [57, 36], [57, 47], [53, 47]]),
    Shape(WHITE, &[[82, 18], [87, 27], [86, 64], [78, 64], [77, 27]]),
    Shape(GOLD, &[[71, 63], [93, 63], [93, 69], [71, 69]]),
    Disc(DARK_STEEL, [82, 75], 6),
    Shape(TEAL, &[[12, 54], [44, 54], [44, 74], [28, 90], [12, 74]]),
    Dot(GOLD, [28, 68], 5),
]};

#[rustfmt::skip]
pub static PRINCESS: Figure = Figure { name: "princess", parts: &[
    Shape(BROWN, &[[38, 20], [62, 20], [70, 34], [72, 62], [28, 62], [30, 34]]),
    Shape(ROSE, &[[42, 50], [58, 50], [80, 96], [20, 96]]),
    Shape(hex(0xFFD9EA), &[[50, 64], [61, 96], [39, 96]]),
    Disc(SKIN, [50, 38], 15),
    Dot(SHADOW, [44, 38], 2), Dot(SHADOW, [56, 38], 2), Dot(RED, [50, 46], 2),
    Shape(GOLD, &[[33, 5], [64, 24], [36, 24]]),
    Shape(GOLD, &[[67, 5], [64, 24], [36, 24]]),
    Shape(GOLD, &[[50, 2], [64, 24], [36, 24]]),
]};

/// Monsters, traps, potions and treasure.
#[rustfmt::skip]
pub static ICONS: [Figure; 14] = [
    Figure { name: "goblin", parts: &[
        Shape(MOSS, &[[2, 22], [34, 38], [26, 62]]), Shape(MOSS, &[[98, 22], [74, 62], [66, 38]]),
        Disc(MOSS, [50, 55], 33),
        Shape(GOLD, &[[29, 42], [45, 50], [32, 56]]), Shape(GOLD, &[[71, 42], [68, 56], [55, 50]]),
        Patch(SHADOW, &[[34, 67], [66, 67], [58, 78], [42, 78]]),
        Patch(WHITE, &[[39, 67], [46, 67], [43, 75]]), Patch(WHITE, &[[54, 67], [61, 67], [57, 75]]),
    ]},
    Figure { name: "skeleton", parts: &[
        Shape(BONE, &[[31, 60], [69, 60], [66, 94], [34, 94]]), Disc(BONE, [50, 42], 35),
        Dot(SHADOW, [36, 44], 10), Dot(SHADOW, [64, 44], 10), Patch(SHADOW, &[[50, 55], [56, 68], [44, 68]]),
        Patch(SHADOW, &[[43, 80], [46, 80], [46, 94], [43, 94]]),
        Patch(SHADOW, &[[54, 80], [57, 80], [57, 94], [54, 94]]),
    ]},
    Figure { name: "bat", parts: &[
        Shape(VIOLET, &[[16, 24], [44, 46], [40, 70], [2, 62]]), Shape(VIOLET, &[[84, 24], [98, 62], [60, 70], [56, 46]]),
        Shape(VIOLET, &[[36, 20], [49, 40], [35, 46]]), Shape(VIOLET, &[[64, 20], [65, 46], [51, 40]]),
        Disc(VIOLET, [50, 56], 20), Dot(GOLD, [42, 52], 4), Dot(GOLD, [58, 52], 4),
    ]},
    Figure { name: "slime", parts: &[
        Shape(TEAL, &[[40, 20], [60, 20], [80, 38], [94, 74], [84, 88], [16, 88], [6, 74], [20, 38]]),
        Dot(WHITE, [37, 55], 9), Dot(WHITE, [63, 55], 9), Dot(SHADOW, [39, 57], 4), Dot(SHADOW, [61, 57], 4),
    ]},
    Figure { name: "ghost", parts: &[
        Shape(WHITE, &[[18, 74], [40, 74], [20, 96]]), Shape(WHITE, &[[38, 74], [62, 74], [50, 96]]),
        Shape(WHITE, &[[60, 74], [82, 74], [80, 96]]),
        Shape(WHITE, &[[38, 6], [62, 6], [80, 26], [82, 78], [18, 78], [20, 26]]),
        Dot(SHADOW, [38, 36], 7), Dot(SHADOW, [62, 36], 7), Dot(SHADOW, [50, 58], 8),
    ]},
    Figure { name: "demon", parts: &[
        Shape(BONE, &[[10, 4], [42, 32], [22, 46]]), Shape(BONE, &[[90, 4], [78, 46], [58, 32]]),
        Shape(RED, &[[32, 26], [68, 26], [84, 50], [66, 88], [50, 96], [34, 88], [16, 50]]),
        Shape(GOLD, &[[27, 44], [45, 54], [31, 59]]), Shape(GOLD, &[[73, 44], [69, 59], [55, 54]]),
        Patch(SHADOW, &[[37, 72], [63, 72], [50, 84]]),
    ]},
    Figure { name: "fire", parts: &[
        Shape(RED, &[[24, 26], [52, 56], [50, 94], [28, 86], [17, 62]]),
        Shape(RED, &[[56, 4], [79, 44], [83, 68], [72, 88], [50, 96], [32, 86], [30, 52]]),
        Patch(GOLD, &[[54, 44], [67, 72], [62, 86], [51, 90], [40, 85], [38, 70]]),
    ]},
    Figure { name: "spikes", parts: &[
        Shape(STEEL, &[[20, 26], [35, 80], [6, 80]]), Shape(STEEL, &[[80, 26], [94, 80], [65, 80]]),
        Shape(STEEL, &[[50, 8], [66, 80], [34, 80]]), Shape(DARK_STEEL, &[[3, 78], [97, 78], [97, 92], [3, 92]]),
    ]},
    Figure { name: "pit", parts: &[
        Shape(DARK_STEEL, &[[28, 24], [72, 24], [97, 52], [72, 82], [28, 82], [3, 52]]),
        Patch(SHADOW, &[[32, 36], [68, 36], [85, 55], [68, 75], [32, 75], [15, 55]]),
    ]},
    Figure { name: "potion", parts: &[
        Shape(STEEL, &[[40, 16], [60, 16], [60, 44], [40, 44]]), Shape(BROWN, &[[37, 5], [63, 5], [61, 18], [39, 18]]),
        Disc(GREEN, [50, 65], 31), Dot(hex(0xD9FBEA), [39, 54], 7),
    ]},
    Figure { name: "heart", parts: &[
        Disc(ROSE, [31, 36], 23), Disc(ROSE, [69, 36], 23), Shape(ROSE, &[[14, 52], [86, 52], [50, 92]]),
        Patch(ROSE, &[[14, 44], [50, 30], [86, 44], [83, 54], [17, 54]]), Dot(hex(0xFFD9EA), [27, 30], 6),
    ]},
    Figure { name: "chest", parts: &[
        Shape(BROWN, &[[8, 46], [92, 46], [92, 88], [8, 88]]),
        Shape(hex(0xB5692F), &[[20, 18], [80, 18], [92, 32], [92, 48], [8, 48], [8, 32]]),
        Shape(GOLD, &[[40, 38], [60, 38], [60, 64], [40, 64]]), Dot(SHADOW, [50, 52], 4),
    ]},
    Figure { name: "gem", parts: &[
        Shape(BLUE, &[[28, 16], [72, 16], [94, 42], [50, 92], [6, 42]]),
        Patch(hex(0xC4E8FF), &[[40, 19], [60, 19], [68, 42], [32, 42]]), Patch(hex(0x2F8FD0), &[[32, 42], [68, 42], [50, 88]]),
    ]},
    Figure { name: "coin", parts: &[
        Disc(GOLD, [50, 50], 40), Dot(hex(0xE0A526), [50, 50], 28), Patch(GOLD, &[[50, 30], [64, 50], [50, 70], [36, 50]]),
    ]},
];

impl Figure {
    pub fn icon(name: &str) -> Option<&'static Self> {
        ICONS.iter().find(|icon| icon.name == name)
    }

    /// SVG elements for a view box of 100 by 100.
    pub fn svg(&self) -> String {
        let edge = format!(r#" stroke="{}" stroke-width="2" stroke-linejoin="round""#, css(SHADOW));
        let part = |part: &Part| {
            let edge = if matches!(part, Shape(..) | Disc(..)) { &*edge } else { "" };
            match *part {
                Shape(fill, corners) | Patch(fill, corners) => {
                    let points: Vec<_> = corners.iter().map(|[x, y]| format!("{x},{y}")).collect();
                    format!(
                        r#"<polygon points="{}" fill="{}"{edge}/>"#,
                        points.join(" "),
                        css(fill)
                    )
                }
                Disc(fill, [x, y], radius) | Dot(fill, [x, y], radius) => {
                    format!(
                        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"{edge}/>"#,
                        css(fill)
                    )
                }
            }
        };
        self.parts.iter().map(part).collect()
    }
}

//! The figures of Play. Each is drawn within a square, in hundredths of its side.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::ui::theme::hex;

const STEEL: Color32 = hex(0xC9D2E0);
const DARK_STEEL: Color32 = hex(0x7D889C);
const SHADOW: Color32 = hex(0x1A1C24);
const GOLD: Color32 = hex(0xFFCE54);
const RED: Color32 = hex(0xE8603C);
const TEAL: Color32 = hex(0x1FAE9A);
const SKIN: Color32 = hex(0xF6CDA9);
const HAIR: Color32 = hex(0x8A4B22);
const ROSE: Color32 = hex(0xEE6FA8);
const GREEN: Color32 = hex(0x3DCB8C);

pub struct Pen<'a> {
    pub painter: &'a Painter,
    pub square: Rect,
}

impl Pen<'_> {
    fn at(&self, [x, y]: [u8; 2]) -> Pos2 {
        self.square.lerp_inside(vec2(x.into(), y.into()) / 100.0)
    }

    fn edge(&self) -> Stroke {
        Stroke::new((self.square.width() / 60.0).clamp(0.6, 1.6), SHADOW)
    }

    /// The corners of a convex shape, clockwise.
    fn shape(&self, fill: Color32, corners: &[[u8; 2]]) {
        self.painter.add(Shape::convex_polygon(
            corners.iter().map(|&corner| self.at(corner)).collect(),
            fill,
            self.edge(),
        ));
    }

    fn disc(&self, fill: Color32, center: [u8; 2], radius: u8) {
        self.painter.circle(
            self.at(center),
            self.square.width() * f32::from(radius) / 100.0,
            fill,
            self.edge(),
        );
    }

    fn dot(&self, fill: Color32, center: [u8; 2], radius: u8) {
        self.painter.circle_filled(
            self.at(center),
            self.square.width() * f32::from(radius) / 100.0,
            fill,
        );
    }

    pub fn knight(&self) {
        self.shape(DARK_STEEL, &[[37, 78], [48, 78], [48, 96], [35, 96]]);
        self.shape(DARK_STEEL, &[[52, 78], [63, 78], [65, 96], [52, 96]]);
        self.shape(STEEL, &[[35, 50], [65, 50], [68, 82], [32, 82]]);
        self.shape(RED, &[[30, 8], [42, 2], [53, 7], [52, 20], [44, 18]]);
        self.shape(
            STEEL,
            &[[40, 16], [60, 16], [69, 26], [69, 48], [60, 54], [40, 54], [31, 48], [31, 26]],
        );
        self.shape(SHADOW, &[[40, 30], [68, 30], [68, 36], [40, 36]]);
        self.shape(SHADOW, &[[53, 36], [57, 36], [57, 47], [53, 47]]);
        self.shape(Color32::WHITE, &[[82, 18], [87, 27], [86, 64], [78, 64], [77, 27]]);
        self.shape(GOLD, &[[71, 63], [93, 63], [93, 69], [71, 69]]);
        self.disc(DARK_STEEL, [82, 75], 6);
        self.shape(TEAL, &[[12, 54], [44, 54], [44, 74], [28, 90], [12, 74]]);
        self.dot(GOLD, [28, 68], 5);
    }

    pub fn princess(&self) {
        self.shape(HAIR, &[[38, 20], [62, 20], [70, 34], [72, 62], [28, 62], [30, 34]]);
        self.shape(ROSE, &[[42, 50], [58, 50], [80, 96], [20, 96]]);
        self.shape(hex(0xFFD9EA), &[[50, 64], [61, 96], [39, 96]]);
        self.disc(SKIN, [50, 38], 15);
        self.dot(SHADOW, [44, 38], 2);
        self.dot(SHADOW, [56, 38], 2);
        self.dot(RED, [50, 46], 2);
        for peak in [[33, 5], [67, 5], [50, 2]] {
            self.shape(GOLD, &[peak, [64, 24], [36, 24]]);
        }
    }

    pub fn flame(&self) {
        self.shape(RED, &[[24, 26], [52, 56], [50, 94], [28, 86], [17, 62]]);
        self.shape(RED, &[[56, 4], [79, 44], [83, 68], [72, 88], [50, 96], [32, 86], [30, 52]]);
        self.painter.add(Shape::convex_polygon(
            [[54, 44], [67, 72], [62, 86], [51, 90], [40, 85], [38, 70]]
                .map(|corner| self.at(corner))
                .into(),
            GOLD,
            Stroke::NONE,
        ));
    }

    pub fn potion(&self) {
        self.shape(STEEL, &[[40, 16], [60, 16], [60, 44], [40, 44]]);
        self.shape(HAIR, &[[37, 5], [63, 5], [61, 18], [39, 18]]);
        self.disc(GREEN, [50, 65], 31);
        self.dot(hex(0xD9FBEA), [39, 54], 7);
    }
}

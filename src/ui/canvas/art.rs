//! Drawing a figure.

use egui::{Painter, Rect, Shape, Stroke, vec2};

use crate::render::art::{Figure, Part, SHADOW};
use crate::ui::theme::color;

pub fn paint_figure(painter: &Painter, square: Rect, figure: &Figure) {
    let at = |[x, y]: [u8; 2]| square.lerp_inside(vec2(x.into(), y.into()) / 100.0);
    for part in figure.parts {
        let edge = match part {
            Part::Shape(..) | Part::Disc(..) => {
                Stroke::new((square.width() / 60.0).clamp(0.6, 1.6), color(SHADOW))
            }
            Part::Patch(..) | Part::Dot(..) => Stroke::NONE,
        };
        match *part {
            Part::Shape(fill, corners) | Part::Patch(fill, corners) => painter.add(
                Shape::convex_polygon(corners.iter().copied().map(at).collect(), color(fill), edge),
            ),
            Part::Disc(fill, center, radius) | Part::Dot(fill, center, radius) => painter.circle(
                at(center),
                square.width() * f32::from(radius) / 100.0,
                color(fill),
                edge,
            ),
        };
    }
}

//! Cells that are large enough for a shape and for text.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, vec2};

use crate::render::{Face, Palette, Pattern};
use crate::ui::theme::{self, OUTLINE, color};

/// The side from which a cell is a tile and not a texel.
pub const SMALLEST_TILE: f32 = 17.0;
/// The side from which a tile has room for two numbers.
pub const SMALLEST_FULL_TILE: f32 = 36.0;
const SMALLEST_TEXT: f32 = 7.0;

/// The part of a cell that its tile covers.
pub fn inner(cell: Rect) -> Rect {
    cell.shrink(if cell.width() < SMALLEST_FULL_TILE { 0.5 } else { 1.0 })
}

pub fn rounding(cell: Rect) -> f32 {
    (cell.width() / 14.0).min(7.0).floor()
}

pub fn paint_ground(painter: &Painter, cell: Rect, face: &Face, palette: &Palette) {
    let tile = inner(cell);
    painter.rect_filled(tile, rounding(cell), color(face.fill));
    let stroke = Stroke::new((cell.width() / 50.0).max(1.0), color(face.stroke_color()));
    for &[x1, y1, x2, y2] in face.strokes() {
        painter
            .line_segment([tile.lerp_inside(vec2(x1, y1)), tile.lerp_inside(vec2(x2, y2))], stroke);
    }
    if face.pattern == Pattern::Framed {
        let frame = Stroke::new((cell.width() / 18.0).max(2.0), color(palette.frame));
        painter.rect_stroke(tile, rounding(cell), frame, StrokeKind::Inside);
    }
}

/// The size at which `text` fits, unless that is too small to read. Sizes come in steps, to keep the
/// font atlas small.
pub fn text_size(text: &str, width: f32, largest: f32) -> Option<f32> {
    let size = Face::fitted_size(text, width, largest);
    let step = if size < 12.0 { 0.5 } else { (size / 12.0).floor() };
    Some((size / step).floor() * step).filter(|&size| size >= SMALLEST_TEXT && !text.is_empty())
}

fn main_size(text: &str, side: f32) -> Option<f32> {
    text_size(text, side * 0.86, (side * 0.27).max(11.0))
}

/// The main text and its size. Where it doesn't fit, its first line or number stands alone.
fn main_text(face: &Face, side: f32) -> Option<(&str, f32)> {
    let has_room = side >= SMALLEST_FULL_TILE;
    let first_number = face.main.split_once([',', ' ']).map(|(first, _)| first);
    let texts = [has_room.then_some(&face.main[..]), face.main.lines().next(), first_number];
    texts.into_iter().flatten().find_map(|text| Some((text, main_size(text, side)?)))
}

pub fn paint_labels(painter: &Painter, cell: Rect, face: &Face) {
    let (side, ink) = (cell.width(), color(face.ink));
    if let Some((text, size)) = main_text(face, side) {
        for (line, offset) in Face::lines(text) {
            let middle = cell.center() + vec2(0.0, offset * size);
            painter.text(middle, Align2::CENTER_CENTER, line, theme::bold(size), ink);
        }
    }
    if side >= SMALLEST_FULL_TILE {
        if let Some(art) = &face.art {
            let [left, top, width] = Face::ICON;
            let square =
                Rect::from_min_size(cell.lerp_inside(vec2(left, top)), vec2(width, width) * side);
            super::paint_art(painter, square, art);
        }
        if let Some(size) = text_size(&face.corner, side * 0.64, (side * 0.17).clamp(8.5, 24.0)) {
            painter.text(
                cell.lerp_inside(vec2(0.08, 0.05)),
                Align2::LEFT_TOP,
                &face.corner,
                theme::regular(size),
                ink,
            );
        }
    } else if face.main.is_empty()
        && let Some(size) = main_size(&face.corner, side * 0.9)
    {
        painter.text(cell.center(), Align2::CENTER_CENTER, &face.corner, theme::regular(size), ink);
    }
}

/// Clears the route's line from under a cell's number.
pub fn paint_stop(painter: &Painter, cell: Rect, face: &Face, ring: Color32) {
    let side = cell.width();
    let Some((text, size)) = main_text(face, side) else { return };
    let text = painter.layout_no_wrap(text.into(), theme::bold(size), ring).size();
    let is_one_line = text.y < 1.6 * size;
    let is_round = is_one_line && text.x < side * 0.42;
    let pad = if is_round {
        egui::Vec2::splat((side * 0.48).max(text.x + 10.0))
    } else {
        vec2(
            (text.x + (side * 0.18).max(10.0)).min(side * 0.96),
            (size * 1.55).max(text.y + size * 0.4),
        )
    };
    let pad = Rect::from_center_size(
        cell.center(),
        pad.max(vec2(size, size) * 1.55).max(vec2(20.0, 20.0)).min(cell.size()),
    );
    let (rounding, width) =
        (if is_one_line { pad.height() / 2.0 } else { size * 0.6 }, (side / 40.0).max(1.2));
    painter.rect(
        pad,
        rounding,
        color(face.fill),
        Stroke::new(width + 2.5, OUTLINE),
        StrokeKind::Middle,
    );
    painter.rect_stroke(pad, rounding, Stroke::new(width, ring), StrokeKind::Middle);
}

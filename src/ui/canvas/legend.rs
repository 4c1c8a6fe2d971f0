//! What the colours mean.

use egui::{Align2, Mesh, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::tiles;
use crate::render::{Face, Legend, Ramp};
use crate::ui::theme::{self, Colors, color};

pub const HEIGHT: f32 = 52.0;

pub fn ui(ui: &mut Ui, rect: Rect, legend: &Legend, colors: &Colors) {
    let description = paint(ui, rect, legend, colors);
    ui.interact(rect, super::id().with("legend"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, &description));
}

/// Draws the legend, and returns it in words.
fn paint(ui: &Ui, rect: Rect, legend: &Legend, colors: &Colors) -> String {
    let write = |at, align, text: &str| {
        ui.painter().text(at, align, text, theme::regular(11.5), colors.faint)
    };
    match legend {
        Legend::Ramp { ramp, low, high, caption } => {
            let width =
                (rect.width() - 16.0 * high.len().max(low.len()) as f32 - 30.0).clamp(20.0, 260.0);
            let bar = Rect::from_center_size(rect.center() - vec2(0.0, 10.0), vec2(width, 10.0));
            ui.painter().add(gradient(bar, ramp));
            write(bar.left_center() - vec2(8.0, 0.0), Align2::RIGHT_CENTER, low);
            write(bar.right_center() + vec2(8.0, 0.0), Align2::LEFT_CENTER, high);
            write(bar.center_bottom() + vec2(0.0, 7.0), Align2::CENTER_TOP, caption);
            format!("{caption}, from {low} to {high}")
        }
        Legend::Keys(keys) => {
            paint_keys(ui, rect, keys, colors);
            keys.iter().map(|&(_, name)| name).collect::<Vec<_>>().join(", ")
        }
        Legend::Caption(caption) => {
            write(rect.center(), Align2::CENTER_CENTER, caption);
            caption.clone()
        }
        Legend::WithKeys(legend, keys) => {
            const KEY: egui::Vec2 = vec2(136.0, 16.0);
            let both = Rect::from_center_size(rect.center(), rect.size().min(vec2(500.0, HEIGHT)));
            let (left, right) = both.split_left_right_at_x(both.right() - KEY.x);
            let mut words = vec![paint(ui, left, legend, colors)];
            for (index, (face, name)) in keys.iter().enumerate() {
                let down = (index as f32 - keys.len() as f32 / 2.0) * KEY.y;
                let swatch =
                    Rect::from_min_size(right.left_center() + vec2(0.0, down), vec2(KEY.y, KEY.y));
                paint_swatch(ui, swatch, face, colors);
                write(swatch.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, name);
                words.push((*name).into());
            }
            words.join(", ")
        }
    }
}

/// Draws one key. It is outlined, since a face may be nearly the colour of the background.
fn paint_swatch(ui: &Ui, swatch: Rect, face: &Face, colors: &Colors) {
    tiles::paint_ground(ui.painter(), swatch, face, colors.palette);
    let edge = Stroke::new(1.0, colors.faint.gamma_multiply(0.5));
    ui.painter().rect_stroke(swatch.shrink(0.5), 2.0, edge, StrokeKind::Inside);
}

fn gradient(bar: Rect, ramp: &Ramp) -> Mesh {
    const STEPS: u32 = 32;
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let share = step as f32 / STEPS as f32;
        for down in [0.0, 1.0] {
            mesh.colored_vertex(bar.lerp_inside(vec2(share, down)), color(ramp.at(share)));
        }
    }
    (0..2 * STEPS).for_each(|index| mesh.add_triangle(index, index + 1, index + 2));
    mesh
}

/// Draws the legend's keys in one row, or in two where that is too wide.
fn paint_keys(ui: &Ui, rect: Rect, keys: &[(Face, &str)], colors: &Colors) {
    const KEY: egui::Vec2 = vec2(104.0, 22.0);
    let across =
        if KEY.x * keys.len() as f32 <= rect.width() { keys.len() } else { keys.len().div_ceil(2) };
    let corner =
        rect.center() - KEY * vec2(across as f32, keys.len().div_ceil(across) as f32) / 2.0;
    for (index, (face, name)) in keys.iter().enumerate() {
        let swatch = Rect::from_min_size(
            corner + KEY * vec2((index % across) as f32, (index / across) as f32),
            vec2(19.0, 19.0),
        );
        paint_swatch(ui, swatch, face, colors);
        ui.painter().text(
            swatch.right_center() + vec2(6.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            theme::regular(11.5),
            colors.faint,
        );
    }
}

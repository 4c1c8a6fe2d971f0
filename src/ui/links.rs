//! Text in which a position such as `(2, 5)` is a link to that cell.

use std::ops::Range;

use egui::text::{CCursor, LayoutJob};
use egui::{Color32, CursorIcon, Frame, Rect, Role, Sense, TextFormat, Ui, WidgetInfo};

use super::scene::Scene;
use super::theme::{self, RADIUS, Tone};
use crate::dungeon::Pos;
use crate::editor::LevelAction;

const BODY: f32 = 13.5;

/// The positions in `text`, each with the bytes that it takes.
fn positions(text: &str) -> impl Iterator<Item = (Range<usize>, Pos)> {
    text.match_indices('(').filter_map(|(start, _)| {
        let (inside, _) = text[start + 1..].split_once(')')?;
        let (row, column) = inside.split_once(',')?;
        let pos = Pos::new(row.parse().ok()?, column.trim().parse().ok()?);
        Some((start..start + inside.len() + 2, pos))
    })
}

pub fn label(ui: &mut Ui, scene: &mut Scene<'_>, sentence: &str) {
    text(ui, scene, sentence, BODY, |_| true);
}

pub fn text(
    ui: &mut Ui,
    scene: &mut Scene<'_>,
    text: &str,
    size: f32,
    is_cell: impl Fn(Pos) -> bool,
) {
    let inks = [scene.colors.text, scene.colors.accent.ink];
    linked(ui, scene, text, size, inks, is_cell);
}

pub fn callout(ui: &mut Ui, scene: &mut Scene<'_>, tone: Tone, text: &str) {
    Frame::new().fill(tone.fill).corner_radius(RADIUS).inner_margin(9).show(ui, |ui| {
        ui.set_width(ui.available_width());
        linked(ui, scene, text, BODY, [tone.ink; 2], |_| true);
    });
}

fn linked(
    ui: &mut Ui,
    scene: &mut Scene<'_>,
    text: &str,
    size: f32,
    [ink, link_ink]: [Color32; 2],
    is_cell: impl Fn(Pos) -> bool,
) {
    let grid = scene.workspace.grid();
    let links: Vec<_> =
        positions(text).filter(|&(_, pos)| grid.size().contains(pos) && is_cell(pos)).collect();
    let plain = TextFormat::simple(theme::regular(size), ink);
    let underline = (1.0, link_ink.gamma_multiply(0.4)).into();
    let (mut job, mut written) = (LayoutJob::default(), 0);
    for (bytes, _) in &links {
        job.append(&text[written..bytes.start], 0.0, plain.clone());
        job.append(
            &text[bytes.clone()],
            0.0,
            TextFormat { color: link_ink, underline, ..plain.clone() },
        );
        written = bytes.end;
    }
    job.append(&text[written..], 0.0, plain);
    job.wrap.max_width = ui.available_width();
    let galley = ui.painter().layout_job(job);
    let whole = ui.label(galley.clone());
    for (bytes, pos) in links {
        let place =
            |byte: usize| galley.pos_from_cursor(CCursor::new(text[..byte].chars().count()));
        let (start, end) = (place(bytes.start), place(bytes.end));
        let right = if start.top() == end.top() { end.right() } else { galley.size().x };
        let rect = Rect::from_x_y_ranges(start.left()..=right, start.y_range());
        let link = ui.interact(
            rect.translate(whole.rect.min.to_vec2()),
            whole.id.with(bytes.start),
            Sense::click(),
        );
        link.widget_info(|| WidgetInfo::labeled(Role::Link, true, format!("Go to {pos}")));
        if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            scene.send(LevelAction::GoTo(pos));
        }
    }
}

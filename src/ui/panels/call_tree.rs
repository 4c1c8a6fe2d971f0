//! The latest calls of a recursion, each under its caller and with its result.

use egui::{Align2, Sense, Stroke, Ui, pos2, vec2};

use super::listing;
use crate::lesson::{CallKind, CallTree, MadeCall, Method, Stepper};
use crate::phrasing::grouped;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

const SHOWN: usize = 16;
const ROW: f32 = 15.0;
const LABEL_WIDTH: f32 = 170.0;

pub fn ui(ui: &mut Ui, scene: &Scene<'_>, tree: &CallTree, stepper: &Stepper) {
    let (colors, method) = (scene.colors, stepper.method());
    widgets::section(ui, "Call tree", |ui| {
        listing::lit_lines_ui(ui, scene, stepper, 11.0);
        let again = if method == Method::Memo { "cached" } else { "repeated" };
        ui.label(format!(
            "Calls so far: {}, of which {} {again}",
            grouped(tree.calls),
            grouped(tree.again)
        ));
        let calls: Vec<_> =
            tree.latest.iter().skip(tree.latest.len().saturating_sub(SHOWN)).collect();
        if tree.latest.len() > SHOWN {
            ui.weak(format!("The last {SHOWN}; step back for those before"));
        }
        let depths = || calls.iter().map(|call| call.pos.moves());
        let (shallowest, deepest) = (depths().min().unwrap_or(0), depths().max().unwrap_or(0));
        let (frame, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), ROW * calls.len() as f32),
            Sense::hover(),
        );
        let indent = ((frame.width() - LABEL_WIDTH) / (deepest - shallowest + 1) as f32).min(16.0);
        for (row, &&MadeCall { pos, kind, result }) in calls.iter().enumerate() {
            let at = frame.min
                + vec2(indent * (pos.moves() - shallowest + 1) as f32, ROW * (row as f32 + 0.5));
            if pos.moves() > 0 {
                let caller = calls[..row].iter().rposition(|other| other.pos.moves() < pos.moves());
                let (x, top) = (
                    at.x - indent + 4.0,
                    frame.top() + caller.map_or(0.0, |row| ROW * (row + 1) as f32),
                );
                ui.painter().line(
                    vec![pos2(x, top), pos2(x, at.y), at - vec2(2.0, 0.0)],
                    Stroke::new(1.0, colors.faint),
                );
            }
            let call = match result {
                Some(result) => format!("{pos} = {result}"),
                None => format!("{pos} is waiting"),
            };
            let (text, ink) = match kind {
                CallKind::First if result.is_none() => (call, colors.warning.ink),
                CallKind::First => (call, colors.text),
                CallKind::Repeated => (format!("{call}, repeated"), colors.bad.ink),
                CallKind::Cached => (format!("{call}, cached"), colors.good.ink),
            };
            ui.painter().text(at, Align2::LEFT_CENTER, text, theme::regular(12.0), ink);
        }
    });
}

//! Each level's answer, as it follows a number that is being dragged.

use std::cmp::Ordering;

use egui::{Align, Label, Layout, RichText, ScrollArea, Ui, UiBuilder};

use super::form::Form;
use super::preview;
use crate::editor::dialogs::{Forecast, Forecasts};
use crate::phrasing::count;
use crate::solver::Required;

const ROW: f32 = 20.0;
const MOST_ROWS: usize = 10;

/// Lists the answers before and after, and marks the levels whose intents would be broken.
pub fn answers_ui(ui: &mut Ui, form: &Form<'_, '_>, forecasts: &Forecasts) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let rows = file.levels().len().min(MOST_ROWS) as f32;
    let frame = preview::frame(ui, colors, rows * ROW + 16.0);
    let mut inside = ui.new_child(UiBuilder::new().max_rect(frame.shrink2(egui::vec2(12.0, 8.0))));
    let Some(forecasts) = forecasts.ready() else {
        inside.weak("Working…");
        return;
    };
    inside.spacing_mut().item_spacing.y = 0.0;
    inside.spacing_mut().interact_size.y = ROW;
    let area =
        ScrollArea::vertical().id_salt("forecasts").auto_shrink(false).min_scrolled_height(ROW);
    area.show_rows(&mut inside, ROW, forecasts.len(), |ui, rows| {
        for &Forecast { level, before, after, breach, easier, .. } in &forecasts[rows] {
            let name =
                |answer: Required| answer.hp().map_or("no route".into(), |hp| hp.to_string());
            let ink = match after.cmp(&before) {
                Ordering::Greater => colors.bad.ink,
                Ordering::Less => colors.good.ink,
                Ordering::Equal => colors.faint,
            };
            let row = egui::vec2(ui.available_width() - 8.0, ROW);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                ui.colored_label(ink, format!("{} → {}", name(before), name(after)));
                let is_broken_now = file.levels()[level].document().is_broken();
                let outcome = if is_broken_now { "Still broken" } else { "Breaks its intent" };
                let broken = breach.map(|it| format!("{outcome}: {}", it.label()));
                let easier = easier
                    .map(|[meant, now]| format!("Foresight {} → {}", meant.label(), now.label()));
                if let Some(warning) = broken.or(easier) {
                    ui.add_space(8.0);
                    ui.label(RichText::new(warning).small().color(colors.warning.ink));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(file.level_name(level)).truncate())
                });
            });
        }
    });
}

/// One line on how many cells change, after `subject`, and on any that a kind would take over.
pub fn cells_ui(ui: &mut Ui, form: &Form<'_, '_>, subject: &str, forecasts: &Forecasts) {
    let colors = form.scene.colors;
    let Some(forecasts) = forecasts.ready() else {
        ui.label(" ");
        return;
    };
    let total = |of: fn(&Forecast) -> usize| forecasts.iter().map(of).sum::<usize>();
    let (mut text, mut ink) =
        (format!("{subject} {}.", count(total(|it| it.reached), "cell")), colors.faint);
    if let joined @ 1.. = total(|it| it.joined) {
        text += &format!(" It takes over {} of that value.", count(joined, "unnamed cell"));
        ink = colors.warning.ink;
    }
    ui.add(Label::new(RichText::new(text).color(ink)).truncate());
}

//! Naming and rebalancing a kind, and replacing a value. Each level's answer follows the number.

use std::cmp::Ordering;

use egui::{
    Align, Button, Label, Layout, RichText, ScrollArea, Slider, SliderClamping, Ui, UiBuilder, Vec2,
};

use super::form::{Buttons, Form, LABEL_WIDTH};
use super::preview;
use crate::dungeon::Cell;
use crate::editor::dialogs::{
    Field, Forecast, Forecasts, KindDialog, ReplaceDialog, ReplaceScope, Replacement,
};
use crate::phrasing::{count, excerpt};
use crate::render::art::ICONS;
use crate::solver::Required;
use crate::ui::canvas::paint_figure;
use crate::ui::widgets;

const ROW: f32 = 20.0;

/// A field, and a slider that reaches well past `around` each way.
fn value_ui(
    ui: &mut Ui,
    form: &mut Form<'_, '_>,
    label: &'static str,
    cell: &mut Cell,
    around: Cell,
) {
    let (mut value, middle) = (cell.value().unwrap_or(0), around.value().unwrap_or(0));
    let reach = middle.abs().max(10);
    form.number_with(ui, label, &mut value, -Cell::LIMIT..=Cell::LIMIT, |ui, value| {
        let range = (middle - reach).max(-Cell::LIMIT)..=(middle + reach).min(Cell::LIMIT);
        let slider = Slider::new(value, range).clamping(SliderClamping::Edits).smart_aim(false);
        ui.vertical(|ui| {
            ui.add_space(5.0);
            widgets::slider(ui, slider, ui.available_width() - 10.0)
                .accessible_name(format!("{label}, by dragging"));
        });
    });
    *cell = Cell::clamped(value.into());
}

pub fn kind_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &KindDialog) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let (title, buttons) = match dialog.was {
        Some(_) => ("Edit a kind", Buttons::Either("Apply", "Remove Kind")),
        None => ("Name a value", Buttons::Accept("Add Kind")),
    };
    let mut kind = dialog.kind.clone();
    form.show(ui, title, buttons, |ui, form| {
        let name = form.text(ui, "Name", &mut kind.name, "Goblin");
        let namesake = ICONS.iter().find(|icon| icon.name.eq_ignore_ascii_case(kind.name.trim()));
        if name.changed()
            && kind.icon.is_empty()
            && let Some(icon) = namesake
        {
            kind.icon = icon.name.into();
        }
        match dialog.was {
            Some(was) => value_ui(ui, form, "Value", &mut kind.cell, was),
            None => {
                form.start_in(&name);
                value_ui(ui, form, "Value", &mut kind.cell, Cell::ZERO);
            }
        }
        widgets::field(ui, "Icon", LABEL_WIDTH, |ui| {
            ui.horizontal_wrapped(|ui| icons_ui(ui, &mut kind.icon)).response
        });
        if let Some(replacement) = dialog.replacement() {
            forecasts_ui(ui, form, replacement, &dialog.forecasts);
        } else {
            ui.colored_label(colors.warning.ink, dialog.problem(file).unwrap_or(" ".into()));
        }
    });
    form.set(Field::Kind, &dialog.kind, kind);
}

fn icons_ui(ui: &mut Ui, chosen: &mut String) {
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    ui.spacing_mut().button_padding.x = 0.0;
    for icon in &ICONS {
        let button = Button::new("").selected(chosen == icon.name).min_size(Vec2::splat(38.0));
        let response = ui.add(button).accessible_name(icon.name).on_hover_text(icon.name);
        paint_figure(ui.painter(), response.rect.shrink(5.0), icon);
        if response.clicked() {
            *chosen = if chosen == icon.name { String::new() } else { icon.name.into() };
        }
    }
}

pub fn replace_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &ReplaceDialog) {
    let mut asked = dialog.replacement;
    let (file, selection) = (form.scene.workspace.file(), form.scene.workspace.level().selection());
    form.show(ui, "Replace a value", Buttons::Accept("Replace"), |ui, form| {
        let around = asked.from;
        for (label, cell) in [("From", &mut asked.from), ("To", &mut asked.to)] {
            let (mut is_wall, mut number) = (cell.is_wall(), *cell);
            ui.horizontal_top(|ui| {
                ui.add_enabled_ui(!is_wall, |ui| {
                    ui.set_width(ui.available_width() - 70.0);
                    ui.vertical(|ui| {
                        value_ui(
                            ui,
                            form,
                            label,
                            &mut number,
                            if label == "To" { around } else { Cell::ZERO },
                        )
                    });
                });
                ui.checkbox(&mut is_wall, "Wall").accessible_name(format!("{label} a wall"));
            });
            *cell = if is_wall { Cell::WALL } else { number };
        }
        let reaches = [
            selection.map(|region| (ReplaceScope::Selection(region), "The selection")),
            file.pack().map(|_| (ReplaceScope::Level, "This level")),
            Some((
                ReplaceScope::File,
                if file.pack().is_some() { "Every level" } else { "The dungeon" },
            )),
        ];
        widgets::field(ui, "In", LABEL_WIDTH, |ui| {
            let choices_ui = |ui: &mut Ui| {
                for (reach, name) in reaches.into_iter().flatten() {
                    ui.radio_value(&mut asked.reach, reach, name);
                }
            };
            ui.horizontal_wrapped(choices_ui).response
        });
        forecasts_ui(ui, form, dialog.replacement, &dialog.forecasts);
    });
    form.set(Field::Replacement, &dialog.replacement, asked);
}

fn forecasts_ui(
    ui: &mut Ui,
    form: &mut Form<'_, '_>,
    replacement: Replacement,
    forecasts: &Forecasts,
) {
    let (workspace, colors) = (form.scene.workspace, form.scene.colors);
    let rows = workspace.file().levels().len().min(10) as f32;
    let frame = preview::frame(ui, colors, rows * ROW + 16.0);
    let mut inside = ui.new_child(UiBuilder::new().max_rect(frame.shrink2(egui::vec2(12.0, 8.0))));
    let Some(forecasts) = forecasts.ready() else {
        inside.weak("Working…");
        ui.label(" ");
        return;
    };
    inside.spacing_mut().item_spacing.y = 0.0;
    inside.spacing_mut().interact_size.y = ROW;
    let area =
        ScrollArea::vertical().id_salt("forecasts").auto_shrink(false).min_scrolled_height(ROW);
    area.show_rows(&mut inside, ROW, forecasts.len(), |ui, rows| {
        for &Forecast { level, before, after, .. } in &forecasts[rows] {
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
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(workspace.file().level_name(level)).truncate())
                });
            });
        }
    });
    let total = |of: fn(&Forecast) -> usize| forecasts.iter().map(of).sum::<usize>();
    let (changed, joined) = (total(|it| it.changed), total(|it| it.joined));
    let file = workspace.file();
    let moves_kind =
        replacement.reach == ReplaceScope::File && file.kind_of(replacement.from).is_some();
    let warning = match file.kind_of(replacement.to) {
        _ if replacement.from == replacement.to || !moves_kind || replacement.to.is_wall() => {
            String::new()
        }
        Some(other) => format!(" That is the value of {}.", excerpt(&other.name, 30)),
        None if joined > 0 => {
            format!(" {} with that value will join them.", count(joined, "unnamed cell"))
        }
        None => String::new(),
    };
    let ink = if warning.is_empty() { colors.faint } else { colors.warning.ink };
    ui.add(
        Label::new(
            RichText::new(format!("It has {}.{warning}", count(changed, "cell"))).color(ink),
        )
        .truncate(),
    );
}

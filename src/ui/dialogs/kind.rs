//! Adding, renaming and rebalancing a kind, and choosing its art.

use egui::{Button, Label, RichText, Ui, Vec2};
use lucide_icons::Icon;

use super::forecast;
use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::dungeon::{Cell, Kind};
use crate::editor::Action;
use crate::editor::dialogs::{Field, KindDialog};
use crate::phrasing::excerpt;
use crate::render::art::{Art, ICONS};
use crate::ui::canvas::paint_art;
use crate::ui::widgets;

const CHOICE_SIDE: f32 = 38.0;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &KindDialog) {
    let old = dialog.old(form.scene.workspace.file());
    let (title, buttons) = match old {
        Some(_) => ("Edit a kind", Buttons::Either("Apply", "Remove Kind")),
        None => ("Add a kind", Buttons::Accept("Add Kind")),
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
        if old.is_none() {
            form.start_in(&name);
        }
        form.cell_value(ui, "Value", &mut kind.cell, old.map_or(Cell::ZERO, |old| old.cell));
        widgets::field(ui, "Icon", LABEL_WIDTH, |ui| {
            ui.horizontal_wrapped(|ui| icons_ui(ui, &mut kind)).response
        });
        widgets::field(ui, "Picture", LABEL_WIDTH, |ui| {
            ui.horizontal(|ui| picture_ui(ui, form, &mut kind)).response
        });
        if old.is_some() {
            forecast::answers_ui(ui, form, &dialog.forecasts);
            forecast::cells_ui(ui, form, "It stands in", &dialog.forecasts);
        }
        ui.add(Label::new(remark(form, dialog)).truncate());
    });
    form.set(Field::Kind, &dialog.kind, kind);
}

/// What stands in the way, or else which kind has the same value. It always takes a line.
fn remark(form: &Form<'_, '_>, dialog: &KindDialog) -> RichText {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    if let Some(problem) = dialog.problem(file) {
        RichText::new(problem).color(colors.warning.ink)
    } else if let Some(other) = dialog.others(file).find(|other| other.cell == dialog.kind.cell) {
        let name = excerpt(&other.name, 20);
        RichText::new(format!("{name} has this value too. Each keeps its own cells.")).weak()
    } else {
        RichText::new(" ")
    }
}

fn icons_ui(ui: &mut Ui, kind: &mut Kind) {
    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
    ui.spacing_mut().button_padding.x = 0.0;
    for icon in ICONS.iter().map(Some).chain([None]) {
        let own = icon.map_or("", |icon| icon.name);
        let button = match icon {
            Some(_) => Button::new(""),
            None => widgets::centered(widgets::icon(Icon::Ban).weak()),
        };
        let button = button.selected(kind.icon == own && kind.picture.is_none());
        let name = icon.map_or("No icon", |icon| icon.name);
        let response = ui.add(button.min_size(Vec2::splat(CHOICE_SIDE))).accessible_name(name);
        if let Some(icon) = icon {
            paint_art(ui.painter(), response.rect.shrink(5.0), &Art::Icon(icon));
        }
        if response.on_hover_text(name).clicked() {
            kind.icon = own.into();
            kind.picture = None;
        }
    }
}

fn picture_ui(ui: &mut Ui, form: &mut Form<'_, '_>, kind: &mut Kind) {
    ui.set_min_height(CHOICE_SIDE);
    if let Some(picture) = &kind.picture {
        let button = Button::new("").selected(true).min_size(Vec2::splat(CHOICE_SIDE));
        let square = ui.add(button).accessible_name("Its picture").rect.shrink(3.0);
        paint_art(ui.painter(), square, &Art::Picture(picture.clone()));
    }
    if ui.button("Choose a PNG…").clicked() {
        form.scene.send(Action::PickPicture);
    }
    if kind.picture.is_none() {
        ui.weak("Up to 256 × 256, and 512 KiB");
    } else if ui.button("Remove").accessible_name("Remove the picture").clicked() {
        kind.picture = None;
    }
}

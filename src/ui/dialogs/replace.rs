//! Replacing a value or a kind.

use egui::{ComboBox, Ui};

use super::forecast;
use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::dungeon::{Cell, Kind, Occupant};
use crate::editor::dialogs::{Field, ReplaceDialog};
use crate::editor::{ReplaceScope, Sought, Substitute};
use crate::phrasing::capitalised;
use crate::ui::widgets;

const KINDS_WIDTH: f32 = 150.0;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &ReplaceDialog) {
    let mut asked = dialog.replacement;
    form.show(ui, "Replace a value", Buttons::Accept("Replace"), |ui, form| {
        let mut from = if let Sought::Exactly(from) = asked.from { Some(from) } else { None };
        let mut to = if let Substitute::Exactly(to) = asked.to { Some(to) } else { None };
        let around = from.map_or(Cell::ZERO, |from| from.cell);
        end_ui(ui, form, ["From", "All with no kind"], &mut from, Cell::ZERO);
        end_ui(ui, form, ["To", "The nearest kind"], &mut to, around);
        asked.from = from.map_or(Sought::Kindless, Sought::Exactly);
        asked.to = to.map_or(Substitute::NearestKind, Substitute::Exactly);
        scope_ui(ui, form, &mut asked.reach);
        forecast::answers_ui(ui, form, &dialog.forecasts);
        forecast::cells_ui(ui, form, "It finds", &dialog.forecasts);
    });
    form.set(Field::Replacement, &dialog.replacement, asked);
}

/// The row for one end of the replacement. `None` is the choice that is called `other`.
fn end_ui(
    ui: &mut Ui,
    form: &mut Form<'_, '_>,
    [label, other]: [&'static str; 2],
    chosen: &mut Option<Occupant>,
    around: Cell,
) {
    let kinds = form.scene.workspace.file().kinds();
    let number = chosen.filter(|it| !it.cell.is_wall());
    ui.horizontal_top(|ui| {
        ui.add_enabled_ui(number.is_some(), |ui| {
            ui.set_width(
                ui.available_width() - if kinds.is_empty() { 70.0 } else { KINDS_WIDTH + 8.0 },
            );
            let mut cell = number.unwrap_or_default().cell;
            ui.vertical(|ui| form.cell_value(ui, label, &mut cell, around));
            *chosen = number.map(|it| it.with_cell(cell)).or(*chosen);
        });
        if !kinds.is_empty() {
            return kinds_ui(ui, kinds, [label, other], chosen);
        }
        let mut is_wall = number.is_none();
        if ui.checkbox(&mut is_wall, "Wall").accessible_name(format!("{label} a wall")).changed() {
            *chosen = Some(if is_wall { Cell::WALL } else { Cell::ZERO }.into());
        }
    });
}

fn kinds_ui(ui: &mut Ui, kinds: &[Kind], [label, other]: [&str; 2], chosen: &mut Option<Occupant>) {
    let name = |choice: Option<Occupant>| match choice {
        Some(occupant) if Kind::of(kinds, occupant).is_some() => Kind::label(kinds, occupant),
        Some(Occupant { cell: cell @ (Cell::ZERO | Cell::WALL), .. }) => {
            capitalised(&Kind::label(kinds, cell.into()))
        }
        Some(_) => "No kind".into(),
        None => other.into(),
    };
    let bare = [Cell::ZERO, Cell::WALL].map(Occupant::from);
    let bare = bare.into_iter().filter(|&it| Kind::of(kinds, it).is_none());
    let choices = [None].into_iter().chain(bare.chain(Kind::occupants(kinds)).map(Some));
    let list = ComboBox::from_id_salt(label).selected_text(name(*chosen)).height(340.0);
    let list = list.truncate().width(KINDS_WIDTH).show_ui(ui, |ui| {
        for choice in choices {
            ui.selectable_value(chosen, choice, name(choice));
        }
    });
    list.response.accessible_name(format!("{label} a kind"));
}

fn scope_ui(ui: &mut Ui, form: &Form<'_, '_>, chosen: &mut ReplaceScope) {
    let (file, selection) = (form.scene.workspace.file(), form.scene.workspace.level().selection());
    let scopes = [
        selection.map(|region| (ReplaceScope::Selection(region), "The selection")),
        file.pack().map(|_| (ReplaceScope::Level, "This level")),
        Some((
            ReplaceScope::File,
            if file.pack().is_some() { "Every level" } else { "The dungeon" },
        )),
    ];
    widgets::field(ui, "In", LABEL_WIDTH, |ui| {
        let choices_ui = |ui: &mut Ui| {
            for (scope, name) in scopes.into_iter().flatten() {
                ui.radio_value(chosen, scope, name);
            }
        };
        ui.horizontal_wrapped(choices_ui).response
    });
}

//! Dialogs that set the dungeon's size, or change many cells at once.

use egui::{Ui, Vec2};
use lucide_icons::Icon;

use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::dungeon::{Align, Anchor, Cell, Pos};
use crate::editor::Block;
use crate::editor::dialogs::{AdjustDialog, Adjustment, Field, NewDialog, ResizeDialog};
use crate::phrasing::{capitalised, count};
use crate::ui::widgets;

const SIZE_LIMIT: &str = "Up to 8,192 rows and 8,192 columns. New cells are 0.";

pub fn new_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &NewDialog) {
    let mut size = dialog.size;
    form.show(ui, "New dungeon", Buttons::Accept("Create"), |ui, form| {
        form.size(ui, &mut size);
        ui.weak(SIZE_LIMIT);
    });
    form.set(Field::Size, &dialog.size, size);
}

pub fn resize_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &ResizeDialog) {
    let (mut size, mut anchor) = (dialog.size, dialog.anchor);
    form.show(ui, "Resize", Buttons::Accept("Resize"), |ui, form| {
        form.size(ui, &mut size);
        widgets::field(ui, "Anchor", LABEL_WIDTH, |ui| {
            ui.vertical(|ui| anchor_ui(ui, &mut anchor)).response
        });
        ui.weak(SIZE_LIMIT);
        let own = form.scene.workspace.grid().size();
        let kept = anchor.overlap(own, size);
        let edges = [
            (kept.first().row, "row", "at the top"),
            (own.goal().row - kept.last().row, "row", "at the bottom"),
            (kept.first().column, "column", "on the left"),
            (own.goal().column - kept.last().column, "column", "on the right"),
        ];
        let cut: Vec<_> = edges
            .iter()
            .filter(|edge| edge.0 > 0)
            .map(|&(lines, noun, edge)| format!("{} {edge}", count(lines, noun)))
            .collect();
        if !cut.is_empty() {
            let cells = count(own.cells() - kept.size().cells(), "cell");
            widgets::callout(
                ui,
                form.scene.colors.warning,
                format!("This cuts {cells}: {}.", cut.join(", ")),
            );
        }
    });
    form.set(Field::Size, &dialog.size, size);
    form.set(Field::Anchor, &dialog.anchor, anchor);
}

fn anchor_ui(ui: &mut Ui, anchor: &mut Anchor) {
    ui.spacing_mut().item_spacing = Vec2::splat(4.0);
    ui.spacing_mut().button_padding.x = 2.0;
    for (vertical, row) in
        [(Align::Start, "Top"), (Align::Middle, "Middle"), (Align::End, "Bottom")]
    {
        ui.horizontal(|ui| {
            for (horizontal, column) in
                [(Align::Start, "left"), (Align::Middle, "centre"), (Align::End, "right")]
            {
                let choice = Anchor { vertical, horizontal };
                let mark = widgets::icon(if choice == *anchor { Icon::Anchor } else { Icon::Dot });
                let button =
                    widgets::centered(mark).selected(choice == *anchor).min_size(Vec2::splat(32.0));
                if ui.add(button).accessible_name(format!("{row} {column}")).clicked() {
                    *anchor = choice;
                }
            }
        });
    }
}

pub fn go_to_ui(ui: &mut Ui, form: &mut Form<'_, '_>, pos: Pos) {
    let goal = form.scene.workspace.grid().size().goal();
    let [mut row, mut column] = [pos.row, pos.column].map(|index| index as u64);
    form.show(ui, "Go to a cell", Buttons::Accept("Go"), |ui, form| {
        form.number(ui, "Row", &mut row, 0..=goal.row as u64);
        form.number(ui, "Column", &mut column, 0..=goal.column as u64);
    });
    form.set(Field::Pos, &pos, Pos::new(row as usize, column as usize));
}

pub fn adjust_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &AdjustDialog) {
    let mut amount = dialog.amount;
    let (title, verb, label, limit) = match dialog.how {
        Adjustment::Add => ("Add a number", "Add", "Number", 2 * Cell::LIMIT),
        Adjustment::Percent => ("Scale by a percentage", "Scale", "Percent", 100 * Cell::LIMIT),
    };
    form.show(ui, title, Buttons::Accept(verb), |ui, form| {
        form.number(ui, label, &mut amount, -limit..=limit);
        let workspace = form.scene.workspace;
        let target =
            workspace.level().selection().map_or("the whole dungeon".into(), |selection| {
                format!("the {} selection", selection.size())
            });
        ui.weak(format!("It changes {target}. Walls stay as they are."));
    });
    form.set(Field::Number, &dialog.amount, amount);
}

pub fn overhang_ui(ui: &mut Ui, form: &mut Form<'_, '_>, overhang: &Block) {
    form.show(
        ui,
        "The cells don't fit",
        Buttons::Either("Grow the Dungeon", "Cut Off the Rest"),
        |ui, form| {
            ui.label(format!(
                "{} cells at {} reach past the edge of this {} dungeon.",
                overhang.cells.size(),
                overhang.at,
                overhang.base.size()
            ));
            match overhang.grown_size() {
                Ok(size) => {
                    ui.label(format!("It can grow to {size}."));
                }
                Err(cause) => widgets::callout(
                    ui,
                    form.scene.colors.bad,
                    format!("It can't grow that far. {}.", capitalised(&cause.to_string())),
                ),
            }
        },
    );
}

//! The facts about one cell, and about the selection.

use egui::{RichText, Ui};

use crate::dungeon::Pos;
use crate::editor::Command;
use crate::lesson::Recurrence;
use crate::phrasing::{count, number};
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

pub fn ui(ui: &mut Ui, scene: &Scene<'_>, pos: Pos) {
    widgets::divider(ui);
    widgets::section(ui, &format!("Cell {pos}"), |ui| recurrence_ui(ui, scene, pos));
}

pub fn recurrence_ui(ui: &mut Ui, scene: &Scene<'_>, pos: Pos) {
    let lines =
        match Recurrence::at(scene.workspace.grid(), scene.workspace.level().document.table(), pos)
        {
            Some(it) => [
                it.in_general().into(),
                format!("= {}", it.with_numbers()),
                format!("= {}", it.conclusion()),
            ],
            None => ["A wall can't be entered.".into(), "No HP is enough.".into(), "= ∞".into()],
        };
    let [general, with_numbers, conclusion] = lines.map(RichText::new);
    widgets::well(ui, |ui| {
        ui.label(general.weak());
        ui.label(with_numbers);
        ui.label(conclusion.font(theme::bold(13.5)));
    });
}

pub fn selection_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let Some(selection) = scene.workspace.level().selection else { return };
    widgets::divider(ui);
    widgets::section(ui, &format!("Selection, {}", selection.size()), |ui| {
        ui.label(match scene.workspace.level().answers.totals.ready() {
            None => "Working…".into(),
            Some(totals) => {
                let range = totals.range.map(|(low, high)| {
                    format!(
                        "Sum {}, minimum {}, maximum {}",
                        number(totals.sum),
                        number(low),
                        number(high)
                    )
                });
                range
                    .into_iter()
                    .chain((totals.walls > 0).then(|| count(totals.walls, "wall")))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
        });
        let buttons = [
            ("Fill", Command::FillSelection),
            ("Add…", Command::Add),
            ("Scale…", Command::Scale),
            ("Crop", Command::Crop),
        ];
        let width = widgets::share_of_width(ui, buttons.len());
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 0.0;
            for (text, command) in buttons {
                scene.control(
                    ui,
                    command,
                    widgets::centered(text).min_size(egui::vec2(width, 26.0)),
                );
            }
        });
    });
}

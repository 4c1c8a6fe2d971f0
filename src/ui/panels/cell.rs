//! The facts about one cell, and about the selection.

use egui::{Label, RichText, Ui};

use crate::dungeon::Pos;
use crate::editor::{Command, Level, ModeKind};
use crate::lesson::Recurrence;
use crate::phrasing::{count, excerpt, number};
use crate::solver::Shortfall;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

pub fn ui(ui: &mut Ui, scene: &Scene<'_>, pos: Pos) {
    widgets::divider(ui);
    let kind = scene.workspace.file().named(scene.workspace.level()).kind_at(pos);
    let name = kind.map(|kind| format!(": {}", excerpt(&kind.name, 16))).unwrap_or_default();
    widgets::section(ui, &format!("Cell {pos}{name}"), |ui| {
        recurrence_ui(ui, scene, pos);
        if scene.workspace.level().mode_kind() == ModeKind::Design {
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in passage_lines(scene.workspace.level(), pos) {
                ui.add(Label::new(RichText::new(line).small()).truncate());
            }
        }
    });
}

/// Why a cell's entry is ∞, if the maximum HP is to blame.
fn shortfall_lines(level: &Level, pos: Pos) -> Option<[String; 2]> {
    let table = level.document().table();
    let max_hp = table.max_hp()?;
    if let Some(needed) = Recurrence::at(level.grid(), table, pos)?.result().hp() {
        let line = format!("It needs {needed} HP, and the maximum is {max_hp}");
        return (needed > max_hp).then_some([line, " ".into()]);
    }
    // Both exits are closed, so all that is known is what it would need if nothing were wasted.
    let (revision, classic) = level.design()?.analysis().classic(table.size())?;
    if *revision != level.document().revision() {
        return None;
    }
    let Shortfall { needed, further_on, .. } = Shortfall::at(pos, table, &classic.table)?;
    let need = match further_on {
        None => format!("It needs at least {needed} HP,"),
        Some(pos) => format!("The way on needs {needed} HP at {pos},"),
    };
    Some([need, format!("and the maximum is {max_hp}")])
}

/// The lines on the best way through a cell. There are always two, so that nothing below moves.
fn passage_lines(level: &Level, pos: Pos) -> [String; 2] {
    if let Some(lines) = shortfall_lines(level, pos) {
        return lines;
    }
    let passage = level.design().and_then(|design| design.analysis().passage());
    let (Some(passage), true) = (passage, pos == level.examined()) else {
        return [" ".into(), " ".into()];
    };
    let Some(least) = passage.least_hp.hp() else {
        return ["No route goes through it".into(), " ".into()];
    };
    let margin = match passage.margin {
        None => format!("Out of reach with {} HP", level.display().start_hp(level.document())),
        Some(0) => "It can take no more damage".into(),
        Some(spare @ 1..) => format!("It can take {spare} more damage"),
        Some(short) => format!("It needs {} more healing to open a route", -short),
    };
    [margin, format!("The best route through it needs {least} HP")]
}

pub fn recurrence_ui(ui: &mut Ui, scene: &Scene<'_>, pos: Pos) {
    let table = scene.workspace.level().shown_table();
    let lines = match Recurrence::at(scene.workspace.grid(), table, pos) {
        Some(it) => {
            let conclusion = if it.result() == table.required(pos) {
                it.conclusion()
            } else {
                format!("{}, too much, so ∞", it.result())
            };
            [it.in_general().into(), format!("= {}", it.with_numbers()), format!("= {conclusion}")]
        }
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
    let Some(selection) = scene.workspace.level().selection() else { return };
    widgets::divider(ui);
    widgets::section(ui, &format!("Selection, {}", selection.size()), |ui| {
        ui.label(match scene.workspace.level().design().and_then(|it| it.analysis().totals()) {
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

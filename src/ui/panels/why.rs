//! Why a cell needs what it does, and how the route plays.

use egui::{RichText, Ui};

use super::{cell, plot};
use crate::dungeon::Pos;
use crate::editor::Command;
use crate::lesson::Chain;
use crate::phrasing::{count, signed, unbroken};
use crate::ui::scene::Scene;
use crate::ui::{links, widgets};

/// How many cells are listed at each end of a long chain.
const LISTED: usize = 3;

/// Returns the cell of the route that the pointer is on in the plot.
pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) -> Option<Pos> {
    let level = scene.workspace.level();
    let (pos, table) = (level.cursor(), level.shown_table());
    let chain = Chain::new(level.grid(), table, pos);
    widgets::section(ui, &format!("Why {pos} needs {}", table.required(pos)), |ui| {
        links::label(ui, scene, &unbroken(&chain.sentence));
        if chain.cells.len() > 1 {
            links::text(ui, scene, &chain_text(scene, &chain.cells), 12.0, |_| true);
        }
        cell::recurrence_ui(ui, scene, pos);
        ui.horizontal_wrapped(|ui| {
            let command = Command::GoToStepOfCell;
            scene.control(ui, command, widgets::centered(command.label()));
            ui.label(RichText::new("Click any cell to ask of it.").small().weak());
        });
    });
    let plotted = plot::ui(ui, scene);
    widgets::divider(ui);
    widgets::section(ui, "Colours", |ui| {
        ui.horizontal_wrapped(|ui| {
            scene.switch(ui, Command::ToggleLogScale);
            scene.switch(ui, Command::ToggleScaleToView);
        });
    });
    plotted
}

/// The cells of a chain in their order, each with what it needs and what it adds.
fn chain_text(scene: &Scene<'_>, cells: &[Pos]) -> String {
    let level = scene.workspace.level();
    let link = |&pos: &Pos| {
        let value = level.grid().value(pos).map(signed).unwrap_or_default();
        format!("{pos} needs {}, and adds {value}", level.shown_table().required(pos))
    };
    let mut lines: Vec<_> = cells.iter().take(LISTED).map(link).collect();
    let rest = cells.get(LISTED..).unwrap_or_default();
    let (hidden, last) =
        rest.split_at(if rest.len() > LISTED { rest.len() - (LISTED - 1) } else { 0 });
    if !hidden.is_empty() {
        lines.push(format!("… {} …", count(hidden.len(), "more cell")));
    }
    lines.extend(last.iter().map(link));
    lines.join("\n")
}

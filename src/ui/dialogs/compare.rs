//! Two levels side by side, with the cells that differ marked.

use egui::{ComboBox, Label, RichText, Ui};

use super::form::{Buttons, Form};
use super::preview;
use crate::editor::dialogs::{CompareDialog, Field};
use crate::editor::{Target, Workspace};
use crate::phrasing::{count, excerpt};
use crate::render::ChangesLayer;
use crate::ui::canvas::paint_thumbnail;
use crate::ui::theme;

const MOST_TALLIED: usize = 20;

fn name(workspace: &Workspace, side: Target) -> String {
    let file = workspace.tabs().get(side.file);
    let Some((file, index)) = file.and_then(|file| Some((file, file.index_of(side.level)?))) else {
        return "No longer open".into();
    };
    let own = excerpt(&file.name(), 30);
    if file.pack().is_some() { format!("{own} › {}", file.level_name(index)) } else { own }
}

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &CompareDialog) {
    let (workspace, colors) = (form.scene.workspace, form.scene.colors);
    let mut sides = dialog.sides;
    let levels = sides.map(|side| workspace.tabs().find(side));
    form.show(ui, "Compare", Buttons::Close("Close"), |ui, _| {
        let height =
            (ui.ctx().content_rect().height() - 345.0).min(ui.available_width() / 2.0).max(140.0);
        ui.columns(2, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                let choice =
                    ComboBox::from_id_salt(index).selected_text(name(workspace, sides[index]));
                let choice = choice.truncate().width(ui.available_width()).show_ui(ui, |ui| {
                    for side in CompareDialog::choices(workspace.tabs()) {
                        ui.selectable_value(&mut sides[index], side, name(workspace, side));
                    }
                });
                choice.response.accessible_name(["Left", "Right"][index]);
                let frame = preview::frame(ui, colors, height);
                let (Some((file, level)), Some(other)) = (levels[index], levels[1 - index]) else {
                    continue;
                };
                let layer =
                    ChangesLayer::new(file.named(level), other.0.named(other.1), colors.palette);
                let verdict = level.document().verdict();
                paint_thumbnail(ui, frame.shrink(8.0), &layer, verdict.map(|it| &it.route), colors);
                let answer = verdict.map_or("No route".into(), |it| format!("{} HP", it.start));
                ui.vertical_centered(|ui| {
                    ui.label(RichText::new(answer).font(theme::bold(20.0)));
                    ui.weak(verdict.map(|it| it.runner_up_sentence()).unwrap_or_default());
                });
            }
        });
        let sizes = levels.map(|level| level.map(|(_, level)| level.grid().size()));
        let scope =
            if sizes[0] == sizes[1] { "" } else { "The sizes differ. Where they overlap: " };
        ui.label(match dialog.differences.ready().map(|it| (it.count, it.first)) {
            Some((cells, Some(first))) => {
                format!("{scope}{} changed, the first at {first}.", count(cells, "cell"))
            }
            Some(_) => format!("{scope}No cell differs."),
            None => "Working…".into(),
        });
        let changes = dialog.differences.ready().map_or(&[][..], |it| &it.changes);
        let tally = |(change, cells): &(String, usize)| format!("{change} (×{cells})");
        let tallies: Vec<_> = changes.iter().take(MOST_TALLIED).map(tally).collect();
        ui.add(Label::new(RichText::new(tallies.join(",   ") + " ").weak()).truncate());
    });
    form.set(Field::Sides, &dialog.sides, sides);
}

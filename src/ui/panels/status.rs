//! The line along the bottom, and the bar that tells of a change on disk.

use egui::{Align, Align2, Area, Frame, Id, Label, Layout, Margin, Order, RichText, Ui};

use super::hints::hint;
use crate::editor::{Conflict, FileAction, Loss, Notice, SaveState, Wait};
use crate::phrasing::excerpt;
use crate::ui::scene::Scene;

pub fn ui(ui: &mut Ui, scene: &Scene<'_>, zoom_percent: f32) {
    let workspace = scene.workspace;
    let name = excerpt(&workspace.file().name(), (ui.available_width() / 32.0) as usize);
    let file = match workspace.writing() {
        Some(Wait::Writing { name, fraction: Some(fraction) }) => {
            format!("Writing {}… {:.0}%", excerpt(&name, 30), fraction * 100.0)
        }
        _ => match workspace.file().save_state() {
            SaveState::Saved => name,
            SaveState::Edited | SaveState::Saving => format!("{name} (unsaved changes)"),
            SaveState::Behind => format!("{name} (changing on disk)"),
            SaveState::OnlyCopy => format!("{name} (differs from the disk)"),
        },
    };
    let zoom = if zoom_percent < 10.0 {
        format!("{zoom_percent:.1}%")
    } else {
        format!("{zoom_percent:.0}%")
    };
    let message = match workspace.notice() {
        Some(Notice::Info(text)) => RichText::new(text).color(scene.colors.accent.ink),
        Some(Notice::Warning(text)) => RichText::new(text).color(scene.colors.warning.ink),
        None => RichText::new(hint(workspace)).weak(),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(format!("{file}  ·  {zoom}")).small().weak());
        ui.add_space(16.0);
        if let Some(cause) = workspace.recovery_trouble() {
            let warning = RichText::new("No recovery file: save often").small();
            ui.label(warning.color(scene.colors.warning.ink))
                .on_hover_text(format!("Unsaved work would be lost in a crash: {cause}."));
            ui.add_space(16.0);
        }
        let message = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(message.small()).truncate())
        });
        if workspace.notice().is_some() {
            ui.ctx().accesskit_node_builder(message.inner.id, |node| {
                node.set_live(egui::accesskit::Live::Polite)
            });
        }
    });
}

pub fn conflict_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let file = scene.workspace.file();
    let Some(conflict) = file.link().and_then(|link| link.conflict()) else { return };
    let name = excerpt(&file.name(), 40);
    let message = match conflict {
        Conflict::Diverged if file.is_edited() => {
            format!("{name} has changed on disk, and you have unsaved edits.")
        }
        Conflict::Diverged => format!("{name} has changed on disk."),
        Conflict::Lost(Loss::Missing) => format!("{name} is no longer on disk."),
        Conflict::Lost(Loss::Unreadable(cause)) => {
            format!("{name} has changed on disk and can't be read: {cause}.")
        }
    };
    let tone = scene.colors.warning;
    // It floats over the legend, so that nothing moves under the pointer when it comes.
    let area = Area::new(Id::unique("conflict")).order(Order::Middle);
    area.anchor(Align2::CENTER_BOTTOM, [0.0, -40.0]).show(ui.ctx(), |ui| {
        let frame = Frame::new().fill(tone.fill).stroke((1.0, tone.ink)).corner_radius(8);
        frame.inner_margin(Margin::symmetric(14, 8)).show(ui, |ui| {
            ui.set_width(520_f32.min(ui.ctx().content_rect().width() - 60.0));
            ui.colored_label(tone.ink, message);
            ui.horizontal(|ui| {
                if conflict != Conflict::Lost(&Loss::Missing)
                    && ui.button("Reload").on_hover_text("Undo brings your edits back").clicked()
                {
                    scene.send(FileAction::Reload);
                }
                if ui.button("Keep Mine").clicked() {
                    scene.send(FileAction::KeepMine);
                }
            });
        });
    });
}

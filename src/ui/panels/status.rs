//! The line along the bottom, and the bar that tells of a change on disk.

use egui::{Align, Align2, Area, Frame, Id, Label, Layout, Margin, Order, RichText, Ui};

use crate::editor::{Conflict, FileAction, Loss, Mode, Notice, SaveState, Tool, Wait, Workspace};
use crate::phrasing::excerpt;
use crate::ui::keymap;
use crate::ui::scene::Scene;

fn tool_hint(tool: Tool) -> &'static str {
    match tool {
        Tool::Brush => {
            "Drag to paint  ·  Shift+click draws a line  ·  Right-click picks a value  ·  Type \
                 a number to set the cell"
        }
        Tool::Eraser => "Drag to clear cells to 0  ·  Space+drag pans",
        Tool::Raise => "Drag to add the brush value, once a cell  ·  Walls stay as they are",
        Tool::Line => "Drag from one end to the other  ·  Or Enter, arrows, Enter",
        Tool::Rectangle => "Drag from corner to corner  ·  Or Enter, arrows, Enter",
        Tool::Fill => "Click to fill the touching cells that have the same value",
        Tool::Select => {
            "Drag to select  ·  Drag the selection to move it, or with Ctrl to copy it  ·  Double-click to type"
        }
        Tool::Stamp => {
            "Click or drag to paint with the stamp  ·  Select cells and press Ctrl+B to make one"
        }
        Tool::Route => {
            "Drag the way that the player should take, from K to P  ·  With a selection, only that changes"
        }
        Tool::Pick => "Click a cell to take its value for the brush",
    }
}

fn hint(workspace: &Workspace) -> &'static str {
    match workspace.level().mode() {
        Mode::Inspect(lesson) if lesson.question().is_some() => {
            "Type the number, or i for ∞, then Enter  ·  Period skips the question"
        }
        _ if workspace.level().entry().text().is_some() => {
            "Enter goes down  ·  Tab goes right  ·  Esc cancels"
        }
        Mode::Design(design) if design.floating().is_some() => {
            "Drag or Alt+arrows move the block  ·  Z turns it  ·  Enter drops it  ·  Esc puts all back"
        }
        Mode::Design(_) if workspace.level().is_in_gesture() => "Esc cancels",
        Mode::Design(_)
            if workspace.tools().tool() == Tool::Raise && workspace.tools().brush().is_wall() =>
        {
            "Choose a number as the brush value: a wall can't be added"
        }
        Mode::Design(_) => tool_hint(workspace.tools().tool()),
        Mode::Inspect(_) => {
            "Comma and period step  ·  P plays  ·  Type a number to set the cell  ·  Ctrl+V checks \
             your table"
        }
        Mode::Play(_) => {
            "Right and down move  ·  Left or up steps back  ·  Home restarts  ·  H gives a hint"
        }
    }
}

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
        None => RichText::new(keymap::for_platform(hint(workspace))).weak(),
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

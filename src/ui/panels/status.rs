//! The line along the bottom, and the bar that tells of a change on disk.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use crate::editor::{Action, Conflict, Editor, Mode, Notice, Tool, Wait};
use crate::phrasing::excerpt;
use crate::ui::keymap;
use crate::ui::scene::Scene;

fn hint(editor: &Editor) -> &'static str {
    match &editor.mode {
        Mode::Inspect(lesson) if lesson.question().is_some() => {
            "Type the number, or i for ∞, then Enter  ·  Period skips the question"
        }
        _ if editor.typing.is_some() => "Enter goes down  ·  Tab goes right  ·  Esc cancels",
        Mode::Design if editor.is_in_gesture() => "Esc cancels",
        Mode::Design if editor.tools.tool == Tool::Raise && editor.tools.brush.is_wall() => {
            "Choose a number as the brush value: a wall can't be added"
        }
        Mode::Design => editor.tools.tool.hint(),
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
    let editor = scene.editor;
    let name = excerpt(&editor.files.source.name, (ui.available_width() / 32.0) as usize);
    let file = match editor.files.writing() {
        Some(Wait::Writing { name, fraction: Some(fraction) }) => {
            format!("Writing {}… {:.0}%", excerpt(name, 30), fraction * 100.0)
        }
        _ if editor.document.is_modified() => format!("{name} (unsaved changes)"),
        _ => name,
    };
    let zoom = if zoom_percent < 10.0 {
        format!("{zoom_percent:.1}%")
    } else {
        format!("{zoom_percent:.0}%")
    };
    let message = match &editor.notice {
        Some(Notice::Info(text)) => RichText::new(text).color(scene.colors.accent.ink),
        Some(Notice::Warning(text)) => RichText::new(text).color(scene.colors.warning.ink),
        None => RichText::new(keymap::for_platform(hint(editor))).weak(),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.label(RichText::new(format!("{file}  ·  {zoom}")).small().weak());
        ui.add_space(16.0);
        let message = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(message.small()).truncate())
        });
        if editor.notice.is_some() {
            ui.ctx().accesskit_node_builder(message.inner.id, |node| {
                node.set_live(egui::accesskit::Live::Polite)
            });
        }
    });
}

pub fn conflict_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let files = &scene.editor.files;
    let Some(conflict) = &files.conflict else { return };
    let name = excerpt(&files.source.name, 40);
    let message = match conflict {
        Conflict::Diverged => format!("{name} has changed on disk, and you have unsaved edits."),
        Conflict::Unreadable(cause) => {
            format!("{name} has changed on disk and can't be read: {cause}.")
        }
    };
    let tone = scene.colors.warning;
    Panel::top("conflict")
        .resizable(false)
        .frame(Frame::new().fill(tone.fill).inner_margin(Margin::symmetric(14, 7)))
        .show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(tone.ink, message);
                if ui.button("Reload").on_hover_text("Undo brings your edits back").clicked() {
                    scene.send(Action::Reload);
                }
                if ui.button("Keep Mine").clicked() {
                    scene.send(Action::KeepMine);
                }
            });
        });
}

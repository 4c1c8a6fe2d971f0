//! Dialogs that are a sentence and some buttons.

use std::path::Path;

use egui::{Margin, ProgressBar, TextEdit, Ui};

use super::form::{Buttons, Form};
use crate::editor::{Action, Closing, Dialog, ModeKind, Pick, Wait};
use crate::phrasing::excerpt;

fn ask(ui: &mut Ui, form: &mut Form<'_, '_>, title: &str, text: &str, buttons: Buttons<'_>) {
    form.show(ui, title, buttons, |ui, _| {
        ui.label(text);
    });
}

pub fn unsaved_ui(ui: &mut Ui, form: &mut Form<'_, '_>, closing: Closing) {
    let unsaved = form.scene.workspace.unsaved(closing);
    let names: Vec<_> = unsaved.map(|file| excerpt(&file.name(), 80)).collect();
    let (text, verb) = match &names[..] {
        [name] => (format!("{name} has changes that will be lost unless you save them."), "Save"),
        _ => {
            let list: String = names.iter().map(|name| format!("\n  •  {name}")).collect();
            (
                format!("These have changes that will be lost unless you save them:\n{list}"),
                "Save All",
            )
        }
    };
    ask(ui, form, "Save your changes?", &text, Buttons::Either(verb, "Don't Save"));
}

pub fn spoiler_ui(ui: &mut Ui, form: &mut Form<'_, '_>, mode: ModeKind) {
    let text = format!(
        "{} shows the required HP and the route, which gives this puzzle away.",
        mode.name()
    );
    ask(ui, form, "See the solution?", &text, Buttons::Accept(&format!("Open in {}", mode.name())));
}

pub fn pasted_dungeon_ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let text = "What you pasted looks like a dungeon, and not like a table for this one.";
    ask(ui, form, "Open it as a dungeon?", text, Buttons::Either("Open", "Check as a Table"));
}

pub fn replace_ui(ui: &mut Ui, form: &mut Form<'_, '_>, path: &Path) {
    ask(
        ui,
        form,
        "Replace the file?",
        &format!("{} already exists.", path.display()),
        Buttons::Accept("Replace"),
    );
}

pub fn newer_ui(ui: &mut Ui, form: &mut Form<'_, '_>, path: &Path) {
    let text = format!(
        "Another program has changed {} since it was opened. Saving will overwrite those changes.",
        path.display()
    );
    ask(ui, form, "The file on disk is newer", &text, Buttons::Either("Overwrite", "Save As…"));
}

pub fn would_lose_ui(ui: &mut Ui, form: &mut Form<'_, '_>, path: &Path, losses: &str) {
    let text = format!("{} has not been changed: {losses}.", path.display());
    ask(ui, form, "The file can't be updated", &text, Buttons::Either("Save As…", "Replace It"));
}

pub fn write_failed_ui(ui: &mut Ui, form: &mut Form<'_, '_>, message: &str) {
    let text = format!("{message}\n\nNothing is lost: the dungeon is still open.");
    ask(ui, form, "Can't write the file", &text, Buttons::Accept("Save As…"));
}

pub fn problem_ui(ui: &mut Ui, form: &mut Form<'_, '_>, title: &str, message: &str) {
    ask(ui, form, title, message, Buttons::Close("OK"));
}

pub fn path_ui(ui: &mut Ui, form: &mut Form<'_, '_>, pick: &Pick, text: &str) {
    let mut text = text.to_owned();
    form.show(
        ui,
        pick.title(),
        Buttons::Accept(if matches!(pick, Pick::Write(_)) { "Save" } else { "Open" }),
        |ui, form| {
            let label = ui.label("Type the file's path:");
            let field = ui.add(
                TextEdit::singleline(&mut text)
                    .margin(Margin::symmetric(8, 6))
                    .desired_width(ui.available_width()),
            );
            form.start_in(&field.labelled_by(label.id));
        },
    );
    form.update(Dialog::Path { pick: pick.clone(), text });
}

pub fn wait_ui(ui: &mut Ui, form: &mut Form<'_, '_>, wait: &Wait) {
    let (title, &fraction) = match wait {
        Wait::FileDialog => {
            form.body(ui, "Choose a file", |ui, _| {
                ui.label("The system's file dialog is open, perhaps behind this window.");
            });
            return form.buttons(
                ui,
                [("Cancel", Action::StopWaiting), ("Type a Path Instead", Action::TypePathInstead)],
            );
        }
        Wait::Working { title, fraction } => (title.clone(), fraction),
        Wait::Writing { name, fraction } => (format!("Writing {}", excerpt(name, 60)), fraction),
    };
    form.body(ui, &title, |ui, _| {
        ui.add(ProgressBar::new(fraction.unwrap_or(0.0)).show_percentage())
            .accessible_name("Progress");
    });
    form.buttons(
        ui,
        [(
            if matches!(wait, Wait::Writing { .. }) { "Keep Editing" } else { "Cancel" },
            Action::StopWaiting,
        )],
    );
}

//! Dialogs that are a sentence and some buttons.

use egui::{Margin, ProgressBar, TextEdit, Ui};

use super::form::{Buttons, Form};
use crate::editor::dialogs::{Field, PathDialog, Question, UnsavedDialog};
use crate::editor::{Action, FileChoice, Wait};
use crate::phrasing::excerpt;

fn ask(ui: &mut Ui, form: &mut Form<'_, '_>, title: &str, text: &str, buttons: Buttons<'_>) {
    form.show(ui, title, buttons, |ui, _| {
        ui.label(text);
    });
}

pub fn unsaved_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &UnsavedDialog) {
    let unsaved = dialog.closing.unsaved(form.scene.workspace.tabs());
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

pub fn question_ui(ui: &mut Ui, form: &mut Form<'_, '_>, question: &Question) {
    let mut labels = question.labels();
    let buttons = match (labels.next(), labels.next()) {
        (Some(main), Some(second)) => Buttons::Either(main, second),
        (Some(main), None) => Buttons::Accept(main),
        (None, _) => Buttons::Close("OK"),
    };
    ask(ui, form, &question.title, &question.text, buttons);
}

pub fn path_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &PathDialog) {
    let (pick, mut text) = (&dialog.pick, dialog.text.clone());
    form.show(
        ui,
        pick.title(),
        Buttons::Accept(if matches!(pick, FileChoice::Write(_)) { "Save" } else { "Open" }),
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
    form.set(Field::Text, &dialog.text, text);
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

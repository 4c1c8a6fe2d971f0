//! Saving one's own results.

use egui::Ui;

use super::form::{Buttons, Form};
use crate::editor::dialogs::{Field, ResultsDialog};
use crate::phrasing::count;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, ResultsDialog { results }: &ResultsDialog) {
    let mut name = results.player.clone();
    form.show(ui, "Save my results", Buttons::Either("Save…", "Copy as Text"), |ui, form| {
        ui.label(format!(
            "Send them to whoever made this puzzle. They hold the moves of your {}, a random number, \
             and the name that you type here. Nothing is sent anywhere.",
            count(results.attempts(), "attempt")
        ));
        let field = form.text(ui, "Your name", &mut name, "If you like");
        form.start_in(&field);
    });
    form.set(Field::Text, &results.player, name);
}

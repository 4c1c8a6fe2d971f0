//! What the program is.

use egui::{RichText, Ui};

use super::form::{Buttons, Form};
use crate::notices::NOTICES;

pub fn about_ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    form.show(
        ui,
        concat!("Dungeon Lab ", env!("CARGO_PKG_VERSION")),
        Buttons::Close("Close"),
        |ui, _| {
            ui.label(
                "A knight crosses the grid from the top left to the bottom right, moving right or \
                 down. Each cell adds or takes HP, and he must never fall to 0. What is the least \
                 HP that he can start with?",
            );
            ui.label("Design a dungeon, inspect how it is solved, or play it as a puzzle.");
            ui.add_space(4.0);
            ui.weak("Fonts and icons");
            ui.spacing_mut().item_spacing.y = 0.0;
            for notice in NOTICES {
                ui.collapsing(notice.heading(), |ui| ui.label(RichText::new(notice.text).small()));
            }
        },
    );
}

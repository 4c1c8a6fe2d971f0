//! The shortcut sheet, and what the program is.

use egui::{Align, Layout, RichText, Ui, vec2};

use super::form::{Buttons, Form};
use crate::editor::{Command, Group};
use crate::notices::NOTICES;
use crate::ui::{keymap, theme};

const NARROWEST_COLUMN: f32 = 340.0;

type Section = (&'static str, Vec<(String, String)>);

fn groups() -> Vec<Section> {
    let gestures = keymap::GESTURES
        .iter()
        .map(|&(effect, input)| (effect.into(), keymap::for_platform(input)));
    let keyed = |commands: Vec<Command>| {
        let bound = commands.into_iter().filter(|&command| keymap::has_key(command));
        bound
            .map(|command| (command.search_name(), keymap::keys_of(command).join(" or ")))
            .collect()
    };
    [("Canvas", gestures.collect())]
        .into_iter()
        .chain(Group::ALL.iter().map(|group| (group.name(), keyed(group.commands()))))
        .collect()
}

pub fn shortcuts_ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    form.show(ui, "Keyboard shortcuts", Buttons::Close("Close"), |ui, _| {
        ui.spacing_mut().item_spacing = vec2(32.0, 0.0);
        ui.set_width(ui.available_width() - 14.0);
        ui.columns(((ui.available_width() / NARROWEST_COLUMN) as usize).max(1), |columns| {
            for group in groups() {
                let shortest =
                    columns.iter_mut().min_by_key(|column| column.min_rect().height() as u32);
                if let Some(column) = shortest {
                    group_ui(column, &group);
                }
            }
        });
        // Nothing here takes the keyboard, so the keys scroll.
        let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
        let lines = presses(egui::Key::ArrowUp) - presses(egui::Key::ArrowDown)
            + 8.0 * (presses(egui::Key::PageUp) - presses(egui::Key::PageDown));
        if lines != 0.0 {
            ui.scroll_with_delta(vec2(0.0, 40.0 * lines));
        }
    });
}

fn group_ui(ui: &mut Ui, (name, rows): &Section) {
    ui.add_space(10.0);
    ui.label(RichText::new(name.to_uppercase()).font(theme::bold(11.0)).weak());
    ui.add_space(3.0);
    for (effect, keys) in rows {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 19.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.label(RichText::new(keys).small().weak());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(RichText::new(effect).size(13.0)).truncate())
                });
            },
        );
    }
}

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

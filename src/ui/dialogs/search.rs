//! Finding a command by its name.

use egui::{Button, Event, FocusDirection, Key, Margin, ScrollArea, TextEdit, Ui, vec2};

use super::form::Form;
use crate::editor::DialogAction;
use crate::editor::dialogs::{Field, SearchDialog};
use crate::ui::keymap;

/// Takes the up and down keys for a list, which goes round at its ends.
pub fn move_choice(ui: &Ui, chosen: usize, length: usize) -> usize {
    let is_vertical = |event: &mut Event| {
        matches!(event, Event::Key { key: Key::ArrowUp | Key::ArrowDown, pressed: true, .. })
    };
    let keys: Vec<Event> = ui.input_mut(|input| input.events.extract_if(.., is_vertical).collect());
    if keys.is_empty() || length == 0 {
        return chosen;
    }
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let step = |key: &Event| {
        if matches!(key, Event::Key { key: Key::ArrowDown, .. }) { 1 } else { length - 1 }
    };
    (chosen + keys.iter().map(step).sum::<usize>()) % length
}

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &SearchDialog) {
    let (asked, chosen_before) = (dialog.query.as_str(), dialog.chosen);
    let chosen = move_choice(ui, chosen_before, dialog.find(asked).len());
    let mut query = asked.to_owned();
    let field = TextEdit::singleline(&mut query)
        .hint_text("Type a command")
        .margin(Margin::symmetric(10, 8));
    form.start_in(&ui.add(field.desired_width(ui.available_width())).accessible_name("Command"));
    let chosen = if query == asked { chosen } else { 0 };

    let found = dialog.find(&query);
    let height = (ui.ctx().content_rect().height() * 0.5).min(340.0);
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, &command) in found.iter().enumerate() {
                let button = Button::selectable(index == chosen, command.search_name())
                    .shortcut_text(keymap::key_of(form.scene.workspace.keymap(), command));
                let response = ui
                    .add(button.min_size(vec2(ui.available_width() - 8.0, 28.0)))
                    .accessible_name(command.search_name());
                if index == chosen && (chosen != chosen_before || query != asked) {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    form.scene.send(DialogAction::Set(Field::Choice(index)));
                    form.scene.send(DialogAction::Accept);
                }
            }
            if found.is_empty() {
                ui.weak("No command of that name can run here.");
            }
        });
    if ui.input(|input| {
        input.pointer.primary_clicked()
            && input
                .pointer
                .interact_pos()
                .is_some_and(|at| !ui.min_rect().expand(20.0).contains(at))
    }) {
        form.scene.send(DialogAction::Dismiss);
    }
    form.set(Field::Text, &dialog.query, query);
    form.set(Field::Choice, &dialog.chosen, chosen);
}

//! What every part of the window is given, and the controls that run commands.

use egui::{Button, Color32, Response, RichText, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::theme::Colors;
use super::{keymap, widgets};
use crate::editor::{Action, Command, Workspace};

/// The editor, which is only read while drawing, and the queue of what the user does meanwhile.
pub struct Scene<'a> {
    pub workspace: &'a Workspace,
    pub colors: &'static Colors,
    pub actions: Vec<Action>,
}

impl Scene<'_> {
    pub fn send(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// Any button as the way to a command, with the command's name, key and availability.
    pub fn control(&mut self, ui: &mut Ui, command: Command, button: Button<'_>) -> Response {
        let response = ui
            .add_enabled(self.workspace.can_run(command), button)
            .accessible_name(command.label());
        if response.clicked() {
            self.send(command);
        }
        // egui would leave an open tooltip on top of a dialog.
        let keymap = self.workspace.keymap();
        if keymap.keys(command).next().is_some() && !self.workspace.is_modal() {
            return response.on_hover_ui(|ui| {
                ui.horizontal(|ui| {
                    ui.label(command.label());
                    ui.weak(keymap::keys_of(keymap, command));
                });
            });
        }
        response
    }

    /// Buttons of equal width, across the panel.
    pub fn button_row(&mut self, ui: &mut Ui, commands: &[Command]) {
        let width = widgets::share_of_width(ui, commands.len());
        ui.horizontal(|ui| {
            for &command in commands {
                self.control(
                    ui,
                    command,
                    widgets::centered(command.label()).min_size(vec2(width, 28.0)),
                );
            }
        });
    }

    pub fn icon_button(&mut self, ui: &mut Ui, command: Command, icon: Icon) {
        self.control(
            ui,
            command,
            widgets::centered(widgets::icon(icon)).min_size(Vec2::new(36.0, 28.0)),
        );
    }

    /// One of several, of which one is on.
    pub fn choice(&mut self, ui: &mut Ui, command: Command) -> Response {
        self.control(
            ui,
            command,
            Button::selectable(command.is_on(self.workspace), command.label()),
        )
    }

    fn tick(&self, command: Command) -> RichText {
        let tick = widgets::icon(Icon::Check);
        if command.is_on(self.workspace) {
            tick.color(self.colors.accent.ink)
        } else {
            tick.color(Color32::TRANSPARENT)
        }
    }

    pub fn switch(&mut self, ui: &mut Ui, command: Command) {
        let mut is_on = command.is_on(self.workspace);
        let response = ui.add_enabled(
            self.workspace.can_run(command),
            egui::Checkbox::new(&mut is_on, command.label()),
        );
        if response.changed() {
            self.send(command);
        }
    }

    pub fn menu_items(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            let history = self.workspace.file().history();
            let step = match command {
                Command::Undo => history.undo_label(),
                Command::Redo => history.redo_label(),
                _ => None,
            };
            let label = step.map_or(command.label(), |step| format!("{} {step}", command.label()));
            let button = if command.is_choice(self.workspace) {
                Button::new((self.tick(command), label))
            } else {
                Button::new(label)
            };
            self.menu_item(ui, command, button);
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, command: Command, button: Button<'_>) {
        let button = button.shortcut_text(keymap::key_of(self.workspace.keymap(), command));
        if ui
            .add_enabled(self.workspace.can_run(command), button)
            .accessible_name(command.label())
            .clicked()
        {
            self.send(command);
            ui.close();
        }
    }
}

//! The shape that all dialogs share: a title, a body that scrolls if it must, and buttons.

use std::collections::HashMap;

use egui::{Align, Layout, Margin, Response, ScrollArea, TextEdit, Ui, vec2};

use super::number::TypedNumber;
use crate::editor::dialogs::Field;
use crate::editor::{Action, DialogAction};
use crate::ui::scene::Scene;
use crate::ui::widgets;

pub const LABEL_WIDTH: f32 = 92.0;

/// A dialog as it is being drawn.
pub struct Form<'a, 'b> {
    pub scene: &'a mut Scene<'b>,
    pub state: &'a mut FormState,
    /// Whether every field so far holds something valid.
    pub is_valid: bool,
}

/// What the window keeps for as long as one dialog is showing.
#[derive(Default)]
pub struct FormState {
    pub numbers: HashMap<&'static str, TypedNumber>,
    pub pictures: HashMap<usize, egui::TextureHandle>,
    /// Whether a field has been given the keyboard.
    pub has_started: bool,
}

/// The buttons along the bottom of a dialog.
#[derive(Clone, Copy)]
pub enum Buttons<'a> {
    Close(&'a str),
    /// The main button, with Cancel.
    Accept(&'a str),
    /// The main button and a second one, with Cancel.
    Either(&'a str, &'a str),
    /// Two ways to accept, with Cancel. Both are disabled while a field is wrong.
    TwoWays(&'a str, &'a str),
}

impl Form<'_, '_> {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        title: &str,
        buttons: Buttons<'_>,
        body: impl FnOnce(&mut Ui, &mut Self),
    ) {
        self.body(ui, title, body);
        let (accept, alternative, dismiss) = match buttons {
            Buttons::Close(label) => (None, None, label),
            Buttons::Accept(label) => (Some(label), None, "Cancel"),
            Buttons::Either(main, second) | Buttons::TwoWays(main, second) => {
                (Some(main), Some(second), "Cancel")
            }
        };
        let actions = [
            (accept, DialogAction::Accept),
            (Some(dismiss), DialogAction::Dismiss),
            (alternative, DialogAction::Alternative),
        ];
        self.button_row(
            ui,
            actions.into_iter().filter_map(|(label, action)| Some((label?, action.into()))),
            matches!(buttons, Buttons::TwoWays(..)),
        );
    }

    pub fn body(&mut self, ui: &mut Ui, title: &str, body: impl FnOnce(&mut Ui, &mut Self)) {
        ui.heading(title);
        let room = (ui.ctx().content_rect().height() - 150.0).max(40.0);
        let area = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        widgets::scrolling(ui, area.auto_shrink([false, true]), |ui| body(ui, self));
    }

    /// Draws buttons from right to left.
    pub fn buttons<'l>(
        &mut self,
        ui: &mut Ui,
        buttons: impl IntoIterator<Item = (&'l str, Action)>,
    ) {
        self.button_row(ui, buttons, false);
    }

    fn button_row<'l>(
        &mut self,
        ui: &mut Ui,
        buttons: impl IntoIterator<Item = (&'l str, Action)>,
        second_accepts: bool,
    ) {
        let workspace = self.scene.workspace;
        let can_accept =
            self.is_valid && workspace.dialog().is_some_and(|it| it.can_accept(workspace.tabs()));
        ui.add_space(4.0);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 30.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                for (label, action) in buttons {
                    let is_main = action == Action::Dialog(DialogAction::Accept);
                    let is_second = action == Action::Dialog(DialogAction::Alternative);
                    let accepts = is_main || (is_second && second_accepts);
                    let button = if is_main {
                        widgets::primary(label, self.scene.colors)
                    } else {
                        widgets::centered(label)
                    };
                    if ui
                        .add_enabled(!accepts || can_accept, button.min_size(vec2(88.0, 30.0)))
                        .clicked()
                    {
                        self.scene.send(action);
                    }
                }
            },
        );
    }

    /// Gives a field the keyboard when the dialog opens.
    pub fn start_in(&mut self, field: &Response) {
        // While the dialog is being measured, its fields are disabled.
        if field.enabled() && !self.state.has_started {
            self.state.has_started = true;
            field.request_focus();
        }
    }

    /// A row with a line of text.
    pub fn text(&mut self, ui: &mut Ui, label: &str, text: &mut String, hint: &str) -> Response {
        widgets::field(ui, label, LABEL_WIDTH, |ui| {
            let field = TextEdit::singleline(text).hint_text(hint).return_key(None);
            ui.add(field.margin(Margin::symmetric(8, 5)).desired_width(ui.available_width()))
        })
    }

    /// Tells the editor of a field whose value has changed, before any button of the same frame.
    pub fn set<T: PartialEq>(&mut self, field: impl FnOnce(T) -> Field, old: &T, new: T) {
        if new != *old {
            self.scene.actions.insert(0, DialogAction::Set(field(new)).into());
        }
    }
}

//! The title, the author, the notes and the puzzle settings.

use egui::{Button, DragValue, Margin, Response, TextEdit, Ui, vec2};

use crate::dungeon::Hp;
use crate::editor::{Action, Command, Detail};
use crate::phrasing::count;
use crate::ui::scene::Scene;
use crate::ui::widgets;

const LABEL_WIDTH: f32 = 54.0;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (workspace, size) = (scene.workspace, scene.workspace.grid().size());
    let mut details = workspace.level().document.details().clone();
    widgets::divider(ui);
    widgets::section(ui, "Dungeon", |ui| {
        let response = text_ui(ui, "Title", &mut details.title, |text| TextEdit::singleline(text));
        report(scene, &response, Detail::Title(details.title));
        let response =
            text_ui(ui, "Author", &mut details.author, |text| TextEdit::singleline(text));
        report(scene, &response, Detail::Author(details.author));
        let response = text_ui(ui, "Notes", &mut details.notes, |text| {
            TextEdit::multiline(text).desired_rows(2)
        });
        report(scene, &response, Detail::Notes(details.notes));
        widgets::field(ui, "Size", LABEL_WIDTH, |ui| {
            let spelled =
                format!("{} × {}", count(size.rows(), "row"), count(size.columns(), "column"));
            let size = if 7.2 * spelled.len() as f32 <= ui.available_width() {
                spelled
            } else {
                size.to_string()
            };
            scene.control(
                ui,
                Command::Resize,
                Button::new((size, egui::Atom::grow()))
                    .truncate()
                    .min_size(vec2(ui.available_width(), 26.0)),
            )
        });
        let response = widgets::field(ui, "Puzzle", LABEL_WIDTH, |ui| {
            ui.checkbox(&mut details.puzzle, "Opens in Play")
        });
        report(scene, &response, Detail::Puzzle(details.puzzle));
        start_hp_ui(ui, scene, details.start_hp);
    });
}

fn text_ui(
    ui: &mut Ui,
    label: &str,
    text: &mut String,
    edit: fn(&mut String) -> TextEdit<'_>,
) -> Response {
    widgets::field(ui, label, LABEL_WIDTH, |ui| {
        if widgets::manageable(text).len() < text.len() {
            return ui.weak("Too long to edit here. It is saved as it is.");
        }
        // The id holds while sections above come and go, so typing isn't interrupted.
        ui.add(
            edit(text)
                .id(egui::Id::unique(label))
                .margin(Margin::symmetric(8, 5))
                .desired_width(ui.available_width()),
        )
    })
}

fn report(scene: &mut Scene<'_>, response: &Response, detail: Detail) {
    let is_toggled = response.clicked() && matches!(detail, Detail::Puzzle(_));
    if response.changed() {
        scene.send(Action::SetDetail(detail));
    }
    if response.lost_focus() || response.drag_stopped() || is_toggled {
        scene.send(Action::LeaveField);
    }
}

fn start_hp_ui(ui: &mut Ui, scene: &mut Scene<'_>, mut start_hp: Option<Hp>) {
    let (minimum, granted) = (scene.workspace.level().document.answer().hp(), start_hp);
    let response = widgets::field(ui, "Start HP", LABEL_WIDTH, |ui| {
        let Some(mut hp) = granted.map(Hp::get) else {
            let mut response =
                ui.button("The minimum").on_hover_text("Click to give the player a fixed HP");
            if response.clicked() {
                start_hp = Some(minimum.unwrap_or(Hp::MIN));
                response.mark_changed();
            }
            return response;
        };
        let mut response = ui.add(DragValue::new(&mut hp).range(1..=i32::MAX).speed(0.2));
        start_hp = Some(Hp::clamped(hp.into()));
        if ui
            .button(widgets::icon(lucide_icons::Icon::X))
            .accessible_name("Clear the start HP")
            .on_hover_text("Give the player the minimum")
            .clicked()
        {
            start_hp = None;
            response.mark_changed();
        }
        response
    });
    report(scene, &response, Detail::StartHp(start_hp));
}

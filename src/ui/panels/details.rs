//! The title, the author, the notes and the puzzle settings.

use egui::{Button, DragValue, Margin, Response, TextEdit, Ui, vec2};

use crate::dungeon::{Details, Hp};
use crate::editor::{Action, Command, Field};
use crate::phrasing::count;
use crate::ui::scene::Scene;
use crate::ui::widgets;

const LABEL_WIDTH: f32 = 54.0;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (editor, size) = (scene.editor, scene.editor.grid().size());
    let mut details = editor.document.dungeon().details.clone();
    widgets::divider(ui);
    widgets::section(ui, "Dungeon", |ui| {
        let response = text_ui(ui, "Title", &mut details.title, |text| TextEdit::singleline(text));
        report(scene, Field::Title, &response, &details);
        let response =
            text_ui(ui, "Author", &mut details.author, |text| TextEdit::singleline(text));
        report(scene, Field::Author, &response, &details);
        let response = text_ui(ui, "Notes", &mut details.notes, |text| {
            TextEdit::multiline(text).desired_rows(2)
        });
        report(scene, Field::Notes, &response, &details);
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
        report(scene, Field::Puzzle, &response, &details);
        start_hp_ui(ui, scene, details);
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

fn report(scene: &mut Scene<'_>, field: Field, response: &Response, details: &Details) {
    if response.changed() {
        scene.send(Action::SetDetails(field, Box::new(details.clone())));
    }
    if response.lost_focus()
        || response.drag_stopped()
        || response.clicked() && field == Field::Puzzle
    {
        scene.send(Action::LeaveField);
    }
}

fn start_hp_ui(ui: &mut Ui, scene: &mut Scene<'_>, mut details: Details) {
    let (minimum, granted) = (scene.editor.document.answer().hp(), details.start_hp);
    let response = widgets::field(ui, "Start HP", LABEL_WIDTH, |ui| {
        let Some(mut hp) = granted.map(Hp::get) else {
            let mut response =
                ui.button("The minimum").on_hover_text("Click to give the player a fixed HP");
            if response.clicked() {
                details.start_hp = Some(minimum.unwrap_or(Hp::MIN));
                response.mark_changed();
            }
            return response;
        };
        let mut response = ui.add(DragValue::new(&mut hp).range(1..=i32::MAX).speed(0.2));
        details.start_hp = Some(Hp::clamped(hp.into()));
        if ui
            .button(widgets::icon(lucide_icons::Icon::X))
            .accessible_name("Clear the start HP")
            .on_hover_text("Give the player the minimum")
            .clicked()
        {
            details.start_hp = None;
            response.mark_changed();
        }
        response
    });
    report(scene, Field::StartHp, &response, &details);
}

//! The start and maximum HP, the title, the author, the notes and the size.

use egui::{Button, Id, Margin, Response, RichText, ScrollArea, TextBuffer, TextEdit, Ui, vec2};

use crate::dungeon::{Hp, Invalid};
use crate::editor::{Command, Detail, FileAction, LevelAction};
use crate::format::text::parse_whole;
use crate::phrasing::{capitalised, count};
use crate::ui::scene::Scene;
use crate::ui::theme::Tone;
use crate::ui::widgets;

const LABEL_WIDTH: f32 = 54.0;
/// The room that the maximum HP takes, beside the start HP.
const MAXIMUM_WIDTH: f32 = 122.0;
/// The most bytes that a field edits. Longer text would take more than a frame to lay out after each key.
const LONGEST_EDITED: usize = 100_000;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (workspace, size) = (scene.workspace, scene.workspace.grid().size());
    let mut details = workspace.level().document().details().clone();
    widgets::divider(ui);
    let heading = match workspace.file().pack() {
        Some(_) => format!(
            "Level {} of {}",
            workspace.file().level_index() + 1,
            workspace.file().levels().len()
        ),
        None => "Dungeon".into(),
    };
    widgets::section(ui, &heading, |ui| {
        let problem = start_hp_ui(ui, scene, details.start_hp);
        let response = text_ui(ui, "Title", &mut details.title, |text| TextEdit::singleline(text));
        report(scene, &response, Detail::Title(details.title));
        let response =
            text_ui(ui, "Author", &mut details.author, |text| TextEdit::singleline(text));
        report(scene, &response, Detail::Author(details.author));
        let response = text_ui(ui, "Notes", &mut details.notes, |text| {
            TextEdit::multiline(text).desired_rows(1)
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
        // It comes last, where it moves no field.
        if let Some((tone, text)) = problem {
            widgets::callout(ui, tone, text);
        }
    });
}

fn text_ui(
    ui: &mut Ui,
    label: &str,
    text: &mut String,
    edit: fn(&mut dyn TextBuffer) -> TextEdit<'_>,
) -> Response {
    widgets::field(ui, label, LABEL_WIDTH, |ui| {
        // The id holds while sections above come and go, so typing isn't interrupted.
        let mut show = |text: &mut dyn TextBuffer| {
            let field = edit(text).id(Id::unique(label)).margin(Margin::symmetric(8, 5));
            let area =
                ScrollArea::vertical().id_salt(label).max_height(120.0).min_scrolled_height(120.0);
            area.show(ui, |ui| ui.add(field.desired_width(ui.available_width()))).inner
        };
        if text.len() <= LONGEST_EDITED {
            return show(text);
        }
        // It is still a field, so that keys meant for it don't reach the canvas.
        show(&mut "Too long to edit here. It is saved as it is.")
    })
}

fn report(scene: &mut Scene<'_>, response: &Response, detail: Detail) {
    let is_toggled = response.clicked() && matches!(detail, Detail::Puzzle(_));
    if response.changed() {
        scene.send(LevelAction::SetDetail(detail));
    }
    if response.lost_focus() || is_toggled {
        scene.send(FileAction::LeaveField);
    }
}

/// What is in the Start HP field while it has the keyboard.
#[derive(Clone, Default)]
struct TypedHp {
    text: String,
    stands_for: Option<Hp>,
    /// The start HP from before the typing. It comes back whenever the text isn't valid.
    before: Option<Hp>,
}

/// The Start HP field, in which nothing means the minimum. What isn't valid stays until it is left.
/// Returns what is wrong with it, if anything.
fn start_hp_ui(ui: &mut Ui, scene: &mut Scene<'_>, granted: Option<Hp>) -> Option<(Tone, String)> {
    let (id, colors) = (Id::unique("Start HP"), scene.colors);
    let parse = |text: &str| match text.trim() {
        "" => Some(None),
        text => Hp::new(parse_whole(text)?).ok().map(Some),
    };
    let earlier = ui.data_mut(|data| data.remove_temp::<TypedHp>(id));
    let (mut text, before) = match earlier {
        Some(typed) if typed.stands_for == granted && ui.memory(|memory| memory.has_focus(id)) => {
            (typed.text, typed.before)
        }
        _ => (granted.map(|hp| hp.to_string()).unwrap_or_default(), granted),
    };
    let problem = if parse(&text).is_none() {
        Some((colors.bad, format!("{}.", capitalised(&Invalid::Hp.to_string()))))
    } else if scene.workspace.level().document().is_start_hp_too_low() {
        Some((colors.warning, "The start HP is too low: the player can't win.".into()))
    } else if let Some(max_hp) = scene.workspace.level().document().max_hp()
        && granted > Some(max_hp)
    {
        Some((
            colors.warning,
            format!("The start HP is above the maximum, and counts as {max_hp}."),
        ))
    } else {
        None
    };
    let response = widgets::field(ui, "Start HP", LABEL_WIDTH, |ui| {
        let field = TextEdit::singleline(&mut text).id(id).hint_text("Minimum");
        let field = field.text_color_opt(problem.as_ref().map(|(tone, _)| tone.ink));
        let width = (ui.available_width() - MAXIMUM_WIDTH).max(50.0);
        let response = ui.add(field.margin(Margin::symmetric(8, 5)).desired_width(width));
        maximum_ui(ui, scene);
        response
    });
    if response.gained_focus() {
        widgets::select_all(ui.ctx(), id, &text);
    }
    let stands_for = parse(&text).unwrap_or(before);
    report(scene, &response, Detail::StartHp(stands_for));
    ui.data_mut(|data| data.insert_temp(id, TypedHp { text, stands_for, before }));
    problem
}

/// The maximum HP that is in force, as a button that leads to its dialog.
fn maximum_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let document = scene.workspace.level().document();
    let text = match (document.max_hp(), document.details().max_hp) {
        (None, _) => RichText::new("None").weak(),
        (Some(max_hp), Some(_)) => RichText::new(max_hp.to_string()),
        (Some(max_hp), None) => RichText::new(format!("{max_hp}, pack")),
    };
    ui.vertical(|ui| {
        ui.horizontal(|ui| {
            ui.weak("Max");
            ui.spacing_mut().button_padding.x = 8.0;
            let button = Button::new((text, egui::Atom::grow())).truncate();
            scene.control(
                ui,
                Command::MaximumHp,
                button.min_size(vec2(ui.available_width(), 26.0)),
            );
        })
    });
}

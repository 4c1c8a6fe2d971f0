//! A pack at a glance: its details, its difficulty curve and a table of its levels.

use egui::{Button, Rect, ScrollArea, Ui, vec2};

use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::editor::dialogs::{Field, RenameDialog};
use crate::editor::{Command, Detail, DialogAction, FileAction};
use crate::ui::{theme, widgets};

const ROW: f32 = 24.0;
/// Each column's heading, and where it starts as a share of the width.
const COLUMNS: [(&str, f32); 7] = [
    ("", 0.01),
    ("Level", 0.06),
    ("Size", 0.31),
    ("Foresight", 0.43),
    ("Minimum HP", 0.55),
    ("Gap", 0.73),
    ("Intent", 0.85),
];

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let levels = form.scene.workspace.file().levels();
    form.body(ui, "Overview of the pack", |ui, form| {
        details_ui(ui, form);
        super::curve::ui(ui, form);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (_, heading) = ui.allocate_space(vec2(ui.available_width(), ROW));
        paint_row(ui, heading, COLUMNS.map(|(name, _)| name.into()), form.scene.colors.faint);
        let height = 8.5 * ROW;
        let area =
            ScrollArea::vertical().id_salt("levels").max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW, levels.len(), |ui, rows| {
            for index in rows {
                row_ui(ui, form, index);
            }
        });
    });
    let workspace = form.scene.workspace;
    let offer = [Command::FitBroken, Command::PinAll].into_iter().find(|&it| workspace.can_run(it));
    let label = offer.map(Command::label);
    let offer = label.as_deref().zip(offer.map(Into::into));
    form.buttons(ui, [("Close", DialogAction::Dismiss.into())].into_iter().chain(offer));
}

fn details_ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let Some(mut details) = form.scene.workspace.file().pack().cloned() else { return };
    let texts = [
        ("Pack title", &mut details.title, Detail::Title as fn(_) -> _),
        ("Pack author", &mut details.author, Detail::Author),
    ];
    for (label, text, detail) in texts {
        if form.text(ui, label, text, "").changed() {
            form.scene.actions.insert(0, FileAction::SetPackDetail(detail(text.clone())).into());
        }
    }
    if widgets::field(ui, "Puzzle", LABEL_WIDTH, |ui| {
        ui.checkbox(&mut details.puzzle, "The pack opens in Play")
    })
    .changed()
    {
        form.scene.send(FileAction::SetPackDetail(Detail::Puzzle(details.puzzle)));
        form.scene.send(FileAction::LeaveField);
    }
}

fn row_ui(ui: &mut Ui, form: &mut Form<'_, '_>, index: usize) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let document = file.levels()[index].document();
    let [hp, gap] = match document.verdict() {
        None => ["No route", ""].map(String::from),
        Some(verdict) => [
            format!(
                "{}{}",
                verdict.start,
                if document.is_start_hp_too_low() { ", start too low" } else { "" }
            ),
            verdict.runner_up.map_or("Only route".into(), |it| it.gap.to_string()),
        ],
    };
    let intent = match document.breaches().first() {
        Some(breach) => breach.label(),
        None if document.details().intent.is_some() => "Holds",
        None => "",
    };
    let cells = [
        (index + 1).to_string(),
        file.level_name(index),
        document.grid().size().to_string(),
        document.foresight().map(|it| it.label()).unwrap_or_default(),
        hp,
        gap,
        intent.into(),
    ];
    ui.spacing_mut().interact_size.y = ROW;
    let button = Button::selectable(index == file.level_index(), "")
        .min_size(vec2(ui.available_width(), ROW));
    let response = ui.add(button).accessible_name(cells.join(", "));
    let is_flagged =
        document.verdict().is_none() || document.is_start_hp_too_low() || document.is_broken();
    paint_row(ui, response.rect, cells, if is_flagged { colors.warning.ink } else { colors.text });
    if response.clicked() {
        form.scene.send(DialogAction::Dismiss);
        form.scene.send(FileAction::ShowLevel(index));
    }
}

fn paint_row(ui: &Ui, row: Rect, cells: [String; 7], ink: egui::Color32) {
    for (index, text) in cells.into_iter().enumerate() {
        let (start, end) =
            (COLUMNS[index].1, COLUMNS.get(index + 1).map_or(1.0, |column| column.1));
        let text = widgets::one_line(
            ui,
            text,
            theme::regular(13.0),
            ink,
            (end - start) * row.width() - 6.0,
        );
        ui.painter().galley(
            row.lerp_inside(vec2(start, 0.5)) - vec2(0.0, text.size().y / 2.0),
            text,
            ink,
        );
    }
}

pub fn rename_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &RenameDialog) {
    let mut title = dialog.title.clone();
    form.show(ui, "Rename the level", Buttons::Accept("Rename"), |ui, form| {
        let field = form.text(ui, "Level title", &mut title, "");
        if !form.state.has_started {
            widgets::select_all(ui.ctx(), field.id, &title);
        }
        form.start_in(&field);
    });
    form.set(Field::Text, &dialog.title, title);
}

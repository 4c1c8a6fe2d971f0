//! A pack at a glance: its details, its difficulty curve and a table of its levels.

use egui::{Button, Rect, ScrollArea, Ui, vec2};

use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::editor::dialogs::{Field, RenameDialog};
use crate::editor::{Command, Detail, DialogAction, FileAction};
use crate::ui::{theme, widgets};

const ROW: f32 = 24.0;
/// Each column's heading and its width, relative to the others.
const COLUMNS: [(&str, f32); 9] = [
    ("", 5.0),
    ("Level", 25.0),
    ("Size", 12.0),
    ("Foresight", 12.0),
    ("First-try wins", 15.0),
    ("Attempts", 11.0),
    ("Minimum HP", 18.0),
    ("Gap", 12.0),
    ("Intent", 15.0),
];
/// The columns that only a pack with results has.
const OF_RESULTS: std::ops::Range<usize> = 4..6;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let levels = form.scene.workspace.file().levels();
    form.body(ui, "Overview of the pack", |ui, form| {
        details_ui(ui, form);
        super::curve::ui(ui, form);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (_, heading) = ui.allocate_space(vec2(ui.available_width(), ROW));
        paint_row(
            ui,
            heading,
            &shown(form, COLUMNS.map(|(name, _)| name.into())),
            form.scene.colors.faint,
        );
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
    let tally = form.scene.workspace.playtests().tallies(file).map(|tallies| &tallies[index]);
    let [first_tries, attempts] = match tally {
        Some(tally) if !tally.records.is_empty() => [
            format!("{} of {}", tally.first_try_wins(), tally.records.len()),
            tally.attempts().to_string(),
        ],
        Some(tally) if tally.set_aside > 0 => ["Changed since", ""].map(String::from),
        _ => ["Not played", ""].map(String::from),
    };
    let cells = [
        (index + 1).to_string(),
        file.level_name(index),
        document.grid().size().to_string(),
        document.foresight().map(|it| it.label()).unwrap_or_default(),
        first_tries,
        attempts,
        hp,
        gap,
        intent.into(),
    ];
    let cells = shown(form, cells);
    let texts: Vec<&str> = cells.iter().map(|(text, _)| text.as_str()).collect();
    ui.spacing_mut().interact_size.y = ROW;
    let button = Button::selectable(index == file.level_index(), "")
        .min_size(vec2(ui.available_width(), ROW));
    let response = ui.add(button).accessible_name(texts.join(", "));
    let is_flagged =
        document.verdict().is_none() || document.is_start_hp_too_low() || document.is_broken();
    paint_row(ui, response.rect, &cells, if is_flagged { colors.warning.ink } else { colors.text });
    if response.clicked() {
        form.scene.send(DialogAction::Dismiss);
        form.scene.send(FileAction::ShowLevel(index));
    }
}

/// The texts of the columns that this pack has, each with its width.
fn shown(form: &Form<'_, '_>, texts: [String; 9]) -> Vec<(String, f32)> {
    let workspace = form.scene.workspace;
    let mut cells: Vec<_> = texts.into_iter().zip(COLUMNS.map(|(_, width)| width)).collect();
    if workspace.playtests().tallies(workspace.file()).is_none() {
        cells.drain(OF_RESULTS);
    }
    cells
}

fn paint_row(ui: &Ui, row: Rect, cells: &[(String, f32)], ink: egui::Color32) {
    let mut left = row.left_center() + vec2(8.0, 0.0);
    let unit = (row.right() - left.x) / cells.iter().map(|(_, width)| width).sum::<f32>();
    for (text, width) in cells {
        let text =
            widgets::one_line(ui, text.clone(), theme::regular(13.0), ink, width * unit - 6.0);
        ui.painter().galley(left - vec2(0.0, text.size().y / 2.0), text, ink);
        left.x += width * unit;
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

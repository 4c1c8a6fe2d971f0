//! A pack at a glance: its details, its difficulty curve and a table of its levels.

use egui::{Align2, Button, Pos2, Rect, ScrollArea, Sense, Stroke, Ui, pos2, vec2};

use super::form::{Buttons, Form, LABEL_WIDTH};
use super::preview;
use crate::editor::dialogs::{Field, RenameDialog};
use crate::editor::{Detail, DialogAction, FileAction, Level};
use crate::solver::Greedy;
use crate::ui::{theme, widgets};

const ROW: f32 = 24.0;
/// Each column's heading, and where it starts as a share of the width.
const COLUMNS: [(&str, f32); 6] = [
    ("", 0.01),
    ("Level", 0.07),
    ("Size", 0.40),
    ("Minimum HP", 0.55),
    ("Gap", 0.74),
    ("Greedy play", 0.85),
];

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let levels = form.scene.workspace.file().levels();
    form.show(ui, "Overview of the pack", Buttons::Close("Close"), |ui, form| {
        details_ui(ui, form);
        curve_ui(ui, form, levels);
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

fn curve_ui(ui: &mut Ui, form: &mut Form<'_, '_>, levels: &[Level]) {
    let colors = form.scene.colors;
    let frame = preview::frame(ui, colors, 130.0);
    let response = ui.interact(frame, ui.scope_id().with("curve"), Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Difficulty curve"));
    let answers: Vec<_> = levels.iter().map(|level| level.document().answer().finite()).collect();
    let (highest, painter) = (answers.iter().flatten().copied().max().unwrap_or(1), ui.painter());
    let write =
        |at, align, text: String| painter.text(at, align, text, theme::regular(10.5), colors.faint);
    let top = write(frame.min + vec2(8.0, 16.0), Align2::LEFT_CENTER, format!("{highest} HP"));
    let area =
        Rect::from_min_max(pos2(top.right() + 10.0, top.center().y), frame.max - vec2(10.0, 14.0));
    write(pos2(top.right(), area.bottom()), Align2::RIGHT_CENTER, "0".into());
    painter.hline(area.x_range(), area.bottom(), (1.0, colors.control_hovered));

    let at = |index: usize| {
        let height = answers[index].map_or(0.0, |hp| hp as f32 / highest as f32);
        area.lerp_inside(vec2((index as f32 + 0.5) / levels.len() as f32, 1.0 - height))
    };
    let with_routes = (0..levels.len()).filter(|&index| answers[index].is_some());
    painter.line(with_routes.map(at).collect(), Stroke::new(1.6, colors.accent.ink));
    for index in (0..levels.len()).filter(|&index| levels.len() <= 60 || answers[index].is_none()) {
        painter.circle_filled(
            at(index),
            3.5,
            if answers[index].is_some() { colors.accent.ink } else { colors.bad.ink },
        );
    }
    let nearest = |pointer: Pos2| {
        (((pointer.x - area.left()) / area.width() * levels.len() as f32) as usize)
            .min(levels.len() - 1)
    };
    if let Some(index) = response.hover_pos().map(nearest) {
        painter.circle_stroke(at(index), 6.0, (1.5, colors.text));
        let name = form.scene.workspace.file().level_name(index);
        if response
            .on_hover_text_at_pointer(format!("{name}: {} HP", levels[index].document().answer()))
            .clicked()
        {
            form.scene.send(DialogAction::Dismiss);
            form.scene.send(FileAction::ShowLevel(index));
        }
    }
}

fn row_ui(ui: &mut Ui, form: &mut Form<'_, '_>, index: usize) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let document = file.levels()[index].document();
    let [hp, gap, greedy] = match document.verdict() {
        None => ["No route", "", ""].map(String::from),
        Some(verdict) => [
            format!(
                "{}{}",
                verdict.start,
                if document.is_start_hp_too_low() { ", start too low" } else { "" }
            ),
            verdict.runner_up.map_or("Only route".into(), |it| it.gap.to_string()),
            if verdict.greedy == Greedy::Survives { "Survives" } else { "Fails" }.into(),
        ],
    };
    let cells = [
        (index + 1).to_string(),
        file.level_name(index),
        document.grid().size().to_string(),
        hp,
        gap,
        greedy,
    ];
    ui.spacing_mut().interact_size.y = ROW;
    let button = Button::selectable(index == file.level_index(), "")
        .min_size(vec2(ui.available_width(), ROW));
    let response = ui.add(button).accessible_name(cells.join(", "));
    let is_flagged = document.verdict().is_none() || document.is_start_hp_too_low();
    paint_row(ui, response.rect, cells, if is_flagged { colors.warning.ink } else { colors.text });
    if response.clicked() {
        form.scene.send(DialogAction::Dismiss);
        form.scene.send(FileAction::ShowLevel(index));
    }
}

fn paint_row(ui: &Ui, row: Rect, cells: [String; 6], ink: egui::Color32) {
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

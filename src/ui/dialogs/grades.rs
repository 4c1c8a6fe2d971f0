//! The grades of a folder of solutions, grouped by mistake. A row leads to its trace.

use std::time::Duration;

use egui::{Button, Color32, ProgressBar, Rect, RichText, Ui, vec2};

use super::form::Form;
use crate::editor::{Command, DialogAction, Grading, Solution, TestAction};
use crate::judge::grades::Grade;
use crate::lesson::mistake::Mistake;
use crate::phrasing::{capitalised, count, excerpt, file_name};
use crate::ui::{theme, widgets};

const ROW: f32 = 24.0;
/// Each column's heading, and where it starts and ends as shares of the width.
const COLUMNS: [(&str, [f32; 2]); 3] =
    [("File", [0.02, 0.6]), ("Cases passed", [0.61, 0.79]), ("Verdict", [0.8, 1.0])];

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let Some(grading) = form.scene.workspace.tester().grading() else { return };
    let title = format!("Grades of {}", excerpt(&file_name(grading.folder()), 60));
    form.body(ui, &title, |ui, form| {
        summary_ui(ui, grading);
        ui.spacing_mut().item_spacing.y = 0.0;
        let (_, heading) = ui.allocate_space(vec2(ui.available_width(), ROW));
        paint_row(ui, heading, COLUMNS.map(|(name, _)| name.into()), form.scene.colors.faint);
        // A height that is known from the start keeps the buttons still while grades arrive.
        let room = (ui.ctx().content_rect().height() - 250.0).max(2.0 * ROW);
        let height = (2.2 * ROW * grading.total() as f32).min(room);
        let area = egui::ScrollArea::vertical().id_salt("grades").auto_shrink(false);
        widgets::scrolling(ui, area.max_height(height).min_scrolled_height(height), |ui| {
            for group in grading.grades().chunk_by(|a, b| a.group() == b.group()) {
                group_ui(ui, form, grading, group);
            }
        });
    });
    let export = Command::ExportGrades.label();
    let second = if grading.is_running() {
        Some(("Cancel Grading", TestAction::CancelGrading.into()))
    } else {
        (!grading.grades().is_empty()).then(|| (export.as_str(), Command::ExportGrades.into()))
    };
    form.buttons(ui, [("Close", DialogAction::Dismiss.into())].into_iter().chain(second));
}

fn summary_ui(ui: &mut Ui, grading: &Grading) {
    let (graded, total) = (grading.grades().len(), grading.total());
    let of_all = |part| format!("{part} of {}", count(total, "solution"));
    ui.horizontal(|ui| {
        if grading.is_running() {
            let bar = ProgressBar::new(graded as f32 / total as f32);
            ui.add(bar.text(format!("{} graded", of_all(graded)))).accessible_name("Progress");
            ui.ctx().request_repaint_after(Duration::from_millis(250));
        } else if graded < total {
            ui.label(format!("Cancelled after {}.", of_all(graded)));
        } else {
            let accepted = grading.grades().iter().filter(|grade| grade.is_accepted()).count();
            ui.label(format!("{} accepted. Click one to step through it.", of_all(accepted)));
        }
    });
}

fn group_ui(ui: &mut Ui, form: &mut Form<'_, '_>, grading: &Grading, group: &[Grade]) {
    let (Some(first), colors) = (group.first(), form.scene.colors) else { return };
    let name = capitalised(first.mistake.map_or(first.verdict(), Mistake::name));
    let tone = if first.is_accepted() { colors.good } else { colors.bad };
    ui.add_space(8.0);
    let heading = RichText::new(format!("{name} ({})", group.len()));
    ui.label(heading.font(theme::bold(13.0)).color(tone.ink));
    ui.spacing_mut().interact_size.y = ROW;
    let tested = form.scene.workspace.tester().run().map(|run| run.solution());
    for grade in group {
        let solution = Solution::File(grading.folder().join(&grade.path));
        let cells = [
            excerpt(&grade.path.to_string_lossy(), 200),
            format!("{} of {}", grade.passed, grade.cases),
            grade.verdict().into(),
        ];
        let button = Button::selectable(tested == Some(&solution), "");
        let row = ui.add(button.min_size(vec2(ui.available_width(), ROW)));
        let row = row.accessible_name(cells.join(", "));
        if ui.is_rect_visible(row.rect) {
            paint_row(ui, row.rect, cells, colors.text);
        }
        if row.clicked() {
            form.scene.send(DialogAction::Dismiss);
            form.scene.send(TestAction::Start(solution));
        }
    }
}

fn paint_row(ui: &Ui, row: Rect, cells: [String; 3], ink: Color32) {
    for (text, (_, [start, end])) in cells.into_iter().zip(COLUMNS) {
        let width = (end - start) * row.width();
        let text = widgets::one_line(ui, text, theme::regular(13.0), ink, width);
        let corner = row.lerp_inside(vec2(start, 0.5)) - vec2(0.0, text.size().y / 2.0);
        ui.painter().galley(corner, text, ink);
    }
}

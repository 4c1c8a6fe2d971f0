//! Fitting levels to their intents. Every change is shown before it is taken.

use egui::{Button, Label, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::form::{Buttons, Form, LABEL_WIDTH};
use super::preview;
use crate::dungeon::NamedGrid;
use crate::editor::dialogs::{Field, FitDialog, FitMethod, FitOutcome, FitRequest, Fitted};
use crate::editor::{OpenFile, Status};
use crate::phrasing::count;
use crate::render::ChangesLayer;
use crate::ui::canvas::paint_thumbnail;
use crate::ui::theme::Colors;
use crate::ui::widgets;

const LIST_WIDTH: f32 = 190.0;
const LEVEL_ROW: f32 = 24.0;

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &FitDialog) {
    let (mut request, mut chosen) = (dialog.request.clone(), dialog.chosen);
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    form.show(ui, "Fit to a route and an HP", Buttons::Accept("Fit"), |ui, form| {
        ui.columns(if ui.available_width() >= 560.0 { 2 } else { 1 }, |columns| {
            columns[0].vertical(|ui| numbers_ui(ui, form, dialog, &mut request));
            columns[columns.len() - 1].vertical(|ui| choices_ui(ui, form, &mut request));
        });
        ui.add(Label::new(RichText::new(explanation(form, dialog)).weak()).truncate());
        let height = (ui.ctx().content_rect().height() - 370.0).clamp(200.0, 400.0);
        let mut frame = preview::frame(ui, colors, height);
        if let Status::Pending(fraction) = dialog.preview.status() {
            preview::working(ui, frame, fraction);
        }
        if let (Some(outcomes), true) = (dialog.preview.ready(), dialog.request.is_for_all) {
            let list;
            (list, frame) =
                frame.split_left_right_at_x(frame.left() + LIST_WIDTH.min(frame.width() / 3.0));
            levels_ui(ui, list.shrink(8.0), form, outcomes, &mut chosen);
        }
        let mut fitted = None;
        match dialog.shown() {
            Some(FitOutcome { result: Err(failure), .. }) => {
                preview::problem(ui, frame, colors, &failure.cause)
            }
            Some(FitOutcome { level, result: Ok(result) }) => {
                changes_ui(
                    ui,
                    frame.shrink(10.0),
                    result,
                    file.named(&file.levels()[*level]),
                    colors,
                );
                fitted = Some(result);
            }
            None => {}
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for line in summary(fitted, colors) {
            ui.add(Label::new(line).wrap());
        }
    });
    form.set(Field::Fit, &dialog.request, request);
    form.set(Field::Choice, &dialog.chosen, chosen);
}

fn numbers_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &FitDialog, request: &mut FitRequest) {
    if request.is_for_all {
        for label in ["Minimum HP", "Gap, at least"] {
            widgets::field(ui, label, LABEL_WIDTH, |ui| {
                ui.add_enabled(
                    false,
                    Button::new("As each level intends").min_size(vec2(0.0, 26.0)),
                )
            });
        }
        return;
    }
    let nearest = dialog.shown().and_then(|it| it.result.as_ref().err()?.nearest);
    form.minimum_hp(ui, &mut request.intent.hp, nearest);
    ui.add_enabled_ui(request.method != FitMethod::ScaleDamage, |ui| {
        form.gap(ui, &mut request.intent.gap)
    });
}

fn choices_ui(ui: &mut Ui, form: &Form<'_, '_>, request: &mut FitRequest) {
    let file = form.scene.workspace.file();
    let few_cells = if file.kinds().is_empty() { FitMethod::AnyValues } else { FitMethod::Kinds };
    ui.horizontal_wrapped(|ui| {
        if file.kinds().is_empty() {
            ui.radio_value(&mut request.method, FitMethod::AnyValues, "Change a few cells");
        } else {
            ui.radio_value(&mut request.method, FitMethod::Kinds, "Only kinds");
            ui.radio_value(&mut request.method, FitMethod::AnyValues, "Any values");
        }
        ui.add_enabled_ui(!request.is_for_all, |ui| {
            ui.radio_value(&mut request.method, FitMethod::ScaleDamage, "Scale all damage")
        });
    });
    let broken = file.broken_levels().count();
    if file.pack().is_some() && broken > 0 {
        ui.horizontal_wrapped(|ui| {
            ui.radio_value(&mut request.is_for_all, false, "This level");
            ui.radio_value(&mut request.is_for_all, true, format!("Every broken level ({broken})"));
        });
    }
    if request.is_for_all && request.method == FitMethod::ScaleDamage {
        request.method = few_cells;
    }
}

fn explanation(form: &Form<'_, '_>, dialog: &FitDialog) -> String {
    let (request, file) = (&dialog.request, form.scene.workspace.file());
    if request.is_for_all {
        return dialog.preview.ready().map_or(" ".into(), |outcomes| totals(outcomes, file));
    }
    let level = form.scene.workspace.level();
    let scope = match level.selection() {
        Some(region) => format!("the {} selection", region.size()),
        None => "the dungeon".into(),
    };
    let now = level.document().answer().hp();
    let now = now.map_or("It has no route now.".into(), |hp| format!("It needs {hp} HP now."));
    match request.method {
        FitMethod::ScaleDamage => {
            format!("All damage in {scope} is scaled, and the route may change. {now}")
        }
        FitMethod::Kinds | FitMethod::AnyValues => {
            format!(
                "A few cells of {scope} change. The gap is how much more HP any other route needs. {now}"
            )
        }
    }
}

/// What fitting all the broken levels comes to.
fn totals(outcomes: &[FitOutcome], file: &OpenFile) -> String {
    let fitted: Vec<_> = outcomes.iter().filter_map(|it| it.result.as_ref().ok()).collect();
    let cells = count(fitted.iter().map(|it| it.changes).sum(), "cell");
    let mut text = format!(
        "It mends {} of {}, by changing {cells}.",
        fitted.len(),
        count(outcomes.len(), "level")
    );
    if fitted.iter().any(|it| !it.side_effects.is_empty()) {
        text += " Those in yellow have a warning.";
    }
    let documents = file.levels().iter().map(|level| level.document());
    let closed = documents.filter(|it| !it.is_broken() && it.answer().hp().is_none()).count();
    if closed > 0 {
        text += &format!(" It skips {} with no route and no intent.", count(closed, "level"));
    }
    text
}

/// The broken levels, each with how it would fare.
fn levels_ui(
    ui: &mut Ui,
    room: Rect,
    form: &Form<'_, '_>,
    outcomes: &[FitOutcome],
    chosen: &mut usize,
) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(room));
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = LEVEL_ROW;
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    let area = ScrollArea::vertical().id_salt("levels").auto_shrink(false);
    area.show_rows(&mut ui, LEVEL_ROW, outcomes.len(), |ui, rows| {
        for index in rows {
            let (fate, ink) = match &outcomes[index].result {
                Ok(fitted) if fitted.side_effects.is_empty() => {
                    (count(fitted.changes, "cell"), colors.faint)
                }
                Ok(fitted) => (count(fitted.changes, "cell"), colors.warning.ink),
                Err(_) => ("can't".into(), colors.bad.ink),
            };
            let button =
                Button::selectable(index == *chosen, file.level_name(outcomes[index].level));
            let button = button.right_text(RichText::new(fate).small().color(ink)).truncate();
            if ui.add(button.min_size(vec2(ui.available_width(), LEVEL_ROW))).clicked() {
                *chosen = index;
            }
        }
    });
}

/// The result in words. It takes two lines, even while there is nothing to say.
fn summary(fitted: Option<&Fitted>, colors: &Colors) -> [RichText; 2] {
    let Some(fitted) = fitted else { return [" ", " "].map(RichText::new) };
    let rival = fitted.verdict.as_ref().map(|it| it.runner_up_sentence()).unwrap_or_default();
    let warning = match &fitted.side_effects[..] {
        [] => " ".into(),
        effects => format!("This {}.", effects.join(", and ")),
    };
    [
        format!("In this level it changes {}. {rival}.", count(fitted.changes, "cell")).into(),
        RichText::new(warning).color(colors.warning.ink),
    ]
}

fn changes_ui(
    ui: &mut Ui,
    room: Rect,
    fitted: &Fitted,
    before: NamedGrid<'_>,
    colors: &'static Colors,
) {
    let after = NamedGrid { grid: fitted.solved.grid(), ..before };
    let list_width = if room.width() >= 3.0 * LIST_WIDTH { LIST_WIDTH } else { 0.0 };
    let (picture, list) = room.split_left_right_at_x(room.right() - list_width);
    let route = fitted.verdict.as_ref().map(|verdict| &verdict.route);
    paint_thumbnail(ui, picture, &ChangesLayer::new(after, before, colors.palette), route, colors);
    if list_width == 0.0 {
        return;
    }
    let mut ui = ui.new_child(UiBuilder::new().max_rect(list.with_min_x(list.left() + 12.0)));
    ui.spacing_mut().item_spacing.y = 2.0;
    let area = ScrollArea::vertical().id_salt("changes").auto_shrink(false);
    area.show_rows(&mut ui, 15.0, fitted.listed.len(), |ui, rows| {
        for &pos in &fitted.listed[rows] {
            let change = format!("{pos}  {}", before.change_at(after, pos));
            ui.add(Label::new(RichText::new(change).small()).truncate());
        }
    });
}

//! Tuning, and making a drawn route the solution. Every change is shown before it is taken.

use egui::{Label, Rect, RichText, ScrollArea, Ui, UiBuilder};

use super::form::{Buttons, Form};
use super::preview;
use crate::authoring::{RouteChoice, TuneError};
use crate::dungeon::NamedGrid;
use crate::editor::dialogs::{Field, TuneDialog, Tuned};
use crate::phrasing::count;
use crate::render::ChangesLayer;
use crate::ui::canvas::paint_thumbnail;
use crate::ui::theme::Colors;

const LIST_WIDTH: f32 = 190.0;
const GAP: &str = "The gap is how much more HP any other route needs.";

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &TuneDialog) {
    let mut tuning = dialog.tuning.clone();
    let (workspace, colors) = (form.scene.workspace, form.scene.colors);
    let is_drawn = matches!(tuning.route, RouteChoice::Follow(_));
    let (title, verb) =
        if is_drawn { ("Make this the route", "Apply") } else { ("Tune to a minimum HP", "Tune") };
    form.show(ui, title, Buttons::Accept(verb), |ui, form| {
        let nearest = match dialog.preview.ready() {
            Some(&Err(TuneError::OutOfReach { nearest, .. })) => Some(nearest),
            _ => None,
        };
        ui.columns(if ui.available_width() >= 560.0 { 2 } else { 1 }, |columns| {
            columns[0].vertical(|ui| {
                form.minimum_hp(ui, &mut tuning.hp, nearest);
                ui.add_enabled_ui(tuning.route != RouteChoice::Any, |ui| {
                    form.gap(ui, &mut tuning.gap)
                });
            });
            columns[columns.len() - 1].vertical(|ui| {
                let mut keeps = tuning.route != RouteChoice::Any;
                if !is_drawn && ui.checkbox(&mut keeps, "Keep the route").changed() {
                    tuning.route = if keeps { RouteChoice::Keep } else { RouteChoice::Any };
                    tuning.gap = 0;
                }
                let scope = tuning
                    .region
                    .map_or("the dungeon".into(), |it| format!("the {} selection", it.size()));
                let now = workspace.level().document().answer();
                let how = if keeps {
                    format!("Few cells of {scope} change. {GAP}")
                } else {
                    format!("All damage in {scope} is scaled.")
                };
                ui.weak(format!("{how} The dungeon needs {now} HP now."));
            });
        });
        let height = (ui.ctx().content_rect().height() - 340.0).clamp(200.0, 400.0);
        let frame = preview::frame(ui, colors, height);
        let tuned = preview::ready(ui, frame, colors, dialog.preview.status());
        if let Some(tuned) = tuned {
            changes_ui(
                ui,
                frame.shrink(10.0),
                tuned,
                workspace.file().named(workspace.level()),
                colors,
            );
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        for line in summary(tuned, colors) {
            ui.add(Label::new(line).wrap());
        }
    });
    form.set(Field::Tuning, &dialog.tuning, tuning);
}

/// The result in words. It takes two lines, even while there is nothing to say.
fn summary(tuned: Option<&Tuned>, colors: &Colors) -> [RichText; 2] {
    let Some(tuned) = tuned else { return [" ", " "].map(RichText::new) };
    let rival = tuned.verdict.as_ref().map(|it| it.runner_up_sentence()).unwrap_or_default();
    let warning = match &tuned.side_effects[..] {
        [] => " ".into(),
        effects => format!("This {}.", effects.join(", and ")),
    };
    [
        format!("It changes {}. {rival}.", count(tuned.changes, "cell")).into(),
        RichText::new(warning).color(colors.warning.ink),
    ]
}

fn changes_ui(
    ui: &mut Ui,
    room: Rect,
    tuned: &Tuned,
    before: NamedGrid<'_>,
    colors: &'static Colors,
) {
    let after = NamedGrid { grid: tuned.solved.grid(), ..before };
    let list_width = if room.width() >= 3.0 * LIST_WIDTH { LIST_WIDTH } else { 0.0 };
    let (picture, list) = room.split_left_right_at_x(room.right() - list_width);
    let route = tuned.verdict.as_ref().map(|verdict| &verdict.route);
    paint_thumbnail(ui, picture, &ChangesLayer::new(after, before, colors.palette), route, colors);
    if list_width > 0.0 {
        let mut ui = ui.new_child(UiBuilder::new().max_rect(list.with_min_x(list.left() + 12.0)));
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().id_salt("changes").auto_shrink(false).show_rows(
            &mut ui,
            15.0,
            tuned.listed.len(),
            |ui, rows| {
                for &pos in &tuned.listed[rows] {
                    let change = format!("{pos}  {}", before.change_at(after, pos));
                    ui.add(Label::new(RichText::new(change).small()).truncate());
                }
            },
        );
    }
}

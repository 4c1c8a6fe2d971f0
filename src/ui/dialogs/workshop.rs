//! Tuning, generating, and exporting a puzzle. Each shows its result before it is taken.

use egui::{Align2, ProgressBar, Rect, Sense, Ui, UiBuilder, vec2};
use lucide_icons::Icon;

use super::form::{Buttons, Form, LABEL_WIDTH};
use crate::authoring::{Recipe, TuneError};
use crate::dungeon::Hp;
use crate::editor::{Dialog, Preview, PuzzleForm, Status};
use crate::format::Format;
use crate::phrasing::capitalised;
use crate::render::{Picture, Scale, ValuesLayer};
use crate::solver::{Greedy, Verdict};
use crate::ui::canvas::paint_thumbnail;
use crate::ui::theme::{Colors, RADIUS};
use crate::ui::widgets;

const PREVIEW_HEIGHT: f32 = 250.0;

/// It keeps its size whatever it shows, so that the dialog holds still.
fn preview_ui<E: std::fmt::Display>(
    ui: &mut Ui,
    colors: &'static Colors,
    status: Status<'_, Result<Preview, E>>,
) {
    let (frame, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), PREVIEW_HEIGHT), Sense::hover());
    ui.painter().rect_filled(frame, RADIUS, colors.well);
    let middle = |height: f32| {
        UiBuilder::new().max_rect(
            Align2::CENTER_CENTER.align_size_within_rect(vec2(frame.width() * 0.8, height), frame),
        )
    };
    match status {
        Status::Ready(Ok(preview)) => {
            paint_thumbnail(
                ui,
                Rect::shrink(frame, 10.0),
                &ValuesLayer::new(preview.grid(), colors.palette, Scale::Linear),
                preview.table().route().as_ref(),
                colors,
            );
        }
        Status::Ready(Err(cause)) => widgets::callout(
            &mut ui.new_child(middle(60.0)),
            colors.warning,
            format!("{}.", capitalised(&cause.to_string())),
        ),
        Status::Pending(fraction) => {
            ui.new_child(middle(26.0)).add(ProgressBar::new(fraction).text("Working…"));
        }
        Status::Unwanted => {}
    }
}

pub fn tune_ui(ui: &mut Ui, form: &mut Form<'_, '_>, mut target: Hp) {
    let workspace = form.scene.workspace;
    form.show(ui, "Tune to a minimum HP", Buttons::Accept("Tune"), |ui, form| {
        let scope = workspace.level().selection.map_or("the dungeon".into(), |selection| {
            format!("the {} selection", selection.size())
        });
        ui.weak(format!(
            "The damage in {scope} is scaled, keeping its proportions. Healing and walls stay. It \
             needs {} HP now.",
            workspace.level().document.answer()
        ));
        let nearest = match workspace.previews.tuned.ready() {
            Some(&Err(TuneError::OutOfReach { nearest, .. })) => Some(nearest),
            _ => None,
        };
        form.minimum_hp(ui, &mut target, nearest);
        preview_ui(ui, form.scene.colors, workspace.previews.tuned.status());
    });
    form.update(Dialog::Tune(target));
}

pub fn generate_ui(ui: &mut Ui, form: &mut Form<'_, '_>, mut recipe: Recipe) {
    form.show(ui, "Generate a dungeon", Buttons::Accept("Open in a New Tab"), |ui, form| {
        ui.columns(if ui.available_width() >= 500.0 { 2 } else { 1 }, |columns| {
            columns[0].vertical(|ui| {
                form.size(ui, &mut recipe.size);
                form.minimum_hp(ui, &mut recipe.hp, None);
                form.number(ui, "Walls, %", &mut recipe.wall_percent, 0..=100);
            });
            columns[columns.len() - 1].vertical(|ui| {
                form.number_with(ui, "Seed", &mut recipe.seed, 0..=u64::MAX, |ui, seed| {
                    let another = ui
                        .button(widgets::icon(Icon::Dices))
                        .accessible_name("Another seed")
                        .on_hover_text("Another seed");
                    *seed = seed.wrapping_add(another.clicked().into());
                });
                ui.checkbox(&mut recipe.unique, "Unique: one route survives");
                ui.checkbox(&mut recipe.tricky, "Tricky: greedy play dies");
            });
        });
        preview_ui(ui, form.scene.colors, form.scene.workspace.previews.generated.status());
    });
    form.update(Dialog::Generate(recipe));
}

pub fn export_puzzle_ui(ui: &mut Ui, form: &mut Form<'_, '_>, mut puzzle: PuzzleForm) {
    let (workspace, colors) = (form.scene.workspace, form.scene.colors);
    let start = workspace.level().document.answer().hp().map(|minimum| puzzle.start_hp(minimum));
    form.show(ui, "Export as a puzzle", Buttons::Accept("Export…"), |ui, form| {
        let Some(verdict) =
            Verdict::new(workspace.grid(), workspace.level().document.table(), start)
        else {
            return widgets::callout(
                ui,
                colors.bad,
                "It can't be won: walls close every way. Open a route first.",
            );
        };
        form.number(ui, "Spare HP", &mut puzzle.spare_hp, 0..=i32::MAX);
        widgets::field(ui, "Format", LABEL_WIDTH, |ui| {
            ui.horizontal(|ui| {
                ui.radio_value(&mut puzzle.format, Format::Json, "JSON file");
                ui.radio_value(&mut puzzle.format, Format::Png, "PNG picture");
            })
            .response
        });
        let tone = |is_good: bool| if is_good { colors.good } else { colors.warning };
        widgets::callout(ui, colors.good, format!("It can be won with {} HP", verdict.start));
        widgets::callout(ui, tone(verdict.is_unique()), verdict.routes_sentence());
        widgets::callout(ui, tone(verdict.greedy != Greedy::Survives), verdict.greedy.to_string());
        if let Some(granted) = workspace
            .level()
            .document
            .details()
            .start_hp
            .filter(|&granted| granted != verdict.start)
        {
            ui.weak(format!(
                "The puzzle gets {} HP in place of this dungeon's start HP of {granted}.",
                verdict.start
            ));
        }
        if puzzle.format == Format::Png && !Picture::has_numbers(workspace.grid().size()) {
            widgets::callout(
                ui,
                colors.warning,
                "At this size the picture has no numbers, so it can be played only in Dungeon Lab.",
            );
        }
        ui.weak("Either file opens straight into Play. The picture shows the cell values only.");
    });
    form.update(Dialog::ExportPuzzle(puzzle));
}

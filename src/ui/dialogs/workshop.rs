//! Generating a dungeon, and exporting a puzzle. Each shows its result before it is taken.

use egui::Ui;
use lucide_icons::Icon;

use super::form::{Buttons, Form, LABEL_WIDTH};
use super::preview;
use crate::dungeon::Cell;
use crate::editor::{Dialog, GenerateForm, PuzzleForm};
use crate::format::Format;
use crate::render::{Picture, Scale, ValuesLayer};
use crate::solver::{Greedy, Verdict};
use crate::ui::canvas::paint_thumbnail;
use crate::ui::widgets;

pub fn generate_ui(ui: &mut Ui, form: &mut Form<'_, '_>, mut asked: GenerateForm) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let (tab, level) = ("Open in a New Tab", "Add as a Level");
    let buttons = if file.pack().is_some() {
        Buttons::Either(level, tab)
    } else {
        Buttons::Either(tab, level)
    };
    form.show(ui, "Generate a dungeon", buttons, |ui, form| {
        let GenerateForm { recipe, values } = &mut asked;
        ui.columns(if ui.available_width() >= 500.0 { 2 } else { 1 }, |columns| {
            columns[0].vertical(|ui| {
                form.size(ui, &mut recipe.size);
                form.minimum_hp(ui, &mut recipe.hp, None);
                form.gap(ui, &mut recipe.gap);
            });
            columns[columns.len() - 1].vertical(|ui| {
                form.number(ui, "Walls, %", &mut recipe.wall_percent, 0..=100);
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
        form.text(ui, "Values", values, "Any, or a list: -5, -2, 0, 3");
        if !file.kinds().is_empty() && ui.button("Draw from the Kinds").clicked() {
            let floor = file.kind_of(Cell::ZERO).is_none().then_some(Cell::ZERO);
            let cells = file.kinds().iter().map(|kind| kind.cell).chain(floor);
            *values = cells.map(|cell| cell.to_string()).collect::<Vec<_>>().join(", ");
        }
        let frame = preview::frame(ui, colors, 230.0);
        if let Err(cause) = asked.recipe() {
            preview::problem(ui, frame, colors, &cause);
        } else if let Some(made) =
            preview::ready(ui, frame, colors, form.scene.workspace.previews.generated.status())
        {
            let layer = ValuesLayer::new(made.grid(), colors.palette, Scale::Linear);
            paint_thumbnail(ui, frame.shrink(10.0), &layer, made.table().route().as_ref(), colors);
        }
    });
    form.update(Dialog::Generate(asked));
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
        let title = form.text(ui, "Title", &mut puzzle.title, "What the player will see first");
        form.start_in(&title);
        form.number(ui, "Spare HP", &mut puzzle.spare_hp, 0..=i32::MAX);
        widgets::field(ui, "Format", LABEL_WIDTH, |ui| {
            ui.horizontal(|ui| {
                ui.radio_value(&mut puzzle.format, Format::Html, "Web page");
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
        if let Some(problem) = puzzle.problem(workspace.file()) {
            widgets::callout(ui, colors.bad, crate::phrasing::capitalised(&problem));
        }
        ui.weak(match puzzle.format {
            Format::Html => {
                "One file that plays in any browser, on a phone too. It needs no network."
            }
            Format::Png => "It shows the cell values only, and opens into Play in Dungeon Lab.",
            _ => "It opens straight into Play in Dungeon Lab.",
        });
    });
    form.update(Dialog::ExportPuzzle(puzzle));
}

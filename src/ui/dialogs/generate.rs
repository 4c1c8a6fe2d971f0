//! Generating a dungeon, which is shown before it is taken.

use egui::{Checkbox, Ui};
use lucide_icons::Icon;

use super::form::{Buttons, Form};
use super::preview;
use crate::authoring::Recipe;
use crate::editor::dialogs::{Field, GenerateDialog, GenerateInto};
use crate::render::{Scale, ValuesLayer, WithIcons};
use crate::solver::Foresight;
use crate::ui::canvas::paint_thumbnail;
use crate::ui::widgets;

pub fn generate_ui(ui: &mut Ui, form: &mut Form<'_, '_>, dialog: &GenerateDialog) {
    let (file, colors) = (form.scene.workspace.file(), form.scene.colors);
    let [main, second] = dialog.placements.map(|placement| match placement {
        GenerateInto::NewTab => "Open in a New Tab",
        GenerateInto::NewLevel => "Add as a Level",
        GenerateInto::BlankLevel => "Fill This Level",
    });
    let (mut recipe, mut values) = (dialog.recipe.clone(), dialog.values.clone());
    form.show(ui, "Generate a dungeon", Buttons::TwoWays(main, second), |ui, form| {
        ui.columns(if ui.available_width() >= 500.0 { 2 } else { 1 }, |columns| {
            columns[0].vertical(|ui| {
                form.size(ui, &mut recipe.size);
                form.minimum_hp(ui, &mut recipe.hp, None);
                form.gap(ui, &mut recipe.gap);
                foresight_ui(ui, form, &mut recipe.foresight);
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
                tricky_ui(ui, &mut recipe);
                ui.checkbox(&mut recipe.deceptive, "Deceptive: the largest sum dies");
                if let Some(max_hp) = recipe.max_hp {
                    ui.weak(format!("Under the maximum of {max_hp} HP"));
                }
            });
        });
        form.text(ui, "Values", &mut values, "Any, or a list: -5, -2, 0, 3");
        if !dialog.values_of_kinds.is_empty() && ui.button("Draw from the Kinds").clicked() {
            values.clone_from(&dialog.values_of_kinds);
        }
        let frame = preview::frame(ui, colors, 230.0);
        if let Err(cause) = dialog.full_recipe() {
            preview::problem(ui, frame, colors, &cause);
        } else if let Some(made) = preview::ready(ui, frame, colors, dialog.preview.status()) {
            let (grid, route) = (made.solved.grid(), made.solved.table().route());
            let layer = Box::new(ValuesLayer::new(grid, colors.palette, Scale::Linear));
            let layer = WithIcons { layer, kinds: file.kinds() };
            paint_thumbnail(ui, frame.shrink(10.0), &layer, route.as_ref(), colors);
        }
        // The line is always there, so that the dialog holds still.
        let foresight = dialog.preview.ready().and_then(|made| made.as_ref().ok()?.foresight);
        ui.weak(foresight.map(|it| it.to_string()).unwrap_or_default());
    });
    form.set(Field::Recipe, &dialog.recipe, recipe);
    form.set(Field::Text, &dialog.values, values);
}

/// A row with the foresight, in which 0 stands for any.
fn foresight_ui(ui: &mut Ui, form: &mut Form<'_, '_>, foresight: &mut Option<u8>) {
    let mut moves = foresight.unwrap_or(0);
    form.number_with(ui, "Foresight", &mut moves, 0..=Foresight::MOST_MOVES as u8, |ui, moves| {
        ui.vertical(|ui| {
            ui.add_space(5.0);
            ui.weak(if *moves == 0 { "any" } else { "ahead" })
                .on_hover_text("How many moves a player must look ahead, or 0 for any number");
        });
    });
    *foresight = (moves > 0).then_some(moves);
}

/// The box for Tricky, which only shows what follows from a foresight if there is one.
fn tricky_ui(ui: &mut Ui, recipe: &mut Recipe) {
    let label = "Tricky: greedy play dies";
    if let Some(moves) = recipe.foresight {
        ui.add_enabled(false, Checkbox::new(&mut (moves > 1), label))
            .on_disabled_hover_text("The foresight settles this");
    } else {
        ui.checkbox(&mut recipe.tricky, label);
    }
}

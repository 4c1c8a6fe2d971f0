//! Generating a dungeon, which is shown before it is taken.

use egui::Ui;
use lucide_icons::Icon;

use super::form::{Buttons, Form};
use super::preview;
use crate::dungeon::{Cell, Kind};
use crate::editor::dialogs::{Field, GenerateDialog, GenerateInto};
use crate::render::{Scale, ValuesLayer, WithIcons};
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
    form.show(ui, "Generate a dungeon", Buttons::Either(main, second), |ui, form| {
        ui.columns(if ui.available_width() >= 500.0 { 2 } else { 1 }, |columns| {
            columns[0].vertical(|ui| {
                form.size(ui, &mut recipe.size);
                form.minimum_hp(ui, &mut recipe.hp, None);
                form.gap(ui, &mut recipe.gap);
                if let Some(max_hp) = recipe.max_hp {
                    ui.weak(format!("Under the maximum of {max_hp} HP"));
                }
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
        form.text(ui, "Values", &mut values, "Any, or a list: -5, -2, 0, 3");
        if !file.kinds().is_empty() && ui.button("Draw from the Kinds").clicked() {
            let floor = Kind::of(file.kinds(), Cell::ZERO.into()).is_none().then_some(Cell::ZERO);
            let cells = file.kinds().iter().map(|kind| kind.cell).chain(floor);
            values = cells.map(|cell| cell.to_string()).collect::<Vec<_>>().join(", ");
        }
        let frame = preview::frame(ui, colors, 230.0);
        if let Err(cause) = dialog.full_recipe() {
            preview::problem(ui, frame, colors, &cause);
        } else if let Some(made) = preview::ready(ui, frame, colors, dialog.preview.status()) {
            let layer = Box::new(ValuesLayer::new(made.grid(), colors.palette, Scale::Linear));
            let layer = WithIcons { layer, kinds: file.kinds() };
            paint_thumbnail(ui, frame.shrink(10.0), &layer, made.table().route().as_ref(), colors);
        }
    });
    form.set(Field::Recipe, &dialog.recipe, recipe);
    form.set(Field::Text, &dialog.values, values);
}

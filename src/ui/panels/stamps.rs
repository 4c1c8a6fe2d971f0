//! The stamps, while the Stamp tool is in hand.

use egui::{Button, Ui, Vec2};
use lucide_icons::Icon;

use crate::dungeon::{Axis, Turn};
use crate::editor::{Command, ShelfAction};
use crate::render::{Scale, ValuesLayer};
use crate::ui::canvas::paint_thumbnail;
use crate::ui::scene::Scene;
use crate::ui::widgets;

const ACROSS: usize = 3;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (shelf, colors) = (scene.workspace.tools().shelf(), scene.colors);
    widgets::section(ui, "Stamps", |ui| {
        if shelf.stamps().is_empty() {
            ui.weak("Select some cells, and make them a stamp to paint with.");
        }
        let side = widgets::share_of_width(ui, ACROSS);
        ui.horizontal_wrapped(|ui| {
            for (index, stamp) in shelf.stamps().iter().enumerate() {
                let is_chosen = index == shelf.chosen();
                let stamp = if is_chosen { shelf.stamp().unwrap_or(stamp) } else { stamp };
                let name = format!("Stamp {}, {}", index + 1, stamp.grid.size());
                let button = Button::new("").selected(is_chosen).min_size(Vec2::splat(side));
                let response = ui.add(button).accessible_name(&name).on_hover_text(name);
                let layer = ValuesLayer::new(&stamp.grid, colors.palette, Scale::Linear);
                paint_thumbnail(ui, response.rect.shrink(5.0), &layer, None, colors);
                if response.clicked() {
                    scene.send(ShelfAction::ChooseStamp(index));
                }
            }
        });
        if shelf.stamp().is_some() {
            turns_ui(ui, scene);
        }
        scene.button_row(ui, &[Command::MakeStamp]);
        scene.button_row(ui, &[Command::ForgetStamp]);
    });
}

fn turns_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let turns = [
        (Command::Rotate(Turn::Anticlockwise), Icon::RotateCcw),
        (Command::Rotate(Turn::Clockwise), Icon::RotateCw),
        (Command::Flip(Axis::Columns), Icon::FlipHorizontal2),
        (Command::Flip(Axis::Rows), Icon::FlipVertical2),
    ];
    ui.horizontal(|ui| {
        for (command, icon) in turns {
            scene.icon_button(ui, command, icon);
        }
    });
}

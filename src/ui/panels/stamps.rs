//! The stamps, while the Stamp tool is in hand.

use egui::{Button, Ui, Vec2};

use crate::editor::{Command, ToolAction};
use crate::render::{Scale, ValuesLayer};
use crate::ui::canvas::paint_thumbnail;
use crate::ui::scene::Scene;
use crate::ui::widgets;

const ACROSS: usize = 3;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (tools, colors) = (scene.workspace.tools(), scene.colors);
    widgets::section(ui, "Stamps", |ui| {
        if tools.stamps().is_empty() {
            ui.weak("Select some cells, and make them a stamp to paint with.");
        }
        let side = widgets::share_of_width(ui, ACROSS);
        ui.horizontal_wrapped(|ui| {
            for (index, stamp) in tools.stamps().iter().enumerate() {
                let name = format!("Stamp {}, {}", index + 1, stamp.size());
                let button = Button::new("")
                    .selected(Some(stamp) == tools.current_stamp())
                    .min_size(Vec2::splat(side));
                let response = ui.add(button).accessible_name(&name).on_hover_text(name);
                let layer = ValuesLayer::new(stamp, colors.palette, Scale::Linear);
                paint_thumbnail(ui, response.rect.shrink(5.0), &layer, None, colors);
                if response.clicked() {
                    scene.send(ToolAction::ChooseStamp(index));
                }
            }
        });
        scene.button_row(ui, &[Command::MakeStamp]);
        scene.button_row(ui, &[Command::ForgetStamp]);
    });
}

//! A method's code, with the line that runs.

use egui::{Frame, Label, Margin, RichText, Ui};

use crate::editor::Command;
use crate::lesson::Stepper;
use crate::lesson::listing::{self, Language, Line};
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

pub fn lines(scene: &Scene<'_>, stepper: &Stepper) -> impl Iterator<Item = Line> + use<> {
    listing::lines(
        stepper.method(),
        scene.workspace.listing_language(),
        stepper.last(),
        scene.workspace.grid().size(),
    )
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, stepper: &Stepper) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for language in Language::ALL {
            scene.choice(ui, Command::Listing(language));
        }
        scene.control(ui, Command::CopyListing, widgets::centered("Copy"));
    });
    Frame::new().fill(scene.colors.well).corner_radius(theme::RADIUS).inner_margin(4).show(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for Line { code, is_lit } in lines(scene, stepper).filter(|line| !line.code.is_empty())
            {
                let (fill, ink) = if is_lit {
                    (scene.colors.warning.fill, scene.colors.warning.ink)
                } else {
                    (scene.colors.well, scene.colors.faint)
                };
                // A narrow indent leaves room for the code, and holds for a line that wraps.
                let left = 3 + 3 * (code.len() - code.trim_start().len()) as i8;
                Frame::new()
                    .fill(fill)
                    .corner_radius(3)
                    .inner_margin(Margin { left, right: 3, top: 2, bottom: 2 })
                    .show(ui, |ui| {
                        ui.set_width(ui.available_width());
                        ui.add(
                            Label::new(
                                RichText::new(code.trim_start()).monospace().size(11.0).color(ink),
                            )
                            .wrap(),
                        );
                    });
            }
        },
    );
}

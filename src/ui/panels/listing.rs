//! A method's code, with the line that runs.

use egui::{Frame, Label, Margin, Rect, RichText, ScrollArea, Ui};

use crate::editor::Command;
use crate::lesson::Stepper;
use crate::lesson::listing::{self, Language, Line};
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

/// The least height of the listing, which otherwise takes what is left of the panel.
const LEAST_HEIGHT: f32 = 150.0;

fn lines(scene: &Scene<'_>, stepper: &Stepper) -> impl Iterator<Item = Line> + use<> {
    listing::lines(
        stepper.method(),
        scene.workspace.listing_language(),
        stepper.last(),
        scene.workspace.grid().size(),
    )
}

/// Only the lines that the step runs.
pub fn lit_lines_ui(ui: &mut Ui, scene: &Scene<'_>, stepper: &Stepper, size: f32) {
    let lit: Vec<_> = lines(scene, stepper)
        .filter(|line| line.is_lit)
        .map(|line| line.code.trim_start())
        .collect();
    if !lit.is_empty() {
        let code =
            RichText::new(lit.join("\n")).monospace().size(size).color(scene.colors.warning.ink);
        widgets::well(ui, |ui| drop(ui.label(code)));
    }
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, stepper: &Stepper) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for language in Language::ALL {
            scene.choice(ui, Command::Listing(language));
        }
        scene.control(ui, Command::CopyListing, widgets::centered("Copy"));
    });
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 24.0).max(LEAST_HEIGHT);
    Frame::new().fill(scene.colors.well).corner_radius(theme::RADIUS).inner_margin(4).show(
        ui,
        |ui| {
            let area = ScrollArea::vertical().id_salt("listing").auto_shrink([false, true]);
            area.max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| code_ui(ui, scene, stepper));
        },
    );
}

fn code_ui(ui: &mut Ui, scene: &Scene<'_>, stepper: &Stepper) {
    let (colors, mut lit) = (scene.colors, Rect::NOTHING);
    ui.spacing_mut().item_spacing.y = 0.0;
    for Line { code, is_lit } in lines(scene, stepper).filter(|line| !line.code.is_empty()) {
        let (fill, ink) = if is_lit {
            (colors.warning.fill, colors.warning.ink)
        } else {
            (colors.well, colors.faint)
        };
        // A narrow indent leaves room for the code, and holds for a line that wraps.
        let left = 3 + 3 * (code.len() - code.trim_start().len()) as i8;
        let margin = Margin { left, right: 3, top: 2, bottom: 2 };
        let row = Frame::new().fill(fill).corner_radius(3).inner_margin(margin).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let code = RichText::new(code.trim_start()).monospace().size(11.0).color(ink);
            ui.add(Label::new(code).wrap());
        });
        if is_lit {
            lit = lit.union(row.response.rect);
        }
    }
    let now = (stepper.method(), scene.workspace.listing_language(), stepper.taken());
    if widgets::followed(ui, now) != Some(now) && lit.is_positive() {
        ui.scroll_to_rect(lit.expand(20.0), None);
    }
}

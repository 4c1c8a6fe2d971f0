//! The layout for a projector: beside the grid, only the step's sentence and its line of code.

use egui::{Frame, Panel, RichText, ScrollArea, Ui};

use super::{lesson, listing};
use crate::editor::{Command, Lesson};
use crate::phrasing::grouped;
use crate::ui::scene::Scene;
use crate::ui::{keymap, theme, widgets};

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) {
    let (colors, stepper, width) = (scene.colors, lesson.stepper(), ui.available_width() * 0.42);
    let size = (width / 19.0).max(12.0);
    Panel::right("presenting")
        .exact_size(width)
        .resizable(false)
        .frame(Frame::new().fill(colors.panel).inner_margin(12))
        .show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.label(
                    RichText::new(format!(
                        "{}, step {}",
                        stepper.method().name(),
                        grouped(stepper.taken())
                    ))
                    .font(theme::bold(size)),
                );
                for line in listing::lines(scene, stepper).filter(|line| line.is_lit) {
                    widgets::well(ui, |ui| {
                        ui.label(
                            RichText::new(line.code.trim_start())
                                .monospace()
                                .size(size * 0.85)
                                .color(colors.warning.ink),
                        );
                    });
                }
                lesson::step_ui(ui, scene, lesson, size);
                ui.horizontal(|ui| {
                    scene.control(ui, Command::Present, widgets::centered("Leave"));
                    // The last keys are those that a presenter's remote sends.
                    let key =
                        |command| scene.workspace.keymap().keys(command).last().map(keymap::spell);
                    if let Some((next, back)) =
                        key(Command::StepForward).zip(key(Command::StepBack))
                    {
                        ui.weak(format!("{next} and {back} step"));
                    }
                });
            });
        });
}

//! The layout for a projector: beside the grid, only the step's sentence and its line of code.

use egui::{Frame, Label, Panel, RichText, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{listing, step};
use crate::editor::{Command, Lesson};
use crate::lesson::Family;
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
                // The conclusion is the largest text, and the last step makes room for it.
                let step_size = if lesson.ending().is_some() { size * 0.68 } else { size * 0.9 };
                let heading =
                    format!("{}, step {}", stepper.method().name(), grouped(stepper.taken()));
                ui.label(RichText::new(heading).font(theme::bold(size * 0.8)));
                listing::lit_lines_ui(ui, scene, stepper, step_size * 0.85);
                step::ui(ui, scene, lesson, step_size);
                if let Some(ending) = lesson.ending() {
                    step::ending_ui(ui, scene, lesson, ending, theme::bold(size));
                }
                ui.horizontal_wrapped(|ui| {
                    scene.control(ui, Command::Present, widgets::centered("Leave"));
                    ui.menu_button(("Method", widgets::icon(Icon::ChevronDown)), |ui| {
                        methods_ui(ui, scene)
                    });
                    // The last keys are those that a presenter's remote sends.
                    let key =
                        |command| scene.workspace.keymap().keys(command).last().map(keymap::spell);
                    if let Some((next, back)) =
                        key(Command::StepForward).zip(key(Command::StepBack))
                    {
                        let keys = RichText::new(format!("{next} and {back} step")).weak();
                        ui.add(Label::new(keys).extend());
                    }
                });
            });
        });
}

fn methods_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 40.0).show(ui, |ui| {
        for family in Family::ALL {
            ui.label(RichText::new(family.name()).small().weak());
            scene.menu_items(ui, family.methods().map(Command::Method));
        }
    });
}

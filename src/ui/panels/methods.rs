//! The methods in their families, each with its steps and its answer on this dungeon.

use egui::{Align2, Atom, Button, Frame, Margin, RichText, Ui, vec2};

use crate::dungeon::Pos;
use crate::editor::{Command, Lesson};
use crate::lesson::{Family, Method};
use crate::phrasing::{grouped, number};
use crate::ui::scene::Scene;
use crate::ui::theme;

const ROW: f32 = 21.0;
/// The width of the column of answers.
const ANSWERS: f32 = 34.0;

/// `9`, `1,944`, `19k`, `1.2M`.
fn brief(number: u64) -> String {
    match number {
        ..10_000 => grouped(number),
        10_000..1_000_000 => format!("{}k", number / 1000),
        1_000_000..100_000_000 => format!("{:.1}M", number as f64 / 1e6),
        _ => format!("{}M", number / 1_000_000),
    }
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) {
    Frame::new().inner_margin(Margin::symmetric(8, 9)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let (_, heading) = ui.allocate_space(vec2(ui.available_width(), 14.0));
        let write = |x: f32, align, text: &str, font| {
            ui.painter().text(
                egui::pos2(x, heading.center().y),
                align,
                text,
                font,
                scene.colors.faint,
            );
        };
        write(heading.left() + 6.0, Align2::LEFT_CENTER, "METHODS", theme::bold(11.0));
        write(heading.right() - 9.0 - ANSWERS, Align2::RIGHT_CENTER, "steps", theme::regular(11.0));
        write(heading.right() - 9.0, Align2::RIGHT_CENTER, "HP", theme::regular(11.0));
        for family in Family::ALL {
            family_ui(ui, scene, lesson, family);
        }
    });
}

fn family_ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson, family: Family) {
    let colors = scene.colors;
    Frame::new().fill(colors.well).corner_radius(theme::RADIUS).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 17.0;
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        let ink = if family == Family::Tempting { colors.bad.ink } else { colors.faint };
        ui.horizontal(|ui| {
            ui.add_space(6.0);
            ui.label(RichText::new(family.name()).font(theme::bold(11.5)).color(ink));
        });
        for method in family.methods() {
            method_ui(ui, scene, lesson, method);
        }
    });
}

fn method_ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson, method: Method) {
    let (colors, command, level) = (scene.colors, Command::Method(method), scene.workspace.level());
    let name = RichText::new(method.short_name()).size(13.0);
    let button = Button::selectable(command.is_on(scene.workspace), (name, Atom::grow()));
    let row = scene.control(ui, command, button.min_size(vec2(ui.available_width(), ROW)));
    let write = |right: f32, text: String, font, ink| {
        ui.painter().text(
            row.rect.right_center() - vec2(right, 0.0),
            Align2::RIGHT_CENTER,
            text,
            font,
            ink,
        );
    };
    let small = theme::regular(11.0);
    let description = match lesson.outcome(method) {
        None => {
            write(6.0 + ANSWERS, "…".into(), small, colors.faint);
            "Working…".into()
        }
        Some(Err(_)) => {
            write(6.0, "over 50M".into(), small, colors.faint);
            "Over 50 million steps".into()
        }
        Some(Ok(outcome)) => {
            let steps = format!(
                "{} steps, with at most {} numbers held",
                grouped(outcome.steps),
                grouped(outcome.memory as u64)
            );
            let is_right = outcome.answer == level.shown_table().required(Pos::START);
            let ink = if is_right { colors.text } else { colors.bad.ink };
            // An answer with no room here is told by whether it is right.
            let answer = match outcome.answer.finite() {
                _ if level.is_quizzing() => String::new(),
                Some(hp @ ..10_000) => number(hp),
                Some(_) => if is_right { "right" } else { "wrong" }.into(),
                None => "∞".into(),
            };
            let size = if answer.len() > 3 { 10.5 } else { 13.0 };
            write(6.0 + ANSWERS, brief(outcome.steps), small, colors.faint);
            write(6.0, answer, theme::bold(size), ink);
            if level.is_quizzing() { steps } else { format!("Answer {}; {steps}", outcome.answer) }
        }
    };
    ui.ctx().accesskit_node_builder(row.id, |node| node.set_description(description.clone()));
    if !scene.workspace.is_modal() {
        row.on_hover_text(description);
    }
}

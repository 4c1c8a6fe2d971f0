//! The methods, each with its answer, steps and memory on this dungeon.

use egui::text::LayoutJob;
use egui::{Align2, Atom, Button, TextFormat, Ui, vec2};

use crate::editor::{Command, Lesson};
use crate::lesson::{Method, Outcome, TooLong};
use crate::phrasing::grouped;
use crate::ui::scene::Scene;
use crate::ui::{theme, widgets};

/// `9`, `19,447`, `1.2M`.
fn brief(number: u64) -> String {
    if number < 100_000 { grouped(number) } else { format!("{:.1}M", number as f64 / 1e6) }
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) {
    widgets::section(ui, "Methods and answers", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for method in Method::ALL {
            method_ui(ui, scene, method, lesson.outcome(method));
        }
        ui.add_space(6.0);
        ui.label(egui::RichText::new("Memory is the most numbers held at once.").small().weak());
    });
}

fn method_ui(
    ui: &mut Ui,
    scene: &mut Scene<'_>,
    method: Method,
    outcome: Option<Result<Outcome, TooLong>>,
) {
    let (colors, command) = (scene.colors, Command::Method(method));
    let cost = match outcome {
        Some(Ok(Outcome { steps, memory, .. })) => {
            format!("{} steps, memory {}", brief(steps), brief(memory as u64))
        }
        Some(Err(_)) => "Over 50 million steps".into(),
        None => "Working…".into(),
    };
    let answer = match outcome {
        Some(Ok(outcome)) if !scene.workspace.level().is_quizzing() => Some(outcome.answer),
        _ => None,
    };
    let is_on = command.is_on(scene.workspace);
    // A long answer gets a line of its own.
    let answer_text = answer.map(|answer| answer.to_string()).unwrap_or_default();
    let is_long = answer_text.len() > 3;
    let answer_ink =
        if answer == Some(scene.workspace.level().shown_table().required(crate::Pos::START)) {
            colors.text
        } else {
            colors.bad.ink
        };

    let mut text = LayoutJob::default();
    text.append(
        method.name(),
        0.0,
        TextFormat::simple(
            theme::regular(13.5),
            if is_on { colors.accent.ink } else { colors.text },
        ),
    );
    if is_long {
        text.append(
            &format!("\n{answer_text}"),
            0.0,
            TextFormat::simple(theme::bold(13.5), answer_ink),
        );
    }
    text.append(&format!("\n{cost}"), 0.0, TextFormat::simple(theme::regular(10.5), colors.faint));
    ui.spacing_mut().button_padding.x = 7.0;
    let button = Button::selectable(is_on, (egui::WidgetText::from(text), Atom::grow()))
        .gap(0.0)
        .min_size(vec2(ui.available_width(), 42.0));
    let response = scene.control(ui, command, button);
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_description(format!("Answer {answer_text}; {cost}"))
    });
    if !is_long {
        ui.painter().text(
            response.rect.right_top() + vec2(-7.0, 6.0),
            Align2::RIGHT_TOP,
            answer_text,
            theme::bold(13.5),
            answer_ink,
        );
    }
}

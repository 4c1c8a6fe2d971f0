//! The current step in words and in code, the quiz, and the check of someone's table.

use egui::{RichText, Ui};

use super::{call_tree, cell, judge, listing};
use crate::dungeon::Pos;
use crate::editor::{Advance, Command, Lesson, LevelAction};
use crate::lesson::check::TableReport;
use crate::lesson::{Mark, Method, Stepper, maximum_set_aside};
use crate::phrasing::capitalised;
use crate::ui::scene::Scene;
use crate::ui::{links, widgets};

const STACK_SHOWN: usize = 12;
const SENTENCE: f32 = 14.5;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) {
    if let Some(max_hp) = scene.workspace.level().document().max_hp() {
        widgets::section(ui, "The classic problem", |ui| {
            ui.colored_label(
                scene.colors.warning.ink,
                capitalised(&maximum_set_aside(max_hp)) + ".",
            );
        });
        widgets::divider(ui);
    }
    if let Some(run) = scene.workspace.own_code() {
        return judge::ui(ui, scene, run);
    }
    if let Some(run) = scene.workspace.tester().run() {
        judge::beside_lesson_ui(ui, scene, run);
    }
    if let Some((report, _)) = lesson.check() {
        return report_ui(ui, scene, report);
    }
    let (stepper, cursor) = (lesson.stepper(), scene.workspace.level().cursor());
    widgets::section(ui, stepper.method().name(), |ui| {
        ui.label(stepper.method().summary());
        // A fixed height keeps what is below from jumping at each step.
        ui.set_min_height(118.0);
        ui.horizontal(|ui| {
            scene.switch(ui, Command::ToggleQuiz);
            scene.control(ui, Command::Present, widgets::centered("Present"));
        });
        step_ui(ui, scene, lesson, SENTENCE);
        if lesson.question().is_none() && stepper.last().is_some() {
            stack_ui(ui, scene, stepper);
        }
    });
    widgets::divider(ui);
    widgets::section(ui, "The code", |ui| listing::ui(ui, scene, stepper));
    if stepper.taken() > 0
        && let Some(tree) = stepper.call_tree()
    {
        call_tree::ui(ui, scene, tree, stepper.method());
    }
    let is_worked_out = stepper.method().is_sound()
        && (stepper.is_finished() || matches!(stepper.mark(cursor), Some(Mark::Required(_))));
    if lesson.quiz().is_none() && is_worked_out {
        cell::ui(ui, scene, cursor);
    }
}

/// Keeps a pair such as `(2, 1)` on one line.
fn unbroken(text: &str) -> String {
    let is_pair = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_digit()) && part.matches(' ').count() == 1
    };
    let part = |part: &str| {
        if is_pair(part) && part.ends_with(')') { part.replace(' ', "\u{A0}") } else { part.into() }
    };
    text.split_inclusive(['(', ')']).map(part).collect()
}

pub fn step_ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson, text_size: f32) {
    let (colors, size, stepper) = (scene.colors, scene.workspace.grid().size(), lesson.stepper());
    if let Some(step) = lesson.question() {
        links::text(ui, scene, &unbroken(&step.question(size)), text_size, |pos| pos == step.pos);
        ui.horizontal(|ui| {
            ui.weak("Type it, then Enter, or");
            if ui.button("∞").accessible_name("Answer ∞").clicked() {
                scene.send(LevelAction::Type('i'));
                scene.send(LevelAction::Commit(Advance::Enter));
            }
        });
    } else if let Some(step) = stepper.last() {
        // The other pairs in a sentence may be HP and sums.
        let sentence = unbroken(&step.sentence(stepper.method(), size));
        links::text(ui, scene, &sentence, text_size, |pos| pos == step.pos);
    } else if lesson.conclusion().is_none() {
        ui.weak("Nothing is worked out yet. Step forward, or play.");
    }
    if let Some(quiz) = lesson.quiz()
        && let Some((was_right, explanation)) = &quiz.feedback
    {
        widgets::callout(ui, if *was_right { colors.good } else { colors.bad }, explanation);
        ui.weak(format!("{} of {} right", quiz.right, quiz.answered));
    }
    if let Some(ending) = lesson.conclusion() {
        let tone = if stepper.method().is_sound() {
            colors.good
        } else if stepper.answer() == scene.workspace.level().shown_table().required(Pos::START) {
            colors.warning
        } else {
            colors.bad
        };
        widgets::callout(
            ui,
            tone,
            stepper.conclusion(scene.workspace.level().shown_table(), ending.regret.as_ref()),
        );
        if ending.regret.is_some() {
            ui.weak("The dashed route is the one that it missed.");
        }
    } else if let Some(Err(too_long)) = stepper.length() {
        widgets::callout(
            ui,
            colors.warning,
            format!("You can step through its start, but not to its end: {too_long}."),
        );
    }
}

fn stack_ui(ui: &mut Ui, scene: &mut Scene<'_>, stepper: &Stepper) {
    let stack = stepper.stack();
    match stepper.method() {
        Method::Backtrack | Method::Pruned => {
            let best =
                stepper.answer().hp().map_or("No route has reached the goal yet.".into(), |hp| {
                    format!("Green is the best route so far, which needs {hp}.")
                });
            ui.weak(format!("Yellow is the path being walked. {best}"));
        }
        Method::Recursive | Method::Memo if !stack.is_empty() => {
            let hidden = stack.len().saturating_sub(STACK_SHOWN);
            let calls: Vec<String> =
                stack[hidden..].iter().map(|pos: &Pos| unbroken(&pos.to_string())).collect();
            let text = format!(
                "Call stack, {} deep: {}{}",
                stack.len(),
                if hidden > 0 { "… " } else { "" },
                calls.join(" › ")
            );
            links::text(ui, scene, &text, 12.0, |_| true);
        }
        _ => {}
    }
}

fn report_ui(ui: &mut Ui, scene: &mut Scene<'_>, report: &TableReport) {
    let (workspace, colors) = (scene.workspace, scene.colors);
    widgets::section(ui, "Your table", |ui| {
        let tone = if report.wrong == 0 { colors.good } else { colors.bad };
        links::callout(ui, scene, tone, &report.headline(workspace.grid().size()));
        if let Some(diagnosis) = report.diagnosis() {
            widgets::callout(ui, colors.warning, diagnosis);
        }
        scene.button_row(ui, &[Command::CheckPasted, Command::CheckFile]);
        scene.button_row(ui, &[Command::CloseCheck]);
    });
    // The check has put the cursor on the first wrong cell.
    widgets::divider(ui);
    widgets::section(ui, &format!("Cell {}", workspace.level().cursor()), |ui| {
        ui.label(
            RichText::new(format!(
                "{}:",
                report.comparison(workspace.level().shown_table(), workspace.level().cursor())
            ))
            .size(14.5),
        );
        match report.own_rule() {
            Some(rule) => widgets::well(ui, |ui| drop(ui.label(rule))),
            None => cell::recurrence_ui(ui, scene, workspace.level().cursor()),
        }
    });
}

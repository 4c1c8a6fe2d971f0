//! Inspect's panel: the method with its step and its panes, or else the check of someone's work.

use egui::{Frame, Margin, RichText, Ui};

use super::{call_tree, cell, judge, listing, step, why};
use crate::dungeon::Pos;
use crate::editor::{Command, Lesson, Pane};
use crate::lesson::check::TableReport;
use crate::lesson::{Family, Stepper, WALLS_LEFT_OUT, maximum_set_aside};
use crate::phrasing::capitalised;
use crate::storage::settings::Setting;
use crate::ui::scene::Scene;
use crate::ui::{links, theme, widgets};

const SENTENCE: f32 = 14.5;
/// The height that the step's words are given, so that what is below doesn't jump at each step.
const STEP_HEIGHT: f32 = 74.0;

/// Returns the cell of the route that the pointer is on in the plot.
pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) -> Option<Pos> {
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
        judge::ui(ui, scene, run);
        return None;
    }
    if let Some(run) = scene.workspace.tester().run() {
        judge::beside_lesson_ui(ui, scene, run);
    }
    if let Some((report, _)) = lesson.check() {
        report_ui(ui, scene, report);
        return None;
    }
    if !scene.workspace.settings().knows_tour {
        offer_ui(ui, scene);
    }
    panes_ui(ui, scene, lesson);
    if lesson.pane() == Pane::Why {
        return why::ui(ui, scene);
    }
    method_ui(ui, scene, lesson);
    widgets::divider(ui);
    let stepper = lesson.stepper();
    match stepper.call_tree() {
        Some(tree) if lesson.pane() == Pane::Calls => call_tree::ui(ui, scene, tree, stepper),
        _ => widgets::section(ui, "The code", |ui| {
            if lesson.has_walls() {
                ui.label(RichText::new(WALLS_LEFT_OUT).small().color(scene.colors.warning.ink));
            }
            listing::ui(ui, scene, stepper);
        }),
    }
    None
}

/// The offer of the guided lesson, which stands until it is taken or declined.
fn offer_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (tone, margin) = (scene.colors.accent, Margin { left: 14, right: 14, top: 10, bottom: 0 });
    Frame::new()
        .fill(tone.fill)
        .corner_radius(theme::RADIUS)
        .inner_margin(9)
        .outer_margin(margin)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.colored_label(
                tone.ink,
                "New to this problem? See in five minutes why it is solved backward.",
            );
            ui.horizontal_wrapped(|ui| {
                scene.control(
                    ui,
                    Command::Tour,
                    widgets::primary("Take the Guided Lesson", scene.colors),
                );
                if ui.button("Not Now").on_hover_text("It stays in the Help menu").clicked() {
                    scene.send(Setting::KnowsTour);
                }
            });
        });
}

fn panes_ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) {
    Frame::new().inner_margin(Margin { left: 14, right: 14, top: 10, bottom: 0 }).show(ui, |ui| {
        widgets::group(ui, scene.colors.well, |ui| {
            for pane in Pane::ALL {
                if pane != Pane::Calls || lesson.stepper().call_tree().is_some() {
                    scene.choice(ui, Command::Pane(pane));
                }
            }
        });
    });
}

fn method_ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson) {
    let stepper = lesson.stepper();
    widgets::section(ui, &stepper.method().name(), |ui| {
        ui.weak(stepper.method().summary());
        ui.horizontal_wrapped(|ui| {
            scene.switch(ui, Command::ToggleQuiz);
            scene.control(ui, Command::Present, widgets::centered("Present"));
            scene.control(ui, Command::ExportSlides, widgets::centered("Slides…"));
            scene.control(ui, Command::ExportWorksheet, widgets::centered("Worksheet…"));
        });
        if lesson.quiz().is_some() && !stepper.method().is_walk() {
            step::topic_ui(ui, scene);
        }
        ui.vertical(|ui| {
            ui.set_min_height(STEP_HEIGHT);
            step::ui(ui, scene, lesson, SENTENCE);
            if let Some(ending) = lesson.ending() {
                step::ending_ui(ui, scene, lesson, ending, theme::regular(13.5));
            } else if lesson.question().is_none() && stepper.last().is_some() {
                paths_ui(ui, stepper);
            }
        });
    });
}

/// What the lines of a search stand for.
fn paths_ui(ui: &mut Ui, stepper: &Stepper) {
    if stepper.method().family() == Family::EveryRoute {
        let best =
            stepper.answer().hp().map_or("No route has reached the goal yet.".into(), |hp| {
                format!("Green is the best route so far, which needs {hp}.")
            });
        ui.weak(format!("Yellow is the path being walked. {best}"));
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

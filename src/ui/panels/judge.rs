//! Test My Solution: its progress and its verdict.

use std::time::Duration;

use egui::{ProgressBar, RichText, ScrollArea, Ui};

use crate::editor::{Command, TestRun, TestStatus};
use crate::judge::{Failure, Reply};
use crate::phrasing::{capitalised, excerpt, file_name};
use crate::ui::scene::Scene;
use crate::ui::widgets;

pub fn offer_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    widgets::section(ui, "Check my work", |ui| {
        for command in [Command::TestSolution, Command::CheckPasted, Command::CheckFile] {
            scene.button_row(ui, &[command]);
        }
    });
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, run: &TestRun) {
    let colors = scene.colors;
    widgets::section(ui, "Your solution", |ui| {
        match run.trial() {
            TestStatus::Running(job) => {
                ui.add(ProgressBar::new(job.fraction()).text("Testing…"))
                    .accessible_name("Progress");
                ui.ctx().request_repaint_after(Duration::from_millis(100));
            }
            TestStatus::Done(Err(cause)) => {
                widgets::callout(ui, colors.bad, "It can't be run.");
                output_ui(ui, &cause.to_string());
            }
            TestStatus::Done(Ok(verdict)) => {
                let tone = if verdict.failure.is_some() { colors.bad } else { colors.good };
                widgets::callout(
                    ui,
                    tone,
                    format!("{}. {}", capitalised(verdict.name()), verdict.sentences().join(" ")),
                );
                if let Some(Failure { reply: Reply::Crash(error), .. }) = &verdict.failure {
                    output_ui(ui, error);
                }
            }
        }
        ui.weak(format!(
            "{} is run again whenever it is saved.",
            excerpt(&file_name(run.path()), 60)
        ));
        scene.button_row(ui, &[Command::StopTesting]);
    });
    widgets::divider(ui);
}

fn output_ui(ui: &mut Ui, text: &str) {
    widgets::well(ui, |ui| {
        ScrollArea::vertical().id_salt("output").max_height(180.0).show(ui, |ui| {
            ui.add(
                egui::Label::new(RichText::new(widgets::manageable(text)).monospace().size(11.0))
                    .wrap()
                    .selectable(true),
            );
        });
    });
}

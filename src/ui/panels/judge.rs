//! Test My Solution: its buttons, its progress and its verdict.

use std::time::Duration;

use egui::{ProgressBar, RichText, ScrollArea, Ui};

use super::trace;
use crate::editor::{Command, Solution, TestAction, TestRun, Work};
use crate::judge::{Reply, Verdict};
use crate::phrasing::{capitalised, excerpt, number};
use crate::trace::{Error, Trace};
use crate::ui::scene::Scene;
use crate::ui::widgets;

/// The ways to have one's work checked, and what can be done with a solution that is on show.
pub fn offer_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    widgets::section(ui, "Check my work", |ui| {
        for command in
            [Command::TestSolution, Command::CheckPasted, Command::CheckFile, Command::TestFolder]
        {
            scene.button_row(ui, &[command]);
        }
        if scene.workspace.can_run(Command::ShowGrades) {
            scene.button_row(ui, &[Command::ShowGrades]);
        }
    });
    let Some(run) = scene.workspace.own_code() else { return };
    widgets::divider(ui);
    widgets::section(ui, "Your solution", |ui| {
        scene.button_row(ui, &[Command::ShowLesson]);
        scene.button_row(ui, &[Command::StopTesting]);
        ui.weak(match run.solution() {
            Solution::File(_) => "It runs again whenever you save it, or change the dungeon.",
            Solution::Pasted(_) => "It runs again whenever you change the dungeon.",
        });
    });
}

/// The solution in place of the lesson.
pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, run: &TestRun) {
    let (top, height) = (ui.min_rect().top(), ui.clip_rect().height());
    widgets::section(ui, "Your code", |ui| {
        verdict_ui(ui, scene, run);
        match run.tracing_on(scene.workspace.file()) {
            None => {}
            Some(Work::Running(job)) => {
                progress_ui(ui, job.fraction(), "Tracing…");
                if ui.button("Cancel").clicked() {
                    scene.send(TestAction::CancelTrace);
                }
            }
            Some(Work::Done(Err(Error::Cancelled(_)))) => {
                ui.weak("Tracing was cancelled.");
                if ui.button("Trace Again").clicked() {
                    scene.send(TestAction::TraceAgain);
                }
            }
            Some(Work::Done(Err(cause))) => {
                no_trace_ui(ui, scene, cause);
                let is_unfit = matches!(cause, Error::Walls | Error::TooLarge(_) | Error::TooLong);
                if is_unfit && ui.button("Trace a Small Example").clicked() {
                    scene.send(Command::Example(0));
                }
            }
            Some(Work::Done(Ok(replay))) => {
                trace::finding_ui(ui, scene, replay.trace());
                trace::ui(ui, scene, replay, height - (ui.cursor().top() - top));
            }
        }
    });
}

/// The verdict over the lesson, and the way back to the code.
pub fn beside_lesson_ui(ui: &mut Ui, scene: &mut Scene<'_>, run: &TestRun) {
    widgets::section(ui, "Your solution", |ui| {
        verdict_ui(ui, scene, run);
        if let Some(Work::Done(Err(cause))) = run.tracing_on(scene.workspace.file()) {
            no_trace_ui(ui, scene, cause);
        }
        scene.button_row(ui, &[Command::ShowMyCode, Command::StopTesting]);
    });
    widgets::divider(ui);
}

fn verdict_ui(ui: &mut Ui, scene: &mut Scene<'_>, run: &TestRun) {
    let (colors, file) = (scene.colors, scene.workspace.file());
    let name = excerpt(&run.solution().name(), 60);
    let verdict = match run.judging() {
        Work::Running(job) => return progress_ui(ui, job.fraction(), &format!("Testing {name}…")),
        Work::Done(Err(cause)) => {
            widgets::callout(ui, colors.bad, format!("{name} can't be run."));
            return output_ui(ui, &cause.to_string());
        }
        Work::Done(Ok(verdict)) => verdict,
    };
    if let Some(failure) = run.failure_on(file) {
        let mut sentences = verdict.sentences();
        // The trace may yet give the mistake another name.
        if matches!(run.tracing_on(file), Some(Work::Running(_))) {
            sentences.truncate(1);
        }
        widgets::callout(ui, colors.bad, in_words(&name, verdict, &sentences));
        return crash_ui(ui, &failure.reply);
    }
    let trace = run.replay_on(file).map(|replay| replay.trace());
    if let Some(trace) = trace {
        let tone = if trace.is_right() { colors.good } else { colors.bad };
        widgets::callout(ui, tone, outcome(&name, trace));
        crash_ui(ui, &trace.got);
    }
    if verdict.failure.is_some() {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(colors.bad.ink, format!("{name} fails on another dungeon."));
            let command = Command::ShowFailure;
            scene.control(ui, command, egui::Button::new(command.label()));
        });
    } else if trace.is_none_or(Trace::is_right) {
        widgets::callout(ui, colors.good, in_words(&name, verdict, &verdict.sentences()));
    }
}

fn in_words(name: &str, verdict: &Verdict, sentences: &[String]) -> String {
    format!("{name}: {}. {}", verdict.name(), sentences.join(" "))
}

/// What the solution does with the dungeon on show.
fn outcome(name: &str, trace: &Trace) -> String {
    let reply = match &trace.got {
        Reply::Answer(got) => format!("answers {}", number(*got)),
        Reply::NoNumber(text) => format!("answers “{text}”, which is no whole number"),
        Reply::Crash(_) => "stops without an answer".into(),
        Reply::TooSlow(_) => "gives no answer in time".into(),
    };
    format!("This dungeon needs {} HP, and {name} {reply}.", trace.expected)
}

fn no_trace_ui(ui: &mut Ui, scene: &Scene<'_>, cause: &Error) {
    if !matches!(cause, Error::Cancelled(_)) {
        let cause = capitalised(widgets::manageable(&cause.to_string()));
        widgets::callout(ui, scene.colors.warning, format!("There is no trace. {cause}."));
    }
}

fn progress_ui(ui: &mut Ui, fraction: f32, text: &str) {
    ui.add(ProgressBar::new(fraction).text(text)).accessible_name("Progress");
    ui.ctx().request_repaint_after(Duration::from_millis(250));
}

fn crash_ui(ui: &mut Ui, reply: &Reply) {
    if let Reply::Crash(error) = reply {
        output_ui(ui, error);
    }
}

fn output_ui(ui: &mut Ui, text: &str) {
    widgets::well(ui, |ui| {
        ScrollArea::vertical().id_salt("output").max_height(110.0).show(ui, |ui| {
            ui.add(
                egui::Label::new(RichText::new(widgets::manageable(text)).monospace().size(11.0))
                    .wrap()
                    .selectable(true),
            );
        });
    });
}

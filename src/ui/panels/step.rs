//! The current step in words: its sentence or the quiz's question, and how the method ends.

use egui::{RichText, Ui};

use crate::built_in::EXAMPLES;
use crate::dungeon::Pos;
use crate::editor::{Advance, Command, Lesson, LevelAction, Topic};
use crate::lesson::{Ending, PROBLEM, Step};
use crate::phrasing::unbroken;
use crate::ui::scene::Scene;
use crate::ui::{links, widgets};

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson, text_size: f32) {
    let (colors, size, stepper) = (scene.colors, scene.workspace.grid().size(), lesson.stepper());
    if let Some(step) = lesson.question() {
        question_ui(ui, scene, lesson, step, text_size);
    } else if let Some(step) = stepper.last() {
        // The other pairs in a sentence may be HP and sums.
        let sentence = unbroken(&step.sentence(stepper.method(), size));
        links::text(ui, scene, &sentence, text_size, |pos| pos == step.pos);
    } else if lesson.ending().is_none() {
        let text = format!(
            "{PROBLEM} What is the least HP that he can start with? Step forward, or play."
        );
        ui.label(RichText::new(text).size(text_size));
    }
    if let Some(quiz) = lesson.quiz()
        && let Some(feedback) = quiz.feedback()
    {
        let tone = if feedback.is_right { colors.good } else { colors.bad };
        widgets::callout(ui, tone, RichText::new(unbroken(&feedback.text)).size(text_size * 0.93));
        let (right, answered) = quiz.score();
        ui.weak(format!("{right} of {answered} right"));
    }
    if let Some(Err(too_long)) = stepper.length() {
        let text = format!("You can step through its start, but not to its end: {too_long}.");
        widgets::callout(ui, colors.warning, text);
    }
}

fn question_ui(ui: &mut Ui, scene: &mut Scene<'_>, lesson: &Lesson, step: &Step, text_size: f32) {
    let stepper = lesson.stepper();
    let is_asked = |pos| pos == step.pos;
    if let Some(picked) = lesson.picked() {
        let more = if picked.is_empty() { "Click each." } else { "There is one more." };
        let question = format!("Which cells does the step at {} read? {more}", step.pos);
        return links::text(ui, scene, &unbroken(&question), text_size, |_| false);
    }
    let question = step.question(stepper.method(), stepper.grid().size());
    links::text(ui, scene, &unbroken(&question), text_size, is_asked);
    ui.horizontal(|ui| {
        ui.weak("Type it, then Enter, or");
        if ui.button("∞").accessible_name("Answer ∞").clicked() {
            scene.send(LevelAction::Type('i'));
            scene.send(LevelAction::Commit(Advance::Enter));
        }
    });
}

/// The choice of what the quiz asks for.
pub fn topic_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    ui.horizontal(|ui| {
        ui.weak("Ask for");
        ui.spacing_mut().item_spacing.x = 2.0;
        for topic in [Topic::Values, Topic::CellsRead] {
            scene.choice(ui, Command::QuizTopic(topic));
        }
    });
}

pub fn ending_ui(
    ui: &mut Ui,
    scene: &mut Scene<'_>,
    lesson: &Lesson,
    ending: &Ending,
    font: egui::FontId,
) {
    let (colors, stepper) = (scene.colors, lesson.stepper());
    let is_right = stepper.answer() == scene.workspace.level().shown_table().required(Pos::START);
    let is_lucky = is_right && !stepper.method().is_sound();
    let tone = match is_right {
        true if is_lucky => colors.warning,
        true => colors.good,
        false => colors.bad,
    };
    let note_size = (font.size * 0.55).max(12.0);
    widgets::callout(ui, tone, RichText::new(unbroken(&ending.sentence)).font(font));
    if let Some(key) = ending.key() {
        ui.label(RichText::new(key).size(note_size).weak());
    }
    if is_lucky
        && let Some(index) =
            EXAMPLES.iter().position(|example| example.method() == stepper.method())
        && ui.button("Open a Dungeon That Defeats It").clicked()
    {
        scene.send(Command::Example(index));
    }
}

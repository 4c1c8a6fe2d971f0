//! The minimum HP, and the verdicts on the dungeon.

use egui::{Frame, Margin, RichText, Ui};

use crate::editor::{Command, Editor};
use crate::render::Face;
use crate::ui::scene::Scene;
use crate::ui::theme::{self, Colors, Tone};
use crate::ui::widgets;
use crate::words::signed;

/// What the last edit did to the answer.
fn change(editor: &Editor, colors: &Colors) -> Option<(String, Tone)> {
    let (before, now) = (editor.document.answer_before_edit(), editor.document.answer());
    let text = match (before.hp(), now.hp()) {
        _ if before == now => return None,
        (Some(before), Some(now)) => {
            format!("{} last edit", signed(i64::from(now) - i64::from(before)))
        }
        (Some(before), None) => format!("was {before}"),
        (None, _) => "route opened".into(),
    };
    Some((text, if now > before { colors.bad } else { colors.good }))
}

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (editor, colors) = (scene.editor, scene.colors);
    widgets::section(ui, "Minimum starting HP", |ui| {
        let (text, largest, ink) = match editor.document.answer().hp() {
            Some(hp) => (hp.to_string(), 46.0, colors.text),
            None => ("No route".into(), 32.0, colors.bad.ink),
        };
        ui.add_space(-6.0);
        ui.horizontal_wrapped(|ui| {
            ui.set_row_height(52.0);
            let size = Face::fitted_size(&text, ui.available_width() * 0.95, largest).floor();
            ui.add(
                egui::Label::new(RichText::new(&text).font(theme::bold(size)).color(ink)).extend(),
            );
            if let Some((text, tone)) = change(editor, colors) {
                ui.add_space(6.0);
                pill(ui, text, tone);
            }
        });
        ui.add_space(-4.0);
        verdicts_ui(ui, scene);
        if let Some((granted, minimum)) =
            editor.document.dungeon().details.start_hp.zip(editor.document.answer().hp())
            && granted < minimum
        {
            widgets::callout(
                ui,
                colors.warning,
                format!("The start HP of {granted} is too low: the player can't win."),
            );
        }
        ui.add_space(5.0);
        scene.button_row(ui, &[Command::Tune, Command::Playtest]);
    });
}

fn pill(ui: &mut Ui, text: String, tone: Tone) {
    let galley = ui.painter().layout_no_wrap(text, theme::regular(12.0), tone.ink);
    ui.allocate_ui(galley.size() + egui::vec2(20.0, 8.0), |ui| {
        Frame::new()
            .fill(tone.fill)
            .corner_radius(12)
            .inner_margin(Margin::symmetric(10, 4))
            .show(ui, |ui| ui.vertical(|ui| ui.label(galley)));
    });
}

fn verdicts_ui(ui: &mut Ui, scene: &Scene<'_>) {
    let editor = scene.editor;
    match (editor.shown_verdict(), editor.answers.blockade.ready()) {
        (Some(verdict), _) => {
            let (pos, hp) = verdict.lowest;
            for sentence in [
                verdict.routes_sentence(),
                verdict.greedy.to_string(),
                format!("HP falls to {hp} at {pos}"),
            ] {
                ui.label(sentence);
                ui.add_space(-3.0);
            }
        }
        (None, Some(blockade)) => drop(ui.label(blockade.sentence(editor.grid()))),
        (None, None) if editor.answers.is_pending() => drop(ui.weak("Working…")),
        (None, None) => {
            drop(ui.label(format!("No route survives with {} HP", editor.survival_start())))
        }
    }
}

//! The minimum HP, and the verdicts on the dungeon.

use std::sync::Arc;

use egui::{Align, Align2, Button, Galley, Layout, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::editor::{Command, Design, Workspace};
use crate::phrasing::signed;
use crate::render::Face;
use crate::solver::Verdict;
use crate::ui::scene::Scene;
use crate::ui::theme::{self, Colors, Tone};
use crate::ui::{links, widgets};

/// What the last edit did to the answer.
fn change(workspace: &Workspace, colors: &Colors) -> Option<(String, Tone)> {
    let (before, now) =
        (workspace.level().document().answer_before_edit(), workspace.level().document().answer());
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
    let (workspace, colors) = (scene.workspace, scene.colors);
    widgets::section(ui, "Minimum starting HP", |ui| {
        let (text, largest, ink) = match workspace.level().document().answer().hp() {
            Some(hp) => (hp.to_string(), 46.0, colors.text),
            None => ("No route".into(), 32.0, colors.bad.ink),
        };
        start_hp_warning(ui, scene);
        ui.add_space(-6.0);
        let size = Face::fitted_size(&text, ui.available_width() * 0.95, largest).floor();
        let answer = ui.painter().layout_no_wrap(text, theme::bold(size), ink);
        let change = change(workspace, colors).map(|(text, tone)| {
            (ui.painter().layout_no_wrap(text, theme::regular(12.0), tone.ink), tone)
        });
        let width = answer.size().x + change.as_ref().map_or(0.0, |(text, _)| text.size().x + 34.0);
        let fits_beside = width <= ui.available_width();
        let both_ui = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing = vec2(12.0, 2.0);
            ui.label(answer);
            if let Some((text, tone)) = change {
                pill(ui, text, tone);
            }
        };
        if fits_beside {
            ui.allocate_ui_with_layout(
                vec2(width, 56.0),
                Layout::left_to_right(Align::Center),
                both_ui,
            );
        } else {
            ui.vertical(both_ui);
            ui.add_space(6.0);
        }
        ui.add_space(-4.0);
        verdicts_ui(ui, scene);
        ui.add_space(5.0);
        scene.button_row(ui, &[Command::Tune, Command::Playtest]);
    });
}

fn pill(ui: &mut Ui, text: Arc<Galley>, tone: Tone) {
    let (rect, response) = ui.allocate_exact_size(text.size() + vec2(20.0, 8.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text.text()));
    ui.painter().rect_filled(rect, 12.0, tone.fill);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, tone.ink);
}

fn verdicts_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let workspace = scene.workspace;
    let Some(analysis) = workspace.level().design().map(Design::analysis) else { return };
    match (workspace.level().shown_verdict(), analysis.blockade()) {
        (Some(verdict), _) => {
            if Some(verdict.start) != workspace.level().document().answer().hp() {
                ui.label(
                    RichText::new(format!("With the slider's {} HP:", verdict.start))
                        .color(scene.colors.accent.ink),
                );
                ui.add_space(-3.0);
            }
            for sentence in [verdict.routes_sentence(), verdict.greedy.to_string()] {
                links::label(ui, scene, &sentence);
                ui.add_space(-3.0);
            }
            runner_up_ui(ui, scene, verdict);
        }
        (None, Some(blockade)) => {
            links::label(ui, scene, &blockade.sentence(workspace.grid()));
        }
        (None, None) if analysis.is_pending() => {
            ui.weak("Working…");
        }
        (None, None) => {
            ui.label(format!(
                "No route survives with {} HP",
                workspace.level().display().start_hp(workspace.level().document())
            ));
        }
    }
}

/// Draws the mark for too low a starting HP. It goes beside the heading, where it moves nothing.
fn start_hp_warning(ui: &Ui, scene: &Scene<'_>) {
    if scene.workspace.level().document().is_start_hp_too_low() {
        let corner = egui::pos2(ui.max_rect().right(), ui.max_rect().top());
        ui.painter().text(
            corner,
            Align2::RIGHT_TOP,
            "Can't win",
            theme::bold(11.0),
            scene.colors.warning.ink,
        );
    }
}

fn runner_up_ui(ui: &mut Ui, scene: &mut Scene<'_>, verdict: &Verdict) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal_wrapped(|ui| {
        let link = |text: &str| {
            Button::new(RichText::new(text).color(scene.colors.accent.ink)).frame(false)
        };
        if scene.workspace.can_run(Command::MakeUnique) {
            ui.label("The runner-up ties.");
            let button = link("Make Unique");
            scene.control(ui, Command::MakeUnique, button);
        } else {
            ui.label(verdict.runner_up_sentence());
        }
    });
    ui.add_space(-3.0);
}

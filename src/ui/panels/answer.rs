//! The minimum HP, and the verdicts on the dungeon.

use std::sync::Arc;

use egui::{Align, Button, Galley, Layout, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::dungeon::Intent;
use crate::editor::{Command, Design, Workspace};
use crate::phrasing::signed;
use crate::render::Face;
use crate::solver::{Breach, Foresight, Greedy, Verdict};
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
        standing_ui(ui, scene);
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
        breaches_ui(ui, scene);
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
            links::label(ui, scene, &verdict.routes_sentence());
            ui.add_space(-3.0);
            // The foresight is for the level's own start HP, and not for the slider's.
            let foresight =
                analysis.foresight().filter(|_| workspace.level().display().chosen_hp().is_none());
            difficulty_ui(ui, scene, verdict, foresight);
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

/// The foresight, and greedy play where that says something else.
fn difficulty_ui(
    ui: &mut Ui,
    scene: &mut Scene<'_>,
    verdict: &Verdict,
    foresight: Option<Foresight>,
) {
    let is_easy = verdict.greedy == Greedy::Survives;
    if let Some(foresight) = foresight {
        let shows = scene.workspace.level().display().shows_wrong_turn;
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_max_width(ui.available_width() - 22.0);
                ui.label(foresight.to_string())
                    .on_hover_text("The foresight, by a model of a player");
            });
            if foresight.too_short().is_some() {
                let eye = widgets::icon(if shows { Icon::EyeOff } else { Icon::Eye }).size(14.0);
                let eye = Button::new(eye.color(scene.colors.accent.ink)).frame(false);
                scene
                    .control(ui, Command::ToggleWrongTurn, eye)
                    .on_hover_text("Where a player who looks less far turns wrong");
            }
        });
        ui.add_space(-3.0);
    }
    if foresight.is_none_or(|it| is_easy != (it == Foresight::Moves(1))) {
        links::label(ui, scene, &verdict.greedy.to_string());
        ui.add_space(-3.0);
    }
}

/// How the level stands to its intent and its start HP. It goes beside the heading, where it moves
/// nothing.
fn standing_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let (document, colors) = (scene.workspace.level().document(), scene.colors);
    let corner = UiBuilder::new().max_rect(ui.max_rect()).layout(Layout::right_to_left(Align::Min));
    let mut ui = ui.new_child(corner);
    ui.spacing_mut().interact_size.y = 13.0;
    let mark = |text: &str, ink| RichText::new(text).font(theme::bold(11.0)).color(ink);
    match &document.details().intent {
        _ if document.is_start_hp_too_low() => _ = ui.label(mark("Can't win", colors.warning.ink)),
        Some(_) if document.is_broken() => _ = ui.label(mark("Broken", colors.warning.ink)),
        Some(Intent { hp, gap, .. }) => {
            let meant =
                format!("It is meant to need {hp} HP by this route, with a gap of at least {gap}");
            ui.label(mark("As meant", colors.good.ink)).on_hover_text(meant);
        }
        None if scene.workspace.file().pack().is_some() => {
            let pin = Button::new(mark("Pin", colors.accent.ink)).frame(false);
            scene.control(&mut ui, Command::Pin, pin);
        }
        None => {}
    }
}

/// Why the intent is broken, and the way to accept the level as it is.
fn breaches_ui(ui: &mut Ui, scene: &mut Scene<'_>) {
    let breaches = scene.workspace.level().document().breaches();
    if breaches.is_empty() {
        return;
    }
    let text = format!("Not as meant: {}.", Breach::joined(breaches));
    links::callout(ui, scene, scene.colors.warning, &text);
    if scene.workspace.can_run(Command::Pin) {
        ui.spacing_mut().interact_size.y = 16.0;
        let pin = RichText::new("Pin this solution instead").color(scene.colors.accent.ink);
        scene.control(ui, Command::Pin, Button::new(pin).frame(false));
    }
}

fn runner_up_ui(ui: &mut Ui, scene: &mut Scene<'_>, verdict: &Verdict) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal_wrapped(|ui| {
        let link = |text: &str| {
            Button::new(RichText::new(text).color(scene.colors.accent.ink)).frame(false)
        };
        if !verdict.has_gap(1) {
            ui.label("The runner-up ties.");
            let button = link("Make Unique…");
            scene.control(ui, Command::MakeUnique, button);
        } else {
            ui.label(verdict.runner_up_sentence());
        }
    });
    ui.add_space(-3.0);
}

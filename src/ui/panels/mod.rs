//! The panels around the canvas. Each mode has its own.

mod answer;
mod bars;
mod call_tree;
mod cell;
mod details;
mod game;
mod hints;
mod judge;
mod kinds;
mod lesson;
mod listing;
mod methods;
mod plot;
pub mod presenting;
mod results;
mod stamps;
mod status;
mod step;
mod tools;
mod trace;
mod why;

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

use super::canvas::Canvas;
use super::scene::Scene;
use super::theme::color;
use super::widgets;
use crate::editor::Mode;

/// The width of window below which the two side panels become one.
const ROOM_FOR_BOTH_SIDES: f32 = 860.0;

pub fn ui(ui: &mut Ui, scene: &mut Scene<'_>, canvas: &mut Canvas) {
    let (workspace, width) = (scene.workspace, ui.available_width());
    let (filled, has_both_sides) =
        (Frame::new().fill(scene.colors.panel), width >= ROOM_FOR_BOTH_SIDES);
    let zoom = canvas.zoom_percent(workspace);
    Panel::bottom("status")
        .exact_size(28.0)
        .resizable(false)
        .frame(filled.inner_margin(Margin::symmetric(14, 0)))
        .show(ui, |ui| status::ui(ui, scene, zoom));
    status::conflict_ui(ui, scene);

    let choices_ui = |ui: &mut Ui, scene: &mut Scene<'_>| match workspace.level().mode() {
        Mode::Design(_) => tools::ui(ui, scene),
        Mode::Inspect(lesson) => {
            if workspace.own_code().is_none() {
                methods::ui(ui, scene, lesson);
                widgets::divider(ui);
            }
            judge::offer_ui(ui, scene);
        }
        Mode::Play(_) => {}
    };
    if has_both_sides && !matches!(workspace.level().mode(), Mode::Play(_)) {
        side(
            ui,
            Panel::left("choices").exact_size(200.0).resizable(false).frame(filled),
            scene,
            choices_ui,
        );
    }
    canvas.plotted = None;
    let answers = match workspace.level().mode() {
        Mode::Inspect(_) if has_both_sides && workspace.own_code().is_some() => {
            Panel::right("code")
                .default_size((width * 0.4).min(640.0))
                .size_range(260.0..=width / 2.0)
                .resizable(true)
        }
        Mode::Inspect(_) if has_both_sides => Panel::right("lesson")
            .default_size((width * 0.3).min(400.0))
            .size_range(260.0..=width / 2.0)
            .resizable(true),
        _ => Panel::right("answers")
            .exact_size(if has_both_sides { 292.0 } else { 232.0 })
            .resizable(false),
    };
    side(ui, answers.frame(filled), scene, |ui, scene| {
        let narrow_choices_ui = |ui: &mut Ui, scene: &mut Scene<'_>| {
            if !has_both_sides {
                widgets::divider(ui);
                choices_ui(ui, scene);
            }
        };
        match workspace.level().mode() {
            Mode::Design(_) => {
                if let Some(tally) = workspace.shown_results() {
                    results::ui(ui, scene, tally);
                }
                answer::ui(ui, scene);
                narrow_choices_ui(ui, scene);
                cell::selection_ui(ui, scene);
                canvas.plotted = plot::ui(ui, scene);
                cell::ui(ui, scene, canvas.plotted.unwrap_or(workspace.level().examined()));
                details::ui(ui, scene);
            }
            Mode::Inspect(lesson) => {
                canvas.plotted = lesson::ui(ui, scene, lesson);
                narrow_choices_ui(ui, scene);
            }
            Mode::Play(game) => game::ui(ui, scene, game),
        }
    });

    let over_canvas = Frame::new()
        .fill(color(scene.colors.palette.background))
        .inner_margin(Margin { left: 14, right: 14, top: 12, bottom: 4 });
    // Not a panel, which would learn its height a frame late.
    let bar = over_canvas.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.push_id(workspace.level().mode_kind().name(), |ui| bars::ui(ui, scene));
    });
    ui.advance_cursor_after_rect(
        bar.response.rect.with_max_y(bar.response.rect.bottom() - ui.spacing().item_spacing.y),
    );
}

fn side(
    ui: &mut Ui,
    panel: Panel,
    scene: &mut Scene<'_>,
    contents: impl FnOnce(&mut Ui, &mut Scene<'_>),
) {
    panel.show(ui, |ui| {
        let area = ScrollArea::vertical()
            .id_salt(scene.workspace.level().mode_kind().name())
            .auto_shrink(false);
        widgets::scrolling(ui, area, |ui| contents(ui, scene));
    });
}

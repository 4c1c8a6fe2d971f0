//! The built-in puzzles.

use std::sync::LazyLock;

use egui::{Align2, Button, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use lucide_icons::Icon;

use super::form::{Buttons, Form};
use crate::built_in::{PUZZLES, puzzle_id};
use crate::dungeon::{Contents, Dungeon};
use crate::editor::{DialogAction, Opening};
use crate::render::{Scale, ValuesLayer};
use crate::ui::canvas::paint_thumbnail;
use crate::ui::{theme, widgets};

const CARD: Vec2 = vec2(170.0, 128.0);

static PACK: LazyLock<Contents> = LazyLock::new(|| PUZZLES.contents());

pub fn ui(ui: &mut Ui, form: &mut Form<'_, '_>) {
    let known = &form.scene.workspace.player().progress();
    let is_solved =
        |level: &Dungeon| puzzle_id(&level.details).is_some_and(|id| known.has_solved(id));
    let solved: Vec<bool> = PACK.levels().iter().map(is_solved).collect();
    let title =
        format!("Puzzles: {} of {} solved", solved.iter().filter(|&&it| it).count(), solved.len());
    form.show(ui, &title, Buttons::Close("Close"), |ui, form| {
        ui.spacing_mut().item_spacing = Vec2::splat(8.0);
        let across = ((ui.available_width() / CARD.x) as usize).max(1);
        let size = vec2(widgets::share_of_width(ui, across), CARD.y);
        for row in Vec::from_iter(0..solved.len()).chunks(across) {
            ui.horizontal(|ui| {
                for &index in row {
                    card_ui(ui, form, index, &solved, size);
                }
            });
        }
    });
}

fn card_ui(ui: &mut Ui, form: &mut Form<'_, '_>, index: usize, solved: &[bool], size: Vec2) {
    let (colors, dungeon) = (form.scene.colors, &PACK.levels()[index]);
    let (is_solved, is_next) = (solved[index], solved.iter().position(|&it| !it) == Some(index));
    let name = format!("{}{}", dungeon.details.title, if is_solved { ", solved" } else { "" });
    let response = ui
        .add(Button::new("").fill(colors.well).min_size(size))
        .accessible_name(name)
        .on_hover_text(&dungeon.details.notes);
    let (card, painter) = (response.rect, ui.painter());
    let picture = Rect::from_min_max(card.min + vec2(10.0, 10.0), card.max - vec2(10.0, 32.0));
    paint_thumbnail(
        ui,
        picture,
        &ValuesLayer::new(&dungeon.grid, colors.palette, Scale::Linear),
        None,
        colors,
    );
    let baseline = card.bottom() - 16.0;
    painter.text(
        pos2(card.left() + 10.0, baseline),
        Align2::LEFT_CENTER,
        &dungeon.details.title,
        theme::bold(12.5),
        colors.text,
    );
    let end = pos2(card.right() - 10.0, baseline);
    match (is_solved, is_next) {
        (true, _) => painter.text(
            end,
            Align2::RIGHT_CENTER,
            Icon::CircleCheck.unicode(),
            theme::icons(16.0),
            colors.good.ink,
        ),
        (_, true) => {
            painter.text(end, Align2::RIGHT_CENTER, "Next", theme::bold(11.5), colors.accent.ink)
        }
        _ => painter.text(
            end,
            Align2::RIGHT_CENTER,
            dungeon.grid.size(),
            theme::regular(11.0),
            colors.faint,
        ),
    };
    if response.hovered() {
        painter.rect_stroke(
            card,
            theme::RADIUS,
            Stroke::new(1.0, colors.faint),
            StrokeKind::Inside,
        );
    }
    if is_next {
        form.start_in(&response);
    }
    if response.clicked() {
        form.scene.send(DialogAction::Dismiss);
        form.scene.send(Opening::Puzzle(index));
    }
}

//! What Inspect draws on the cells.

use egui::{Align2, Color32, Vec2, vec2};

use super::board::Board;
use super::{design, tiles};
use crate::dungeon::{Direction, Pos};
use crate::editor::{Lesson, Workspace};
use crate::lesson::{Method, Step, StepKind};
use crate::ui::theme::{self, color};

/// Between the grid and the rolling array, in cells.
const ARRAY_GAP: f32 = 0.45;

/// The room that a method needs beyond the grid, in cells.
pub fn margin(lesson: &Lesson) -> Vec2 {
    match lesson.stepper().method() {
        _ if lesson.check().is_some() => Vec2::ZERO,
        Method::Padded => Vec2::splat(1.0),
        Method::Rolling => vec2(0.0, 1.0 + ARRAY_GAP),
        _ => Vec2::ZERO,
    }
}

pub fn paint(board: &Board<'_>, workspace: &Workspace, lesson: &Lesson) {
    let (palette, lens) = (board.colors.palette, board.lens);
    if lesson.check().is_some() {
        board.labels();
        board.highlight(lens.cell(workspace.level().cursor()), Color32::WHITE);
        design::dependencies(board, workspace, workspace.level().cursor());
        return;
    }
    beyond_the_grid(board, lesson);
    board.outline(lens.cell(workspace.level().cursor()), Color32::from_gray(200));
    let (accent, warning) = (color(palette.route), color(palette.warning));
    let regret = lesson.conclusion().and_then(|ending| ending.regret.as_ref());
    match lesson.conclusion() {
        Some(ending) => {
            let route = ending.route.as_ref().map_or(&[][..], |route| route.cells());
            if let Some(regret) = regret {
                board.detours(regret.winning_route.cells(), route, accent);
            }
            board.route(route, if regret.is_some() { color(palette.damage) } else { accent });
        }
        None => {
            board.route(lesson.stepper().best_path(), accent);
            let mut stack = lesson.stepper().stack();
            // A call that has just returned is no longer on it.
            stack.extend(
                lesson
                    .stepper()
                    .last()
                    .map(|step| step.pos)
                    .filter(|pos| pos.moves() == stack.len()),
            );
            board.route(&stack, warning);
        }
    }
    board.labels();
    if (lesson.conclusion().is_none() || lesson.stepper().method() == Method::Rolling)
        && let Some(step) = lesson.stepper().last()
    {
        current_step(board, step, lesson.stepper().method());
    }
    board.start_and_goal();
    if let Some(regret) = regret {
        board.highlight(lens.cell(regret.pos), warning);
        board.chip(
            lens.cell(regret.pos).center_top(),
            format!("dropped {}", regret.dropped),
            board.colors.warning,
        );
    }
}

fn current_step(board: &Board<'_>, step: &Step, method: Method) {
    let (lens, palette) = (board.lens, board.colors.palette);
    let reads = step
        .reads()
        .into_iter()
        .filter(|&(pos, _)| method == Method::Padded || lens.size.contains(pos));
    let reads: Vec<_> = reads.collect();
    for &(pos, _) in &reads {
        board.outline(lens.cell(pos).shrink(lens.side / 30.0), color(palette.route));
    }
    board.highlight(lens.cell(step.pos), color(palette.warning));
    for (pos, was_cached) in reads {
        board.arrow(pos, step.pos, color(palette.route));
        if let (Method::Rolling, StepKind::Backward { down, .. }) = (method, step.kind)
            && pos.row > step.pos.row
            && board.has_tiles()
        {
            // The array has just lost it.
            board.chip(
                lens.center(pos) + vec2(0.0, 12.0),
                format!("was {down}"),
                board.colors.accent,
            );
        }
        if method == Method::Memo && board.has_tiles() && board.layer.grid().value(pos).is_some() {
            let (text, tone) = if was_cached {
                ("hit", board.colors.good)
            } else {
                ("miss", board.colors.warning)
            };
            board.chip(lens.cell(pos).center_bottom() + vec2(0.0, 8.0), text.into(), tone);
        }
    }
}

/// The border of `padded`, and the array of `rolling`.
fn beyond_the_grid(board: &Board<'_>, lesson: &Lesson) {
    let (lens, visible) = (board.lens, board.lens.visible());
    let (stride, beyond) =
        (lens.stride(1.0), lens.size.goal().step(Direction::Down).step(Direction::Right));
    let below = visible.columns().step_by(stride).map(|column| Pos { column, ..beyond });
    let draw = |pos: Pos, shift: Vec2| {
        let cell = lens.cell(pos).translate(shift);
        if board.has_tiles() {
            let face = board.layer.face(pos);
            tiles::paint_ground(&board.painter, cell, &face, board.colors.palette);
            tiles::paint_labels(&board.painter, cell, &face);
        } else {
            let least = Vec2::splat(lens.side * stride as f32).max(vec2(1.0, 4.0));
            board.painter.rect_filled(
                egui::Rect::from_min_size(cell.min, least),
                0.0,
                color(board.layer.fill(pos)),
            );
        }
    };
    match lesson.stepper().method() {
        Method::Padded => below
            .chain(visible.rows().step_by(stride).map(|row| Pos { row, ..beyond }))
            .for_each(|pos| draw(pos, Vec2::ZERO)),
        Method::Rolling => {
            let shift = vec2(0.0, ARRAY_GAP * lens.side);
            below.for_each(|pos| draw(pos, shift));
            if shift.y >= 14.0 {
                let at = lens.cell(Pos { column: visible.first().column, ..beyond }).min + shift;
                board.painter.text(
                    at + vec2(2.0, -1.0),
                    Align2::LEFT_BOTTOM,
                    "The one array",
                    theme::regular(11.0),
                    board.colors.faint,
                );
            }
            if let Some(step) = lesson.stepper().last() {
                board.outline(
                    lens.cell(Pos { column: step.pos.column, ..beyond }).translate(shift),
                    color(board.colors.palette.warning),
                );
            }
        }
        _ => {}
    }
}

//! What Inspect draws on the cells.

use egui::{Align2, Color32, Vec2, vec2};

use super::board::Board;
use super::{design, markings, tiles};
use crate::dungeon::{Direction, Pos};
use crate::editor::{Lesson, Workspace};
use crate::lesson::{Chain, Method};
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

/// `plotted` is the cell that the pointer is on in the plot.
pub fn paint(board: &Board<'_>, workspace: &Workspace, lesson: &Lesson, plotted: Option<Pos>) {
    let cursor = workspace.level().cursor();
    if lesson.check().is_some() {
        board.labels();
        board.highlight(board.lens.cell(cursor), Color32::WHITE);
        design::dependencies(board, workspace, cursor);
    } else if workspace.is_asking_why() {
        paint_chain(board, workspace, plotted);
    } else {
        beyond_the_grid(board, lesson);
        board.outline(board.lens.cell(cursor), Color32::from_gray(200));
        markings::paint(board, &lesson.markings());
    }
}

/// Draws the route, and over it the cells that the cursor's number comes from.
fn paint_chain(board: &Board<'_>, workspace: &Workspace, plotted: Option<Pos>) {
    let (level, palette) = (workspace.level(), board.colors.palette);
    let chain = Chain::new(level.grid(), level.shown_table(), level.cursor());
    let verdict = level.shown_verdict();
    if let Some(verdict) = verdict {
        board.route(verdict.route.cells(), color(palette.route));
    }
    board.route(&chain.cells, color(palette.warning));
    board.labels();
    board.highlight(board.lens.cell(level.cursor()), Color32::WHITE);
    board.start_and_goal();
    if let Some(verdict) = verdict {
        design::lowest_point(board, verdict);
        if let Some(pos) = plotted {
            design::plotted_cell(board, verdict, pos);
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

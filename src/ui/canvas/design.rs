//! What Design draws on the cells.

use std::cmp::Ordering;

use egui::{Align2, Color32, Pos2, Rect, vec2};

use super::board::Board;
use super::intent::{self, Caption};
use super::results;
use super::tiles::{self, SMALLEST_FULL_TILE};
use crate::dungeon::{Direction, NamedGrid, Pos, Size};
use crate::editor::{Design, Status, Tool, WhatIf, Workspace};
use crate::lesson::Recurrence;
use crate::render::art::Art;
use crate::render::{Face, Sampling};
use crate::solver::{Blockade, Bottleneck, Greedy, Verdict};
use crate::ui::theme::{self, Tone, color};

const GREEDY: Color32 = theme::hex(0x6FB3FF);

/// Draws the route and its marks. `plotted` is the cell that the pointer is on in the plot.
pub fn paint(
    board: &Board<'_>,
    workspace: &Workspace,
    design: &Design,
    pointer: Option<Pos2>,
    plotted: Option<Pos>,
) {
    let (palette, lens) = (board.colors.palette, board.lens);
    let shows_route = workspace.shows_route();
    let verdict = if shows_route { workspace.level().shown_verdict() } else { None };
    let route = verdict.map_or(&[][..], |verdict| verdict.route.cells());
    let analysis = design.analysis();
    let what_if = match analysis.what_if() {
        Status::Ready(Some(what_if)) if what_if.changed.is_some() => Some(what_if),
        _ => None,
    };
    if let Some(selection) = workspace.level().selection() {
        let area = lens.region(selection);
        board.painter.rect_filled(
            area.intersect(lens.field),
            0.0,
            color(palette.route).gamma_multiply(0.2),
        );
        if design.floating().is_some() {
            board.highlight(area, color(palette.warning));
        } else {
            board.outline(area, color(palette.route));
        }
    }
    footprint(board, workspace, design);
    board.highlight(lens.cell(workspace.level().cursor()), Color32::WHITE);
    if shows_route && let Some(other) = what_if.and_then(|what_if| what_if.route.as_ref()) {
        board.detours(other.cells(), route, Color32::WHITE);
    }
    let mut captions = rival_paths(board, workspace, route);
    captions.extend(intent::wrong_turn(board, workspace.level(), route));
    if shows_route && design.drawn_route().is_none() {
        captions.extend(intent::intended_route(board, workspace.level(), route));
    }
    captions.retain(|&(pos, ..)| lens.visible().contains(pos));
    match design.drawn_route() {
        Some(drawn) => board.route(drawn, color(palette.warning)),
        None => board.route(route, color(palette.route)),
    }
    if let Some(nearest) = analysis.nearest_route() {
        board.detours(nearest.cells(), &[], color(palette.warning));
    }
    if let Some(tally) = workspace.shown_results() {
        results::moves(board, tally);
    }
    board.labels();
    intent::locks(board, workspace.level());

    if let Some(what_if) = what_if {
        preview(board, workspace, what_if);
    }
    if let Some(blockade) = analysis.blockade() {
        blame(board, blockade.walls());
        if let Blockade::Maximum(Bottleneck { least_max_hp, pos }) = *blockade
            && lens.visible().contains(pos)
        {
            board.outline(lens.cell(pos), color(palette.damage));
            let text = format!("Needs {least_max_hp} HP");
            board.chip(lens.cell(pos).center_bottom() + vec2(0.0, 9.0), text, board.colors.bad);
        }
    }
    if workspace.shown_results().is_none() {
        dependencies(board, workspace, workspace.level().examined());
    }

    if let Some(verdict) = verdict {
        lowest_point(board, verdict);
    }
    board.start_and_goal();
    if let Some(tally) = workspace.shown_results() {
        results::marks(board, tally);
    }
    for (pos, text, tone) in captions {
        board.chip(lens.cell(pos).center_bottom() + vec2(0.0, 9.0), text, tone);
    }
    if let Some((verdict, pos)) = workspace.level().shown_verdict().zip(plotted) {
        plotted_cell(board, verdict, pos);
    }
    let are_results_behind =
        workspace.shown_results().is_some() && workspace.playtests().is_working();
    if analysis.is_view_behind() || are_results_behind || design.is_drag_behind() {
        let top = lens.whole().intersect(lens.field).center_top();
        board.chip(top + vec2(0.0, 36.0), "Updating…".into(), board.colors.warning);
    }
    if let Some(pointer) = pointer {
        forecast(board, workspace, design, pointer);
    }
}

pub fn lowest_point(board: &Board<'_>, verdict: &Verdict) {
    board.badge(verdict.lowest.0, vec2(-1.0, 1.0), "!", color(board.colors.palette.warning));
}

/// Marks the cell of the route that the pointer is on in the plot.
pub fn plotted_cell(board: &Board<'_>, verdict: &Verdict, pos: Pos) {
    let Some(hp) = verdict.hp.get(pos.moves()) else { return };
    let cell = board.lens.cell(pos);
    board.outline(cell, color(board.colors.palette.warning));
    board.chip(cell.center_top(), format!("{hp} HP left"), board.colors.warning);
}

/// Draws the runner-up and greedy play where they leave `route`. Returns a caption for each.
fn rival_paths(board: &Board<'_>, workspace: &Workspace, route: &[Pos]) -> Vec<Caption> {
    let (level, settings, colors) = (workspace.level(), workspace.settings(), board.colors);
    let Some(verdict) = level.shown_verdict() else { return Vec::new() };
    let mut captions = Vec::new();
    if settings.shows_runner_up
        && let Some((runner_up, path)) =
            verdict.runner_up.zip(verdict.runner_up_route(level.document().table()))
    {
        board.detours(path.cells(), route, color(colors.palette.warning));
        let parting =
            path.cells().iter().zip(verdict.route.cells()).find(|(ours, best)| ours != best);
        captions.extend(
            parting.map(|(&pos, _)| (pos, format!("Runner-up: {}", runner_up.hp), colors.warning)),
        );
    }
    if settings.shows_greedy {
        board.detours(&verdict.greedy_trail, route, GREEDY);
        captions.extend(match verdict.greedy {
            Greedy::Survives => None,
            Greedy::Dies(pos) => Some((pos, "Greedy dies".into(), colors.bad)),
            Greedy::Stuck(pos) => Some((pos, "Greedy is stuck".into(), colors.bad)),
        });
    }
    captions
}

/// Arrows to the two cells that a cell's entry depends on. The one that it takes is bright.
pub fn dependencies(board: &Board<'_>, workspace: &Workspace, pos: Pos) {
    let Some(recurrence) = Recurrence::at(workspace.grid(), workspace.level().shown_table(), pos)
    else {
        return;
    };
    for direction in Direction::BOTH
        .into_iter()
        .filter(|&direction| board.lens.size.contains(pos.step(direction)))
    {
        board.arrow(
            pos,
            pos.step(direction),
            if recurrence.choice() == Some(direction) {
                Color32::WHITE
            } else {
                Color32::from_gray(135)
            },
        );
    }
}

/// Outlines walls, which are in reading order. Of very many in view, an even sample is drawn.
fn blame(board: &Board<'_>, walls: &[Pos]) {
    const MOST_OUTLINED: usize = 2000;
    let (lens, visible) = (board.lens, board.lens.visible());
    let index_of =
        |row: usize, column: usize| walls.partition_point(|&wall| wall < Pos::new(row, column));
    let in_row = |row: usize| {
        &walls[index_of(row, visible.columns().start)..index_of(row, visible.columns().end)]
    };
    let rows: Vec<&[Pos]> = visible.rows().map(in_row).collect();
    let step = rows.iter().map(|row| row.len()).sum::<usize>().div_ceil(MOST_OUTLINED).max(1);
    for &wall in rows.into_iter().flatten().step_by(step) {
        board.outline(lens.cell(wall).shrink(lens.side / 24.0), color(board.colors.palette.damage));
    }
}

/// The square that the tool covers. It shows at once, even while the what-if is pending.
fn footprint(board: &Board<'_>, workspace: &Workspace, design: &Design) {
    let Some((spot, _)) = workspace
        .level()
        .display()
        .hover
        .filter(|(spot, _)| spot.inside(board.lens.size).is_some())
    else {
        return;
    };
    let tools = workspace.tools();
    let size = match (tools.tool(), tools.shelf().stamp()) {
        _ if design.floating().is_some() => return,
        (Tool::Brush | Tool::Eraser | Tool::Raise | Tool::Line, _) => {
            Size::clamped(tools.size(), tools.size())
        }
        (Tool::Stamp, Some(stamp)) if !workspace.level().is_in_gesture() => stamp.grid.size(),
        _ => Size::clamped(1, 1),
    };
    let first = spot.corner_of(size);
    let corner = board.lens.corner(first.row as f64, first.column as f64);
    let square = Rect::from_min_size(
        corner,
        vec2(size.columns() as f32, size.rows() as f32) * board.lens.side,
    );
    board.outline(square.intersect(board.lens.whole()), Color32::from_gray(190));
}

/// Marks the cells that a click would change: with their new values and art, or with a veil when small.
fn preview(board: &Board<'_>, workspace: &Workspace, what_if: &WhatIf) {
    let lens = board.lens;
    let Some(region) = what_if.changed.and_then(|changed| changed.intersection(lens.visible()))
    else {
        return;
    };
    let before = workspace.file().named(workspace.level());
    let after = NamedGrid { grid: &what_if.grid, ..before };
    let differs = |pos: Pos| {
        before.grid.size().contains(pos)
            && after.grid.size().contains(pos)
            && before.grid.occupant(pos) != after.grid.occupant(pos)
    };
    if lens.side >= SMALLEST_FULL_TILE {
        for pos in region.positions().filter(|&pos| differs(pos)) {
            let (cell, new) = (lens.cell(pos), what_if.grid[pos]);
            let (text, tone) = (new.label(), board.colors.of_cell(new));
            let Some(size) =
                tiles::text_size(&text, lens.side * 0.7, (lens.side * 0.17).clamp(8.5, 18.0))
            else {
                continue;
            };
            let galley = board.painter.layout_no_wrap(text, theme::bold(size), tone.ink);
            let tag = Align2::RIGHT_BOTTOM
                .anchor_size(cell.max - vec2(3.0, 3.0), galley.size() + vec2(6.0, 0.0));
            board.painter.rect_filled(tag, 3.0, tone.fill);
            board.painter.galley(tag.min + vec2(3.0, 0.0), galley, tone.ink);
            if let Some(art) = after.kind_at(pos).and_then(Art::of) {
                let side = lens.side * Face::ICON[2];
                let square = Align2::LEFT_BOTTOM
                    .anchor_size(cell.left_bottom() + vec2(3.0, -3.0), vec2(side, side));
                board.painter.rect_filled(square, 3.0, tone.fill);
                super::paint_art(&board.painter, square.shrink(1.0), &art);
            }
        }
        return;
    }
    let Sampling { stride, rows, columns } = Sampling::covering(region, lens.stride(3.0));
    let columns: Vec<usize> = columns.map(|column| column * stride).collect();
    for row in rows.map(|row| row * stride) {
        let differs = |&column: &usize| differs(Pos::new(row, column));
        for run in columns.chunk_by(|a, b| differs(a) == differs(b)).filter(|run| differs(&run[0]))
        {
            let corner = lens.corner(row as f64, run[0] as f64);
            let size = vec2(run.len() as f32, 1.0) * stride as f32 * lens.side;
            board.painter.rect_filled(
                Rect::from_min_size(corner, size),
                0.0,
                color(board.colors.palette.route).gamma_multiply(0.4),
            );
        }
    }
}

/// What a click would do to the answer: `15 → 18`.
fn forecast(board: &Board<'_>, workspace: &Workspace, design: &Design, pointer: Pos2) {
    let (colors, now) = (board.colors, workspace.level().document().answer());
    let plain = Tone { ink: colors.faint, fill: colors.panel };
    let name = |answer: crate::solver::Required| {
        answer.hp().map_or("no route".into(), |hp| hp.to_string())
    };
    let (then, tone) = match design.analysis().what_if() {
        Status::Pending(_) => ("…".into(), plain),
        Status::Ready(Some(what_if)) if what_if.changed.is_some() => {
            let tone = match what_if.answer.cmp(&now) {
                Ordering::Greater => colors.bad,
                Ordering::Less => colors.good,
                Ordering::Equal => plain,
            };
            (name(what_if.answer), tone)
        }
        _ => return,
    };
    let cell = board.lens.cell(board.lens.spot(pointer).nearest(board.lens.size));
    board.chip(
        egui::pos2(cell.center().x, (cell.top() + 2.0).min(pointer.y - 8.0)),
        format!("{} → {then}", name(now)),
        tone,
    );
}

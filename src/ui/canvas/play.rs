//! What Play draws on the cells: the figures, the trail, and the help that has been asked for.

use egui::{Align2, Color32, Pos2, Rect, Vec2, emath::easing, vec2};

use super::art::{paint_art, paint_figure};
use super::board::Board;
use super::camera::Lens;
use super::tiles::{self, SMALLEST_FULL_TILE};
use crate::dungeon::{Direction, Pos};
use crate::editor::{Game, ShownHelp, Workspace};
use crate::phrasing::signed;
use crate::play::{Hint, RunState, Stop};
use crate::render::art::{Art, Figure, KNIGHT, PRINCESS};
use crate::render::{Face, PlayLayer};
use crate::ui::theme::{self, Tone, color};

/// The side of the smallest cell that has room for an icon beside its number.
const SMALLEST_WITH_ICON: f32 = 48.0;
const WALK_SECONDS: f32 = 0.14;
const FLOAT_SECONDS: f32 = 0.8;

/// The knight's last move.
#[derive(Clone, Copy)]
pub struct Stride {
    from: Pos,
    to: Stop,
    began: f64,
}

impl Stride {
    /// `last` if the knight is still where it ended, and otherwise a new one.
    pub fn to(knight: Stop, last: Option<Self>, now: f64) -> Self {
        match last {
            Some(last) if last.to == knight => last,
            _ => Self { from: last.map_or(knight.pos, |last| last.to.pos), to: knight, began: now },
        }
    }

    fn age(self, now: f64) -> f32 {
        (now - self.began) as f32
    }

    pub fn is_walking(self, now: f64) -> bool {
        self.age(now) < WALK_SECONDS
    }

    pub fn knight_on_screen(self, lens: Lens, now: f64) -> Pos2 {
        let share = if self.from.moves().abs_diff(self.to.pos.moves()) == 1 {
            self.age(now) / WALK_SECONDS
        } else {
            1.0
        };
        lens.center(self.from)
            .lerp(lens.center(self.to.pos), easing::quadratic_out(share.clamp(0.0, 1.0)))
    }
}

pub fn paint(board: &Board<'_>, workspace: &Workspace, game: &Game, stride: Stride, now: f64) {
    let (lens, colors, grid) = (board.lens, board.colors, workspace.grid());
    let (accent, warning) = (color(colors.palette.route), color(colors.palette.warning));
    let (knight, trail) = (game.run().knight(), game.run().trail());
    let walked: Vec<Pos> =
        board.in_view(trail, |stop| stop.pos).iter().map(|stop| stop.pos).collect();
    // What was in a cell has been used up once he has crossed it.
    let palette = colors.palette;
    let crossed = |pos: Pos| Face::new(palette.void, board.layer.face(pos).main, String::new());
    let as_tiles = if board.has_tiles() { &walked[..] } else { &[] };
    let crossed: Vec<_> = as_tiles.iter().map(|&pos| (pos, crossed(pos))).collect();
    for (pos, face) in &crossed {
        tiles::paint_ground(&board.painter, lens.cell(*pos), face, palette);
    }
    if game.help().has_given_up
        && let Some(verdict) = workspace.level().document().verdict()
    {
        board.line(verdict.route.cells(), warning);
    }
    board.line(&walked, accent);
    for (pos, face) in crossed.iter().filter(|(pos, _)| *pos != knight.pos) {
        let cell = lens.cell(*pos).scale_from_center(if lens.side >= SMALLEST_FULL_TILE {
            0.8
        } else {
            1.0
        });
        tiles::paint_stop(&board.painter, cell, face, accent);
        tiles::paint_labels(&board.painter, cell, face);
    }
    contents(board, trail);
    for next in
        Direction::BOTH.into_iter().filter_map(|direction| game.run().next_stop(grid, direction))
    {
        let is_hovered =
            workspace.level().display().hover.is_some_and(|(spot, _)| spot == next.pos.into());
        board.arrow(knight.pos, next.pos, if is_hovered { Color32::WHITE } else { accent });
    }

    let state = game.state();
    let figure =
        |center: Pos2| Rect::from_center_size(center, Vec2::splat((lens.side * 0.72).max(22.0)));
    let has_value =
        grid.value(lens.size.goal()).is_some_and(|value| value != 0) && state != RunState::Won;
    let aside =
        if knight.pos == lens.size.goal() { vec2(lens.side * 0.2, 0.0) } else { Vec2::ZERO };
    let princess = figure(lens.center(lens.size.goal()) + aside);
    let raised = princess.scale_from_center(0.8).translate(vec2(0.0, -lens.side * 0.14));
    paint_figure(&board.painter, if has_value { raised } else { princess }, &PRINCESS);
    let mut painter = board.painter.clone();
    painter.set_opacity(if state == RunState::Dead { 0.45 } else { 1.0 });
    paint_figure(&painter, figure(stride.knight_on_screen(lens, now) - aside), &KNIGHT);
    if matches!(state, RunState::Dead | RunState::Stuck) {
        board.outline(lens.cell(knight.pos), color(colors.palette.damage));
    }

    let point_out = |pos: Pos, text: &str, tone: Tone| {
        board.outline(lens.cell(pos), warning);
        board.chip(lens.cell(pos).center_top() + vec2(0.0, 10.0), text.into(), tone);
    };
    match game.reveal() {
        Some(ShownHelp::Hint(Hint::Go(direction))) => {
            point_out(knight.pos.step(direction), "Safe", colors.good)
        }
        Some(ShownHelp::Hint(Hint::StepBack(moves))) => {
            point_out(trail[trail.len() - 1 - moves].pos, "Back to here", colors.warning)
        }
        Some(ShownHelp::FatalMove(number)) => {
            point_out(trail[number].pos, "Doomed from here", colors.bad)
        }
        None if stride.age(now) < FLOAT_SECONDS => float_change(board, workspace, stride, now),
        None => {
            let (text, tone) = match state {
                RunState::Walking => return,
                RunState::Won => ("Rescued!", colors.good),
                RunState::Dead => ("Fallen", colors.bad),
                RunState::Stuck => ("Dead end", colors.bad),
            };
            board.chip(lens.cell(knight.pos).center_top() + vec2(0.0, 10.0), text.into(), tone);
        }
    }
}

/// Over each number, its kind's icon, or a flame or a potion that shows its size.
fn contents(board: &Board<'_>, trail: &[Stop]) {
    let is_ahead = |pos: Pos| trail.get(pos.moves()).is_none_or(|stop| stop.pos != pos);
    let (side, goal) = (board.lens.side, board.lens.size.goal());
    let (sizes, has_picture) =
        (PlayLayer::new(board.layer.grid(), board.colors.palette), side >= SMALLEST_WITH_ICON);
    let largest_text = if has_picture { (side * 0.22).max(13.0) } else { (side * 0.42).max(11.0) };
    for (pos, face) in board.faces.iter().filter(|(pos, _)| is_ahead(*pos)) {
        let (cell, Some(size)) =
            (board.lens.cell(*pos), tiles::text_size(&face.main, side * 0.8, largest_text))
        else {
            continue;
        };
        if has_picture && *pos != goal {
            let value = board.layer.grid().value(*pos).unwrap_or(0);
            let share = if face.art.is_some() { 0.46 } else { 0.2 + 0.32 * sizes.weight(value) };
            let square = Rect::from_center_size(
                cell.lerp_inside(vec2(0.5, 0.35)),
                Vec2::splat(side * share),
            );
            let usual = if value < 0 { "fire" } else { "potion" };
            if let Some(art) = face.art.clone().or(Figure::icon(usual).map(Art::Icon)) {
                paint_art(&board.painter, square, &art);
            }
        }
        let center =
            cell.lerp_inside(vec2(0.5, if has_picture || *pos == goal { 0.78 } else { 0.5 }));
        let galley =
            board.painter.layout_no_wrap(face.main.clone(), theme::bold(size), color(face.ink));
        let text = Rect::from_center_size(center, galley.size());
        // A revealed route runs under the number.
        board.painter.rect_filled(text.expand2(vec2(2.0, -1.0)), 4.0, color(face.fill));
        board.painter.galley(text.min, galley, color(face.ink));
    }
}

/// The gain or loss of the last move rises from the knight and fades.
fn float_change(board: &Board<'_>, workspace: &Workspace, stride: Stride, now: f64) {
    let share = stride.age(now) / FLOAT_SECONDS;
    board.painter.ctx().request_repaint();
    let pos = stride.to.pos;
    let Some(value) = workspace.grid().value(pos).filter(|&value| value != 0 && stride.from <= pos)
    else {
        return;
    };
    let tone = if value < 0 { board.colors.bad } else { board.colors.good };
    let mut painter = board.painter.clone();
    painter.set_opacity(1.0 - share * share);
    let at = board.lens.center(pos) - vec2(0.0, board.lens.side * 0.3 + 30.0 * share);
    let galley = painter.layout_no_wrap(signed(value), theme::bold(20.0), tone.ink);
    let text = Align2::CENTER_BOTTOM.anchor_size(at, galley.size());
    painter.rect_filled(text.expand2(vec2(7.0, 1.0)), 12.0, tone.fill);
    painter.galley(text.min, galley, tone.ink);
}

//! What the Results view draws on the cells: the players' moves, their wrong turns and their losses.

use std::collections::HashSet;

use egui::{Stroke, vec2};

use super::board::Board;
use crate::dungeon::{Direction, Pos};
use crate::phrasing::count;
use crate::playtest::Tally;
use crate::ui::theme::{OUTLINE, color};

/// The side of a cell that has room for words about it.
const ROOM_FOR_WORDS: f32 = 70.0;

/// Draws each move as a line between two numbers, as wide as it was common. Wrong turns are red,
/// and the fork at which most were doomed is framed.
pub fn moves(board: &Board<'_>, tally: &Tally) {
    let turns = tally.wrong_turns();
    if let Some(turn) = turns.first().filter(|turn| board.lens.visible().contains(turn.fork)) {
        board.highlight(board.lens.cell(turn.fork), color(board.colors.palette.warning));
    }
    if !board.has_tiles() {
        return;
    }
    let (lens, palette, attempts) = (board.lens, board.colors.palette, tally.attempts() as f32);
    let wrong: HashSet<_> =
        turns.iter().flat_map(|turn| turn.forks().map(|fork| (fork, turn.into))).collect();
    for (from, to) in
        board.faces.iter().flat_map(|&(pos, _)| Direction::BOTH.map(|way| (pos, pos.step(way))))
    {
        let Some(&times) = tally.moves.get(&(from, to)) else { continue };
        let is_wrong = wrong.contains(&(from, to));
        let ink = color(if is_wrong { palette.damage } else { palette.text });
        let width = (lens.side * 0.13 * times as f32 / attempts).max(2.0);
        let [start, end] = [0.3, if is_wrong { 0.5 } else { 0.7 }]
            .map(|share| lens.center(from).lerp(lens.center(to), share));
        if is_wrong {
            board.painter.line_segment([start, end], Stroke::new(width + 2.0, OUTLINE));
        }
        board.painter.line_segment([start, end], Stroke::new(width, ink));
        if is_wrong {
            board.arrow(from, to, ink);
        }
    }
}

/// Marks where attempts were lost, and names the fork at which most were doomed.
pub fn marks(board: &Board<'_>, tally: &Tally) {
    let (lens, colors) = (board.lens, board.colors);
    let is_visible = |pos: Pos| lens.visible().contains(pos);
    for (&pos, &losses) in
        tally.losses.iter().filter(|&(&pos, _)| board.has_tiles() && is_visible(pos))
    {
        if lens.side >= ROOM_FOR_WORDS {
            board.chip(
                lens.cell(pos).center_bottom() - vec2(0.0, 3.0),
                format!("{losses} lost"),
                colors.bad,
            );
        } else {
            board.badge(pos, vec2(-1.0, 1.0), &losses.to_string(), color(colors.palette.damage));
        }
    }
    if let Some(turn) = tally.wrong_turns().first()
        && is_visible(turn.fork)
    {
        let cell = lens.cell(turn.fork);
        let text = format!("{} turned wrong here", count(turn.players, "player"));
        board.chip(cell.center_top() + vec2(0.0, 4.0), text, colors.warning);
    }
}

//! What Design draws of a level's intent and its foresight.

use egui::{Align2, Color32, Pos2, Stroke, vec2};
use lucide_icons::Icon;

use super::board::Board;
use super::tiles::SMALLEST_TILE;
use crate::dungeon::Pos;
use crate::editor::Level;
use crate::phrasing::count;
use crate::solver::Route;
use crate::ui::theme::{self, OUTLINE, Tone};

const INTENDED: Color32 = theme::hex(0xF2A6FF);
const SHORT_SIGHTED: Color32 = theme::hex(0x6FB3FF);

/// A text for the board to show under a cell.
pub type Caption = (Pos, String, Tone);

/// Draws the intended route where it leaves `route`, if the intent is broken.
pub fn intended_route(board: &Board<'_>, level: &Level, route: &[Pos]) -> Option<Caption> {
    let document = level.document();
    let intent = document.details().intent.as_ref().filter(|_| document.is_broken())?;
    let meant = Route::from_moves(&intent.route, level.grid().size())?;
    board.detours(meant.cells(), route, INTENDED);
    let parting = meant.cells().iter().skip(1).find(|pos| route.get(pos.moves()) != Some(pos))?;
    Some((*parting, "Intended".into(), Tone { ink: INTENDED, fill: OUTLINE }))
}

/// Draws the play of someone who looks one move less far than he has to, if that has been asked for.
pub fn wrong_turn(board: &Board<'_>, level: &Level, route: &[Pos]) -> Option<Caption> {
    let play =
        level.design()?.analysis().short_sighted().filter(|_| level.display().shows_wrong_turn)?;
    board.detours(&play.trail, route, SHORT_SIGHTED);
    let text = format!("Looking {} ahead, he turns wrong", count(play.moves, "move"));
    Some((play.wrong_turn?, text, board.colors.bad))
}

/// A padlock on each locked cell that is in view, or a dot where cells are small.
pub fn locks(board: &Board<'_>, level: &Level) {
    const MOST_DRAWN: usize = 5000;
    let (lens, visible) = (board.lens, board.lens.visible());
    let locked = level.document().details().locked.iter();
    for pos in locked.filter(|&pos| visible.contains(pos)).take(MOST_DRAWN) {
        let cell = lens.cell(pos);
        if lens.side < 2.0 * SMALLEST_TILE {
            board.painter.circle(
                cell.lerp_inside(vec2(0.8, 0.8)),
                2.0,
                Color32::WHITE,
                Stroke::new(1.0, OUTLINE),
            );
            continue;
        }
        let radius = (lens.side * 0.135).clamp(7.0, 12.0);
        // The princess's badge has the corner of her cell.
        let inset = if pos == lens.size.goal() { 3.0 * radius + 4.0 } else { radius + 2.0 };
        let center = Pos2::new(cell.right() - inset, cell.bottom() - radius - 2.0);
        board.painter.circle_filled(center, radius, OUTLINE);
        let font = theme::icons((radius * 1.2).round());
        board.painter.text(
            center,
            Align2::CENTER_CENTER,
            Icon::Lock.unicode(),
            font,
            Color32::WHITE,
        );
    }
}

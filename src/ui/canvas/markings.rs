//! Drawing a lesson's markings, with the cells' numbers between its paths and its frames.

use egui::vec2;

use super::board::Board;
use crate::lesson::{Edge, Ink, Marking};
use crate::ui::theme::color;

/// The side of a cell that has room for a label inside it, above or below its number.
const ROOM_FOR_LABEL: f32 = 150.0;

pub fn paint(board: &Board<'_>, markings: &[Marking]) {
    let (lens, colors, palette) = (board.lens, board.colors, board.colors.palette);
    let line_color = |ink: &Ink| match ink {
        Ink::Right => color(palette.route),
        Ink::Wrong => color(palette.damage),
        Ink::Active => color(palette.warning),
    };
    for marking in markings {
        match marking {
            Marking::Path(path, ink) => board.route(path, line_color(ink)),
            Marking::Detour { path, usual, ink } => board.detours(path, usual, line_color(ink)),
            _ => {}
        }
    }
    board.labels();
    for marking in markings {
        match *marking {
            Marking::Outline(pos) => {
                board.outline(lens.cell(pos).shrink(lens.side / 30.0), color(palette.route))
            }
            Marking::Highlight(pos) => board.highlight(lens.cell(pos), color(palette.warning)),
            Marking::Arrow(from, to) => board.arrow(from, to, color(palette.route)),
            _ => {}
        }
    }
    board.start_and_goal();
    for marking in markings {
        let Marking::Label(pos, edge, text, ink) = marking else { continue };
        if !board.has_tiles() && !markings.contains(&Marking::Highlight(*pos)) {
            continue;
        }
        // How far below the cell's middle the label's own middle is.
        let down = match edge {
            Edge::Middle => 0.0,
            Edge::Top if lens.side >= ROOM_FOR_LABEL => -0.36 * lens.side,
            Edge::Bottom if lens.side >= ROOM_FOR_LABEL => 0.36 * lens.side,
            Edge::Top => -0.5 * lens.side - 10.0,
            Edge::Bottom => 0.5 * lens.side - 3.0,
        };
        let tone = match ink {
            Ink::Right => colors.accent,
            Ink::Wrong => colors.bad,
            Ink::Active => colors.warning,
        };
        board.chip(
            lens.center(*pos) + vec2(0.0, down + board.chip_height() / 2.0),
            text.clone(),
            tone,
        );
    }
}

//! A whole dungeon, small, for a dialog.

use egui::{Mesh, Rect, Ui};

use super::board::Board;
use super::camera::Lens;
use crate::dungeon::Pos;
use crate::render::{Layer, Sampling};
use crate::solver::Route;
use crate::ui::theme::{Colors, color};

/// A lower picture shows colours only.
const SMALLEST_NUMBERED: f32 = 120.0;

pub fn paint_thumbnail(
    ui: &Ui,
    rect: Rect,
    layer: &dyn Layer,
    route: Option<&Route>,
    colors: &'static Colors,
) {
    let lens = Lens::fitting(rect, layer.grid().size(), ui.pixels_per_point());
    let mut board = Board::new(ui.painter_at(rect.expand(4.0)), lens, layer, colors);
    if rect.height() < SMALLEST_NUMBERED {
        board.faces.clear();
    }
    if board.has_tiles() {
        board.grounds();
    } else {
        let Sampling { stride, rows, columns } =
            Sampling::covering(lens.size.region(), lens.stride(2.0));
        let mut mesh = Mesh::default();
        for pos in rows.flat_map(|row| {
            columns.clone().map(move |column| Pos::new(row * stride, column * stride))
        }) {
            let block = Rect::from_min_size(
                lens.cell(pos).min,
                egui::Vec2::splat(lens.side * stride as f32),
            );
            mesh.add_colored_rect(block, color(layer.fill(pos)));
        }
        board.painter.add(mesh);
        board.grid_lines();
    }
    if let Some(route) = route {
        board.route(route.cells(), color(colors.palette.route));
    }
    board.labels();
}

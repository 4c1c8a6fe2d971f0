//! A picture of the guided lesson.

use egui::{Align2, Rect, Role, Sense, Ui, WidgetInfo};

use super::board::Board;
use super::camera::Lens;
use super::markings;
use crate::dungeon::Pos;
use crate::lesson::tour::Figure;
use crate::render::{FigureLayer, Layer};
use crate::ui::theme::{self, Colors, color};

/// Draws `figure` within `rect`, beside text of `text_size`. Returns the cell that has been clicked.
pub fn figure_ui(
    ui: &Ui,
    rect: Rect,
    figure: &Figure,
    text_size: f32,
    colors: &'static Colors,
) -> Option<Pos> {
    let (layer, size) = (FigureLayer::new(figure, colors.palette), figure.grid.size());
    ui.painter().rect_filled(rect, theme::RADIUS, color(colors.palette.background));
    let (field, below) =
        rect.shrink(text_size).split_top_bottom_at_y(rect.bottom() - 2.6 * text_size);
    let lens = Lens::filling(field, size, ui.pixels_per_point());
    let board =
        Board::new(ui.painter_at(rect), lens, &layer, colors).with_chip_size(text_size * 0.8);
    board.grounds();
    markings::paint(&board, &figure.markings);
    let caption = ui.painter().layout(
        figure.caption.into(),
        theme::regular(text_size * 0.8),
        colors.faint,
        rect.width(),
    );
    let place = Align2::CENTER_CENTER
        .anchor_size(below.center_bottom() - egui::vec2(0.0, 0.3 * text_size), caption.size());
    ui.painter().galley(place.min, caption, colors.faint);

    let response = ui.interact(lens.whole(), ui.scope_id().with("figure"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, description(figure, &layer)));
    lens.spot(response.interact_pointer_pos().filter(|_| response.clicked())?).inside(size)
}

/// The picture in words, for a screen reader.
fn description(figure: &Figure, layer: &FigureLayer<'_>) -> String {
    let size = figure.grid.size();
    let cells: Vec<_> = size.region().positions().map(|pos| layer.face(pos).main).collect();
    let rows: Vec<_> = cells.chunks(size.columns()).map(|row| row.join("; ")).collect();
    format!("{}, row by row: {}", figure.caption, rows.join(" / "))
}

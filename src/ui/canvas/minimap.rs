//! The whole dungeon in a corner, for when it doesn't fit the view.

use egui::{Align2, Color32, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::Canvas;
use super::board::Board;
use super::camera::Lens;
use super::shown::ShownLayer;
use crate::editor::{Game, Mode, ModeKind};
use crate::ui::scene::Scene;
use crate::ui::theme::{RADIUS, color};

impl Canvas {
    /// Draws the minimap. Returns the room that it takes.
    pub(super) fn minimap_ui(
        &mut self,
        ui: &mut Ui,
        scene: &Scene<'_>,
        lens: Lens,
        shown: &ShownLayer<'_>,
    ) -> Rect {
        let (workspace, colors, whole) = (scene.workspace, scene.colors, lens.whole().size());
        let longest = (lens.field.size().min_elem() * 0.3).min(150.0);
        let size = (whole * longest / whole.max_elem()).max(Vec2::splat(12.0));
        // The route runs from the top left to the bottom right, so this corner is least in its way.
        let in_corner =
            |corner: Align2| corner.align_size_within_rect(size, lens.field.shrink(12.0));
        // It gives way to the knight and his next cells, but holds still while it is dragged.
        let id = super::id().with("minimap");
        if !ui.ctx().is_being_dragged(id) {
            let covers = |game: &Game| {
                in_corner(Align2::RIGHT_TOP)
                    .expand(lens.side + 5.0)
                    .intersects(lens.cell(game.run().knight().pos))
            };
            self.minimap_corner = if matches!(workspace.level().mode(), Mode::Play(game) if covers(game))
            {
                Align2::LEFT_BOTTOM
            } else {
                Align2::RIGHT_TOP
            };
        }
        let map = in_corner(self.minimap_corner);
        let frame = map.expand(5.0);
        ui.painter().rect(
            frame,
            RADIUS,
            colors.panel,
            Stroke::new(1.0, colors.control_hovered),
            StrokeKind::Inside,
        );

        let (painter, small) =
            (ui.painter_at(frame), Lens::fitting(map, lens.size, ui.pixels_per_point()));
        self.minimap.paint(&painter, small, shown, workspace.level().document());
        let board = Board::without_tiles(painter, small, &*shown.layer, colors);
        if workspace.level().mode_kind() == ModeKind::Design
            && workspace.shows_route()
            && let Some(verdict) = workspace.level().shown_verdict()
        {
            board.line(verdict.route.cells(), color(colors.palette.route));
        }
        board.outline(small.region(lens.visible()), Color32::WHITE);

        let response = ui.interact(frame, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));
        if let Some(point) = response.interact_pointer_pos() {
            let ([x, y], before) = (small.cells_from_screen(point), self.camera);
            self.camera.look_at(self.stage(workspace), vec2(x as f32, y as f32));
            if self.camera != before {
                ui.ctx().request_repaint();
            }
        }
        frame
    }
}

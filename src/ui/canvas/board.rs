//! Painting on the grid: its cells, and the lines and marks that the modes put on them.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::camera::Lens;
use super::tiles::{self, SMALLEST_TILE};
use crate::dungeon::{Pos, Region};
use crate::render::{Face, Layer};
use crate::ui::theme::{self, Colors, OUTLINE, RADIUS, Tone, color};

/// Marks are never smaller than this, however far out the view is.
const SMALLEST_MARK: f32 = 7.0;

pub struct Board<'a> {
    pub painter: Painter,
    pub lens: Lens,
    pub layer: &'a dyn Layer,
    pub colors: &'static Colors,
    /// Those in view. Empty when cells are too small for tiles.
    pub faces: Vec<(Pos, Face)>,
    /// The size of a chip's text.
    chip_size: f32,
}

impl<'a> Board<'a> {
    pub fn new(
        painter: Painter,
        lens: Lens,
        layer: &'a dyn Layer,
        colors: &'static Colors,
    ) -> Self {
        let tiled = (lens.side >= SMALLEST_TILE).then(|| lens.visible());
        let faces = tiled
            .into_iter()
            .flat_map(Region::positions)
            .map(|pos| (pos, layer.face(pos)))
            .collect();
        Self { faces, ..Self::without_tiles(painter, lens, layer, colors) }
    }

    pub fn without_tiles(
        painter: Painter,
        lens: Lens,
        layer: &'a dyn Layer,
        colors: &'static Colors,
    ) -> Self {
        Self { painter, lens, layer, colors, faces: Vec::new(), chip_size: 12.5 }
    }

    pub fn with_chip_size(self, chip_size: f32) -> Self {
        Self { chip_size, ..self }
    }

    pub fn chip_height(&self) -> f32 {
        self.chip_size * 1.2 + 6.0
    }

    pub fn has_tiles(&self) -> bool {
        !self.faces.is_empty()
    }

    pub fn grounds(&self) {
        for (pos, face) in &self.faces {
            tiles::paint_ground(&self.painter, self.lens.cell(*pos), face, self.colors.palette);
        }
    }

    pub fn labels(&self) {
        for (pos, face) in &self.faces {
            tiles::paint_labels(&self.painter, self.lens.cell(*pos), face);
        }
    }

    /// Parts texels that are large enough to be told apart.
    pub fn grid_lines(&self) {
        let (lens, visible) = (self.lens, self.lens.visible());
        if lens.side >= 6.0 {
            let (area, stroke) = (
                lens.region(visible),
                Stroke::new(1.0, color(self.colors.palette.background).gamma_multiply(0.5)),
            );
            for row in visible.rows() {
                self.painter.hline(area.x_range(), lens.corner(row as f64, 0.0).y, stroke);
            }
            for column in visible.columns() {
                self.painter.vline(lens.corner(0.0, column as f64).x, area.y_range(), stroke);
            }
        }
    }

    /// The part of a path that is in view, and one more cell each way. A path only goes right and
    /// down, so that is one stretch.
    pub fn in_view<'p, T>(&self, path: &'p [T], pos: impl Fn(&T) -> Pos) -> &'p [T] {
        let (first, last) = (self.lens.visible().first(), self.lens.visible().last());
        let start = path
            .partition_point(|stop| pos(stop).row < first.row || pos(stop).column < first.column);
        let end = path
            .partition_point(|stop| pos(stop).row <= last.row && pos(stop).column <= last.column);
        path.get(start.saturating_sub(1)..(end + 1).min(path.len())).unwrap_or_default()
    }

    /// A path's corners on the screen, with no more detail than can be seen.
    fn points(&self, path: &[Pos]) -> Vec<Pos2> {
        let path = self.in_view(path, |&pos| pos);
        let stride = if self.lens.side < 4.0 { self.lens.stride(5.0) } else { 1 };
        let mut corners: Vec<Pos> = Vec::new();
        for &pos in path.iter().step_by(stride).chain(path.last()) {
            match corners[..] {
                [.., last] if last == pos => {}
                [.., from, ref mut last] if from.row == pos.row || from.column == pos.column => {
                    *last = pos
                }
                _ => corners.push(pos),
            }
        }
        corners.into_iter().map(|pos| self.lens.center(pos)).collect()
    }

    fn line_width(&self) -> f32 {
        (self.lens.side / 15.0).clamp(2.0, 7.0)
    }

    pub fn line(&self, path: &[Pos], ink: Color32) {
        let points = self.points(path);
        self.painter.line(points.clone(), Stroke::new(self.line_width() + 3.0, OUTLINE));
        self.painter.line(points, Stroke::new(self.line_width(), ink));
    }

    /// A line with a ring around each number on it.
    pub fn route(&self, path: &[Pos], ink: Color32) {
        self.line(path, ink);
        self.stops(path, ink);
    }

    fn stops(&self, path: &[Pos], ink: Color32) {
        if self.has_tiles() {
            for &pos in self.in_view(path, |&pos| pos) {
                tiles::paint_stop(&self.painter, self.lens.cell(pos), &self.layer.face(pos), ink);
            }
        }
    }

    /// Dashes the stretches on which `path` leaves `usual`.
    pub fn detours(&self, path: &[Pos], usual: &[Pos], ink: Color32) {
        let is_shared = |pos: &Pos| usual.get(pos.moves()) == Some(pos);
        let dash = (self.lens.side / 7.0).max(5.0);
        for stretch in self
            .in_view(path, |&pos| pos)
            .chunk_by(|a, b| !is_shared(a) || !is_shared(b))
            .filter(|stretch| stretch.len() > 1)
        {
            let points = self.points(stretch);
            self.painter.line(
                points.clone(),
                Stroke::new(self.line_width() + 1.0, OUTLINE.gamma_multiply(0.6)),
            );
            self.painter.extend(Shape::dashed_line(
                &points,
                Stroke::new(self.line_width() * 0.7, ink),
                dash,
                dash * 0.6,
            ));
            self.stops(stretch, ink);
        }
    }

    pub fn outline(&self, rect: Rect, ink: Color32) {
        self.frame(rect, ink, if self.has_tiles() { 2.0 } else { 1.5 });
    }

    /// A bolder outline, for the one cell that matters most.
    pub fn highlight(&self, rect: Rect, ink: Color32) {
        self.frame(rect, ink, (self.lens.side / 20.0).clamp(2.0, 5.0).round());
    }

    fn frame(&self, rect: Rect, ink: Color32, width: f32) {
        let rect =
            Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(SMALLEST_MARK)))
                .intersect(self.lens.field.expand(20.0));
        if rect.is_positive() {
            let rounding = tiles::rounding(self.lens.cell(Pos::START));
            self.painter.rect_stroke(
                rect,
                rounding,
                Stroke::new(width + 2.0, OUTLINE),
                StrokeKind::Middle,
            );
            self.painter.rect_stroke(rect, rounding, Stroke::new(width, ink), StrokeKind::Middle);
        }
    }

    /// A short arrow over the edge between two neighbours.
    pub fn arrow(&self, from: Pos, to: Pos, ink: Color32) {
        if !self.has_tiles() {
            return;
        }
        let (from, to) = (self.lens.center(from), self.lens.center(to));
        let (middle, along) = (
            from.lerp(to, 0.5),
            (to - from).normalized() * (self.lens.side * 0.12).clamp(4.0, 13.0),
        );
        let head = vec![
            middle + along,
            middle - along * 0.7 + along.rot90(),
            middle - along * 0.7 - along.rot90(),
        ];
        self.painter.add(Shape::convex_polygon(head, ink, Stroke::new(1.0, OUTLINE)));
    }

    /// A letter in a disc, on a corner of a cell. `corner` is a share of the cell's side.
    pub fn badge(&self, pos: Pos, corner: Vec2, letter: &str, fill: Color32) {
        let radius = (self.lens.side * 0.135).clamp(SMALLEST_MARK, 14.0);
        // On a small cell it moves outwards, to leave the number clear.
        let reach = (self.lens.side / 2.0 - radius - 2.0)
            .max(self.lens.side.min(2.0 * radius + 6.0) * 0.55);
        let center = self.lens.center(pos) + corner * reach;
        self.painter.circle(center, radius, fill, Stroke::new(1.0, OUTLINE));
        self.painter.text(
            center,
            Align2::CENTER_CENTER,
            letter,
            theme::bold((radius * 1.25).round()),
            OUTLINE,
        );
    }

    pub fn start_and_goal(&self) {
        let fill = color(self.colors.palette.route);
        let goal = self.lens.size.goal();
        self.badge(Pos::START, vec2(1.0, -1.0), "K", fill);
        self.badge(goal, vec2(1.0, 1.0), "P", fill);
    }

    /// A short text above `anchor`, kept within the view.
    pub fn chip(&self, anchor: Pos2, text: String, tone: Tone) {
        let galley = self.painter.layout_no_wrap(text, theme::bold(self.chip_size), tone.ink);
        let rect = Align2::CENTER_BOTTOM.anchor_size(anchor, galley.size() + vec2(14.0, 6.0));
        let room = self.painter.clip_rect();
        let rect = rect.translate(
            (room.min - rect.min).max(Vec2::ZERO) + (room.max - rect.max).min(Vec2::ZERO),
        );
        self.painter.rect(
            rect,
            RADIUS,
            tone.fill,
            Stroke::new(1.0, tone.ink.gamma_multiply(0.6)),
            StrokeKind::Inside,
        );
        self.painter.galley(rect.center() - galley.size() / 2.0, galley, tone.ink);
    }

    /// What is being typed, in a field over the cell.
    pub fn entry(&self, pos: Pos, text: &str) {
        let font = theme::bold((self.lens.side * 0.27).clamp(14.0, 28.0).round());
        let galley = self.painter.layout_no_wrap(text.into(), font, self.colors.text);
        let rect = Rect::from_center_size(
            self.lens.center(pos),
            (galley.size() + vec2(18.0, 10.0)).max(Vec2::splat(self.lens.side)),
        );
        let room = self.painter.clip_rect();
        let rect = rect.translate(
            (room.min - rect.min).max(Vec2::ZERO) + (room.max - rect.max).min(Vec2::ZERO),
        );
        let accent = Stroke::new(2.0, self.colors.accent.ink);
        self.painter.rect(rect, RADIUS, self.colors.panel, accent, StrokeKind::Inside);
        let written = Rect::from_center_size(rect.center(), galley.size());
        self.painter.vline(written.right() + 2.0, written.y_range(), accent);
        self.painter.galley(written.min, galley, self.colors.text);
    }
}

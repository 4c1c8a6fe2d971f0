//! The cells of a slide, and the markings on them.

use super::Slide;
use super::words::width_of;
use crate::dungeon::{Pos, Size};
use crate::lesson::{Edge, Ink, Marking};
use crate::render::svg::{Anchor, TextStyle, css};
use crate::render::{Face, Layer, Palette, Rgb};

/// The side of a cell that has room for K or P within it.
const ROOM_FOR_BADGE: f32 = 60.0;
/// The left, the top and the side of the square that the cells are fitted into.
const AREA: [f32; 3] = [64.0, 44.0, 612.0];
pub const CAPTION: [f32; 2] = [AREA[0] + AREA[2] / 2.0, 682.0];
const LARGEST_SIDE: f32 = 190.0;
const WHITE: Rgb = [255; 3];

pub struct Cells<'a> {
    layer: &'a dyn Layer,
    /// The dungeon's size, with any row and column that a method keeps beyond it.
    extent: Size,
    palette: &'a Palette,
    origin: [f32; 2],
    side: f32,
}

impl<'a> Cells<'a> {
    pub fn new(layer: &'a dyn Layer, extent: Size, palette: &'a Palette) -> Self {
        let [left, top, room] = AREA;
        let (rows, columns) = (extent.rows() as f32, extent.columns() as f32);
        let side = (room / rows.max(columns)).min(LARGEST_SIDE).floor();
        let origin = [left + (room - side * columns) / 2.0, top + (room - side * rows) / 2.0];
        Self { layer, extent, palette, origin: origin.map(f32::floor), side }
    }

    /// The place that is so far across and down a cell, as shares of its side.
    fn at(&self, pos: Pos, [across, down]: [f32; 2]) -> [f32; 2] {
        let [left, top] = self.origin;
        let x = left + (pos.column as f32 + across) * self.side;
        [x, top + (pos.row as f32 + down) * self.side].map(f32::round)
    }

    pub fn draw(&self, slide: &mut Slide, markings: &[Marking]) {
        for pos in self.extent.region().positions() {
            let face = self.layer.face(pos);
            slide.tiles.tile(self.at(pos, [0.0; 2]), self.side, &face, self.palette.frame);
            self.numbers(slide, pos, &face);
        }
        for marking in markings {
            self.mark(slide, marking);
        }
        // On a small cell a badge straddles the corner, so that has to be no other cell's.
        let across = if self.side < ROOM_FOR_BADGE { 0.0 } else { 1.0 };
        self.badge(slide, Pos::START, [across, 0.0], "K");
        self.badge(slide, self.layer.grid().size().goal(), [1.0, 1.0], "P");
    }

    /// Rules the cells, for paper on which they have no colour.
    pub fn rule(&self, slide: &mut Slide) {
        for pos in self.extent.region().positions() {
            let ([x, y], side) = (self.at(pos, [0.0; 2]), self.side);
            slide.frames.path(&format!("M{x} {y}h{side}v{side}h-{side}z"), 1.5, self.palette.text);
        }
    }

    /// Numbers the rows and columns, by which the sentences name a cell.
    pub fn number_lines(&self, slide: &mut Slide) {
        let (size, color) = (self.layer.grid().size(), self.palette.faint_text);
        let style = TextStyle { size: 15.0, weight: 400, color, anchor: Anchor::Middle };
        for column in 0..size.columns() {
            let [x, y] = self.at(Pos::new(0, column), [0.5, 0.0]);
            slide.text.text([x, y - 15.0], &column.to_string(), style);
        }
        for row in 0..size.rows() {
            let [x, y] = self.at(Pos::new(row, 0), [0.0, 0.5]);
            slide.text.text([x - 18.0, y], &row.to_string(), style);
        }
    }

    /// Writes a cell's numbers. In a small cell they take all the room that there is.
    fn numbers(&self, slide: &mut Slide, pos: Pos, face: &Face) {
        let side = self.side;
        let is_small = side < 60.0;
        let main = if is_small { face.main.lines().next().unwrap_or_default() } else { &face.main };
        let size = Face::fitted_size(main, side * 0.9, (side * 0.27).max((side * 0.44).min(18.0)));
        let style = TextStyle { size, weight: 600, color: face.ink, anchor: Anchor::Middle };
        let [x, y] =
            self.at(pos, [0.5, if is_small && !face.corner.is_empty() { 0.66 } else { 0.5 }]);
        for (line, offset) in Face::lines(main) {
            slide.text.text([x, y + offset * size], line, style);
        }
        let largest = (side * 0.15).max((side * 0.34).min(15.0));
        let size = Face::fitted_size(&face.corner, side * 0.9, largest);
        let [x, y] = self.at(pos, [0.07, 0.03]);
        let style = TextStyle { size, weight: 400, anchor: Anchor::Start, ..style };
        slide.text.text([x, y + size * 0.7], &face.corner, style);
    }

    fn color(&self, ink: Ink) -> Rgb {
        match ink {
            Ink::Right => self.palette.route,
            Ink::Wrong => self.palette.damage,
            Ink::Active => self.palette.warning,
        }
    }

    fn mark(&self, slide: &mut Slide, marking: &Marking) {
        match marking {
            Marking::Path(path, ink) => {
                for pair in path.windows(2) {
                    self.link(slide, [pair[0], pair[1]], *ink, false);
                }
            }
            Marking::Detour { path, usual, ink } => {
                for pair in path.windows(2).filter(|&pair| !usual.windows(2).any(|it| it == pair)) {
                    self.link(slide, [pair[0], pair[1]], *ink, true);
                }
            }
            Marking::Outline(pos) => self.frame(slide, *pos, 36.0, self.palette.route),
            Marking::Highlight(pos) => self.frame(slide, *pos, 24.0, self.palette.frame),
            Marking::Arrow(from, to) => self.arrow(slide, *from, *to),
            Marking::Label(pos, edge, text, ink) => self.label(slide, *pos, *edge, text, *ink),
        }
    }

    /// The place that is `share` of the way from the middle of one cell to that of another.
    fn between(&self, cells: [Pos; 2], share: f32) -> [f32; 2] {
        let [from, to] = cells.map(|pos| self.at(pos, [0.5; 2]));
        [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * share).round())
    }

    /// One move of a path. It stops short of the middles, where the numbers are.
    fn link(&self, slide: &mut Slide, cells: [Pos; 2], ink: Ink, is_dashed: bool) {
        let is_wide = |pos| self.layer.face(pos).main.lines().any(|line| line.chars().count() > 3);
        let is_tight = cells[0].row == cells[1].row && cells.into_iter().any(is_wide);
        let shares = if is_tight { [0.41, 0.59] } else { [0.3, 0.7] };
        let [[x1, y1], [x2, y2]] = shares.map(|share| self.between(cells, share));
        let (width, edge, color) =
            ((self.side / 15.0).max(2.5), css(self.palette.text), css(self.color(ink)));
        let dashes = if is_dashed { r#" pathLength="13" stroke-dasharray="3 2""# } else { "" };
        let line = format!(r#"<path d="M{x1} {y1}L{x2} {y2}"{dashes}"#);
        slide.paths.element(format_args!(
            r#"<g>{line} stroke="{edge}" stroke-width="{:.1}"/>{line} stroke="{color}" stroke-width="{width:.1}"/></g>"#,
            width + 3.0
        ));
    }

    /// A frame inside a cell, whose side is `slenderness` times the line's width.
    fn frame(&self, slide: &mut Slide, pos: Pos, slenderness: f32, color: Rgb) {
        let width = (self.side / slenderness).max(2.0).round();
        let [x, y] = self.at(pos, [0.0; 2]).map(|it| it + width / 2.0);
        let length = self.side - width;
        slide.frames.path(&format!("M{x} {y}h{length}v{length}h-{length}z"), width, color);
    }

    fn arrow(&self, slide: &mut Slide, from: Pos, to: Pos) {
        let [x, y] = self.between([from, to], 0.5);
        let reach = (self.side * 0.1).max(4.0).round();
        let across = (to.column as f32 - from.column as f32) * reach;
        let down = (to.row as f32 - from.row as f32) * reach;
        let (fill, edge) = (css(self.palette.route), css(self.palette.text));
        let corners =
            [[across, down], [-across - down, -down + across], [-across + down, -down - across]];
        let points: String =
            corners.iter().map(|[dx, dy]| format!("{} {} ", x + dx, y + dy)).collect();
        slide
            .arrows
            .element(format_args!(r#"<polygon points="{points}" fill="{fill}" stroke="{edge}"/>"#));
    }

    fn label(&self, slide: &mut Slide, pos: Pos, edge: Edge, text: &str, ink: Ink) {
        let size = (self.side * 0.11).clamp(12.0, 18.0).round();
        let [width, height] = [width_of(text) * size + size, size * 1.6].map(f32::round);
        let [x, y] = match edge {
            Edge::Top => self.at(pos, [0.5, 0.0]),
            Edge::Middle => self.at(pos, [0.5, 0.5]),
            Edge::Bottom => self.at(pos, [0.5, 1.0]),
        };
        // It stays clear of the words on the right, and of a path that leaves by that edge.
        let x = x.min(AREA[0] + AREA[2] + 24.0 - width / 2.0).max(width / 2.0 + 4.0);
        let y = match edge {
            _ if self.side < 150.0 => y,
            Edge::Top => y + self.side * 0.24,
            Edge::Middle => y,
            Edge::Bottom => y - self.side * 0.24,
        };
        let fill = Palette::mix(WHITE, self.color(ink), 0.5);
        let frame = [x - width / 2.0, y - height / 2.0, width, height];
        slide.labels.rect(frame, 6.0, fill);
        let style =
            TextStyle { size, weight: 600, color: self.palette.text, anchor: Anchor::Middle };
        slide.label_text.text([x, y], text, style);
    }

    /// A letter in a disc, at a corner of a cell. On a small cell it moves outwards.
    fn badge(&self, slide: &mut Slide, pos: Pos, corner: [f32; 2], letter: &str) {
        let radius = (self.side * 0.12).clamp(9.0, 18.0);
        let inset = if self.side < ROOM_FOR_BADGE { 0.0 } else { (radius + 6.0) / self.side };
        let center = self.at(pos, corner.map(|share| (share - inset).abs()));
        slide.labels.circle(center, radius, self.palette.route, self.palette.text);
        let color = Palette::ink_on(self.palette.route);
        let style = TextStyle { size: radius * 1.3, weight: 600, color, anchor: Anchor::Middle };
        slide.label_text.text(center, letter, style);
    }
}

//! A whole dungeon as a picture, with its title and legend.

use super::art::Art;
use super::svg::{Anchor, CRISP, Svg, TextStyle, css};
use super::{Face, Layer, Legend, Palette, Sampling};
use crate::dungeon::{Pos, Size};
use crate::format::png::Image;
use crate::phrasing::excerpt;
use crate::solver::Route;

/// The most pixels across the grid. With its margins, a picture is at most 4,096 pixels on a side.
const LONGEST_GRID_SIDE: usize = 3840;
/// The pixels across a grid without numbers. With more, the legend would be out of proportion.
const USUAL_GRID_SIDE: usize = 1280;
const LARGEST_CELL: usize = 64;
/// The largest cell where a kind has a picture, which then gets 32 pixels.
const LARGEST_CELL_WITH_PICTURE: usize = 100;
const SMALLEST_NUMBERED_CELL: usize = 32;
const MOST_NUMBERED_CELLS: usize = 6400;
const MARGIN: f32 = 48.0;
const LEGEND_HEIGHT: f32 = 84.0;
/// The height of the row of keys that may come under the rest of the legend.
const KEYS_HEIGHT: f32 = 32.0;
const LINE_HEIGHT: f32 = 22.0;
const NARROWEST: f32 = 560.0;

pub struct Diagram<'a> {
    pub layer: &'a dyn Layer,
    pub route: Option<&'a Route>,
    /// Where the route wastes healing, for a grid whose cells are too small to show their faces.
    pub wasted: &'a [(Pos, i64)],
    pub palette: &'a Palette,
    pub title: &'a str,
    /// The lines under the title.
    pub subtitles: &'a [String],
}

/// Where the grid is in the picture.
struct Frame {
    origin: [f32; 2],
    /// The side of one cell.
    side: f32,
}

impl Frame {
    /// The place that is `share` of the way across and down a cell.
    fn at(&self, pos: Pos, [across, down]: [f32; 2]) -> [f32; 2] {
        [
            self.origin[0] + (pos.column as f32 + across) * self.side,
            self.origin[1] + (pos.row as f32 + down) * self.side,
        ]
    }
}

impl Diagram<'_> {
    pub fn has_numbers(size: Size) -> bool {
        LONGEST_GRID_SIDE / size.rows().max(size.columns()) >= SMALLEST_NUMBERED_CELL
            && size.cells() <= MOST_NUMBERED_CELLS
    }

    /// Draws the picture. `embed` turns pixels into the address of an image, for a grid too large
    /// to draw cell by cell.
    pub fn svg<E>(&self, embed: impl FnOnce(&Image) -> Result<String, E>) -> Result<String, E> {
        let size = self.layer.grid().size();
        let longest = size.rows().max(size.columns());
        let stride = longest.div_ceil(LONGEST_GRID_SIDE);
        let sampling = Sampling::covering(size.region(), stride);
        let room = if Self::has_numbers(size) { LONGEST_GRID_SIDE } else { USUAL_GRID_SIDE };
        let has_pictures =
            Self::has_numbers(size) && size.region().positions().any(|pos| self.has_picture(pos));
        let largest = if has_pictures { LARGEST_CELL_WITH_PICTURE } else { LARGEST_CELL };
        let sample_side = (room / longest).clamp(1, largest);
        let [grid_width, grid_height] =
            [&sampling.columns, &sampling.rows].map(|samples| (samples.len() * sample_side) as f32);
        let width = NARROWEST.max(grid_width + 2.0 * MARGIN);
        let first_line = if self.title.is_empty() { 30.0 } else { 62.0 };
        let top = first_line + LINE_HEIGHT * self.subtitles.len() as f32 + 24.0;
        let frame = Frame {
            origin: [((width - grid_width) / 2.0).floor(), top],
            side: sample_side as f32 / stride as f32,
        };

        let legend = self.layer.legend();
        let keys_height = if matches!(legend, Legend::WithKeys(..)) { KEYS_HEIGHT } else { 0.0 };
        let height = top + grid_height + LEGEND_HEIGHT + keys_height;

        let mut svg = Svg::new(width, height, self.palette.background);
        let heading =
            TextStyle { size: 22.0, weight: 600, color: self.palette.text, anchor: Anchor::Middle };
        svg.text([width / 2.0, 34.0], &excerpt(self.title, (width / 15.0) as usize), heading);
        for (index, line) in self.subtitles.iter().enumerate() {
            let y = first_line + LINE_HEIGHT * index as f32;
            svg.text([width / 2.0, y], line, TextStyle { size: 15.0, ..self.small() });
        }
        if Self::has_numbers(size) {
            self.numbered_cells(&mut svg, &frame, size);
        } else {
            let address = embed(&sampling.image(self.layer))?;
            let [x, y] = frame.origin;
            svg.element(format_args!(
                "<image x=\"{x}\" y=\"{y}\" width=\"{grid_width}\" height=\"{grid_height}\" \
                 {CRISP} xlink:href=\"{address}\"/>"
            ));
            self.route_line(&mut svg, &frame, 3.0);
            let side = frame.side.max(6.0);
            for &(pos, _) in self.wasted {
                let [x, y] = frame.at(pos, [0.5; 2]).map(|middle| middle - side / 2.0);
                let square = format!("M{x:.1} {y:.1}h{side}v{side}h-{side}z");
                svg.path(&square, 1.5, self.palette.frame);
            }
        }
        self.legend(&mut svg, legend, [width / 2.0, top + grid_height + 30.0]);
        Ok(svg.finish())
    }

    fn has_picture(&self, pos: Pos) -> bool {
        matches!(self.layer.face(pos).art, Some(Art::Picture(_)))
    }

    fn small(&self) -> TextStyle {
        TextStyle {
            size: 13.0,
            weight: 400,
            color: self.palette.faint_text,
            anchor: Anchor::Middle,
        }
    }

    fn numbered_cells(&self, svg: &mut Svg, frame: &Frame, size: Size) {
        for pos in size.region().positions() {
            svg.tile(
                frame.at(pos, [0.0; 2]),
                frame.side,
                &self.layer.face(pos),
                self.palette.frame,
            );
        }
        self.route_line(svg, frame, frame.side / 14.0);
        for &pos in self.route.iter().flat_map(|route| route.cells()) {
            let face = self.layer.face(pos);
            let center = frame.at(pos, [0.5; 2]);
            let radius = frame.side * 0.26;
            if face.main.chars().count() <= 2 {
                svg.circle(center, radius, face.fill, self.palette.route);
            } else {
                svg.rect(
                    [
                        center[0] - frame.side * 0.44,
                        center[1] - radius * 0.7,
                        frame.side * 0.88,
                        radius * 1.4,
                    ],
                    0.0,
                    face.fill,
                );
            }
        }
        for pos in size.region().positions() {
            svg.labels(frame.at(pos, [0.0; 2]), frame.side, &self.layer.face(pos));
        }
        // The knight's mark gives its corner up to a picture.
        let knight = if self.has_picture(Pos::START) { [0.17, 0.83] } else { [0.83, 0.17] };
        for (pos, letter, place) in [(Pos::START, "K", knight), (size.goal(), "P", [0.83; 2])] {
            let center = frame.at(pos, place);
            svg.circle(center, frame.side * 0.12, self.palette.route, self.palette.route);
            let color = Palette::ink_on(self.palette.route);
            svg.text(
                center,
                letter,
                TextStyle { size: frame.side * 0.17, weight: 600, color, ..self.small() },
            );
        }
        for column in 0..size.columns() {
            let [x, y] = frame.at(Pos::new(0, column), [0.5, 0.0]);
            svg.text([x, y - 13.0], &column.to_string(), self.small());
        }
        for row in 0..size.rows() {
            let [x, y] = frame.at(Pos::new(row, 0), [0.0, 0.5]);
            svg.text(
                [x - 9.0, y],
                &row.to_string(),
                TextStyle { anchor: Anchor::End, ..self.small() },
            );
        }
    }

    fn route_line(&self, svg: &mut Svg, frame: &Frame, width: f32) {
        let Some(route) = self.route else { return };
        let point = |&pos: &Pos| {
            let [x, y] = frame.at(pos, [0.5; 2]);
            format!("{}{x:.1} {y:.1}", if pos == Pos::START { 'M' } else { 'L' })
        };
        let commands: String = route.cells().iter().map(point).collect();
        svg.path(&commands, width + 2.0, Palette::DARK.background);
        svg.path(&commands, width, self.palette.route);
    }

    fn legend(&self, svg: &mut Svg, legend: Legend, [x, y]: [f32; 2]) {
        let [start, end] =
            [Anchor::Start, Anchor::End].map(|anchor| TextStyle { anchor, ..self.small() });
        match legend {
            Legend::Ramp { ramp, low, high, caption } => {
                let stop = |step: u8| {
                    let share = f32::from(step) / 16.0;
                    format!(r#"<stop offset="{share}" stop-color="{}"/>"#, css(ramp.at(share)))
                };
                let stops: String = (0..=16).map(stop).collect();
                svg.element(format_args!(r#"<linearGradient id="ramp">{stops}</linearGradient>"#));
                svg.element(format_args!(
                    r#"<rect x="{}" y="{}" width="260" height="12" fill="url(#ramp)"/>"#,
                    x - 130.0,
                    y - 6.0
                ));
                svg.text([x - 138.0, y], &low, end);
                svg.text([x + 138.0, y], &high, start);
                svg.text([x, y + 24.0], &caption, self.small());
            }
            Legend::Keys(keys) => self.keys(svg, &keys, [x, y], 124.0),
            Legend::Caption(caption) => svg.text([x, y], &caption, self.small()),
            Legend::WithKeys(legend, keys) => {
                self.legend(svg, *legend, [x, y]);
                self.keys(svg, &keys, [x, y + 24.0 + KEYS_HEIGHT], 180.0);
            }
        }
    }

    /// Draws a row of keys around `x`, each of which takes `width`.
    fn keys(&self, svg: &mut Svg, keys: &[(Face, &str)], [x, y]: [f32; 2], width: f32) {
        for (index, (face, name)) in keys.iter().enumerate() {
            let left = x + (index as f32 - keys.len() as f32 / 2.0) * width;
            svg.tile([left, y - 12.0], 24.0, face, self.palette.frame);
            svg.text([left + 30.0, y], name, TextStyle { anchor: Anchor::Start, ..self.small() });
        }
    }
}

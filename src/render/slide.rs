//! One step of a lesson, at the size of a slide. Step 0 is a worksheet.

use super::svg::{Anchor, Svg, TextStyle};
use super::{Layer, LessonLayer, Palette};
use crate::dungeon::{Grid, Hp, Pos};
use crate::lesson::listing::{self, Language};
use crate::lesson::{Method, Stepper, maximum_set_aside};
use crate::phrasing::{capitalised, excerpt, grouped};
use crate::solver::Table;

const SIZE: [f32; 2] = [1280.0, 720.0];
const GRID_SIDE: f32 = 600.0;
const TEXT_LEFT: f32 = 720.0;
const TEXT_WIDTH: f32 = 520.0;
const RULES: &str = "The knight moves right or down, and each cell adds its value to his HP. He \
                     must never fall to 0.";
const EXERCISE: &str = "Fill in the cells. The least HP to start with is ______";

pub struct Slide<'a> {
    pub grid: &'a Grid,
    pub table: &'a Table,
    pub stepper: &'a Stepper,
    pub title: &'a str,
    pub language: Language,
    /// The level's maximum HP, which the slide says is set aside.
    pub max_hp: Option<Hp>,
}

impl Slide<'_> {
    /// Draws the slide in the light palette, for paper and projectors.
    pub fn svg(&self) -> String {
        let mut svg = Svg::new(SIZE[0], SIZE[1], Palette::LIGHT.background);
        self.cells(&mut svg, &Palette::LIGHT);
        self.words(&mut svg, &Palette::LIGHT);
        if let Some(max_hp) = self.max_hp {
            let color = Palette::LIGHT.faint_text;
            let style = TextStyle { size: 18.0, weight: 400, color, anchor: Anchor::Start };
            svg.text([70.0, 696.0], &(capitalised(&maximum_set_aside(max_hp)) + "."), style);
        }
        svg.finish()
    }

    fn cells(&self, svg: &mut Svg, palette: &Palette) {
        let size = self.grid.size();
        let stepper = self.stepper;
        let [more_rows, more_columns] = match stepper.method() {
            Method::Padded => [1, 1],
            Method::Rolling => [1, 0],
            _ => [0, 0],
        };
        let (rows, columns) = (size.rows() + more_rows, size.columns() + more_columns);
        let side = (GRID_SIDE / rows.max(columns) as f32).min(170.0);
        let origin = [
            70.0 + (GRID_SIDE - side * columns as f32) / 2.0,
            70.0 + (GRID_SIDE - side * rows as f32) / 2.0,
        ];
        let at = |pos: Pos, share: f32| {
            [
                origin[0] + (pos.column as f32 + share) * side,
                origin[1] + (pos.row as f32 + share) * side,
            ]
        };
        let positions =
            || (0..rows).flat_map(|row| (0..columns).map(move |column| Pos::new(row, column)));
        let layer = LessonLayer::new(self.grid, self.table, stepper, palette, None);
        for pos in positions() {
            svg.tile(at(pos, 0.0), side, &layer.face(pos), palette.frame);
        }

        let path = stepper.route().map_or_else(|| stepper.stack(), |route| route.cells().to_vec());
        for pair in path.windows(2) {
            // Short of the middles, where the numbers are.
            let [from, to] = [at(pair[0], 0.5), at(pair[1], 0.5)];
            let [start, end] = [0.3, 0.7]
                .map(|share| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share));
            let commands = format!("M{} {}L{} {}", start[0], start[1], end[0], end[1]);
            svg.path(&commands, side / 9.0, palette.text);
            svg.path(&commands, side / 14.0, palette.route);
        }
        let mut outlined = Vec::new();
        if let Some(step) = stepper.last() {
            outlined.extend(step.reads().into_iter().map(|(pos, _)| (pos, palette.route)));
            outlined.push((step.pos, palette.frame));
        }
        outlined.retain(|(pos, _)| pos.row < rows && pos.column < columns);
        for (pos, color) in outlined {
            let [x, y] = at(pos, 0.03);
            let length = side * 0.94;
            svg.path(&format!("M{x} {y}h{length}v{length}h-{length}z"), side / 22.0, color);
        }
        for pos in positions() {
            svg.labels(at(pos, 0.0), side, &layer.face(pos));
        }
        let index = TextStyle {
            size: 16.0,
            weight: 400,
            color: palette.faint_text,
            anchor: Anchor::Middle,
        };
        for column in 0..size.columns() {
            let [x, _] = at(Pos::new(0, column), 0.5);
            svg.text([x, origin[1] - 16.0], &column.to_string(), index);
        }
        for row in 0..size.rows() {
            let [_, y] = at(Pos::new(row, 0), 0.5);
            svg.text([origin[0] - 18.0, y], &row.to_string(), index);
        }
    }

    fn words(&self, svg: &mut Svg, palette: &Palette) {
        let stepper = self.stepper;
        let method = self.stepper.method();
        let size = self.grid.size();
        let mut top = 80.0;
        let mut paragraph = |text: &str, size: f32, weight: u16, color| {
            for line in wrapped(text, (TEXT_WIDTH / size / 0.54) as usize) {
                svg.text(
                    [TEXT_LEFT, top],
                    &line,
                    TextStyle { size, weight, color, anchor: Anchor::Start },
                );
                top += size * 1.4;
            }
            top += 18.0;
        };
        let title = if self.title.is_empty() { "The Dungeon Game" } else { self.title };
        paragraph(&excerpt(title, 56), 32.0, 600, palette.text);
        let subtitle = format!("{}, step {}", method.name(), grouped(stepper.taken()));
        paragraph(&subtitle, 22.0, 400, palette.faint_text);
        let Some(step) = stepper.last() else {
            paragraph(RULES, 24.0, 400, palette.text);
            paragraph(method.summary(), 24.0, 400, palette.text);
            paragraph(EXERCISE, 24.0, 600, palette.text);
            return;
        };
        paragraph(&step.sentence(method, size), 26.0, 400, palette.text);
        for line in listing::lines(method, self.language, Some(step), size) {
            if line.is_lit {
                paragraph(line.code, 20.0, 600, palette.frame);
            }
        }
        if stepper.is_finished() {
            let conclusion = stepper.conclusion(self.table, stepper.regret(self.table).as_ref());
            paragraph(&conclusion, 22.0, 600, palette.text);
        }
    }
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

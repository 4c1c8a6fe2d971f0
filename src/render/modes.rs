//! The layers of Inspect and Play.

use super::{Face, Layer, Legend, Palette, Pattern, Ramp, Rgb, Scale, Spread};
use crate::dungeon::{Grid, Pos, Size};
use crate::lesson::check::TableReport;
use crate::lesson::{Mark, Method, Stepper};
use crate::phrasing::{number, signed};
use crate::solver::Table;

/// What a method has written so far. It also answers for the row and column beyond the grid.
pub struct LessonLayer<'a> {
    grid: &'a Grid,
    stepper: &'a Stepper,
    palette: &'a Palette,
    spread: Spread,
    /// The number at the top of the ramp. It is the same at every step.
    highest: i32,
    /// The cell whose result the quiz is asking for.
    asked: Option<Pos>,
}

impl<'a> LessonLayer<'a> {
    pub fn new(
        grid: &'a Grid,
        table: &Table,
        stepper: &'a Stepper,
        palette: &'a Palette,
        asked: Option<Pos>,
    ) -> Self {
        let (scale, highest) = match stepper.method() {
            Method::Backtrack | Method::Pruned | Method::Recursive => {
                (Scale::Log, routes_across(grid.size()))
            }
            _ => (Scale::Linear, table.finite_range().map_or(1, |range| *range.end())),
        };
        Self { grid, stepper, palette, spread: scale.spanning(1, highest), highest, asked }
    }

    fn is_asked(&self, pos: Pos) -> bool {
        let is_in_array =
            self.stepper.method() == Method::Rolling && pos.row == self.grid.size().rows();
        self.asked.is_some_and(|asked| asked == pos || is_in_array && asked.column == pos.column)
    }
}

/// The number of routes across a grid without walls. No cell is visited more often than that.
fn routes_across(size: Size) -> i32 {
    let grow = |routes: i32, row: usize| {
        i32::try_from(routes as usize * (size.columns() - 1 + row) / row).ok()
    };
    (1..size.rows()).try_fold(1, grow).unwrap_or(i32::MAX)
}

/// The number that colours a mark. `None` is ∞.
fn magnitude(mark: Mark) -> Option<i32> {
    match mark {
        Mark::Required(required) => required.finite(),
        Mark::Visits { count, .. } => Some(count.try_into().unwrap_or(i32::MAX)),
        Mark::Pair(pair) => Some(pair?.needed),
    }
}

impl Layer for LessonLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        let mark = if self.is_asked(pos) { None } else { self.stepper.mark(pos) };
        match mark.map(magnitude) {
            Some(Some(magnitude)) => {
                Ramp::heat().at(self.spread.share(magnitude.min(self.highest)))
            }
            _ if self.grid.get(pos).is_some_and(|cell| cell.is_wall()) => self.palette.wall,
            Some(None) => self.palette.void,
            None => self.palette.floor,
        }
    }

    fn face(&self, pos: Pos) -> Face {
        if self.grid.get(pos).is_some_and(|cell| cell.is_wall()) {
            return Face::wall(self.palette);
        }
        let corner = self.grid.value(pos).map(signed).unwrap_or_default();
        let (main, pattern) = match self.stepper.mark(pos) {
            _ if self.is_asked(pos) => ("?".into(), Pattern::Solid),
            None => (String::new(), Pattern::Solid),
            Some(mark) if magnitude(mark).is_none() => {
                return Face::void(self.palette, "∞".into(), corner);
            }
            Some(Mark::Visits { count, was_cut }) => {
                (format!("×{count}"), if was_cut { Pattern::Hatched } else { Pattern::Solid })
            }
            Some(Mark::Pair(Some(pair))) => {
                (format!("{}, {}", pair.needed, number(pair.sum)), Pattern::Solid)
            }
            Some(mark) => (magnitude(mark).map(number).unwrap_or_default(), Pattern::Solid),
        };
        Face { pattern, ..Face::new(self.fill(pos), main, corner) }
    }

    fn legend(&self) -> Legend {
        let caption = match self.stepper.method() {
            Method::Backtrack | Method::Pruned | Method::Recursive if self.asked.is_some() => {
                "The counts are visits; the question asks for HP"
            }
            Method::Backtrack => "Visits to each cell",
            Method::Pruned => "Visits to each cell; hatched where a path was cut",
            Method::Recursive => "Times that each cell has been solved",
            Method::Forward | Method::LargestSum => "Starting HP needed, running sum (unsound)",
            Method::Greedy => "Starting HP needed so far (unsound)",
            Method::Memo | Method::Table | Method::Padded | Method::Rolling => {
                "HP needed on entering the cell"
            }
        };
        // The top of the ramp could be the very number that the quiz is asking for.
        if self.asked.is_some() || self.stepper.taken() == 0 {
            return Legend::Caption(caption.into());
        }
        Legend::Ramp {
            ramp: Box::new(Ramp::heat().clone()),
            low: "1".into(),
            high: self.highest.to_string(),
            caption: caption.into(),
        }
    }
}

/// Someone's table, with its wrong cells marked.
pub struct ReportLayer<'a> {
    pub grid: &'a Grid,
    pub table: &'a Table,
    pub report: &'a TableReport,
    pub palette: &'a Palette,
}

impl Layer for ReportLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        if self.report.is_wrong(self.table, pos) {
            self.palette.doomed
        } else if self.grid[pos].is_wall() {
            self.palette.wall
        } else {
            self.palette.floor
        }
    }

    fn face(&self, pos: Pos) -> Face {
        let pattern =
            if self.report.first_wrong == Some(pos) && self.report.is_wrong(self.table, pos) {
                Pattern::Framed
            } else if self.report.is_wrong(self.table, pos) {
                Pattern::Hatched
            } else if self.grid[pos].is_wall() {
                return Face::wall(self.palette);
            } else {
                Pattern::Solid
            };
        let corner = self.grid.value(pos).map_or("wall".into(), signed);
        Face { pattern, ..Face::new(self.fill(pos), self.report.given(pos), corner) }
    }

    fn legend(&self) -> Legend {
        let key = |fill, pattern| Face { pattern, ..Face::new(fill, String::new(), String::new()) };
        Legend::Keys(vec![
            (key(self.palette.floor, Pattern::Solid), "Right"),
            (key(self.palette.doomed, Pattern::Framed), "First wrong"),
            (key(self.palette.doomed, Pattern::Hatched), "Wrong"),
        ])
    }
}

/// What a player may see. It is given no table, so it can't give the solution away.
pub struct PlayLayer<'a> {
    grid: &'a Grid,
    palette: &'a Palette,
    /// The largest damage or healing. In a large dungeon it is taken from a sample.
    largest: i32,
}

impl<'a> PlayLayer<'a> {
    pub fn new(grid: &'a Grid, palette: &'a Palette) -> Self {
        let rows = grid.rows().step_by(grid.size().rows().div_ceil(40));
        let sample = rows.flat_map(|row| row.iter().step_by(row.len().div_ceil(40)));
        Self {
            grid,
            palette,
            largest: sample.filter_map(|cell| cell.value()).map(i32::abs).fold(1, i32::max),
        }
    }

    /// How much a value matters here, from 0 to 1.
    pub fn weight(&self, value: i32) -> f32 {
        (value.abs() as f32 / self.largest as f32).sqrt().min(1.0)
    }
}

impl Layer for PlayLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        let Palette { floor, wall, damage, healing, .. } = *self.palette;
        match self.grid[pos].value() {
            None => wall,
            Some(0) => floor,
            Some(value) => Palette::mix(
                floor,
                if value < 0 { damage } else { healing },
                0.62 * self.weight(value),
            ),
        }
    }

    fn face(&self, pos: Pos) -> Face {
        match self.grid[pos].value() {
            None => Face::wall(self.palette),
            Some(0) => Face::new(self.fill(pos), String::new(), String::new()),
            Some(value) => Face::new(self.fill(pos), signed(value), String::new()),
        }
    }

    fn legend(&self) -> Legend {
        Legend::Caption(String::new())
    }
}

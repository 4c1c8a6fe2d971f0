//! The layers of a method at work, and of the guided lesson.

use std::ops::RangeInclusive;

use super::{Face, Layer, Legend, Palette, Pattern, PlayLayer, Ramp, Rgb, Scale, Spread};
use crate::dungeon::{Grid, Pos};
use crate::lesson::tour::Figure;
use crate::lesson::{Mark, Method, StepKind, Stepper};
use crate::phrasing::signed;

/// What a method has written so far. It also answers for the row and column beyond the grid.
pub struct LessonLayer<'a> {
    stepper: &'a Stepper,
    palette: &'a Palette,
    spread: Spread,
    /// The numbers at the ends of the ramp.
    range: RangeInclusive<i32>,
    /// The cell whose result the quiz is asking for.
    asked: Option<Pos>,
}

impl<'a> LessonLayer<'a> {
    pub fn new(
        stepper: &'a Stepper,
        scale: Scale,
        range: RangeInclusive<i32>,
        palette: &'a Palette,
    ) -> Self {
        let spread = scale.spanning(*range.start(), *range.end());
        Self { stepper, palette, spread, range, asked: None }
    }

    pub fn asking_for(self, asked: Option<Pos>) -> Self {
        Self { asked, ..self }
    }

    /// What the large numbers are.
    pub fn caption(&self) -> String {
        if let Some(StepKind::Try { guess, .. }) = self.stepper.last().map(|step| step.kind) {
            return format!("Most HP on leaving the cell, starting with {}; 0 is dead", guess.hp());
        }
        let caption = match self.stepper.method() {
            Method::Backtrack | Method::Pruned if self.asked.is_some() => {
                "The counts are visits; the question asks for HP"
            }
            Method::Backtrack => "Visits to each cell",
            Method::Pruned => "Visits to each cell; hatched where a path was cut",
            Method::Pairs => "Starting HP needed, running sum; coloured by the pairs kept",
            Method::BinarySearch => "Most HP on leaving the cell",
            Method::Recursive => "HP needed; coloured by the times that it was solved",
            Method::Forward | Method::LargestSum => "Starting HP needed, running sum",
            Method::Greedy => "Starting HP needed so far",
            Method::Memo | Method::Table | Method::Padded | Method::Rolling => {
                "HP needed on entering the cell"
            }
        };
        caption.into()
    }

    fn is_asked(&self, pos: Pos) -> bool {
        let is_in_array =
            self.stepper.method() == Method::Rolling && pos.row == self.grid().size().rows();
        self.asked.is_some_and(|asked| asked == pos || is_in_array && asked.column == pos.column)
    }
}

impl Layer for LessonLayer<'_> {
    fn grid(&self) -> &Grid {
        self.stepper.grid()
    }

    fn fill(&self, pos: Pos) -> Rgb {
        let mark = if self.is_asked(pos) { None } else { self.stepper.mark(pos) };
        match mark.map(Mark::magnitude) {
            // Each guess has numbers of its own size, and all that counts is whether he lives.
            Some(Some(_)) if self.stepper.method() == Method::BinarySearch => self.palette.safe,
            Some(Some(magnitude)) => {
                let (low, high) = self.range.clone().into_inner();
                Ramp::heat().at(self.spread.share(magnitude.clamp(low, high)))
            }
            _ if self.grid().get(pos).is_some_and(|cell| cell.is_wall()) => self.palette.wall,
            Some(None) => self.palette.void,
            None => self.palette.floor,
        }
    }

    fn face(&self, pos: Pos) -> Face {
        if self.grid().get(pos).is_some_and(|cell| cell.is_wall()) {
            return Face::wall(self.palette);
        }
        let corner = self.grid().value(pos).map(signed).unwrap_or_default();
        match self.stepper.mark(pos) {
            _ if self.is_asked(pos) => Face::new(self.fill(pos), "?".into(), corner),
            None => Face::new(self.fill(pos), String::new(), corner),
            Some(mark) if mark.magnitude().is_none() => {
                Face::void(self.palette, mark.text(), corner)
            }
            Some(mark @ Mark::Visits { was_cut: true, .. }) => {
                Face { pattern: Pattern::Hatched, ..Face::new(self.fill(pos), mark.text(), corner) }
            }
            Some(mark) => Face::new(self.fill(pos), mark.text(), corner),
        }
    }

    fn legend(&self) -> Legend {
        // The top of the ramp could be the very number that the quiz is asking for.
        let has_ramp = self.asked.is_none() && self.stepper.method() != Method::BinarySearch;
        if !has_ramp || self.stepper.taken() == 0 {
            return Legend::Caption(self.caption());
        }
        Legend::Ramp {
            ramp: Box::new(Ramp::heat().clone()),
            low: self.range.start().to_string(),
            high: self.range.end().to_string(),
            caption: self.caption(),
        }
    }
}

/// A picture of the guided lesson.
pub struct FigureLayer<'a> {
    figure: &'a Figure,
    values: PlayLayer<'a>,
    palette: &'a Palette,
}

impl<'a> FigureLayer<'a> {
    pub fn new(figure: &'a Figure, palette: &'a Palette) -> Self {
        Self { figure, values: PlayLayer::new(&figure.grid, palette), palette }
    }
}

impl Layer for FigureLayer<'_> {
    fn grid(&self) -> &Grid {
        &self.figure.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        self.face(pos).fill
    }

    fn face(&self, pos: Pos) -> Face {
        let (figure, Palette { floor, safe, .. }) = (self.figure, *self.palette);
        let value = figure.grid.value(pos).map(signed).unwrap_or_default();
        match figure.entries.get(&pos) {
            _ if figure.hides_last_row && pos.row == figure.grid.size().goal().row => {
                Face::void(self.palette, "?".into(), String::new())
            }
            Some(entry) if figure.is_table => {
                Face::new(Palette::mix(floor, safe, 0.5), entry.clone(), value)
            }
            Some(entry) => Face::new(self.values.fill(pos), entry.clone(), value),
            None if figure.is_table => Face::new(floor, String::new(), value),
            None => Face::new(self.values.fill(pos), value, String::new()),
        }
    }

    fn legend(&self) -> Legend {
        Legend::Caption(self.figure.caption.into())
    }
}

//! What the canvas, the minimap and the exported pictures ask of a way of showing a dungeon.

use std::iter::StepBy;
use std::ops::Range;

use super::art::Art;
use super::{Palette, Ramp, Rgb};
use crate::dungeon::{Grid, Pos};

/// One way of showing a dungeon.
pub trait Layer {
    fn grid(&self) -> &Grid;

    /// The cell's colour, which is all that a small cell shows.
    fn fill(&self, pos: Pos) -> Rgb;

    /// Everything that a large cell shows.
    fn face(&self, pos: Pos) -> Face;

    fn legend(&self) -> Legend;

    /// [`Layer::fill`] for many cells of a row, behind one virtual call.
    fn fill_row(&self, row: usize, columns: StepBy<Range<usize>>, out: &mut [Rgb]) {
        for (pixel, column) in out.iter_mut().zip(columns) {
            *pixel = self.fill(Pos::new(row, column));
        }
    }
}

/// Everything that one cell shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    pub fill: Rgb,
    pub ink: Rgb,
    pub pattern: Pattern,
    /// The large text in the middle. It may have several lines, of which the first matters most.
    pub main: String,
    /// The small text at the top left.
    pub corner: String,
    /// The art of the cell's kind, which is drawn at the top right where there is room.
    pub art: Option<Art>,
}

/// A texture that tells cells apart without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Solid,
    Bricks,
    Hatched,
    /// An inner frame.
    Framed,
}

impl Face {
    pub fn new(fill: Rgb, main: String, corner: String) -> Self {
        Self { fill, ink: Palette::ink_on(fill), pattern: Pattern::Solid, main, corner, art: None }
    }

    /// The left, the top and the side of the art, within a unit square.
    pub const ICON: [f32; 3] = [0.64, 0.04, 0.32];

    pub fn wall(palette: &Palette) -> Self {
        Self {
            ink: palette.mortar,
            pattern: Pattern::Bricks,
            ..Self::new(palette.wall, String::new(), String::new())
        }
    }

    pub fn void(palette: &Palette, main: String, corner: String) -> Self {
        Self { ink: palette.faint_text, ..Self::new(palette.void, main, corner) }
    }

    /// The lines of the pattern, within a unit square.
    pub fn strokes(&self) -> &'static [[f32; 4]] {
        match self.pattern {
            Pattern::Solid | Pattern::Framed => &[],
            Pattern::Bricks => &[
                [0.0, 0.25, 1.0, 0.25],
                [0.0, 0.5, 1.0, 0.5],
                [0.0, 0.75, 1.0, 0.75],
                [0.5, 0.0, 0.5, 0.25],
                [0.25, 0.25, 0.25, 0.5],
                [0.75, 0.25, 0.75, 0.5],
                [0.5, 0.5, 0.5, 0.75],
                [0.25, 0.75, 0.25, 1.0],
                [0.75, 0.75, 0.75, 1.0],
            ],
            Pattern::Hatched => &[
                [0.0, 0.33, 0.33, 0.0],
                [0.0, 0.67, 0.67, 0.0],
                [0.03, 0.97, 0.97, 0.03],
                [0.33, 1.0, 1.0, 0.33],
                [0.67, 1.0, 1.0, 0.67],
            ],
        }
    }

    pub fn stroke_color(&self) -> Rgb {
        Palette::mix(self.fill, self.ink, if self.pattern == Pattern::Hatched { 0.22 } else { 1.0 })
    }

    /// The font size at which `text` fits `width`, up to `largest`.
    pub fn fitted_size(text: &str, width: f32, largest: f32) -> f32 {
        const DIGIT_WIDTH: f32 = 0.64;
        let longest = text.lines().map(|line| line.chars().count()).fold(1, usize::max);
        let height = largest / (text.lines().count().max(1) as f32).sqrt();
        (width / (DIGIT_WIDTH * longest as f32)).min(height)
    }

    /// The lines of `text`, each with how far below the middle it lies, in font sizes.
    pub fn lines(text: &str) -> impl Iterator<Item = (&str, f32)> {
        const LINE_HEIGHT: f32 = 1.2;
        let middle = text.lines().count().saturating_sub(1) as f32 / 2.0;
        text.lines()
            .enumerate()
            .map(move |(index, line)| (line, (index as f32 - middle) * LINE_HEIGHT))
    }
}

/// What explains a layer's colours.
pub enum Legend {
    Ramp {
        ramp: Box<Ramp>,
        low: String,
        high: String,
        caption: String,
    },
    Keys(Vec<(Face, &'static str)>),
    Caption(String),
    /// Another legend, and the keys to a few cells that it doesn't explain.
    WithKeys(Box<Legend>, Vec<(Face, &'static str)>),
}

impl Legend {
    pub(super) fn with_key(self, face: Face, name: &'static str) -> Self {
        let (legend, mut keys) = match self {
            Self::WithKeys(legend, keys) => (legend, keys),
            legend => (Box::new(legend), Vec::new()),
        };
        keys.push((face, name));
        Self::WithKeys(legend, keys)
    }
}

//! The layer that shows where players have walked.

use super::{Face, Layer, Legend, Palette, Pattern, Rgb};
use crate::dungeon::{Grid, Pos};
use crate::phrasing::signed;
use crate::playtest::Tally;

/// The cells' values, on a shade that deepens with the attempts that came there.
pub struct ResultsLayer<'a> {
    grid: &'a Grid,
    tally: &'a Tally,
    attempts: usize,
    palette: &'a Palette,
}

impl<'a> ResultsLayer<'a> {
    pub fn new(grid: &'a Grid, tally: &'a Tally, palette: &'a Palette) -> Self {
        Self { grid, tally, attempts: tally.attempts(), palette }
    }

    fn shade(&self, share: f32) -> Rgb {
        Palette::mix(self.palette.floor, self.palette.safe, 0.25 + 0.75 * share)
    }
}

impl Layer for ResultsLayer<'_> {
    fn grid(&self) -> &Grid {
        self.grid
    }

    fn fill(&self, pos: Pos) -> Rgb {
        match self.tally.visits(pos) {
            _ if self.grid[pos].is_wall() => self.palette.wall,
            0 => self.palette.void,
            _ if self.tally.losses.contains_key(&pos) => self.palette.doomed,
            visits => self.shade(visits as f32 / self.attempts as f32),
        }
    }

    fn face(&self, pos: Pos) -> Face {
        let Some(value) = self.grid.value(pos) else { return Face::wall(self.palette) };
        let pattern =
            if self.tally.losses.contains_key(&pos) { Pattern::Hatched } else { Pattern::Solid };
        match self.tally.visits(pos) {
            0 => Face::void(self.palette, signed(value), String::new()),
            visits => {
                Face { pattern, ..Face::new(self.fill(pos), signed(value), format!("×{visits}")) }
            }
        }
    }

    fn legend(&self) -> Legend {
        let key = |fill, pattern| Face { pattern, ..Face::new(fill, String::new(), String::new()) };
        Legend::Keys(vec![
            (key(self.shade(1.0), Pattern::Solid), "× attempts"),
            (key(self.palette.doomed, Pattern::Hatched), "Lost here"),
            (key(self.palette.void, Pattern::Solid), "Nobody came"),
        ])
    }
}

//! A step of a lesson as a picture, and a whole lesson as one page of slides.

use std::io;

use super::deck;
use crate::dungeon::Dungeon;
use crate::lesson::listing::Language;
use crate::lesson::tour::{self, Tour};
use crate::lesson::{Method, Stepper};
use crate::phrasing::grouped;
use crate::progress::Progress;
use crate::render::{Slide, StepSlide};
use crate::solver::Table;

const LONGEST_SIDE: usize = 24;
const MOST_STEPS: u64 = 400;

/// The part of a lesson that an export shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonStep {
    pub method: Method,
    /// The step to show. Without it, the last is shown.
    pub step: Option<u64>,
    pub language: Language,
}

/// The guided lesson, as a page of slides.
pub fn tour_slides() -> String {
    deck::page(tour::TITLE, Tour::slides().map(|scene| Slide::of_scene(&scene)))
}

impl LessonStep {
    /// The most rows or columns with which a cell's numbers can be read from across a room.
    pub const READABLE_SIDE: usize = 16;

    /// Runs the method for up to `most` steps.
    fn stepper(self, dungeon: &Dungeon, most: u64) -> io::Result<Stepper> {
        let size = dungeon.grid.size();
        if size.rows().max(size.columns()) > LONGEST_SIDE {
            return Err(io::Error::other(format!(
                "the dungeon is {size}, and a slide shows at most {LONGEST_SIDE} × {LONGEST_SIDE}"
            )));
        }
        let mut stepper = Stepper::new(self.method, &dungeon.grid);
        stepper.seek(most, u64::MAX);
        Ok(stepper)
    }

    fn slides<'a>(
        self,
        Dungeon { grid, details }: &'a Dungeon,
        table: &'a Table,
        progress: &Progress,
    ) -> io::Result<StepSlide<'a>> {
        let outcome = self.method.run(grid, progress).map_err(io::Error::other)?;
        let highest = *self.method.range(table, outcome.ok()).end();
        let (title, max_hp) = (&details.title, details.max_hp);
        Ok(StepSlide { table, highest, title, language: self.language, max_hp })
    }

    pub(super) fn svg(self, dungeon: &Dungeon, progress: &Progress) -> io::Result<String> {
        // One step further shows whether this one is the last.
        let mut stepper =
            self.stepper(dungeon, self.step.map_or(u64::MAX, |step| step.saturating_add(1)))?;
        match self.step {
            Some(step) if step > stepper.taken() => {
                return Err(io::Error::other(format!(
                    "there is no step {step}; the last is {}",
                    grouped(stepper.taken())
                )));
            }
            Some(step) => stepper.seek(step, u64::MAX),
            None if !stepper.is_finished() => {
                return Err(io::Error::other("its last step is past the limit of 50 million"));
            }
            None => {}
        }
        Ok(self.slides(dungeon, &Table::new(&dungeon.grid), progress)?.draw(&stepper).svg())
    }

    pub(super) fn page(self, dungeon: &Dungeon, progress: &Progress) -> io::Result<String> {
        let mut stepper = self.stepper(dungeon, MOST_STEPS + 1)?;
        let steps = stepper.taken();
        if steps > MOST_STEPS {
            return Err(io::Error::other(format!(
                "the lesson is past the limit of {MOST_STEPS} steps for slides; take a smaller \
                 dungeon"
            )));
        }
        let table = Table::new(&dungeon.grid);
        let slides = self.slides(dungeon, &table, progress)?;
        let slide = |step| {
            stepper.seek(step, u64::MAX);
            slides.draw(&stepper)
        };
        let title = format!("{} {}", self.method.name(), dungeon.details.title);
        Ok(deck::page(&title, (0..=steps).map(slide)))
    }
}

//! A step of a lesson as a picture, and the whole lesson as one page of slides.

use std::io::{self, Write};

use crate::dungeon::Dungeon;
use crate::format::xml::xml_text;
use crate::lesson::listing::Language;
use crate::lesson::{Method, Stepper};
use crate::phrasing::grouped;
use crate::render::Slide;
use crate::solver::Table;

const LONGEST_SIDE: usize = 24;
const MOST_STEPS: u64 = 400;
const STYLE: &str = "html { scroll-snap-type: y mandatory; background: #eceef2 } body { margin: 0 } \
                     svg { display: block; width: 100%; height: 100vh; scroll-snap-align: start; break-after: page } \
                     @page { size: landscape; margin: 0 }";

/// The part of a lesson that an export shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonStep {
    pub method: Method,
    /// The step to show. Without it, the last is shown.
    pub step: Option<u64>,
    pub language: Language,
}

impl LessonStep {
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

    fn slide(
        self,
        Dungeon { grid, details }: &Dungeon,
        table: &Table,
        stepper: &Stepper,
    ) -> String {
        Slide {
            grid,
            table,
            stepper,
            title: &details.title,
            language: self.language,
            max_hp: details.max_hp,
        }
        .svg()
    }

    pub(super) fn svg(self, dungeon: &Dungeon) -> io::Result<String> {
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
        Ok(self.slide(dungeon, &Table::new(&dungeon.grid), &stepper))
    }

    pub(super) fn write_slides(self, dungeon: &Dungeon, out: &mut dyn Write) -> io::Result<()> {
        let mut stepper = self.stepper(dungeon, MOST_STEPS + 1)?;
        let steps = stepper.taken();
        if steps > MOST_STEPS {
            return Err(io::Error::other(format!(
                "the lesson is past the limit of {MOST_STEPS} steps for slides; take a smaller \
                 dungeon"
            )));
        }
        let title = xml_text(&format!("{} {}", self.method.name(), dungeon.details.title));
        writeln!(
            out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>"
        )?;
        let table = Table::new(&dungeon.grid);
        for step in 0..=steps {
            stepper.seek(step, u64::MAX);
            out.write_all(self.slide(dungeon, &table, &stepper).as_bytes())?;
        }
        writeln!(out, "</html>")
    }
}

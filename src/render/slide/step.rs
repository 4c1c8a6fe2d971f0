//! One step of a method as a slide. Step 0 is a worksheet.

use super::Slide;
use super::cells::Cells;
use super::words::{self, Paragraph, Style};
use crate::dungeon::{Hp, Size};
use crate::lesson::listing::{self, Language};
use crate::lesson::{Ending, Method, PROBLEM, Step, Stepper, WALLS_LEFT_OUT, maximum_set_aside};
use crate::phrasing::{capitalised, excerpt, grouped, unbroken};
use crate::render::{LessonLayer, Palette, Scale};
use crate::solver::Table;

const LONGEST_TITLE: usize = 56;

/// What all the slides of one lesson have in common.
pub struct StepSlide<'a> {
    pub table: &'a Table,
    /// The number at the top of the colour ramp.
    pub highest: i32,
    pub title: &'a str,
    pub language: Language,
    /// The level's maximum HP, which the slide says is set aside.
    pub max_hp: Option<Hp>,
}

impl StepSlide<'_> {
    /// Draws the step that `stepper` is at: in the light palette, or as a worksheet in black on white.
    pub fn draw(&self, stepper: &Stepper) -> Slide {
        let (method, size) = (stepper.method(), stepper.grid().size());
        let palette = if stepper.taken() == 0 { &Palette::PAPER } else { &Palette::LIGHT };
        let layer = LessonLayer::new(stepper, Scale::Linear, 1..=self.highest, palette);
        let [more_rows, more_columns] = match method {
            _ if stepper.taken() == 0 => [0, 0],
            Method::Padded => [1, 1],
            Method::Rolling => [1, 0],
            _ => [0, 0],
        };
        let extent = Size::clamped(size.rows() + more_rows, size.columns() + more_columns);
        let ending = stepper.ending(self.table);

        let mut slide = Slide::on(palette);
        let cells = Cells::new(&layer, extent, palette);
        cells.draw(&mut slide, &stepper.markings(ending.as_ref()));
        cells.number_lines(&mut slide);
        let title = if self.title.is_empty() { "The Dungeon Game" } else { self.title };
        let mut paragraphs = vec![Paragraph::new(excerpt(title, LONGEST_TITLE), Style::Title)];
        if let Some(step) = stepper.last() {
            slide.caption(&layer.caption(), palette);
            paragraphs.extend(self.words_of_step(stepper, step, ending.as_ref()));
        } else {
            cells.rule(&mut slide);
            paragraphs.extend(worksheet(stepper));
        }
        if let Some(max_hp) = self.max_hp {
            let note = capitalised(&maximum_set_aside(max_hp)) + ".";
            paragraphs.push(Paragraph::new(note, Style::Note));
        }
        words::draw(&mut slide.text, &paragraphs, palette);
        slide
    }

    fn words_of_step(
        &self,
        stepper: &Stepper,
        step: &Step,
        ending: Option<&Ending>,
    ) -> Vec<Paragraph> {
        let (method, grid) = (stepper.method(), stepper.grid());
        let subtitle = format!("{}, step {}", method.name(), grouped(stepper.taken()));
        let mut paragraphs = vec![
            Paragraph::new(subtitle, Style::Subtitle),
            Paragraph::new(unbroken(&step.sentence(method, grid.size())), Style::Body),
        ];
        let lines = listing::lines(method, self.language, Some(step), grid.size());
        let lit = lines.filter(|line| line.is_lit);
        paragraphs.extend(lit.map(|line| Paragraph::new(line.code.trim_start(), Style::Code)));
        if let Some(ending) = ending {
            paragraphs.push(Paragraph::new(unbroken(&ending.sentence), Style::Point));
            paragraphs.extend(ending.key().map(|key| Paragraph::new(key, Style::Note)));
        }
        if grid.has_walls() {
            paragraphs.push(Paragraph::new(WALLS_LEFT_OUT, Style::Note));
        }
        paragraphs
    }
}

fn worksheet(stepper: &Stepper) -> Vec<Paragraph> {
    let method = stepper.method();
    let walls = if stepper.grid().has_walls() { " He can't enter a wall." } else { "" };
    let answer =
        if method.is_sound() { "The least HP to start with:" } else { "This method's answer:" };
    vec![
        Paragraph::new(method.name(), Style::Subtitle),
        Paragraph::new(format!("{PROBLEM}{walls} A cell's value is in its corner."), Style::Body),
        Paragraph::new(method.exercise(), Style::Point),
        Paragraph::new(format!("{answer} ______"), Style::Body),
    ]
}

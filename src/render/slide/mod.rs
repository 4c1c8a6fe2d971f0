//! A picture and its words at the size of a slide: a method's step, or a scene of the guided lesson.

mod cells;
mod step;
mod words;

use super::svg::{Anchor, Svg, TextStyle};
use super::{FigureLayer, Layer, Palette, Rgb};
use crate::lesson::tour::Scene;
use crate::phrasing::unbroken;
use cells::Cells;
pub use step::StepSlide;
use words::{Paragraph, Style};

pub const SIZE: [f32; 2] = [1280.0, 720.0];

/// The drawing of a slide, in planes from the back to the front.
///
/// Nothing within a plane overlaps, so a deck can put each plane's elements in any order, and hold
/// those that several slides share only once.
#[derive(Default)]
pub struct Slide {
    paper: Rgb,
    background: Svg,
    tiles: Svg,
    paths: Svg,
    frames: Svg,
    arrows: Svg,
    text: Svg,
    labels: Svg,
    label_text: Svg,
}

impl Slide {
    fn on(palette: &Palette) -> Self {
        let mut slide = Self { paper: palette.background, ..Self::default() };
        slide.background.rect([0.0, 0.0, SIZE[0], SIZE[1]], 0.0, palette.background);
        slide
    }

    pub fn of_scene(scene: &Scene) -> Self {
        let (palette, figure) = (&Palette::LIGHT, &scene.figure);
        let mut slide = Self::on(palette);
        let layer = FigureLayer::new(figure, palette);
        Cells::new(&layer, layer.grid().size(), palette).draw(&mut slide, &figure.markings);
        slide.caption(figure.caption, palette);
        let mut paragraphs = vec![Paragraph::new(scene.title, Style::Title)];
        paragraphs.extend(
            scene.paragraphs.iter().map(|text| Paragraph::new(unbroken(text), Style::Body)),
        );
        paragraphs.extend(scene.code.iter().map(|code| Paragraph::new(code, Style::Code)));
        paragraphs.push(Paragraph::new(unbroken(&scene.point), Style::Point));
        words::draw(&mut slide.text, &paragraphs, palette);
        slide
    }

    /// Writes a line under the cells.
    fn caption(&mut self, caption: &str, palette: &Palette) {
        let color = palette.faint_text;
        let style = TextStyle { size: 18.0, weight: 400, color, anchor: Anchor::Middle };
        self.text.text(cells::CAPTION, caption, style);
    }

    /// The elements of each plane.
    pub fn planes(&self) -> [impl Iterator<Item = &str>; 8] {
        let Self { background, tiles, paths, frames, arrows, text, labels, label_text, .. } = self;
        [background, tiles, paths, frames, arrows, text, labels, label_text].map(Svg::elements)
    }

    /// The slide as a picture of its own.
    pub fn svg(&self) -> String {
        let mut svg = Svg::new(SIZE[0], SIZE[1], self.paper);
        for element in self.planes().into_iter().flatten() {
            svg.element(format_args!("{element}"));
        }
        svg.finish()
    }
}

//! Slides as one web page.
//!
//! From one step to the next only a few cells change. So the page has one drawing, in which each
//! element lists the slides that show it.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::ops::RangeInclusive;

use crate::format::unsupported::SLIDES_MARK;
use crate::format::xml::xml_text;
use crate::render::{FONT_FAMILY, SLIDE_SIZE, Slide};

const STYLE: &str = include_str!("../../assets/slides/slides.css");
const SCRIPT: &str = include_str!("../../assets/slides/slides.js");

/// The elements of one plane of the drawing, as they first come, each with its runs of slides.
#[derive(Default)]
struct Plane {
    elements: Vec<(String, Vec<RangeInclusive<usize>>)>,
    indices: HashMap<String, usize>,
}

impl Plane {
    fn add(&mut self, element: &str, slide: usize) {
        let index = *self.indices.entry(element.into()).or_insert(self.elements.len());
        if index == self.elements.len() {
            self.elements.push((element.into(), Vec::new()));
        }
        let runs = &mut self.elements[index].1;
        match runs.last_mut() {
            Some(run) if run.end() + 1 >= slide => *run = *run.start()..=slide,
            _ => runs.push(slide..=slide),
        }
    }
}

pub(super) fn page(title: &str, slides: impl Iterator<Item = Slide>) -> String {
    let (mut planes, mut count) = (Vec::<Plane>::new(), 0);
    for slide in slides {
        count += 1;
        let own = slide.planes();
        planes.resize_with(own.len(), Plane::default);
        for (plane, elements) in planes.iter_mut().zip(own) {
            for element in elements {
                plane.add(element, count);
            }
        }
    }
    let mut drawing = String::new();
    for (element, runs) in planes.iter().flat_map(|plane| &plane.elements) {
        let shown: Vec<_> =
            runs.iter().map(|run| format!("{}-{}", run.start(), run.end())).collect();
        let class = if runs[0].contains(&1) { "" } else { r#" class="off""# };
        writeln!(drawing, r#"<g data-on="{}"{class}>{element}</g>"#, shown.join(" "))
            .expect("writing to a string can't fail");
    }
    let (title, [width, height]) = (xml_text(title), SLIDE_SIZE);
    format!(
        r#"<!DOCTYPE html>
<html lang="en" {SLIDES_MARK}="{count}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
<main><svg viewBox="0 0 {width} {height}" font-family="{FONT_FAMILY}">
{drawing}</svg></main>
<footer>
<button id="back" aria-label="Previous slide">‹</button>
<output id="place">1 of {count}</output>
<button id="next" aria-label="Next slide">›</button>
<span>Turn with the arrow keys, Enter, a click, a tap or a swipe</span>
</footer>
<script type="module">
{SCRIPT}</script>
</html>
"#
    )
}

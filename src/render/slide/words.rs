//! The column of text on a slide.

use crate::render::Palette;
use crate::render::svg::{Anchor, Svg, TextStyle};

const LEFT: f32 = 730.0;
const TOP: f32 = 56.0;
const WIDTH: f32 = 510.0;
const HEIGHT: f32 = 630.0;
const LINE_HEIGHT: f32 = 1.36;
const GAP: f32 = 20.0;
/// The width of a character of code, as a share of the font's size.
const CODE_WIDTH: f32 = 0.61;

/// What a paragraph is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Title,
    Subtitle,
    Body,
    Code,
    /// The conclusion, or the question to answer.
    Point,
    Note,
}

pub struct Paragraph {
    text: String,
    style: Style,
}

impl Paragraph {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }

    fn size(&self) -> f32 {
        match self.style {
            Style::Title => 36.0,
            Style::Point => 28.0,
            Style::Body => 24.0,
            Style::Subtitle => 22.0,
            Style::Note => 17.0,
            Style::Code => {
                let longest = self.text.lines().map(|line| line.chars().count()).max().unwrap_or(1);
                (WIDTH / CODE_WIDTH / longest as f32).clamp(17.0, 24.0).floor()
            }
        }
    }

    fn lines(&self, size: f32) -> Vec<String> {
        if self.style != Style::Code {
            let boldness =
                if matches!(self.style, Style::Title | Style::Point) { 1.07 } else { 1.0 };
            return wrapped(&self.text, WIDTH / size, |text| width_of(text) * boldness);
        }
        let indented = |line: &str| {
            let indent = "\u{A0}".repeat(line.len() - line.trim_start().len());
            wrapped(&format!("{indent}{}", line.trim_start()), WIDTH / size, |text| {
                text.chars().count() as f32 * CODE_WIDTH
            })
        };
        self.text.lines().flat_map(indented).collect()
    }
}

/// Draws the paragraphs, in smaller type if they would not fit.
pub fn draw(svg: &mut Svg, paragraphs: &[Paragraph], palette: &Palette) {
    let height = |scale: f32| -> f32 {
        let of = |it: &Paragraph| {
            it.lines(it.size() * scale).len() as f32 * it.size() * LINE_HEIGHT + GAP
        };
        paragraphs.iter().map(of).sum::<f32>() * scale
    };
    let scale = [1.0, 0.9, 0.8, 0.7].into_iter().find(|&it| height(it) <= HEIGHT).unwrap_or(0.6);
    let mut top = TOP;
    for paragraph in paragraphs {
        let size = paragraph.size() * scale;
        let (weight, color) = match paragraph.style {
            Style::Title | Style::Point => (600, palette.text),
            Style::Body | Style::Code => (400, palette.text),
            Style::Subtitle | Style::Note => (400, palette.faint_text),
        };
        let style = TextStyle { size, weight, color, anchor: Anchor::Start };
        for line in paragraph.lines(size) {
            let middle = [LEFT, top + size * LINE_HEIGHT / 2.0];
            if paragraph.style == Style::Code {
                svg.code(middle, &line, TextStyle { color: palette.code, ..style });
            } else {
                svg.text(middle, &line, style);
            }
            top += size * LINE_HEIGHT;
        }
        top += GAP * scale;
    }
}

/// About how wide `text` is, as a multiple of the font's size. It errs on the wide side, since the
/// font is the viewer's own.
pub fn width_of(text: &str) -> f32 {
    let width = |c: char| match c {
        ' ' | 'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' => 0.41,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '∞' | '…' => 0.98,
        '−' | '+' | '×' | '=' => 0.84,
        // Chinese, Japanese and Korean characters are square, and emoji are wider still.
        '\u{1F000}'.. => 1.3,
        '\u{1100}'..='\u{11FF}' | '\u{2E80}'.. => 1.0,
        _ if c.is_uppercase() => 0.75,
        _ => 0.62,
    };
    text.chars().map(width).sum()
}

/// The lines of `text`, none of which is wider than `most`. A word is cut only if it is wider itself,
/// as a sentence in a script without spaces may be.
fn wrapped(text: &str, most: f32, width: impl Fn(&str) -> f32) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        if !line.is_empty() && width(&format!("{line} {word}")) > most {
            lines.push(std::mem::take(&mut line));
        } else if !line.is_empty() {
            line.push(' ');
        }
        for c in word.chars() {
            if width(&format!("{line}{c}")) > most {
                lines.push(std::mem::take(&mut line));
            }
            line.push(c);
        }
    }
    lines.push(line);
    lines
}

//! Writing SVG, and turning it into pixels.

use std::fmt::Write as _;
use std::io;

use resvg::{tiny_skia, usvg};

use super::art::Art;
use super::thumbnail::Thumbnail;
use super::{FONT, Face, Pattern, Rgb};
use crate::dungeon::Picture;
use crate::format::png::Image;
use crate::format::xml::xml_text;

/// The attributes of an image whose pixels are drawn as squares.
pub(super) const CRISP: &str =
    r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;

pub const FONT_FAMILY: &str = "'Inter Variable', Inter, sans-serif";

pub fn css([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    pub size: f32,
    pub weight: u16,
    pub color: Rgb,
    pub anchor: Anchor,
}

/// An SVG document that is being written, with an element on each line. By default it is only a part
/// of one.
#[derive(Default)]
pub(super) struct Svg {
    text: String,
    /// The kinds' pictures that it holds so far. The id of each is its index.
    thumbnails: Vec<Thumbnail>,
}

impl Svg {
    pub fn new(width: f32, height: f32, background: Rgb) -> Self {
        let mut svg = Self::default();
        svg.element(format_args!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" \
             xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONT_FAMILY}\">"
        ));
        svg.rect([0.0, 0.0, width, height], 0.0, background);
        svg
    }

    pub fn element(&mut self, element: std::fmt::Arguments<'_>) {
        writeln!(self.text, "{element}").expect("writing to a string can't fail");
    }

    pub fn elements(&self) -> std::str::Lines<'_> {
        self.text.lines()
    }

    pub fn rect(&mut self, [x, y, width, height]: [f32; 4], radius: f32, fill: Rgb) {
        let fill = css(fill);
        self.element(format_args!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" \
             fill=\"{fill}\"/>"
        ));
    }

    pub fn circle(&mut self, [x, y]: [f32; 2], radius: f32, fill: Rgb, outline: Rgb) {
        let (fill, outline) = (css(fill), css(outline));
        self.element(format_args!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{outline}\" \
             stroke-width=\"2\"/>"
        ));
    }

    pub fn path(&mut self, commands: &str, width: f32, color: Rgb) {
        let color = css(color);
        self.element(format_args!(
            "<path d=\"{commands}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\" \
             stroke-linejoin=\"round\"/>"
        ));
    }

    /// Draws one line of text, with the middle of its digits at `y`.
    pub fn text(&mut self, place: [f32; 2], text: &str, style: TextStyle) {
        self.text_with(place, text, style, "");
    }

    /// As [`Svg::text`], in a font of fixed width where the viewer has one.
    pub fn code(&mut self, place: [f32; 2], text: &str, style: TextStyle) {
        self.text_with(
            place,
            text,
            style,
            r#" font-family="ui-monospace, monospace, 'Inter Variable'""#,
        );
    }

    fn text_with(&mut self, [x, y]: [f32; 2], text: &str, style: TextStyle, attributes: &str) {
        let TextStyle { size, weight, color, anchor } = style;
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let y = y + 0.36 * size;
        let color = css(color);
        let text = xml_text(text);
        if !text.is_empty() {
            self.element(format_args!(
                "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.1}\" font-weight=\"{weight}\" \
             fill=\"{color}\" text-anchor=\"{anchor}\"{attributes}>{text}</text>"
            ));
        }
    }

    /// Draws a cell without its text.
    pub fn tile(&mut self, [x, y]: [f32; 2], side: f32, face: &Face, frame: Rgb) {
        let x = x + 1.0;
        let y = y + 1.0;
        let side = side - 2.0;
        self.rect([x, y, side, side], (side / 14.0).round(), face.fill);
        let line = |[x1, y1, x2, y2]: &[f32; 4]| {
            format!(
                "M{:.1} {:.1}L{:.1} {:.1}",
                x + x1 * side,
                y + y1 * side,
                x + x2 * side,
                y + y2 * side
            )
        };
        match face.pattern {
            Pattern::Solid => {}
            Pattern::Framed => self.path(
                &format!("M{} {}h{2}v{2}h-{2}z", x + 2.0, y + 2.0, side - 4.0),
                3.0,
                frame,
            ),
            Pattern::Bricks | Pattern::Hatched => {
                self.path(
                    &face.strokes().iter().map(line).collect::<String>(),
                    1.2,
                    face.stroke_color(),
                );
            }
        }
    }

    /// Draws a kind's art within a square.
    pub fn art(&mut self, [x, y]: [f32; 2], side: f32, art: &Art) {
        match art {
            Art::Icon(icon) => {
                let scale = side / 100.0;
                let figure = icon.svg();
                self.element(format_args!(
                    r#"<g transform="translate({x:.1} {y:.1}) scale({scale:.3})">{figure}</g>"#
                ));
            }
            Art::Picture(picture) => {
                let id = self.embed(picture, side.round() as usize);
                let [width, height] = self.thumbnails[id].size;
                // On whole pixels, so that pixel art stays crisp.
                let x = (x + (side - width as f32) / 2.0).round();
                let y = (y + (side - height as f32) / 2.0).round();
                self.element(format_args!(
                    r##"<use xlink:href="#picture-{id}" x="{x}" y="{y}"/>"##
                ));
            }
        }
    }

    /// Embeds a picture for a square of `side` pixels, unless that has been done. Returns its id.
    fn embed(&mut self, picture: &Picture, side: usize) -> usize {
        if let Some(id) = self.thumbnails.iter().position(|it| it.is_of(picture, side)) {
            return id;
        }
        let id = self.thumbnails.len();
        let thumbnail = Thumbnail::new(picture, side);
        let [width, height] = thumbnail.size;
        let rendering = if thumbnail.is_crisp { CRISP } else { "" };
        self.element(format_args!(
            "<defs><image id=\"picture-{id}\" width=\"{width}\" height=\"{height}\" \
             preserveAspectRatio=\"none\" {rendering} xlink:href=\"{}\"/></defs>",
            thumbnail.image.address()
        ));
        self.thumbnails.push(thumbnail);
        id
    }

    /// Draws a cell's art and text.
    pub fn labels(&mut self, [x, y]: [f32; 2], side: f32, face: &Face) {
        if let Some(art) = &face.art {
            let [left, top, width] = Face::ICON.map(|share| share * side);
            self.art([x + left, y + top], width, art);
        }
        let size = Face::fitted_size(&face.main, side * 0.84, side * 0.29);
        let main = TextStyle { size, weight: 600, color: face.ink, anchor: Anchor::Middle };
        self.text([x + side / 2.0, y + side / 2.0], &face.main, main);
        let size = Face::fitted_size(&face.corner, side * 0.8, side * 0.18);
        self.text(
            [x + side * 0.08, y + side * 0.16],
            &face.corner,
            TextStyle { size, weight: 400, anchor: Anchor::Start, ..main },
        );
    }

    pub fn finish(self) -> String {
        self.text + "</svg>\n"
    }
}

pub fn rasterise(svg: &str) -> io::Result<Image> {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_data(FONT.to_vec());
    // Finding the system's fonts is slow, and only a title in another script needs them.
    if svg.chars().any(|c| c > 'ԯ' && !"−∞…’“”".contains(c)) {
        fonts.load_system_fonts();
    }
    let options = usvg::Options { fontdb: fonts.into(), ..usvg::Options::default() };
    let tree = usvg::Tree::from_str(svg, &options).map_err(io::Error::other)?;
    let size = tree.size().to_int_size();
    let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height())
        .ok_or_else(|| io::Error::other("the picture is empty"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixmap.as_mut());
    let pixels =
        pixmap.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    Ok(Image { width: size.width() as usize, height: size.height() as usize, pixels })
}

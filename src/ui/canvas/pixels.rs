//! Small cells, as a texture with at most one texel for each pixel of the screen.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::camera::Lens;
use super::sheet::{Sheet, SheetKey};
use crate::editor::{Change, Document, Revision};
use crate::render::{Layer, Sampling};
use crate::ui::theme::color;

struct Uploaded {
    texture: TextureHandle,
    key: SheetKey,
    sampling: Sampling,
    revision: Revision,
}

#[derive(Default)]
pub struct Pixels(Option<Uploaded>);

fn image(sampling: &Sampling, layer: &dyn Layer) -> ColorImage {
    let size = [sampling.columns.len(), sampling.rows.len()];
    let mut pixels = Vec::with_capacity(size[0] * size[1]);
    sampling.for_each_row(layer, |line| pixels.extend(line.iter().copied().map(color)));
    ColorImage::new(size, pixels)
}

impl Pixels {
    /// Recolours only what is both visible and changed since the last call.
    pub fn paint(&mut self, painter: &Painter, lens: Lens, sheet: &Sheet<'_>, document: &Document) {
        let (ctx, layer, visible) = (painter.ctx(), &*sheet.layer, lens.visible());
        let longest = visible.rows().len().max(visible.columns().len());
        let most_texels = ctx.input(|input| input.max_texture_side) - 2;
        let sampling = Sampling::covering(
            visible,
            lens.stride(1.0 / painter.pixels_per_point()).max(longest.div_ceil(most_texels)),
        );

        let texture = match self.0.take() {
            None => ctx.load_texture("cells", image(&sampling, layer), TextureOptions::NEAREST),
            Some(Uploaded { mut texture, key, sampling: held, revision }) => {
                match document.change_since(revision) {
                    change
                        if change == Change::Everything || key != sheet.key || held != sampling =>
                    {
                        texture.set(image(&sampling, layer), TextureOptions::NEAREST);
                    }
                    Change::Within(region) if let Some(part) = sampling.within(region) => {
                        let at = [
                            part.columns.start - sampling.columns.start,
                            part.rows.start - sampling.rows.start,
                        ];
                        texture.set_partial(at, image(&part, layer), TextureOptions::NEAREST);
                    }
                    _ => {}
                }
                texture
            }
        };

        let corner = |row: usize, column: usize| {
            lens.corner((row * sampling.stride) as f64, (column * sampling.stride) as f64)
        };
        let rect = Rect::from_min_max(
            corner(sampling.rows.start, sampling.columns.start),
            corner(sampling.rows.end, sampling.columns.end),
        );
        // A single row or column of a long dungeon must not thin out to nothing.
        let rect = Rect::from_center_size(rect.center(), rect.size().max(egui::Vec2::splat(3.0)));
        painter.image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        self.0 = Some(Uploaded {
            texture,
            key: sheet.key.clone(),
            sampling,
            revision: document.revision(),
        });
    }
}

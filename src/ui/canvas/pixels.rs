//! Small cells, as a texture with at most one texel for each pixel of the screen.

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::camera::Lens;
use super::shown::{LayerKey, ShownLayer};
use crate::editor::{ChangedCells, Document, Revision};
use crate::render::{Layer, Sampling};
use crate::ui::theme::color;

struct Uploaded {
    texture: TextureHandle,
    key: LayerKey,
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
    pub fn paint(
        &mut self,
        painter: &Painter,
        lens: Lens,
        shown: &ShownLayer<'_>,
        document: &Document,
    ) {
        let (ctx, layer, visible) = (painter.ctx(), &*shown.layer, lens.visible());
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
                        if change == ChangedCells::Everything
                            || key != shown.key
                            || held != sampling =>
                    {
                        texture.set(image(&sampling, layer), TextureOptions::NEAREST);
                    }
                    ChangedCells::Within(region) if let Some(part) = sampling.within(region) => {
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
            key: shown.key.clone(),
            sampling,
            revision: document.revision(),
        });
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, ImageData, RawInput, TextureId, vec2};

    use super::*;
    use crate::dungeon::{Pos, Size};
    use crate::editor::{Action, Command, LevelAction, Press, ToolAction, Workspace};
    use crate::render::{Palette, View};
    use crate::testing::random_grid;
    use crate::ui::App;

    /// Applies a frame's uploads to `shown`, as a GPU would. Returns how many texels they had.
    fn upload(
        ctx: &Context,
        pixels: &mut Pixels,
        workspace: &Workspace,
        shown: &mut ColorImage,
    ) -> usize {
        let mut output = ctx.run_ui(RawInput::default(), |ui| {
            let lens = Lens::fitting(
                Rect::from_min_size(pos2(0.0, 0.0), vec2(70.0, 70.0)),
                workspace.grid().size(),
                1.0,
            );
            pixels.paint(
                ui.painter(),
                lens,
                &ShownLayer::of(workspace, &Palette::DARK, lens.visible()),
                workspace.level().document(),
            );
        });
        let mut texels = 0;
        for delta in output
            .textures_delta
            .set
            .iter()
            .filter(|(id, _)| **id != TextureId::default())
            .flat_map(|(_, deltas)| deltas)
        {
            let ImageData::Color(image) = &delta.image;
            texels += image.pixels().len();
            let Some([left, top]) = delta.pos else {
                *shown = (**image).clone();
                continue;
            };
            for (index, &texel) in image.pixels().iter().enumerate() {
                shown[(left + index % image.width(), top + index / image.width())] = texel;
            }
        }
        output.textures_delta.clear();
        texels
    }

    #[test]
    fn partial_uploads_always_add_up_to_a_fresh_picture() {
        let ctx = Context::default();
        let mut workspace = App::detached(
            &ctx,
            vec![random_grid(Size::clamped(200, 190), (-9, 9), 5, 1).into()],
            None,
        )
        .workspace;
        let (mut pixels, mut shown, mut fresh) =
            (Pixels::default(), ColorImage::default(), ColorImage::default());
        let mut partial_uploads = 0;
        for step in 0..120 {
            let spot = Pos::new(step * 37 % 200, step * 91 % 190).into();
            let actions = match step % 10 {
                7 => vec![Action::Run(Command::Undo)],
                9 => vec![Action::Run(Command::View(View::ALL[step / 10 % View::ALL.len()]))],
                _ => vec![
                    ToolAction::SetSize(step % 5 + 1).into(),
                    LevelAction::Press(spot, Press::Use).into(),
                    LevelAction::Release.into(),
                ],
            };
            actions.into_iter().for_each(|action| workspace.apply(action));
            workspace.refresh();
            let texels = upload(&ctx, &mut pixels, &workspace, &mut shown);
            partial_uploads += usize::from(
                texels
                    < upload(&Context::default(), &mut Pixels::default(), &workspace, &mut fresh),
            );
            assert!(shown.pixels() == fresh.pixels(), "step {step}");
        }
        assert!(partial_uploads > 60, "{partial_uploads}");
    }
}

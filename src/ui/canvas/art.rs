//! Drawing a figure or a kind's picture.

use egui::cache::FramePublisher;
use egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, Shape, Stroke, TextureFilter, TextureHandle,
    TextureOptions, pos2, vec2,
};

use crate::dungeon::Picture;
use crate::render::art::{Art, Figure, Part, SHADOW};
use crate::ui::theme::color;

/// The textures of the pictures that the last frame drew. Holding a picture keeps its id its own.
type Textures = FramePublisher<usize, (Picture, TextureHandle)>;

pub fn paint_art(painter: &Painter, square: Rect, art: &Art) {
    match art {
        Art::Icon(figure) => paint_figure(painter, square, figure),
        Art::Picture(picture) => {
            let texture = texture_of(painter.ctx(), picture);
            let size =
                texture.resolution_vec2() * square.width() / texture.resolution_vec2().max_elem();
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            let place = Rect::from_center_size(square.center(), size);
            painter.image(texture.id(), place, whole, Color32::WHITE);
        }
    }
}

fn texture_of(ctx: &Context, picture: &Picture) -> TextureHandle {
    let id = picture.id();
    let known = ctx.memory_mut(|memory| memory.caches.cache::<Textures>().get(&id).cloned());
    let (picture, texture) = known.unwrap_or_else(|| {
        let pixels = picture.pixels();
        let size = [pixels.width, pixels.height()];
        let image = ColorImage::from_rgba_unmultiplied(size, pixels.rgba.as_flattened());
        // Pixel art stays crisp when it is enlarged, and a large picture smooth when it is reduced.
        let options = TextureOptions {
            magnification: TextureFilter::Nearest,
            ..TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear))
        };
        (picture.clone(), ctx.load_texture("kind", image, options))
    });
    ctx.memory_mut(|memory| memory.caches.cache::<Textures>().set(id, (picture, texture.clone())));
    texture
}

pub fn paint_figure(painter: &Painter, square: Rect, figure: &Figure) {
    let at = |[x, y]: [u8; 2]| square.lerp_inside(vec2(x.into(), y.into()) / 100.0);
    for part in figure.parts {
        let edge = match part {
            Part::Shape(..) | Part::Disc(..) => {
                Stroke::new((square.width() / 60.0).clamp(0.6, 1.6), color(SHADOW))
            }
            Part::Patch(..) | Part::Dot(..) => Stroke::NONE,
        };
        match *part {
            Part::Shape(fill, corners) | Part::Patch(fill, corners) => painter.add(
                Shape::convex_polygon(corners.iter().copied().map(at).collect(), color(fill), edge),
            ),
            Part::Disc(fill, center, radius) | Part::Dot(fill, center, radius) => painter.circle(
                at(center),
                square.width() * f32::from(radius) / 100.0,
                color(fill),
                edge,
            ),
        };
    }
}

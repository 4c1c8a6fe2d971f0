//! Where a dialog stands in the window.

use egui::{Context, Event, Rect};

/// The room that a dialog leaves under it. To keep that, it rises as far as it must.
const MARGIN: f32 = 8.0;

/// A dialog is centred until the user touches it. From then on its top stays put, so that a warning
/// which comes or goes doesn't move a field from under the pointer.
#[derive(Clone, Copy, Default)]
pub enum DialogPosition {
    /// It is yet to be laid out at its own size.
    #[default]
    Opening,
    Centered,
    Held {
        top: f32,
        window: Rect,
    },
}

impl DialogPosition {
    pub fn top(self) -> Option<f32> {
        if let Self::Held { top, .. } = self { Some(top) } else { None }
    }

    /// The position for the next frame, given that this one drew the dialog in `rect`.
    pub fn next(self, ctx: &Context, rect: Rect) -> Self {
        let window = ctx.content_rect();
        let is_touch = |event: &Event| {
            matches!(
                event,
                Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. }
            )
        };
        let is_touched = ctx.input(|input| input.events.iter().any(is_touch));
        match self {
            Self::Centered if is_touched => Self::Held { top: rect.top(), window },
            Self::Held { top, window: before } if before == window => {
                let lowest = window.bottom() - MARGIN - rect.height();
                Self::Held { top: top.min(lowest).max(0.0), window }
            }
            _ => Self::Centered,
        }
    }
}

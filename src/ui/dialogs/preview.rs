//! The place in a dialog that shows its result. It keeps its size, so that the dialog holds still.

use std::fmt::Display;

use egui::{Align2, ProgressBar, Rect, Sense, Ui, UiBuilder, vec2};

use crate::editor::Status;
use crate::phrasing::capitalised;
use crate::ui::theme::{Colors, RADIUS};
use crate::ui::widgets;

pub fn frame(ui: &mut Ui, colors: &Colors, height: f32) -> Rect {
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(frame, RADIUS, colors.well);
    frame
}

fn middle(ui: &mut Ui, frame: Rect, height: f32) -> Ui {
    let place =
        Align2::CENTER_CENTER.align_size_within_rect(vec2(frame.width() * 0.8, height), frame);
    ui.new_child(UiBuilder::new().max_rect(place))
}

pub fn problem(ui: &mut Ui, frame: Rect, colors: &Colors, cause: &dyn Display) {
    let text = format!("{}.", capitalised(&cause.to_string()));
    widgets::callout(&mut middle(ui, frame, 60.0), colors.warning, text);
}

pub fn working(ui: &mut Ui, frame: Rect, fraction: f32) {
    middle(ui, frame, 26.0).add(ProgressBar::new(fraction).text("Working…"));
}

/// Returns the result for the caller to draw, or else shows why there is none.
pub fn ready<'a, T>(
    ui: &mut Ui,
    frame: Rect,
    colors: &Colors,
    status: Status<'a, Result<T, impl Display>>,
) -> Option<&'a T> {
    match status {
        Status::Ready(Ok(result)) => return Some(result),
        Status::Ready(Err(cause)) => problem(ui, frame, colors, cause),
        Status::Pending(fraction) => working(ui, frame, fraction),
        Status::Unwanted => {}
    }
    None
}

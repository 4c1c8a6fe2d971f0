//! Keeping input in order when it comes faster than frames do.
//!
//! egui hands all of a frame's events to the widgets of that frame. Text that is typed right after
//! Ctrl+K would miss a search field that isn't there yet, and reach the canvas instead.

use std::collections::VecDeque;

use egui::{Event, Key, Pos2};

use super::keyboard::Keyboard;

/// A dialog is measured in its first frame, and takes the keyboard in its second.
const FRAMES_TO_SETTLE: u8 = 2;

#[derive(Default)]
pub struct Backlog {
    waiting: VecDeque<Event>,
    paused_for: u8,
}

/// Whether what follows `event` has to wait for the next frame. The canvas takes its own events one
/// by one, so those never do, and a held key can't run on after it has been let go.
pub fn ends_frame(event: &Event, keyboard: Keyboard, is_on_canvas: impl Fn(Pos2) -> bool) -> bool {
    use Key::*;
    match (event, keyboard) {
        (Event::Key { key: Z | Y | Equals | Plus | Minus, .. }, Keyboard::Canvas) => false,
        (&Event::Key { key, pressed: true, modifiers, .. }, _) => {
            // egui moves from one control to another only once in a frame.
            let moves_on =
                matches!(key, Enter | Escape | Tab | ArrowUp | ArrowDown | ArrowLeft | ArrowRight);
            modifiers.command || matches!(key, F1 | F6) || moves_on && keyboard == Keyboard::Panels
        }
        (&Event::PointerButton { pos, .. }, Keyboard::Canvas) if is_on_canvas(pos) => false,
        // A slider misses a press whose release is in the same frame.
        (Event::PointerButton { .. } | Event::Paste(_), _) => true,
        _ => false,
    }
}

impl Backlog {
    /// Leaves in `events` those that this frame should see.
    pub fn admit(&mut self, events: &mut Vec<Event>, ends_frame: impl Fn(&Event) -> bool) {
        self.waiting.extend(events.drain(..));
        if self.paused_for > 0 {
            self.paused_for -= 1;
            return;
        }
        let end =
            self.waiting.iter().position(ends_frame).map_or(self.waiting.len(), |index| index + 1);
        events.extend(self.waiting.drain(..end));
    }

    pub fn pause(&mut self) {
        self.paused_for = FRAMES_TO_SETTLE;
    }

    pub fn is_holding(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn needs_frame(&self) -> bool {
        self.paused_for > 0 || self.is_holding()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_a_shortcut_waits_for_a_later_frame_and_keeps_its_order() {
        let search = Event::Key {
            key: Key::K,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: egui::Modifiers::COMMAND,
        };
        let text = |text: &str| Event::Text(text.into());
        let mut backlog = Backlog::default();
        let frame = |backlog: &mut Backlog, mut events: Vec<Event>| {
            backlog.admit(&mut events, |event| ends_frame(event, Keyboard::Canvas, |_| false));
            events
        };
        assert_eq!(
            frame(&mut backlog, vec![text("1"), search.clone(), text("a")]),
            [text("1"), search]
        );
        backlog.pause();
        assert_eq!(frame(&mut backlog, vec![text("b")]), []);
        assert_eq!(frame(&mut backlog, vec![]), []);
        assert_eq!(frame(&mut backlog, vec![]), [text("a"), text("b")]);
        assert!(!backlog.needs_frame());
    }
}

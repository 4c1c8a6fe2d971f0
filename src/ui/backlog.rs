//! Keeping input in order when it comes faster than frames do.
//!
//! egui hands all of a frame's events to the widgets of that frame. Text that is typed right after
//! Ctrl+K would miss a search field that isn't there yet, and reach the canvas instead.

use std::collections::VecDeque;

use egui::{Event, Key};

use super::keyboard::Keyboard;

/// A dialog is measured in its first frame, and takes the keyboard in its second.
const FRAMES_TO_SETTLE: u8 = 2;

#[derive(Default)]
pub struct Backlog {
    waiting: VecDeque<Event>,
    paused_for: u8,
}

fn ends_frame(event: &Event, keyboard: Keyboard) -> bool {
    match *event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            // egui moves from one control to another only once in a frame.
            modifiers.command
                || keyboard == Keyboard::Panels
                    && matches!(
                        key,
                        Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight
                    )
                || matches!(key, Key::Enter | Key::Escape | Key::Tab | Key::F1 | Key::F6)
        }
        // A slider also misses a press whose release is in the same frame.
        Event::PointerButton { .. } | Event::Paste(_) => true,
        _ => false,
    }
}

impl Backlog {
    /// Leaves in `events` those that this frame should see.
    pub fn admit(&mut self, events: &mut Vec<Event>, keyboard: Keyboard) {
        self.waiting.extend(events.drain(..));
        if self.paused_for > 0 {
            self.paused_for -= 1;
            return;
        }
        let end = self
            .waiting
            .iter()
            .position(|event| ends_frame(event, keyboard))
            .map_or(self.waiting.len(), |index| index + 1);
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
            backlog.admit(&mut events, Keyboard::Canvas);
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

//! Keeping input in order when it comes faster than frames do.
//!
//! egui hands all of a frame's events to the widgets of that frame. Text that is typed right after
//! Ctrl+K would miss a search field that isn't there yet, and reach the canvas instead.

use std::collections::VecDeque;

use egui::{Event, Key, Pos2};

use super::keyboard::Keyboard;
use super::keymap::Keystroke;
use crate::editor::Keymap;

/// How long a dialog needs. It is measured in its first frame, and takes the keyboard in its second.
const FRAMES_TO_SETTLE: u8 = 2;

/// The events that are being held back for a later frame.
#[derive(Default)]
pub struct Backlog {
    /// The key that was pressed last, until it is let go. Pressing it again is a repeat.
    held: Option<Key>,
    waiting: VecDeque<Event>,
    paused_for: u8,
    /// The keys that were pressed while a released drag was being worked out.
    typed_ahead: Vec<Event>,
}

/// Whether what follows `event` has to wait for the next frame. Any command may open a dialog or
/// move the keyboard, while the canvas takes its own events one by one.
pub fn ends_frame(
    event: &Event,
    keyboard: Keyboard,
    keymap: &Keymap,
    is_on_canvas: impl Fn(Pos2) -> bool,
) -> bool {
    use Key::*;
    match (event, keyboard) {
        // A held key must not run on after it has been let go.
        (Event::Key { repeat: true, .. }, Keyboard::Canvas) => false,
        // egui moves from one control to another only once in a frame.
        (
            Event::Key {
                key: Enter | Escape | Tab | ArrowUp | ArrowDown | ArrowLeft | ArrowRight,
                pressed: true,
                ..
            },
            Keyboard::Panels,
        ) => true,
        _ if Keystroke::of(event).is_some_and(|it| it.commands(keymap).next().is_some()) => true,
        (&Event::PointerButton { pos, .. }, Keyboard::Canvas) if is_on_canvas(pos) => false,
        // A slider misses a press whose release is in the same frame.
        (Event::PointerButton { .. } | Event::Paste(_), _) => true,
        _ => false,
    }
}

impl Backlog {
    /// Leaves in `events` those that this frame should see.
    pub fn admit(&mut self, events: &mut Vec<Event>, ends_frame: impl Fn(&Event) -> bool) {
        for mut event in events.drain(..) {
            // egui marks repeats too, but only once it has been given them.
            if let Event::Key { key, pressed, repeat, .. } = &mut event {
                *repeat = *pressed && self.held == Some(*key);
                self.held = pressed.then_some(*key);
            }
            self.waiting.push_back(event);
        }
        if self.paused_for > 0 {
            self.paused_for -= 1;
            return;
        }
        let end =
            self.waiting.iter().position(ends_frame).map_or(self.waiting.len(), |index| index + 1);
        events.extend(self.waiting.drain(..end));
    }

    pub fn keep_typed_ahead(&mut self, event: Event) {
        self.typed_ahead.push(event);
    }

    /// Puts the keys that were typed ahead first in the queue, for when the progress dialog has gone.
    pub fn replay_typed_ahead(&mut self) {
        while let Some(event) = self.typed_ahead.pop() {
            self.waiting.push_front(event);
            self.pause();
        }
    }

    pub fn forget_typed_ahead(&mut self) {
        self.typed_ahead.clear();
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
        let keymap = Keymap::default();
        let frame = |backlog: &mut Backlog, mut events: Vec<Event>| {
            backlog.admit(&mut events, |event| {
                ends_frame(event, Keyboard::Canvas, &keymap, |_| false)
            });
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

    #[test]
    fn a_held_key_never_piles_up() {
        let (key, modifiers) = (Key::Period, egui::Modifiers::NONE);
        let step = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let (mut backlog, keymap) = (Backlog::default(), Keymap::default());
        for presses in [1, 30] {
            let mut events = vec![step.clone(); presses];
            backlog.admit(&mut events, |event| {
                ends_frame(event, Keyboard::Canvas, &keymap, |_| false)
            });
            assert!(events.len() == presses && !backlog.is_holding());
        }
    }
}

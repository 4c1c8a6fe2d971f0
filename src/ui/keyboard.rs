//! What a key does, which depends on who has the keyboard.

use egui::{Event, ImeEvent, Key, Modifiers};

use super::keymap::Keystroke;
use crate::editor::{
    Action, Advance, ArrowMoves, Command, LevelAction, ModeKind, Motion, Workspace,
};

/// Who gets the keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyboard {
    Canvas,
    Panels,
}

pub fn is_keystroke(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Key { .. } | Text(_) | Ime(ImeEvent::Commit(_)) | Copy | Cut | Paste(_) | PasteImage(_)
    )
}

/// What `event` does while the canvas has the keyboard, and shows `page` rows.
pub fn on_canvas(workspace: &Workspace, event: &Event, page: usize) -> Vec<Action> {
    let is_typing = workspace.level().entry().text().is_some();
    match event {
        Event::Text(text) | Event::Ime(ImeEvent::Commit(text)) => {
            let text: String = text.chars().map(as_ascii).collect();
            let opens = |c: char| {
                c.is_ascii_digit()
                    || "-+−".contains(c)
                    || c == 'i' && workspace.level().is_quizzing()
            };
            let is_entry = is_typing || text.starts_with(opens);
            text.chars()
                .filter(|&c| is_entry && c != ' ')
                .map(|c| LevelAction::Type(c).into())
                .collect()
        }
        // Held for a moment too long, the Enter that closed a dialog would paint the cursor's cell.
        Event::Key { key: Key::Enter, repeat: true, .. } => Vec::new(),
        _ => match Keystroke::of(event).and_then(|it| key_action(workspace, it, page as isize)) {
            Some(action) => vec![with_clipboard(action, event)],
            None => Vec::new(),
        },
    }
}

/// The digit, sign or space that an input method or another script's keyboard means by `typed`.
fn as_ascii(typed: char) -> char {
    // Full-width, Arabic, Persian, Devanagari, Bengali and Thai.
    const ZEROS: [char; 6] = ['０', '٠', '۰', '०', '০', '๐'];
    let digit = |zero: char| char::from_digit(u32::from(typed).checked_sub(zero.into())?, 10);
    match typed {
        // A Japanese input method makes a long vowel of the minus key.
        '－' | 'ー' => '-',
        '＋' => '+',
        '\u{3000}' => ' ',
        _ => ZEROS.into_iter().find_map(digit).unwrap_or(typed),
    }
}

/// Has a paste take the text that came with its key, in the place of asking for it.
fn with_clipboard(action: Action, event: &Event) -> Action {
    match (&action, event) {
        (Action::Run(Command::Paste | Command::CheckPasted), Event::Paste(text)) => {
            Action::Paste(text.clone())
        }
        (Action::Run(Command::Paste | Command::CheckPasted), Event::PasteImage(_)) => {
            Action::ClipboardEmpty
        }
        _ => action,
    }
}

fn key_action(workspace: &Workspace, pressed: Keystroke, page: isize) -> Option<Action> {
    let Keystroke { typed: key, held: modifiers, .. } = pressed;
    let level = workspace.level();
    let is_typing = level.entry().text().is_some();
    let moved = match modifiers {
        Modifiers { alt: true, .. } => ArrowMoves::SelectedCells,
        Modifiers { shift: true, .. } => ArrowMoves::SelectionEdge,
        _ => ArrowMoves::Cursor,
    };
    if let Some(motion) = motion(level.mode_kind(), key, modifiers, page) {
        return Some(LevelAction::Arrow(motion, moved).into());
    }
    let advance = |forwards, backwards| {
        LevelAction::Commit(if modifiers.shift { backwards } else { forwards }).into()
    };
    Some(match key {
        Key::Escape => Action::Cancel,
        Key::Tab if !modifiers.ctrl && !modifiers.command => {
            advance(Advance::Tab, Advance::BackTab)
        }
        Key::Enter if level.entry().is_active() => advance(Advance::Enter, Advance::BackEnter),
        Key::Backspace if is_typing => LevelAction::Backspace.into(),
        // It was meant for an entry that had no cell to go to.
        Key::Backspace | Key::X if level.entry().is_past_end() => return None,
        _ if is_typing && is_for_text(key, modifiers) => return None,
        _ => Action::Run(pressed.command(workspace)?),
    })
}

/// Where a key moves the cursor, as in a spreadsheet. Inspect and Play have their own uses for all
/// but the arrows.
fn motion(mode: ModeKind, key: Key, modifiers: Modifiers, page: isize) -> Option<Motion> {
    let is_far = modifiers.command && mode == ModeKind::Design;
    let arrow = if is_far { Motion::ToBoundary } else { Motion::By };
    Some(match key {
        Key::ArrowUp => arrow([-1, 0]),
        Key::ArrowDown => arrow([1, 0]),
        Key::ArrowLeft => arrow([0, -1]),
        Key::ArrowRight => arrow([0, 1]),
        _ if mode != ModeKind::Design => return None,
        Key::Home => Motion::ToEdge([-isize::from(is_far), -1]),
        Key::End => Motion::ToEdge([isize::from(is_far), 1]),
        Key::PageUp if !is_far => Motion::By([-page, 0]),
        Key::PageDown if !is_far => Motion::By([page, 0]),
        _ => return None,
    })
}

/// Whether a text field would want the key.
fn is_for_text(key: Key, modifiers: Modifiers) -> bool {
    let is_function_key = key.name().strip_prefix('F').is_some_and(|rest| !rest.is_empty());
    !modifiers.command && !modifiers.ctrl && !is_function_key
}

/// What `event` does while a control in a panel has the keyboard. Its own keys are left to it.
pub fn in_panels(workspace: &Workspace, event: &Event, is_in_text: bool) -> Option<Action> {
    let pressed = Keystroke::of(event)?;
    let belongs_to_control = if is_in_text {
        is_for_text(pressed.typed, pressed.held)
            || matches!(pressed.typed, Key::A | Key::C | Key::V | Key::X)
    } else {
        matches!(pressed.typed, Key::Enter | Key::Escape)
    };
    if belongs_to_control {
        return None;
    }
    Some(with_clipboard(pressed.command(workspace)?.into(), event))
}

/// The watch for Alt being pressed and let go with nothing in between, which goes to the menus.
#[derive(Default)]
pub struct AltTap {
    held: Modifiers,
    is_alone: bool,
}

impl AltTap {
    /// Whether a frame's events end such a tap.
    pub fn is_in(&mut self, events: &[Event]) -> bool {
        let mut is_tapped = false;
        for event in events {
            match *event {
                Event::ModifiersChanged(held) if held != self.held => {
                    is_tapped = self.is_alone && held.is_none();
                    self.is_alone = self.held.is_none() && held == Modifiers::ALT;
                    self.held = held;
                }
                Event::Key { key: Key::AltLeft | Key::AltRight, .. } => {}
                // A window that loses the keyboard to Alt+Tab is told that Alt has been let go.
                Event::WindowFocused(_) => {
                    self.is_alone = false;
                    is_tapped = false;
                }
                Event::Key { .. } | Event::PointerButton { .. } | Event::MouseWheel { .. } => {
                    self.is_alone = false;
                }
                // This is all that is heard of an Alt+click that the window manager takes.
                Event::PointerGone => self.is_alone = false,
                _ => {}
            }
        }
        is_tapped
    }
}

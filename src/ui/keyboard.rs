//! What a key does, which depends on who has the keyboard.

use egui::{Event, Key, Modifiers};

use super::keymap;
use crate::editor::{Action, Command, Travel, Workspace};

/// Who gets the keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keyboard {
    Canvas,
    Panels,
}

pub fn is_keystroke(event: &Event) -> bool {
    use Event::*;
    matches!(event, Key { .. } | Text(_) | Copy | Cut | Paste(_) | PasteImage(_))
}

/// What `event` does while the canvas has the keyboard.
pub fn on_canvas(workspace: &Workspace, event: &Event) -> Vec<Action> {
    let is_typing = workspace.level().typing.is_some();
    match event {
        Event::Copy => vec![Action::Run(Command::Copy)],
        Event::Cut => vec![Action::Run(Command::Cut)],
        Event::Paste(text) => vec![Action::Paste(text.clone())],
        Event::PasteImage(_) => vec![Action::ClipboardEmpty],
        Event::Text(text) => {
            let opens = |c: char| {
                c.is_ascii_digit()
                    || "-+−".contains(c)
                    || c == 'i' && workspace.level().is_quizzing()
            };
            let is_entry = is_typing || text.starts_with(opens);
            text.chars().filter(|&c| is_entry && c != ' ').map(Action::Type).collect()
        }
        &Event::Key { key, pressed: true, modifiers, .. } => {
            key_action(workspace, key, modifiers).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn key_action(workspace: &Workspace, key: Key, modifiers: Modifiers) -> Option<Action> {
    let is_typing = workspace.level().typing.is_some();
    let forwards = if modifiers.shift { -1 } else { 1 };
    let travel = match modifiers {
        Modifiers { alt: true, .. } => Travel::SelectedCells,
        Modifiers { shift: true, .. } => Travel::SelectionEdge,
        _ => Travel::Cursor,
    };
    Some(match key {
        Key::Escape => Action::Cancel,
        Key::ArrowUp => Action::Arrow([-1, 0], travel),
        Key::ArrowDown => Action::Arrow([1, 0], travel),
        Key::ArrowLeft => Action::Arrow([0, -1], travel),
        Key::ArrowRight => Action::Arrow([0, 1], travel),
        Key::Tab if !modifiers.ctrl && !modifiers.command => Action::Commit([0, forwards]),
        Key::Enter if is_typing => Action::Commit([forwards, 0]),
        Key::Backspace if is_typing => Action::Backspace,
        _ if is_typing && is_for_text(key, modifiers) => return None,
        _ => Action::Run(keymap::command_for(workspace, modifiers, key)?),
    })
}

/// Whether a text field would want the key.
fn is_for_text(key: Key, modifiers: Modifiers) -> bool {
    !modifiers.command && !modifiers.ctrl && !matches!(key, Key::F1 | Key::F5 | Key::F6)
}

/// What `event` does while a control in a panel has the keyboard. Its own keys are left to it.
pub fn in_panels(workspace: &Workspace, event: &Event, is_in_text: bool) -> Option<Action> {
    match *event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            let belongs_to_control = match is_in_text {
                true => is_for_text(key, modifiers) || key == Key::A,
                false => matches!(key, Key::Enter | Key::Escape),
            };
            keymap::command_for(workspace, modifiers, key)
                .filter(|_| !belongs_to_control)
                .map(Action::Run)
        }
        Event::Copy | Event::Cut | Event::Paste(_) if !is_in_text => {
            on_canvas(workspace, event).pop()
        }
        _ => None,
    }
}

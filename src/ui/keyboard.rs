//! What a key does, which depends on who has the keyboard.

use egui::{Event, Key, Modifiers};

use super::keymap;
use crate::editor::{Action, Advance, Command, LevelAction, ModeKind, Motion, Moved, Workspace};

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

/// What `event` does while the canvas has the keyboard, and shows `page` rows.
pub fn on_canvas(workspace: &Workspace, event: &Event, page: usize) -> Vec<Action> {
    let is_typing = workspace.level().entry().text().is_some();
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
            text.chars()
                .filter(|&c| is_entry && c != ' ')
                .map(|c| LevelAction::Type(c).into())
                .collect()
        }
        // Held for a moment too long, the Enter that closed a dialog would paint the cursor's cell.
        Event::Key { key: Key::Enter, repeat: true, .. } => Vec::new(),
        &Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
            key_action(workspace, key, physical_key, modifiers, page as isize).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn key_action(
    workspace: &Workspace,
    key: Key,
    physical_key: Option<Key>,
    modifiers: Modifiers,
    page: isize,
) -> Option<Action> {
    let level = workspace.level();
    let is_typing = level.entry().text().is_some();
    let moved = match modifiers {
        Modifiers { alt: true, .. } => Moved::SelectedCells,
        Modifiers { shift: true, .. } => Moved::SelectionEdge,
        _ => Moved::Cursor,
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
        _ => Action::Run(keymap::command_for(workspace, modifiers, key, physical_key)?),
    })
}

/// As in a spreadsheet. The other modes have their own uses for all but the arrows.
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
    !modifiers.command && !modifiers.ctrl && !matches!(key, Key::F1 | Key::F5 | Key::F6)
}

/// What `event` does while a control in a panel has the keyboard. Its own keys are left to it.
pub fn in_panels(workspace: &Workspace, event: &Event, is_in_text: bool) -> Option<Action> {
    match *event {
        Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
            let belongs_to_control = match is_in_text {
                true => is_for_text(key, modifiers) || key == Key::A,
                false => matches!(key, Key::Enter | Key::Escape),
            };
            keymap::command_for(workspace, modifiers, key, physical_key)
                .filter(|_| !belongs_to_control)
                .map(Action::Run)
        }
        Event::Copy | Event::Cut | Event::Paste(_) if !is_in_text => {
            on_canvas(workspace, event, 1).pop()
        }
        _ => None,
    }
}

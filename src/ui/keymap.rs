//! The key for each command. Where commands share a key, it runs the one that can run.

use egui::{Key, Modifiers};

use crate::editor::{Command, Editor, ModeKind, Tool, Zoom};

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// A command's first key is the one that menus show.
const KEYS: &[(Command, Modifiers, Key)] = &[
    (Command::New, CTRL, Key::N),
    (Command::Open, CTRL, Key::O),
    (Command::Save, CTRL, Key::S),
    (Command::SaveAs, CTRL_SHIFT, Key::S),
    (Command::ExportPuzzle, CTRL, Key::E),
    (Command::Quit, CTRL, Key::Q),
    (Command::Undo, CTRL, Key::Z),
    (Command::Redo, CTRL_SHIFT, Key::Z),
    (Command::Redo, CTRL, Key::Y),
    // The system turns these three into events of their own.
    (Command::Cut, CTRL, Key::X),
    (Command::Copy, CTRL, Key::C),
    (Command::Paste, CTRL, Key::V),
    (Command::CheckPasted, CTRL, Key::V),
    (Command::SelectAll, CTRL, Key::A),
    (Command::EditCell, PLAIN, Key::F2),
    (Command::ToggleWall, PLAIN, Key::X),
    (Command::Clear, PLAIN, Key::Delete),
    (Command::Clear, PLAIN, Key::Backspace),
    (Command::Tool(Tool::Brush), PLAIN, Key::B),
    (Command::Tool(Tool::Eraser), PLAIN, Key::E),
    (Command::Tool(Tool::Raise), PLAIN, Key::A),
    (Command::Tool(Tool::Line), PLAIN, Key::L),
    (Command::Tool(Tool::Rectangle), PLAIN, Key::R),
    (Command::Tool(Tool::Fill), PLAIN, Key::F),
    (Command::Tool(Tool::Fill), PLAIN, Key::G),
    (Command::Tool(Tool::Select), PLAIN, Key::M),
    (Command::Tool(Tool::Pick), PLAIN, Key::I),
    (Command::UseTool, PLAIN, Key::Enter),
    (Command::BrushSmaller, PLAIN, Key::OpenBracket),
    (Command::BrushLarger, PLAIN, Key::CloseBracket),
    (Command::Resize, CTRL, Key::R),
    (Command::Tune, CTRL, Key::T),
    (Command::Generate, CTRL, Key::G),
    (Command::Playtest, PLAIN, Key::P),
    (Command::Playtest, PLAIN, Key::F5),
    (Command::Mode(ModeKind::Design), CTRL, Key::Num1),
    (Command::Mode(ModeKind::Inspect), CTRL, Key::Num2),
    (Command::Mode(ModeKind::Play), CTRL, Key::Num3),
    (Command::Zoom(Zoom::In), CTRL, Key::Equals),
    (Command::Zoom(Zoom::In), CTRL, Key::Plus),
    (Command::Zoom(Zoom::Out), CTRL, Key::Minus),
    (Command::Zoom(Zoom::Fit), CTRL, Key::Num0),
    (Command::SwitchFocus, PLAIN, Key::F6),
    (Command::FirstStep, PLAIN, Key::Home),
    (Command::StepBack, PLAIN, Key::Comma),
    (Command::PlayPause, PLAIN, Key::P),
    (Command::StepForward, PLAIN, Key::Period),
    (Command::LastStep, PLAIN, Key::End),
    (Command::ToggleQuiz, PLAIN, Key::Q),
    (Command::MoveBack, PLAIN, Key::Backspace),
    (Command::Restart, PLAIN, Key::Home),
    (Command::Hint, PLAIN, Key::H),
    (Command::ShowFatalMove, PLAIN, Key::W),
    (Command::NextPuzzle, PLAIN, Key::N),
    (Command::EndPlaytest, PLAIN, Key::Escape),
    (Command::EndPlaytest, PLAIN, Key::P),
    (Command::EndPlaytest, PLAIN, Key::F5),
    (Command::Search, CTRL, Key::K),
    (Command::Shortcuts, PLAIN, Key::F1),
];

/// What is done with the pointer, or with keys that are no single command.
pub const GESTURES: &[(&str, &str)] = &[
    ("Use the tool; Esc cancels", "Drag"),
    ("Go on from the last stroke", "Shift+click"),
    ("Pick a cell's value", "Right-click or Alt+click"),
    ("Move the cursor or the knight", "Arrows"),
    ("Move the cursor without painting", "Ctrl+click"),
    ("Extend the selection", "Shift+arrows"),
    ("Move the selected cells", "Alt+arrows"),
    ("Type a value, then Enter or Tab", "A digit or −"),
    ("Pan", "Wheel, middle-drag or Space+drag"),
    ("Zoom about the pointer", "Ctrl+wheel or pinch"),
];

pub fn command_for(editor: &Editor, held: Modifiers, pressed: Key) -> Option<Command> {
    // Some layouts need Shift or AltGr for digits and punctuation, so only letters insist on none.
    let is_letter = pressed.name().len() == 1 && pressed.name().starts_with(char::is_alphabetic);
    let matches = |wanted: Modifiers| {
        if is_letter { held.matches_exact(wanted) } else { held.matches_logically(wanted) }
    };
    let bound = KEYS.iter().filter(|&&(_, modifiers, key)| key == pressed && matches(modifiers));
    bound.map(|&(command, ..)| command).find(|&command| editor.can_run(command))
}

pub fn has_key(command: Command) -> bool {
    KEYS.iter().any(|&(bound, ..)| bound == command)
}

pub fn keys_of(command: Command) -> Vec<String> {
    let spell = |&(_, modifiers, key): &(Command, Modifiers, Key)| {
        let name = if key == Key::Escape { "Esc" } else { key.symbol_or_name() };
        let prefix = |is_held: bool, text: &'static str| if is_held { text } else { "" };
        for_platform(&format!(
            "{}{}{name}",
            prefix(modifiers.command, "Ctrl+"),
            prefix(modifiers.shift, "Shift+")
        ))
    };
    KEYS.iter().filter(|&&(bound, ..)| bound == command).map(spell).collect()
}

/// Empty when it has none.
pub fn key_of(command: Command) -> String {
    keys_of(command).into_iter().next().unwrap_or_default()
}

pub fn for_platform(keys: &str) -> String {
    if cfg!(target_os = "macos") { keys.replace("Ctrl", "Cmd") } else { keys.into() }
}

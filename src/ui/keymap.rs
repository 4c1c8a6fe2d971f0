//! From the keys that commands declare to egui's, and back to words.

use std::sync::LazyLock;

use egui::{Key, Modifiers};

use crate::editor::{Command, Workspace};

static BINDINGS: LazyLock<Vec<(Command, Modifiers, Key)>> = LazyLock::new(|| {
    let bind = |command: Command| {
        command
            .keys()
            .iter()
            .filter_map(|keys| parse(keys))
            .map(move |(held, key)| (command, held, key))
    };
    Command::all().flat_map(bind).collect()
});

fn parse(keys: &str) -> Option<(Modifiers, Key)> {
    let key = Key::from_name(keys.rsplit('+').next()?)?;
    // Cmd+Tab belongs to the system.
    let is_control = cfg!(target_os = "macos") && key == Key::Tab;
    let ctrl = if is_control { Modifiers::CTRL } else { Modifiers::COMMAND };
    let named = [("Ctrl+", ctrl), ("Shift+", Modifiers::SHIFT), ("Alt+", Modifiers::ALT)];
    let held = named.into_iter().filter(|(name, _)| keys.contains(name));
    Some((held.fold(Modifiers::NONE, |all, (_, one)| all | one), key))
}

/// What is done with the pointer, or with keys that are no single command.
pub const GESTURES: &[(&str, &str)] = &[
    ("Use the tool; Esc cancels", "Drag"),
    ("Go on from the last stroke", "Shift+click"),
    ("Pick a cell's value", "Right-click or Alt+click"),
    ("Move the cursor or the knight", "Arrows"),
    ("Move the cursor without painting", "Ctrl+click"),
    ("Extend the selection", "Shift+arrows"),
    ("Jump, as in a spreadsheet", "Home, End, PageUp, Ctrl+arrows"),
    ("Move the selected cells; Enter drops them", "Alt+arrows"),
    ("Duplicate the selected cells", "Ctrl+drag"),
    ("Type a value, then Enter or Tab", "A digit or −"),
    ("Pan", "Wheel, middle-drag or Space+drag"),
    ("Zoom about the pointer", "Ctrl+wheel or pinch"),
];

/// Keys on which the Greek, Hebrew and Bulgarian layouts have punctuation and no Latin letter. egui
/// falls back to the key's place only for characters that it doesn't know.
const PUNCTUATION_FOR_LETTERS: [(Key, Key); 4] =
    [(Key::Semicolon, Key::Q), (Key::Slash, Key::Q), (Key::Comma, Key::Q), (Key::Quote, Key::W)];

/// `typed` is what the layout makes of the key, and `place` what a US keyboard has there.
pub fn command_for(
    workspace: &Workspace,
    held: Modifiers,
    typed: Key,
    place: Option<Key>,
) -> Option<Command> {
    // The Czech layout has + on its 1, and needs Shift for the digit.
    let is_digit = |key: &Key| key.symbol_or_name().starts_with(|c: char| c.is_ascii_digit());
    let digit =
        place.filter(|key| held.command && !held.shift && is_digit(key) && !is_digit(&typed));
    let letter = place.filter(|&key| PUNCTUATION_FOR_LETTERS.contains(&(typed, key)));
    [digit, Some(typed), letter]
        .into_iter()
        .flatten()
        .find_map(|key| bound_to(workspace, held, key))
}

fn bound_to(workspace: &Workspace, held: Modifiers, pressed: Key) -> Option<Command> {
    // Some layouts need Shift or AltGr for digits and punctuation, so those don't insist on none.
    let is_exact = pressed.symbol_or_name().starts_with(char::is_alphabetic);
    let matches = |wanted: Modifiers| {
        if is_exact { held.matches_exact(wanted) } else { held.matches_logically(wanted) }
    };
    let bound =
        BINDINGS.iter().filter(|&&(_, modifiers, key)| key == pressed && matches(modifiers));
    bound.map(|&(command, ..)| command).find(|&command| workspace.can_run(command))
}

pub fn has_key(command: Command) -> bool {
    !command.keys().is_empty()
}

pub fn keys_of(command: Command) -> Vec<String> {
    let spell = |keys: &&str| for_platform(&keys.replace("Plus", "+").replace('-', "−"));
    command.keys().iter().map(spell).collect()
}

/// Empty when it has none.
pub fn key_of(command: Command) -> String {
    keys_of(command).into_iter().next().unwrap_or_default()
}

pub fn for_platform(keys: &str) -> String {
    let has_command_key = cfg!(target_os = "macos") && !keys.ends_with("+Tab");
    if has_command_key { keys.replace("Ctrl", "Cmd") } else { keys.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_declared_key_is_one_that_egui_knows() {
        for keys in Command::all().flat_map(Command::keys) {
            assert!(parse(keys).is_some(), "{keys}");
        }
    }

    #[test]
    fn other_layouts_reach_the_commands_on_their_keycaps() {
        use crate::editor::ModeKind;
        let cells = crate::testing::grid("[[1]]").into();
        let workspace =
            crate::ui::App::detached(&egui::Context::default(), vec![cells], None).workspace;
        let (ctrl, design) = (Modifiers::COMMAND, Command::Mode(ModeKind::Design));
        for (layout, held, typed, place, command) in [
            ("Czech", ctrl, Key::Plus, Key::Num1, Some(design)),
            ("Czech", ctrl | Modifiers::SHIFT, Key::Num1, Key::Num1, Some(design)),
            ("Swiss", ctrl | Modifiers::SHIFT, Key::Plus, Key::Num1, Some(Command::ZoomIn)),
            ("French", ctrl, Key::Minus, Key::Num6, Some(Command::ZoomOut)),
            ("Greek", ctrl, Key::Semicolon, Key::Q, Some(Command::Quit)),
            ("Hebrew", ctrl, Key::Quote, Key::W, Some(Command::CloseTab)),
            ("Dvorak", ctrl, Key::Quote, Key::Q, None),
            ("Dvorak", Modifiers::NONE, Key::Semicolon, Key::Z, None),
        ] {
            assert_eq!(command_for(&workspace, held, typed, Some(place)), command, "{layout}");
        }
    }
}

//! From egui's keys to the editor's shortcuts, and from those to words.

use egui::{Event, Key, Modifiers};

use crate::editor::{Command, Keymap, Shortcut, Workspace};

/// Keys on which the Greek, Hebrew and Bulgarian layouts have punctuation and no Latin letter. egui
/// falls back to the key's place only for characters that it doesn't know.
const PUNCTUATION_FOR_LETTERS: [(Key, Key); 4] =
    [(Key::Semicolon, Key::Q), (Key::Slash, Key::Q), (Key::Comma, Key::Q), (Key::Quote, Key::W)];

/// A key as it was pressed.
#[derive(Clone, Copy)]
pub struct Keystroke {
    pub held: Modifiers,
    /// What the layout makes of the key.
    pub typed: Key,
    /// What a US keyboard has in that place.
    pub place: Option<Key>,
}

impl Keystroke {
    /// The keystroke behind an event. Those of the clipboard come as events of their own.
    pub fn of(event: &Event) -> Option<Self> {
        let with_ctrl = |typed| Some(Self { held: Modifiers::COMMAND, typed, place: None });
        match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                Some(Self { held: modifiers, typed: key, place: physical_key })
            }
            Event::Copy => with_ctrl(Key::C),
            Event::Cut => with_ctrl(Key::X),
            Event::Paste(_) | Event::PasteImage(_) => with_ctrl(Key::V),
            _ => None,
        }
    }

    /// The keys that it may stand for, with the likeliest first.
    fn keys(self) -> impl Iterator<Item = Key> {
        let Self { held, typed, place } = self;
        // The Czech layout has + on its 1, and needs Shift for the digit.
        let is_digit = |key: &Key| key.symbol_or_name().starts_with(|c: char| c.is_ascii_digit());
        let digit =
            place.filter(|key| held.command && !held.shift && is_digit(key) && !is_digit(&typed));
        let letter = place.filter(|&key| PUNCTUATION_FOR_LETTERS.contains(&(typed, key)));
        [digit, Some(typed), letter].into_iter().flatten()
    }

    fn shortcut_with(self, key: Key) -> Option<Shortcut> {
        // On macOS, Cmd stands for Ctrl, except that Cmd+Tab belongs to the system.
        let ctrl = self.held.command || self.held.ctrl && key == Key::Tab;
        if self.held.ctrl && !ctrl {
            return None;
        }
        let key = Shortcut::key_names().find(|name| Key::from_name(name) == Some(key))?;
        Some(Shortcut { ctrl, shift: self.held.shift, alt: self.held.alt, key })
    }

    /// The shortcut that it makes when a command is given a new key.
    pub fn shortcut(self) -> Option<Shortcut> {
        let shortcut = self.shortcut_with(self.keys().next()?)?;
        // Shift is a part of the `?` that it has typed.
        let is_punctuation = is_symbol(shortcut) && !shortcut.key.starts_with(char::is_numeric);
        Some(Shortcut { shift: shortcut.shift && !is_punctuation, ..shortcut })
    }

    /// The commands that it may be meant for, with the likeliest first.
    pub fn commands(self, keymap: &Keymap) -> impl Iterator<Item = Command> {
        // Some layouts need Shift or AltGr for digits and punctuation, so those don't insist on none.
        let with_fewer_modifiers = |exact: Shortcut| {
            let fewer = [(false, exact.alt), (exact.shift, false), (false, false)];
            let fewer = fewer.map(|(shift, alt)| Shortcut { shift, alt, ..exact });
            [exact].into_iter().chain(fewer).take(if is_symbol(exact) { 4 } else { 1 })
        };
        let shortcuts = self.keys().filter_map(move |key| self.shortcut_with(key));
        shortcuts.flat_map(with_fewer_modifiers).flat_map(|shortcut| keymap.commands(shortcut))
    }

    /// The command that it runs now.
    pub fn command(self, workspace: &Workspace) -> Option<Command> {
        self.commands(workspace.keymap()).find(|&command| workspace.can_run(command))
    }
}

/// Whether its key is a digit or punctuation.
fn is_symbol(shortcut: Shortcut) -> bool {
    shortcut.key == "Plus" || !shortcut.key.starts_with(char::is_alphabetic)
}

/// A shortcut as it is shown.
pub fn spell(shortcut: Shortcut) -> String {
    for_platform(&shortcut.to_string().replace("Plus", "+").replace('-', "−"))
}

/// All of a command's keys, as `F or G`, which is empty when it has none.
pub fn keys_of(keymap: &Keymap, command: Command) -> String {
    keymap.keys(command).map(spell).collect::<Vec<_>>().join(" or ")
}

/// A command's first key, which is empty when it has none.
pub fn key_of(keymap: &Keymap, command: Command) -> String {
    keymap.keys(command).next().map(spell).unwrap_or_default()
}

/// A hint with each `{}` filled by a command's key. There is none if one of them has no key.
pub fn hint(keymap: &Keymap, template: &str, commands: &[Command]) -> Option<String> {
    let mut text = String::new();
    for (index, words) in for_platform(template).split("{}").enumerate() {
        text += words;
        if let Some(&command) = commands.get(index) {
            text += &match keymap.keys(command).next().map(spell)?.as_str() {
                // These two are easily missed in a sentence.
                "," => "Comma".into(),
                "." => "Period".into(),
                key => key.to_owned(),
            };
        }
    }
    Some(text)
}

pub fn for_platform(keys: &str) -> String {
    let has_command_key = cfg!(target_os = "macos") && !keys.ends_with("+Tab");
    if has_command_key { keys.replace("Ctrl", "Cmd") } else { keys.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_a_shortcut_can_have_is_one_that_egui_knows() {
        for name in Shortcut::key_names() {
            let typed = Key::from_name(name).unwrap_or_else(|| panic!("{name}"));
            let pressed = Keystroke { held: Modifiers::NONE, typed, place: None };
            assert_eq!(pressed.shortcut().map(|it| it.key), Some(name));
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
            assert_eq!(
                Keystroke { held, typed, place: Some(place) }.command(&workspace),
                command,
                "{layout}"
            );
        }
    }
}

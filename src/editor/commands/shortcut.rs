//! A key with its modifiers, and how that is written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Command;
use crate::editor::ModeKind;
use crate::phrasing::excerpt;

/// The name of every key that a shortcut can have.
const KEYS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 \
    [ ] { } , . ; : ' ` / \\ | ? ! - = Plus Enter Esc Tab Space Backspace Delete Insert \
    Home End PageUp PageDown Up Down Left Right";

/// A key's name. serde would take a plain `&str` to be borrowed from the file.
type KeyName = &'static str;

/// A key, and the modifiers that are held with it. It is written as `Ctrl+Shift+S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Shortcut {
    /// Whether Ctrl is held, or on macOS Cmd.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
    /// One of [`Self::key_names`].
    pub key: KeyName,
}

impl Shortcut {
    pub fn key_names() -> impl Iterator<Item = &'static str> {
        KEYS.split_whitespace()
    }

    /// Why `command` can't have it: what it does already that is no command, and can't be changed.
    pub fn fixed_use(self, command: Command) -> Option<&'static str> {
        let types =
            !self.ctrl && (command.is_in(ModeKind::Design) || command.is_in(ModeKind::Inspect));
        Some(match self.key {
            _ if command.default_keys().contains(&self) => return None,
            "Up" | "Down" | "Left" | "Right" => "moves the cursor",
            "Home" | "End" if command.is_in(ModeKind::Design) => "moves the cursor",
            "PageUp" | "PageDown" if command.is_in(ModeKind::Design) && !self.ctrl => {
                "moves the cursor"
            }
            "Tab" if !self.ctrl => "goes to the next cell",
            "Esc" => "cancels",
            "Space" => "pans, with a drag",
            // The system keeps it to itself while the clipboard is empty.
            "V" if self.ctrl => "belongs to the clipboard",
            "I" if !self.ctrl && command.is_in(ModeKind::Inspect) => "answers ∞ in the quiz",
            key if types && "0 1 2 3 4 5 6 7 8 9 - Plus".split(' ').any(|it| it == key) => {
                "starts a number"
            }
            _ => return None,
        })
    }
}

impl FromStr for Shortcut {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let spelled = match text.trim().strip_suffix('+') {
            Some(rest) if rest.is_empty() || rest.trim_end().ends_with('+') => {
                format!("{rest}Plus")
            }
            _ => text.replace('−', "-"),
        };
        let mut parts = spelled.rsplit('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let key = Self::key_names().find(|key| key.eq_ignore_ascii_case(name));
        let key = key.ok_or_else(|| format!("“{}” names no key", excerpt(text, 40)))?;
        let mut shortcut = Self { ctrl: false, shift: false, alt: false, key };
        for modifier in parts {
            match modifier.to_lowercase().as_str() {
                "ctrl" | "control" | "cmd" | "command" => shortcut.ctrl = true,
                "shift" => shortcut.shift = true,
                "alt" | "option" => shortcut.alt = true,
                _ => return Err(format!("“{}” is not Ctrl, Shift or Alt", excerpt(modifier, 40))),
            }
        }
        Ok(shortcut)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (is_held, name) in [(self.ctrl, "Ctrl+"), (self.shift, "Shift+"), (self.alt, "Alt+")] {
            if is_held {
                f.write_str(name)?;
            }
        }
        f.write_str(self.key)
    }
}

impl TryFrom<String> for Shortcut {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> Self {
        shortcut.to_string()
    }
}

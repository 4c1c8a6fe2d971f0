//! What the user has chosen for the application as a whole.

use super::dialogs::Question;
use super::effect::Effect;
use super::own_files::{self, UpToDateFiles};
use super::{Host, KeyChange, Keymap};
use crate::storage::own::Stored;
use crate::storage::settings::{Setting, Settings};

/// This window's copy of the settings and the keys.
pub struct Preferences {
    settings: Settings,
    keymap: Keymap,
    /// What the user was last told is wrong with the file of keys.
    key_damage: Option<String>,
}

impl Preferences {
    pub fn new(host: &Host) -> Self {
        let settings = own_files::load(host).unwrap_or_default();
        Self { settings, keymap: Keymap::default(), key_damage: None }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub fn set(&mut self, setting: Setting) -> Effect {
        own_files::change(&mut self.settings, move |settings| settings.set(setting.clone()))
    }

    pub fn change_keys(&mut self, change: KeyChange) -> Effect {
        own_files::change(&mut self.keymap, move |keymap| keymap.change(&change))
    }

    /// Takes up the stored keys and recent files. How other windows look is their own affair.
    pub fn reload(&mut self, files: &UpToDateFiles<'_>) -> Effect {
        if let Some(Settings { recent, .. }) = files.load() {
            self.settings.recent = recent;
        }
        let Some(bytes) = files.bytes(Keymap::FILE) else { return Effect::None };
        let keymap = Keymap::read(&bytes);
        let told = self.key_damage.take();
        self.key_damage = keymap.as_ref().err().map(ToString::to_string);
        self.keymap = keymap.unwrap_or_default();
        match &self.key_damage {
            Some(damage) if self.key_damage != told => {
                let file = Keymap::FILE.name;
                let text = format!(
                    "In {file}, beside the settings: {damage}.\n\nThe default keys are in force until it is mended."
                );
                Effect::ask(Question::message("Can't read your keys", text))
            }
            _ => Effect::None,
        }
    }
}

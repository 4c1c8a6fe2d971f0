//! What the user has chosen for the application as a whole.

use super::effect::Effect;
use super::{Host, own_files};
use crate::storage::settings::{Setting, Settings};

/// This window's copy of the settings.
pub struct Preferences {
    settings: Settings,
}

impl Preferences {
    pub fn load(host: &Host) -> Self {
        Self { settings: own_files::load(host).unwrap_or_default() }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn set(&mut self, setting: Setting) -> Effect {
        own_files::change(&mut self.settings, move |settings| settings.set(setting.clone()))
    }

    /// Takes up the files that other windows have used. How those windows look is their own affair.
    pub fn reload(&mut self, host: &Host) -> Effect {
        if let Some(Settings { recent, .. }) = own_files::load(host) {
            self.settings.recent = recent;
        }
        Effect::None
    }
}

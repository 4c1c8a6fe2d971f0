//! The user's preferences, and the files that were used last.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::own::{Folder, OwnFile, Stored};
use crate::dungeon::Cell;
use crate::render::{Scale, View};

const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub recent: Vec<PathBuf>,
    pub swatches: [i32; 11],
    pub view: View,
    pub scale: Scale,
    pub shows_route: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_runner_up: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shows_greedy: bool,
    /// Whether the colours span what is in view, and not the whole dungeon.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scales_to_view: bool,
    /// Whether the offer of the guided lesson has been taken or declined.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub knows_tour: bool,
    pub theme: Theme,
    pub interface_percent: u16,
    pub window: Option<WindowGeometry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub generate: Option<GenerateSettings>,
    /// The keys of other releases, which are kept. Earlier ones stored the player's progress here.
    #[serde(flatten)]
    pub other_keys: Map<String, Value>,
}

/// One of the [`Settings`], with its new value.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// A file that has just been opened or saved.
    Recent(PathBuf),
    Swatch {
        index: usize,
        value: i32,
    },
    View(View),
    Scale(Scale),
    ShowsRoute(bool),
    ShowsRunnerUp(bool),
    ShowsGreedy(bool),
    ScalesToView(bool),
    KnowsTour,
    Theme(Theme),
    InterfacePercent(u16),
    Window(WindowGeometry),
    Generate(GenerateSettings),
}

/// What the Generate dialog starts with, once it has been used. The maximum HP is the level's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GenerateSettings {
    pub rows: usize,
    pub columns: usize,
    pub hp: i32,
    pub gap: u32,
    pub wall_percent: u8,
    pub seed: u64,
    pub unique: bool,
    pub tricky: bool,
    pub foresight: Option<u8>,
    pub deceptive: bool,
    /// The list of values as it was typed. It is empty if they were the file's kinds, or any.
    pub values: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];

    pub fn name(self) -> &'static str {
        match self {
            Self::System => "Follow the System",
            Self::Light => "Light",
            Self::Dark => "Dark",
        }
    }
}

/// The window's size when it isn't maximised, in points at an interface scale of 100%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowGeometry {
    pub size: [u16; 2],
    pub maximized: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            swatches: [-20, -10, -5, -3, -1, 0, 1, 3, 5, 10, 20],
            view: View::default(),
            scale: Scale::default(),
            shows_route: true,
            shows_runner_up: false,
            shows_greedy: false,
            scales_to_view: false,
            knows_tour: false,
            theme: Theme::System,
            interface_percent: 100,
            window: None,
            generate: None,
            other_keys: Map::new(),
        }
    }
}

impl Stored for Settings {
    const FILE: OwnFile =
        OwnFile { name: "settings.json", folder: Folder::Settings, holds: "the settings" };

    /// Whatever is missing or damaged takes its default, key by key.
    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        let stored: Map<String, Value> = serde_json::from_slice(json)?;
        let mut settings = Self::default();
        for (key, value) in stored {
            settings = settings.with_key(key, value).unwrap_or(settings);
        }
        Ok(settings)
    }
}

impl Settings {
    pub const INTERFACE_PERCENTS: [u16; 6] = [75, 100, 125, 150, 175, 200];

    /// These settings with one key changed, if they are then valid.
    fn with_key(&self, key: String, value: Value) -> Option<Self> {
        let mut json = serde_json::to_value(self).ok()?;
        json[key] = value;
        serde_json::from_value(json).ok().filter(|settings: &Self| {
            Self::INTERFACE_PERCENTS.contains(&settings.interface_percent)
                && settings.swatches.iter().all(|&value| Cell::new(value.into()).is_ok())
        })
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            // JSON can't hold a path that isn't Unicode.
            Setting::Recent(path) if path.to_str().is_none() => {}
            Setting::Recent(path) => {
                self.recent.retain(|known| *known != path);
                self.recent.insert(0, path);
                self.recent.truncate(MOST_RECENT);
            }
            Setting::Swatch { index, value } => self.swatches[index] = value,
            Setting::View(view) => self.view = view,
            Setting::Scale(scale) => self.scale = scale,
            Setting::ShowsRoute(is_on) => self.shows_route = is_on,
            Setting::ShowsRunnerUp(is_on) => self.shows_runner_up = is_on,
            Setting::ShowsGreedy(is_on) => self.shows_greedy = is_on,
            Setting::ScalesToView(is_on) => self.scales_to_view = is_on,
            Setting::KnowsTour => self.knows_tour = true,
            Setting::Theme(theme) => self.theme = theme,
            Setting::InterfacePercent(percent) => self.interface_percent = percent,
            Setting::Window(window) => self.window = Some(window),
            Setting::Generate(generate) => self.generate = Some(generate),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded(text: &str) -> Settings {
        Settings::read(text.as_bytes()).unwrap_or_default()
    }

    #[test]
    fn damage_costs_only_the_damaged_keys() {
        assert_eq!(loaded("{\"theme\": \"da"), Settings::default());
        let settings = loaded(
            r#"{"interface_percent": 0, "swatches": [1], "theme": "dark", "view": 7, "new": 1}"#,
        );
        let other_keys = Map::from_iter([("new".into(), 1.into())]);
        assert_eq!(settings, Settings { theme: Theme::Dark, other_keys, ..Settings::default() });
    }

    #[test]
    fn the_first_settings_format_opens_whole() {
        let text = include_str!("../../tests/fixtures/v1/settings.json");
        assert_eq!(
            serde_json::to_value(loaded(text)).unwrap(),
            serde_json::from_str::<Value>(text).unwrap()
        );
    }
}

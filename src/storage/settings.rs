//! What is remembered between runs.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::FileWriter;
use super::attempt::Attempt;
use crate::dungeon::Cell;
use crate::render::{Scale, View};

const FILE: &str = "settings.json";
const MOST_ATTEMPTS: usize = 1000;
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
    /// The colours span what is in view, and not the whole dungeon.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scales_to_view: bool,
    pub theme: Theme,
    pub interface_percent: u16,
    pub window: Option<WindowGeometry>,
    /// The puzzles that have been won: a built-in one by its id, and others by a digest.
    pub solved: BTreeSet<String>,
    /// The most that each of those has earned.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stars: BTreeMap<String, u8>,
    /// The latest comes last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) attempts: Vec<(String, Attempt)>,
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

/// In points, at an interface scale of 100%.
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
            theme: Theme::System,
            interface_percent: 100,
            window: None,
            solved: BTreeSet::new(),
            stars: BTreeMap::new(),
            attempts: Vec::new(),
        }
    }
}

impl Settings {
    pub const INTERFACE_PERCENTS: [u16; 6] = [75, 100, 125, 150, 175, 200];

    /// Whatever is missing or damaged takes its default, key by key.
    pub fn load(folder: &Path) -> Self {
        let bytes = std::fs::read(folder.join(FILE)).unwrap_or_default();
        let stored: Map<String, Value> = serde_json::from_slice(&bytes).unwrap_or_default();
        stored.into_iter().fold(Self::default(), |settings, (key, value)| {
            settings.with(key, value).unwrap_or(settings)
        })
    }

    pub fn attempt(&self, key: &str) -> Option<&Attempt> {
        self.attempts.iter().rfind(|(known, _)| known == key).map(|(_, attempt)| attempt)
    }

    pub fn keep_attempt(&mut self, key: String, attempt: Attempt) {
        self.attempts.retain(|(known, _)| *known != key);
        self.attempts.extend((attempt != Attempt::default()).then_some((key, attempt)));
        self.attempts.drain(..self.attempts.len().saturating_sub(MOST_ATTEMPTS));
    }

    fn with(&self, key: String, value: Value) -> Option<Self> {
        let mut json = serde_json::to_value(self).ok()?;
        json[key] = value;
        serde_json::from_value(json).ok().filter(|settings: &Self| {
            Self::INTERFACE_PERCENTS.contains(&settings.interface_percent)
                && settings.swatches.iter().all(|&value| Cell::new(value.into()).is_ok())
        })
    }

    pub fn save(&self, folder: &Path) -> io::Result<()> {
        let mut merged = self.clone();
        // Another window may have won puzzles meanwhile.
        merged.solved.extend(Self::load(folder).solved);
        // JSON can't hold a path that isn't Unicode.
        merged.recent.retain(|path| path.to_str().is_some());
        std::fs::create_dir_all(folder)?;
        let json = serde_json::to_vec_pretty(&merged)?;
        FileWriter::new(None).write(&folder.join(FILE), &|out| out.write_all(&json)).map(drop)
    }

    pub fn remember(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MOST_RECENT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loaded(text: &str) -> Settings {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(FILE), text).unwrap();
        Settings::load(folder.path())
    }

    #[test]
    fn damage_costs_only_the_damaged_keys() {
        assert_eq!(loaded("{\"theme\": \"da"), Settings::default());
        let settings = loaded(
            r#"{"interface_percent": 0, "swatches": [1], "theme": "dark", "view": 7, "new": 1}"#,
        );
        assert_eq!(settings, Settings { theme: Theme::Dark, ..Settings::default() });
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

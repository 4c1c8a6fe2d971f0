//! The player's stars, and the runs that are still in hand.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::own::{Folder, OwnFile, Stored};
use crate::play::Help;

const MOST_RUNS: usize = 1000;

/// A run as it is stored, so that it is there on return.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRun {
    /// A letter for each move, such as `RRD`.
    pub moves: String,
    #[serde(flatten)]
    pub help: Help,
    /// Whether it has moved on since the last attempt ended.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_attempting: bool,
}

/// How far the player has come. A built-in level's stars go by its id, and any other's by a digest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PlayerProgress {
    solved: BTreeSet<String>,
    /// The most stars that each solved level has earned.
    stars: BTreeMap<String, u8>,
    /// The runs in hand, with the latest last.
    #[serde(rename = "attempts")]
    runs: Vec<(String, SavedRun)>,
}

impl Stored for PlayerProgress {
    const FILE: OwnFile =
        OwnFile { name: "progress.json", folder: Folder::State, holds: "your progress" };

    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        Ok(Self::from_keys(&serde_json::from_slice(json)?))
    }
}

impl PlayerProgress {
    /// Takes the progress from among a file's keys. A damaged key costs only itself.
    pub fn from_keys(keys: &Map<String, Value>) -> Self {
        fn read<T: Default + DeserializeOwned>(value: Option<&Value>) -> T {
            value.and_then(|value| T::deserialize(value).ok()).unwrap_or_default()
        }
        Self {
            solved: read(keys.get("solved")),
            stars: read(keys.get("stars")),
            runs: read(keys.get("attempts")),
        }
    }

    pub fn has_solved(&self, level: &str) -> bool {
        self.solved.contains(level)
    }

    /// A level's best result. One that was solved before there were stars has one.
    pub fn stars(&self, level: &str) -> u8 {
        self.stars.get(level).map_or(self.has_solved(level).into(), |&stars| stars.min(3))
    }

    /// Marks a level as solved. Its stars never fall.
    pub fn record_win(&mut self, level: String, stars: u8) {
        self.solved.insert(level.clone());
        let best = self.stars.entry(level).or_default();
        *best = stars.max(*best);
    }

    pub fn run(&self, key: &str) -> Option<&SavedRun> {
        self.runs.iter().rfind(|(known, _)| known == key).map(|(_, run)| run)
    }

    /// Keeps `run` in the place of any other under `key`. Past the limit, the oldest goes.
    pub fn record_run(&mut self, key: String, run: SavedRun) {
        self.runs.retain(|(known, _)| *known != key);
        if run != SavedRun::default() {
            self.runs.push((key, run));
        }
        self.runs.drain(..self.runs.len().saturating_sub(MOST_RUNS));
    }

    /// Adds what `earlier` has and this lacks.
    pub fn include(&mut self, earlier: &Self) {
        self.solved.extend(earlier.solved.iter().cloned());
        for (level, &stars) in &earlier.stars {
            self.record_win(level.clone(), stars);
        }
        for (key, run) in &earlier.runs {
            if self.run(key).is_none() {
                self.record_run(key.clone(), run.clone());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_progress_format_opens_whole() {
        let text = include_str!("../../tests/fixtures/v3/progress.json");
        let progress = PlayerProgress::read(text.as_bytes()).unwrap();
        assert_eq!(serde_json::to_value(progress).unwrap(), text.parse::<Value>().unwrap());
    }
}

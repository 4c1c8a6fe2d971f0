//! The attempts that this user has made in Play, and the results that others have sent.

use serde::{Deserialize, Serialize};

use super::own::{Folder, OwnFile, Stored};
use crate::format::results::MOST_ATTEMPTS;
use crate::playtest::Collection;

/// A level's attempts are kept until they have this many moves in all. The page has the same limit.
const MOST_MOVES: usize = 100_000;
const MOST_LEVELS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AttemptLog {
    /// A random number, from which the ids of this user's results are made.
    seed: Option<u64>,
    /// Each level's id and the moves of its attempts, with the level that was played last at the end.
    levels: Vec<(String, Vec<String>)>,
}

impl Stored for AttemptLog {
    const FILE: OwnFile =
        OwnFile { name: "attempts.json", folder: Folder::State, holds: "your attempts" };

    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(json)
    }
}

impl AttemptLog {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_default()
    }

    pub fn attempts(&self, level: &str) -> &[String] {
        self.levels.iter().rfind(|(id, _)| id == level).map_or(&[], |(_, attempts)| attempts)
    }

    /// Adds an attempt. The log takes `seed` as its own if it has none yet.
    pub fn add(&mut self, level: &str, moves: &str, seed: u64) {
        self.seed.get_or_insert(seed);
        let known = self.levels.iter().position(|(id, _)| id == level);
        let mut attempts = known.map(|index| self.levels.remove(index).1).unwrap_or_default();
        let length = attempts.iter().map(String::len).sum::<usize>() + moves.len();
        if attempts.len() < MOST_ATTEMPTS && length <= MOST_MOVES {
            attempts.push(moves.into());
        }
        self.levels.push((level.into(), attempts));
        self.levels.drain(..self.levels.len().saturating_sub(MOST_LEVELS));
    }
}

impl Stored for Collection {
    const FILE: OwnFile =
        OwnFile { name: "results.json", folder: Folder::State, holds: "the results" };

    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_slice(json)
    }

    fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec(self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn the_first_formats_open_whole() {
        fn assert_opens<T: Stored>(text: &str) {
            let stored = T::read(text.as_bytes()).unwrap();
            assert_eq!(serde_json::to_value(stored).unwrap(), text.parse::<Value>().unwrap());
        }
        assert_opens::<AttemptLog>(include_str!("../../tests/fixtures/v3/attempts.json"));
        assert_opens::<Collection>(include_str!("../../tests/fixtures/v3/results.json"));
    }
}

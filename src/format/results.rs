//! Playtest results: one player's attempts, as a page or Play saves them.
//!
//! They come from other people, and often by way of a chat, so they are looked for within any text.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::{Error, text};
use crate::dungeon::Direction;
use crate::phrasing::{count, excerpt, grouped};

const FORMAT: &str = "dungeonlab-results";
const VERSION: u32 = 1;
/// The most bytes in one file or paste.
const MOST_BYTES: usize = 4 << 20;
/// How far into a text the first results are looked for, when it may well be a dungeon.
const HEAD: usize = 1 << 16;
const MOST_LEVELS: usize = 1000;
pub(crate) const MOST_ATTEMPTS: usize = 1000;

/// One player's attempts at one dungeon or pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Results {
    format: String,
    version: u32,
    /// A random number, which is the same each time that this player saves.
    pub id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub player: String,
    /// The title of the dungeon or the pack.
    #[serde(default)]
    pub pack: String,
    pub levels: Vec<LevelResults>,
}

/// The results that were found where a dungeon was looked for.
#[derive(Debug)]
pub struct Received(pub(crate) Vec<Results>);

/// The attempts at one level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct LevelResults {
    /// Its place in the pack that was played, from 1.
    pub level: usize,
    /// A digest of its cells, its maximum HP and `start_hp`.
    pub id: String,
    pub start_hp: i32,
    /// Its rows and its columns.
    pub size: [usize; 2],
    /// The moves of each, such as `RRD`, from the first attempt on.
    pub attempts: Vec<String>,
}

impl Results {
    pub fn new(id: String, pack: String, levels: Vec<LevelResults>) -> Self {
        Self { format: FORMAT.into(), version: VERSION, id, player: String::new(), pack, levels }
    }

    /// As one line of JSON.
    pub fn text(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers can always be written")
    }

    pub fn attempts(&self) -> usize {
        self.levels.iter().map(|level| level.attempts.len()).sum()
    }

    pub fn moves(&self) -> usize {
        self.levels.iter().flat_map(|level| &level.attempts).map(String::len).sum()
    }

    /// The player's name, as it is safe to show.
    pub fn player_name(&self) -> String {
        match self.player.trim() {
            "" => format!("Player {}", excerpt(&self.id, 4).trim_end_matches('…')),
            name => excerpt(name, 60),
        }
    }

    /// What a message calls the players of some results.
    pub fn whose(all: &[Self]) -> String {
        let players = all.iter().map(|it| &it.id).collect::<HashSet<_>>().len();
        if players == 1 { all[0].player_name() } else { count(players, "player") }
    }

    /// What a message calls the dungeon or the pack that was played.
    pub fn pack_name(&self) -> String {
        match (self.pack.trim(), self.levels.first()) {
            ("", Some(LevelResults { level, size: [rows, columns], .. })) => {
                format!("an untitled puzzle whose level {level} is {rows} × {columns}")
            }
            (title, _) => format!("“{}”", excerpt(title, 80)),
        }
    }

    fn check(&self) -> Result<(), String> {
        if self.id.is_empty() {
            return Err("they have no id".into());
        } else if self.attempts() == 0 {
            return Err("they hold no attempt".into());
        }
        let mut is_listed = [false; MOST_LEVELS + 1];
        for LevelResults { level, attempts, .. } in &self.levels {
            if !(1..=MOST_LEVELS).contains(level) {
                return Err(format!("no pack has a level {level}"));
            } else if std::mem::replace(&mut is_listed[*level], true) {
                return Err(format!("level {level} is there twice"));
            } else if attempts.len() > MOST_ATTEMPTS {
                let limit = grouped(MOST_ATTEMPTS as u64);
                return Err(format!("level {level} is past the limit of {limit} attempts"));
            }
            let is_move =
                |letter| letter == Direction::Right.letter() || letter == Direction::Down.letter();
            if let Some(moves) =
                attempts.iter().find(|it| it.is_empty() || !it.chars().all(is_move))
            {
                return Err(format!(
                    "“{}” in level {level} is no list of moves",
                    excerpt(moves, 20)
                ));
            }
        }
        Ok(())
    }
}

/// `text` without the line breaks and the curly quotes that a mail or a chat may have put in.
fn as_saved(text: &str) -> String {
    let text = text.replace(['\r', '\n'], "");
    // One chat may hold results with either kind of quote, and each one's mark shows which it has.
    let mut is_curly = find_mark(&text).is_none();
    let straightened = |part: &str| {
        if part.contains(FORMAT) {
            is_curly = find_mark(part).is_none() && part.contains(&format!("{FORMAT}”"));
        }
        if is_curly { part.replace(['“', '”'], "\"") } else { part.into() }
    };
    text.split_inclusive('{').map(straightened).collect()
}

/// Where the first key that marks results is.
fn find_mark(text: &str) -> Option<usize> {
    let key_before = |(at, _): (usize, &str)| {
        let key = text[..at].trim_end().strip_suffix(':')?.trim_end();
        Some(key.strip_suffix("\"format\"")?.len())
    };
    text.match_indices(&format!("\"{FORMAT}\"")).find_map(key_before)
}

pub(crate) fn are_in(text: &str) -> bool {
    find_mark(&as_saved(&text[..text.floor_char_boundary(HEAD)])).is_some()
}

/// All the results in a file or a paste, of which there is at least one.
pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Results>, Error> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::content("results are limited to 4 MiB a file"));
    }
    let text = as_saved(&text::decode(bytes)?.content);
    let (mut rest, mut found) = (text.as_str(), Vec::new());
    while let Some(mark) = find_mark(rest) {
        let (results, length) = read_around(rest, mark).map_err(|cause| match found.last() {
            Some(last) => {
                Error::content(format!("after those of {}, {cause}", Results::player_name(last)))
            }
            None => cause,
        })?;
        found.push(results);
        rest = &rest[length..];
    }
    if found.is_empty() { Err(Error::content("it holds no playtest results")) } else { Ok(found) }
}

/// Where the last brace is that `text` leaves open. A program may have put the levels, which are
/// objects too, before the mark.
fn open_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().rposition(|byte| {
        depth += i32::from(byte == b'}') - i32::from(byte == b'{');
        depth < 0
    })
}

/// Reads the object that has its mark at `mark`, and returns where it ends.
fn read_around(text: &str, mark: usize) -> Result<(Results, usize), Error> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let damaged = |cause: &str| Error::content(format!("these results are damaged: {cause}"));
    let start = open_brace(&text[..mark]).ok_or_else(|| damaged("their start is missing"))?;
    let object = || serde_json::Deserializer::from_str(&text[start..]);
    if let Ok(Versioned { version }) = Versioned::deserialize(&mut object())
        && version > VERSION
    {
        return Err(Error::content("these results are from a newer Dungeon Lab"));
    }
    let mut objects = object().into_iter::<Results>();
    let results = match objects.next() {
        Some(Ok(results)) => results,
        Some(Err(cause)) if cause.is_data() => {
            let cause = cause.to_string();
            return Err(damaged(&excerpt(cause.split(" at line ").next().unwrap_or(&cause), 120)));
        }
        _ => return Err(damaged("they are cut off or garbled")),
    };
    results.check().map_err(|cause| damaged(&cause))?;
    Ok((results, start + objects.byte_offset()))
}

//! The keys that are in force: the defaults, and the user's changes to them.

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Serialize};

use super::{Command, Shortcut};
use crate::editor::ModeKind;
use crate::phrasing::excerpt;
use crate::storage::own::{Folder, OwnFile, Stored};

/// A change to the [`Keymap`].
#[derive(Clone, Debug, PartialEq)]
pub enum KeyChange {
    /// Gives a command these keys and no others, and takes them from any command in conflict.
    Bind(Command, Vec<Shortcut>),
    ResetAll,
}

/// The id of a command that exists.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct KnownId(String);

impl TryFrom<String> for KnownId {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        if Command::all().any(|command| command.id() == id) {
            Ok(Self(id))
        } else {
            Err(format!("“{}” names no command", excerpt(&id, 60)))
        }
    }
}

/// Which key runs which command.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Keymap {
    /// The keys that differ from the defaults, by the command's id.
    changed: BTreeMap<String, Vec<Shortcut>>,
    #[serde(skip)]
    in_force: Vec<(Command, Shortcut)>,
}

impl Default for Keymap {
    fn default() -> Self {
        Self::with(BTreeMap::new())
    }
}

impl Stored for Keymap {
    const FILE: OwnFile =
        OwnFile { name: "keys.json", folder: Folder::Settings, holds: "the keys" };

    fn parse(json: &[u8]) -> serde_json::Result<Self> {
        let changed: BTreeMap<KnownId, Vec<Shortcut>> = serde_json::from_slice(json)?;
        let keymap =
            Self::with(changed.into_iter().map(|(KnownId(id), keys)| (id, keys)).collect());
        for &(command, key) in &keymap.in_force {
            if let Some(fixed) = key.fixed_use(command) {
                let id = command.id();
                return Err(serde_json::Error::custom(format!(
                    "“{id}” can't have {key}, which {fixed}"
                )));
            }
        }
        Ok(keymap)
    }
}

/// Whether two commands can't share `key`. They can if no mode has both, or they do so by default.
fn clash(a: Command, b: Command, key: Shortcut) -> bool {
    let is_shared_by_default = [a, b].iter().all(|command| command.default_keys().contains(&key));
    a != b
        && !is_shared_by_default
        && ModeKind::ALL.iter().any(|&mode| a.is_in(mode) && b.is_in(mode))
}

impl Keymap {
    /// The keys that follow from some changes. A key that the user chose beats a default.
    fn with(changed: BTreeMap<String, Vec<Shortcut>>) -> Self {
        let (chosen, others): (Vec<_>, Vec<_>) =
            Command::all().partition(|it| changed.contains_key(&it.id()));
        let mut in_force = Vec::new();
        for command in chosen.into_iter().chain(others) {
            for key in changed.get(&command.id()).cloned().unwrap_or_else(|| command.default_keys())
            {
                let is_taken = |&(other, taken): &(_, _)| {
                    taken == key && (other == command || clash(command, other, key))
                };
                if !in_force.iter().any(is_taken) {
                    in_force.push((command, key));
                }
            }
        }
        Self { changed, in_force }
    }

    /// A command's keys, of which menus show the first.
    pub fn keys(&self, command: Command) -> impl Iterator<Item = Shortcut> {
        self.in_force.iter().filter(move |(bound, _)| *bound == command).map(|&(_, key)| key)
    }

    /// The commands that have a key. Where there are several, it runs the one that can run.
    pub fn commands(&self, key: Shortcut) -> impl Iterator<Item = Command> {
        self.in_force.iter().filter(move |(_, bound)| *bound == key).map(|&(command, _)| command)
    }

    pub fn is_changed(&self, command: Command) -> bool {
        !self.keys(command).eq(command.default_keys())
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The commands that would lose a key if `command` were given `keys`, each with that key.
    pub fn conflicts(&self, command: Command, keys: &[Shortcut]) -> Vec<(Command, Shortcut)> {
        let loses =
            |&(other, key): &(Command, Shortcut)| keys.contains(&key) && clash(command, other, key);
        self.in_force.iter().copied().filter(loses).collect()
    }

    pub(in crate::editor) fn change(&mut self, change: &KeyChange) {
        let KeyChange::Bind(command, keys) = change else { return *self = Self::default() };
        let mut changed = self.changed.clone();
        let mut set = |command: Command, keys: Vec<Shortcut>| {
            if keys == command.default_keys() {
                changed.remove(&command.id());
            } else {
                changed.insert(command.id(), keys);
            }
        };
        for (loser, _) in self.conflicts(*command, keys) {
            set(loser, self.keys(loser).filter(|key| !keys.contains(key)).collect());
        }
        set(*command, keys.clone());
        *self = Self::with(changed);
    }
}

//! What each tile of a map stands for, as a value that can be edited and undone.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kinds::MapKinds;
use super::map::{Map, Values};
use crate::dungeon::Kind;
use crate::format::legend::Meaning;

/// What a tile stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TileValue {
    pub meaning: Meaning,
    /// It is empty for a tile that is the first kind of its value, whichever that is.
    pub class: String,
    /// The name of the kind that its class is. It differs where a class has several values.
    name: String,
    /// Whether that kind has been removed.
    pub is_removed: bool,
}

type ByKey = BTreeMap<String, TileValue>;

/// The tiles that have a meaning, by their keys. Cloning is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "ByKey", into = "ByKey")]
pub(crate) struct TileValues(Arc<ByKey>);

impl From<ByKey> for TileValues {
    fn from(tiles: ByKey) -> Self {
        Self(Arc::new(tiles))
    }
}

impl From<TileValues> for ByKey {
    fn from(values: TileValues) -> Self {
        Arc::unwrap_or_clone(values.0)
    }
}

impl TileValues {
    /// It leaves out a spare tile without a class, which may only happen to have a kind's value.
    pub(super) fn of(map: &Map<'_>, values: &Values, kinds: &MapKinds<'_>) -> Self {
        let mut tiles = ByKey::new();
        for (&number, meaning) in values {
            let Ok(meaning) = *meaning else { continue };
            let class = map.class_of(number);
            let is_used = || map.layers.iter().any(|layer| layer.uses.contains_key(&number));
            if class.is_empty() && map.has_valid_hp(number) && !is_used() {
                continue;
            }
            let kind = meaning.cell().and_then(|cell| kinds.index_of(class, cell));
            let name = kind.map_or(class, |index| &kinds.list[index].name).into();
            let tile = TileValue { meaning, class: class.into(), name, is_removed: false };
            tiles.insert(map.key_of(number), tile);
        }
        tiles.into()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<(String, TileValue)>()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&String, &TileValue)> {
        self.0.iter()
    }

    /// These values, with those of `newer` in their place wherever both have the tile.
    pub(super) fn updated_from(&self, newer: &Self) -> Self {
        let newest = |(key, own): (&String, &TileValue)| {
            (key.clone(), newer.0.get(key).unwrap_or(own).clone())
        };
        self.iter().map(newest).collect::<ByKey>().into()
    }

    /// These values, and those of `others` for the tiles that these lack.
    pub(super) fn filled_from(&self, others: &Self) -> Self {
        let all = others.iter().chain(self.iter());
        all.map(|(key, tile)| (key.clone(), tile.clone())).collect::<ByKey>().into()
    }

    pub fn meaning(&self, key: &str) -> Option<Meaning> {
        Some(self.0.get(key)?.meaning)
    }

    /// The values after one edit has made the `new` kinds of the `old`. That may be a renaming.
    pub fn after_edit(&self, old: &[Kind], new: &[Kind]) -> Self {
        self.following(old, new, |index| {
            let is_renamed = old.len() == new.len() && new[index].namesake_in(old).is_none();
            old[index].namesake_in(new).or(is_renamed.then_some(index))
        })
    }

    /// The values when each of the `old` kinds has become the one of its name among the `new`.
    pub(super) fn by_name(&self, old: &[Kind], new: &[Kind]) -> Self {
        self.following(old, new, |index| old[index].namesake_in(new))
    }

    /// Each tile goes with its kind, to the one of the `new` whose index `successor` gives.
    fn following(
        &self,
        old: &[Kind],
        new: &[Kind],
        successor: impl Fn(usize) -> Option<usize>,
    ) -> Self {
        if old.is_empty() || old == new {
            return self.clone();
        }
        let mut tiles = ByKey::from(self.clone());
        for tile in tiles.values_mut() {
            let Some(index) = tile.index_in(old) else { continue };
            match successor(index) {
                Some(index) => tile.become_kind(new, index),
                None => tile.is_removed = !tile.class.is_empty(),
            }
        }
        tiles.into()
    }
}

impl TileValue {
    fn index_in(&self, kinds: &[Kind]) -> Option<usize> {
        let cell = self.meaning.cell()?;
        let is_own = |kind: &Kind| self.class.is_empty() || kind.name == self.name;
        kinds.iter().position(|kind| kind.cell == cell && is_own(kind))
    }

    fn become_kind(&mut self, kinds: &[Kind], index: usize) {
        let kind = &kinds[index];
        self.meaning = Meaning::Cell(kind.cell);
        self.is_removed = false;
        let needs_class = !self.class.is_empty() || Kind::occupant(kinds, index).rank > 0;
        if needs_class && self.name != kind.name {
            self.class.clone_from(&kind.name);
            self.name.clone_from(&kind.name);
        }
    }
}

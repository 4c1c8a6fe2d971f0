//! Giving the tiles of a Tiled map new values, as an edit that can be undone.

use super::{FileUpdate, OpenFile};
use crate::dungeon::{Contents, Dungeon};
use crate::editor::Host;
use crate::editor::effect::Effect;
use crate::editor::jobs::{Job, Purpose, SLOW};
use crate::format::Relation;
use crate::format::legend::Meaning;
use crate::format::tiled::update::{NoPictures, Update};
use crate::format::tiled::{TileMemory, TileValues};

const LABEL: &str = "Tile Values";

impl OpenFile {
    /// What the tiles of its map stand for, with the changes that have not been saved.
    pub(in crate::editor) fn tile_values(&self) -> &TileValues {
        &self.header.tiles
    }

    /// What is known of the tiles of its map, which are to have these values.
    pub(super) fn tile_memory(&self, values: TileValues) -> Option<TileMemory> {
        Some(self.link()?.tiles.as_ref()?.with_values(values))
    }

    /// Starts the job that finds the cells of these tiles. Only the map can tell which those are, so
    /// the dungeon is saved into a copy of it in memory, and that is read with the new meanings.
    pub(super) fn set_tile_values(&self, meanings: Vec<(String, Meaning)>, host: &Host) -> Effect {
        let (Some(link), Contents::Dungeon(dungeon)) = (self.link(), self.committed()) else {
            return Effect::None;
        };
        if meanings.is_empty() {
            return Effect::None;
        }
        let (disk, path, choices) = (host.disk.clone(), link.path.clone(), link.choices.clone());
        let tiles = self.tile_memory(self.header.tiles.clone());
        let job = Job::start(host, SLOW, move |progress| {
            let update = Update {
                dungeon: &dungeon,
                relation: Relation::Source,
                choices: &choices,
                tiles: tiles.as_ref(),
                folder: path.parent(),
                pictures: &NoPictures,
                progress,
            };
            match disk.load(&path).and_then(|bytes| update.with_meanings(&bytes, meanings)) {
                Ok((dungeon, values)) => FileUpdate::TileValues(Box::new(dungeon), values).into(),
                Err(cause) => Effect::warning(format_args!(
                    "the tiles keep their values, since the map can't hold this dungeon: {cause}"
                )),
            }
        });
        Effect::Wait(Purpose::Command(LABEL), job)
    }

    pub(super) fn take_tile_values(&mut self, dungeon: Dungeon, values: TileValues) -> Effect {
        self.replace_contents(LABEL, dungeon.into(), values)
    }
}

//! Keeping a recovery copy of a file for as long as it isn't safe on disk.

use std::time::{Duration, Instant};

use super::{Access, FileVersion, OpenFile, SaveState};
use crate::editor::Host;
use crate::format::tiled::UnsavedTiles;
use crate::storage::recovery::Note;

/// A stroke changes the cells in every frame, which is too often to take a snapshot of them all.
const PAUSE_IN_STROKE: Duration = Duration::from_millis(250);

/// What a file's recovery copy was last made from, and when.
pub(super) struct RecoveryCopy {
    version: FileVersion,
    note: Note,
    at: Instant,
}

impl OpenFile {
    pub(in crate::editor) fn keep_recovery(&mut self, host: &Host) {
        let now = host.scheduler.now();
        if self.save_state() == SaveState::Saved {
            if self.recovery_copy.take().is_some() {
                host.recovery.discard(self.id);
            }
        } else if self.recovery_due(now).is_some_and(|due| due <= now) {
            let note = self.note();
            host.recovery.keep(self.id, self.contents(), note.clone());
            self.recovery_copy = Some(RecoveryCopy { version: self.version(), note, at: now });
        }
    }

    /// When the next copy is to be made, unless the last is up to date or none is needed.
    pub(super) fn recovery_due(&self, now: Instant) -> Option<Instant> {
        match &self.recovery_copy {
            _ if self.save_state() == SaveState::Saved => None,
            Some(copy) if copy.version == self.version() && copy.note == self.note() => None,
            Some(copy) if self.level().is_in_gesture() => Some(copy.at + PAUSE_IN_STROKE),
            _ => Some(now),
        }
    }

    fn note(&self) -> Note {
        Note {
            name: self.name(),
            path: self.own_path().map(Into::into),
            fingerprint: self.link().and_then(|link| link.synced),
            hides_solution: self.hides_solution,
            map: self
                .link()
                .filter(|link| link.is_updated_in_place())
                .map(|link| link.choices.clone()),
            is_project: self.link().is_some_and(|link| link.access == Access::Project),
            dependencies: self.link().map(|link| link.dependencies.clone()).unwrap_or_default(),
            tiles: self.unsaved_tiles().map(Box::new),
        }
    }

    fn unsaved_tiles(&self) -> Option<UnsavedTiles> {
        let memory = self.tile_memory(self.header.tiles.clone())?;
        Some(UnsavedTiles { memory, grid: self.levels[0].grid().clone() })
    }
}

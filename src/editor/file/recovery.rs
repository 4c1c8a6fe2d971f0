//! Keeping a recovery copy of a file for as long as it isn't safe on disk.

use std::time::{Duration, Instant};

use super::history::StateId;
use super::{OpenFile, SaveState};
use crate::editor::host::Host;
use crate::editor::id::Revision;
use crate::storage::recovery::Note;

/// A stroke changes the cells in every frame, which is too often to take a snapshot of them all.
const PAUSE_IN_STROKE: Duration = Duration::from_millis(250);

/// What the recovery copy was last made from.
pub(super) struct Kept {
    version: (StateId, Revision, Note),
    at: Instant,
}

impl OpenFile {
    pub(in crate::editor) fn keep_recovery(&mut self, host: &Host) {
        let now = host.scheduler.now();
        if self.save_state() == SaveState::Saved {
            if self.kept.take().is_some() {
                host.recovery.discard(self.id);
            }
        } else if self.recovery_due(now).is_some_and(|due| due <= now) {
            let version = self.version();
            host.recovery.keep(self.id, self.contents(), version.2.clone());
            self.kept = Some(Kept { version, at: now });
        }
    }

    /// `None` when the copy is up to date, or none is needed.
    pub(super) fn recovery_due(&self, now: Instant) -> Option<Instant> {
        match &self.kept {
            _ if self.save_state() == SaveState::Saved => None,
            Some(kept) if kept.version == self.version() => None,
            Some(kept) if self.level().is_in_gesture() => Some(kept.at + PAUSE_IN_STROKE),
            _ => Some(now),
        }
    }

    fn version(&self) -> (StateId, Revision, Note) {
        let note = Note {
            name: self.name(),
            path: self.own_path().map(Into::into),
            fingerprint: self.link().and_then(|link| link.synced),
            is_sealed: self.is_sealed,
            map: self.link().filter(|link| link.is_to_map()).map(|link| link.choices.clone()),
        };
        (self.history.state(), self.level().document.revision(), note)
    }
}

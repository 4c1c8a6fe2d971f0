//! What is known of the file on disk behind a tab. It does no I/O: it is told what was seen.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::format::Reading;
use crate::format::legend::MapChoices;
use crate::format::tiled::{TileMemory, TileValues};
use crate::storage::Fingerprint;

/// How long a loss goes untold. A program that is writing a file leaves it missing, empty or cut
/// off for a while.
const GRACE: Duration = Duration::from_millis(1500);

/// What Save may do with the file behind a tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Our own JSON, which Save writes over.
    Own,
    /// A Tiled map, in which Save changes what differs. It has so many readings.
    Map { of: usize },
    /// An LDtk project that we exported, in which Save changes what differs.
    Project,
    /// Followed, but never written over. It was taken as one of so many readings.
    Imported { reading: usize, of: usize },
}

/// Why the file on disk no longer holds a dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loss {
    Missing,
    Unreadable(String),
}

/// How the file on disk stands to what was last read from it or written to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OnDisk {
    /// It holds what was last read from it or written to it.
    Baseline,
    /// It has changed, and is to be read. `after` is a loss that this may or may not have mended.
    Newer {
        after: Option<Loss>,
    },
    /// It has changed while there were edits here, so the user decides.
    Diverged,
    Lost(Loss),
}

/// What the user has to be told about the file on disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict<'a> {
    Diverged,
    Lost(&'a Loss),
}

/// Whether the user is being told of a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alarm {
    Off,
    At(Instant),
    Raised,
    Dismissed,
}

/// A tab's tie to its file on disk.
pub struct Link {
    pub path: PathBuf,
    pub access: Access,
    pub choices: MapChoices,
    /// The choices that the next start is to take. They lack any that have yet to be saved.
    pub lasting_choices: MapChoices,
    /// The other files that a map is read from. Each fingerprint here covers them too.
    pub dependencies: Vec<PathBuf>,
    /// The tiles of a Tiled map, unless we have replaced it since it was read.
    pub tiles: Option<TileMemory>,
    /// The file when it held the baseline.
    pub synced: Option<Fingerprint>,
    /// The file when it was last looked at.
    seen: Option<Fingerprint>,
    on_disk: OnDisk,
    alarm: Alarm,
}

impl Link {
    pub fn new(
        path: PathBuf,
        access: Access,
        choices: MapChoices,
        synced: Option<Fingerprint>,
    ) -> Self {
        Self {
            path,
            access,
            lasting_choices: choices.clone(),
            choices,
            dependencies: Vec::new(),
            tiles: None,
            synced,
            seen: synced,
            on_disk: OnDisk::Baseline,
            alarm: Alarm::Off,
        }
    }

    /// Takes what a reading tells of the files and the tiles behind it.
    pub fn take_from(&mut self, reading: &mut Reading) {
        self.dependencies = std::mem::take(&mut reading.dependencies);
        self.tiles = match (&self.tiles, reading.tiles.take()) {
            (Some(old), Some(new)) => Some(old.reloaded_as(new)),
            (_, new) => new,
        };
    }

    /// What the tiles of a map stood for when it was last read or saved.
    pub fn tile_values(&self) -> TileValues {
        self.tiles.as_ref().map(|tiles| tiles.values.clone()).unwrap_or_default()
    }

    pub fn is_to_map(&self) -> bool {
        matches!(self.access, Access::Map { .. })
    }

    /// Whether it is to another editor's file, which Save updates.
    pub fn is_updated_in_place(&self) -> bool {
        self.is_to_map() || self.access == Access::Project
    }

    pub fn on_disk(&self) -> &OnDisk {
        &self.on_disk
    }

    pub fn loss(&self) -> Option<&Loss> {
        match &self.on_disk {
            OnDisk::Lost(loss) | OnDisk::Newer { after: Some(loss) } => Some(loss),
            _ => None,
        }
    }

    /// Whether a loss is so fresh that it may be only a write in progress.
    pub fn is_in_grace(&self) -> bool {
        self.deadline().is_some()
    }

    pub fn deadline(&self) -> Option<Instant> {
        if let Alarm::At(deadline) = self.alarm { Some(deadline) } else { None }
    }

    pub fn conflict(&self) -> Option<Conflict<'_>> {
        (self.alarm == Alarm::Raised)
            .then(|| self.loss().map_or(Conflict::Diverged, Conflict::Lost))
    }

    pub fn saw(&mut self, fingerprint: Option<Fingerprint>, now: Instant) {
        if self.seen == fingerprint {
            return;
        }
        self.seen = fingerprint;
        match fingerprint {
            None => self.lost(Loss::Missing, now),
            Some(_) if fingerprint == self.synced => self.synced_at(fingerprint),
            Some(_) => {
                let after = self.loss().cloned();
                if after.is_none() {
                    self.alarm = Alarm::Off;
                }
                self.on_disk = OnDisk::Newer { after };
            }
        }
    }

    pub fn synced_at(&mut self, fingerprint: Option<Fingerprint>) {
        self.synced = fingerprint;
        self.seen = fingerprint;
        self.on_disk = OnDisk::Baseline;
        self.alarm = Alarm::Off;
    }

    /// Notes that it could not be read when it had `fingerprint`.
    pub fn failed_at(&mut self, fingerprint: Option<Fingerprint>, cause: String, now: Instant) {
        self.seen = fingerprint;
        self.lost(if fingerprint.is_some() { Loss::Unreadable(cause) } else { Loss::Missing }, now);
    }

    fn lost(&mut self, loss: Loss, now: Instant) {
        if self.loss().is_none() {
            self.alarm = Alarm::At(now + GRACE);
        }
        self.on_disk = OnDisk::Lost(loss);
    }

    pub fn diverge(&mut self) {
        self.on_disk = OnDisk::Diverged;
        self.alarm = Alarm::Raised;
    }

    pub fn tick(&mut self, now: Instant) {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.alarm = Alarm::Raised;
        }
    }

    pub fn dismiss(&mut self) {
        if self.alarm == Alarm::Raised {
            self.alarm = Alarm::Dismissed;
        }
    }
}

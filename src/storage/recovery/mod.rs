//! Copies of unsaved work, for the start after a crash.
//!
//! A slot is a dungeon file, `ID.json`, and a note on where it came from, `ID.note`. The window that
//! owns a slot holds a lock on `ID.lock`. The system drops that lock however the process ends, so a
//! slot whose lock can be taken has been abandoned.

mod writer;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Fingerprint;
use super::atomic::{WriteBytes, replace_own};
use super::folders::create_private;
use crate::format::legend::MapChoices;
use crate::format::tiled::UnsavedTiles;
pub use writer::RecoveryWriter;

/// Where the work came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub name: String,
    pub path: Option<PathBuf>,
    /// The state of that file when the work began.
    #[serde(rename = "stamp")]
    pub fingerprint: Option<Fingerprint>,
    /// Whether it is a puzzle whose solution the player hasn't chosen to see.
    #[serde(rename = "is_sealed")]
    pub hides_solution: bool,
    /// How the file is read, if it is a Tiled map or an LDtk project.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<MapChoices>,
    /// Whether it is the latter.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_project: bool,
    /// The other files that a map is read from, which `fingerprint` covers too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dependencies: Vec<PathBuf>,
    /// What a map's tiles stand for in this work, and which cells have them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tiles: Option<Box<UnsavedTiles>>,
}

/// The files that hold one copy, and the lock that makes them this window's.
#[derive(Debug)]
pub struct Slot {
    /// The dungeon file.
    pub path: PathBuf,
    lock: File,
}

impl Slot {
    /// Takes the slot at `path`, unless another window owns it.
    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // Where there are no locks, offering work twice is better than not keeping it.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { path, lock })),
        }
    }

    pub(super) fn create(folder: &Path) -> io::Result<Self> {
        create_private(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        static CREATED: AtomicU64 = AtomicU64::new(0);
        let serial = CREATED.fetch_add(1, Ordering::Relaxed);
        let path = folder.join(format!("{now}-{}-{serial}.json", std::process::id()));
        Self::claim(path)?.ok_or_else(|| io::Error::other("the recovery file is in use"))
    }

    pub(super) fn write(&self, mut note: Note, contents: WriteBytes<'_>) -> io::Result<()> {
        // JSON can't hold a path that isn't Unicode.
        note.path = note.path.filter(|path| path.to_str().is_some());
        note.dependencies.retain(|path| path.to_str().is_some());
        let note = serde_json::to_vec(&note)?;
        replace_own(&self.path.with_extension("note"), &|out| out.write_all(&note))?;
        replace_own(&self.path, contents)
    }

    pub fn discard(self) {
        // What can't be removed is offered again, which does no harm.
        fs::remove_file(&self.path).ok();
        fs::remove_file(self.path.with_extension("note")).ok();
        drop(self.lock);
        fs::remove_file(self.path.with_extension("lock")).ok();
    }
}

/// Work that a window left behind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Abandoned {
    /// The dungeon file of its slot.
    pub path: PathBuf,
    pub note: Note,
    pub written: SystemTime,
}

/// Claims all such work, with the newest first. No other window is offered it while its slot is kept.
pub fn abandoned(folder: &Path) -> Vec<(Abandoned, Slot)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let examine = |path: PathBuf| {
        let written = path.metadata().ok()?.modified().ok()?;
        let note = fs::read(path.with_extension("note"))
            .ok()
            .and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let note = note.unwrap_or_else(|| Note { name: "Untitled".into(), ..Note::default() });
        let slot = Slot::claim(path.clone()).ok()??;
        Some((Abandoned { path, note, written }, slot))
    };
    let mut found: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "json"))
        .filter_map(examine)
        .collect();
    found.sort_by_key(|(work, _)| std::cmp::Reverse(work.written));
    found
}

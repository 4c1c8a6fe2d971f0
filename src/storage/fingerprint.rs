//! Knowing a file again.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

/// The time and length that tell one state of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    modified: SystemTime,
    length: u64,
    /// A hash of the states of the files that it depends on, or 0 if there are none.
    #[serde(default, skip_serializing_if = "is_zero")]
    dependencies: u64,
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}

impl Fingerprint {
    /// The fingerprint of the regular file at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_metadata(&path.metadata().ok().filter(Metadata::is_file)?).ok()
    }

    /// A fingerprint that also changes with any of these others, of which `None` is a missing file.
    /// Recovery notes store it, so the hash must never change.
    pub fn with_dependencies(self, others: impl Iterator<Item = Option<Self>>) -> Self {
        let words = others.flat_map(|other| {
            let Some(Self { modified, length, .. }) = other else { return [u64::MAX; 2] };
            let age = modified.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            [age.as_nanos() as u64, length]
        });
        let mix =
            |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x100_0000_01B3);
        Self { dependencies: words.fold(0, mix), ..self }
    }

    pub(super) fn of_open(file: &File) -> io::Result<Self> {
        Self::from_metadata(&file.metadata()?)
    }

    fn from_metadata(metadata: &Metadata) -> io::Result<Self> {
        Ok(Self { modified: metadata.modified()?, length: metadata.len(), dependencies: 0 })
    }

    #[cfg(test)]
    pub fn numbered(number: u64) -> Self {
        Self { modified: SystemTime::UNIX_EPOCH, length: number, dependencies: 0 }
    }
}

/// The path by which a regular file can be found again, from any folder and in a later run. A pipe,
/// a device and a file that has lost its name have none.
pub fn lasting_path(path: &Path) -> Option<PathBuf> {
    let real = path.canonicalize().ok().filter(|real| real.is_file())?;
    let given = std::path::absolute(path).ok()?;
    // `/dev/stdin` and `/dev/fd/3` mean something only to this process.
    Some(if given.starts_with("/dev") || given.starts_with("/proc") { real } else { given })
}

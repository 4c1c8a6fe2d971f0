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
}

impl Fingerprint {
    /// The fingerprint of the regular file at `path`, if there is one.
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_metadata(&path.metadata().ok().filter(Metadata::is_file)?).ok()
    }

    pub(super) fn of_open(file: &File) -> io::Result<Self> {
        Self::from_metadata(&file.metadata()?)
    }

    fn from_metadata(metadata: &Metadata) -> io::Result<Self> {
        Ok(Self { modified: metadata.modified()?, length: metadata.len() })
    }

    #[cfg(test)]
    pub fn numbered(number: u64) -> Self {
        Self { modified: SystemTime::UNIX_EPOCH, length: number }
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

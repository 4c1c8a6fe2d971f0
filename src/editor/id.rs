//! Ids. None is ever used twice, so a late result can't be taken for another's.

use std::sync::atomic::{AtomicU64, Ordering};

fn next() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The id of a tab, and of the file that is open in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64);

/// The id of a level, which it keeps when it is moved within its pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelId(u64);

/// The id of one state of one level's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

/// The level that a dialog or a job is about, whichever is on show when that ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub file: FileId,
    pub level: LevelId,
}

impl FileId {
    pub(super) fn next() -> Self {
        Self(next())
    }
}

impl From<FileId> for u64 {
    fn from(id: FileId) -> Self {
        id.0
    }
}

impl LevelId {
    pub(super) fn next() -> Self {
        Self(next())
    }
}

impl Revision {
    pub(super) fn next() -> Self {
        Self(next())
    }
}

//! Names that are never used twice, so that a late result can't be taken for another's.

use std::sync::atomic::{AtomicU64, Ordering};

fn next() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelId(u64);

/// One moment in the life of one level's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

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

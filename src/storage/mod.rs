//! Everything that is written to disk, in ways that lose nothing.

mod atomic;
pub mod attempts;
mod fingerprint;
mod folders;
mod identity;
pub mod last_tabs;
pub mod own;
pub mod progress;
pub mod recovery;
pub mod settings;
pub mod stamps;
mod sync;
mod watch;
mod write;

use std::path::Path;

pub use fingerprint::{Fingerprint, lasting_path};
pub use folders::Folders;
pub use watch::Watcher;
pub use write::FileWriter;

/// Whether two paths lead to one file, through any links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    // Hard links have different real paths.
    #[cfg(unix)]
    if let (Ok(a), Ok(b)) = (a.metadata(), b.metadata()) {
        use std::os::unix::fs::MetadataExt;
        return (a.dev(), a.ino()) == (b.dev(), b.ino());
    }
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

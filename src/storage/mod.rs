//! Everything that is written to disk, in ways that lose nothing.

mod atomic;
pub mod attempt;
mod fingerprint;
mod identity;
pub mod recovery;
pub mod session;
pub mod settings;
pub mod stamps;
mod watch;
mod write;

use std::path::{Path, PathBuf};

pub use fingerprint::{Fingerprint, lasting_path};
pub use watch::Watcher;
pub use write::FileWriter;

/// Where the application keeps its own files.
#[derive(Clone, Debug)]
pub struct Folders {
    pub settings: PathBuf,
    pub recovery: PathBuf,
    pub session: PathBuf,
}

impl Folders {
    /// `None` for a user without a home folder.
    pub fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "dungeonlab")?;
        let state = folders.state_dir().unwrap_or(folders.data_local_dir());
        Some(Self {
            settings: folders.config_dir().to_owned(),
            recovery: state.join("recovery"),
            session: state.to_owned(),
        })
    }
}

/// Whether two paths lead to one file, through any links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

//! Where the application keeps its own files.

use std::fs::DirBuilder;
use std::io;
use std::path::{Path, PathBuf};

/// A user's folders for the application.
#[derive(Clone, Debug)]
pub struct Folders {
    pub settings: PathBuf,
    /// The folder of the last tabs and the player's progress.
    pub state: PathBuf,
    pub recovery: PathBuf,
}

impl Folders {
    /// The usual folders of this system. A user without a home folder has none.
    pub fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "dungeonlab")?;
        let state = folders.state_dir().unwrap_or(folders.data_local_dir());
        Some(Self {
            settings: folders.config_dir().to_owned(),
            state: state.to_owned(),
            recovery: state.join("recovery"),
        })
    }

    #[cfg(test)]
    pub fn within(home: &Path) -> Self {
        let [settings, state, recovery] =
            ["settings", "state", "recovery"].map(|name| home.join(name));
        Self { settings, state, recovery }
    }

    /// Closes the state folders to other users, to whom earlier releases left them open.
    pub fn make_private(&self) {
        #[cfg(unix)]
        for folder in [&self.state, &self.recovery] {
            let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
            // One that isn't there yet is private when it is created.
            std::fs::set_permissions(folder, private).ok();
        }
    }
}

/// Creates a folder, and any above it, that only this user can enter.
pub(super) fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

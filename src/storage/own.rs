//! The application's own files, which all of a user's windows share.
//!
//! A window never writes back its whole copy of one, since that would erase what another window
//! has stored meanwhile. It applies each change to what the file holds now, under a lock.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::folders::create_private;
use super::{FileWriter, Folders};

/// One of the application's own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnFile {
    pub name: &'static str,
    pub folder: Folder,
    /// What it holds, as a message calls it: `the settings`.
    pub holds: &'static str,
}

/// Which of the user's [`Folders`] a file is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    Settings,
    State,
}

/// A value that is kept in a file of its own.
pub trait Stored: Default + Serialize + 'static {
    const FILE: OwnFile;

    fn parse(json: &[u8]) -> serde_json::Result<Self>;

    fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        serde_json::to_vec_pretty(self)
    }

    /// Reads a file's bytes, of which a missing file has none.
    fn read(bytes: &[u8]) -> serde_json::Result<Self> {
        // An editor on Windows may have saved it with a byte order mark, or in UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        if text.trim().is_empty() { Ok(Self::default()) } else { Self::parse(text.as_bytes()) }
    }
}

type Rewrite = Box<dyn Fn(&[u8]) -> serde_json::Result<Vec<u8>> + Send>;

/// A change to one of the files, which applies to whatever that holds when it is written.
pub struct Update {
    pub file: OwnFile,
    is_damaged: fn(&[u8]) -> bool,
    rewrite: Rewrite,
}

impl Update {
    pub fn new<T: Stored>(change: impl Fn(&mut T) + Send + 'static) -> Self {
        let rewrite = move |bytes: &[u8]| {
            let mut value = T::read(bytes).unwrap_or_default();
            change(&mut value);
            value.to_json()
        };
        let is_damaged = |bytes: &[u8]| T::read(bytes).is_err();
        Self { file: T::FILE, is_damaged, rewrite: Box::new(rewrite) }
    }

    /// The bytes that `updates`, which are all for one file, make of `old`.
    pub fn apply_all(updates: &[Self], old: Vec<u8>) -> io::Result<Vec<u8>> {
        Ok(updates.iter().try_fold(old, |bytes, update| (update.rewrite)(&bytes))?)
    }
}

impl Folders {
    fn folder_of(&self, file: OwnFile) -> &Path {
        match file.folder {
            Folder::Settings => &self.settings,
            Folder::State => &self.state,
        }
    }

    pub fn path_of(&self, file: OwnFile) -> PathBuf {
        self.folder_of(file).join(file.name)
    }

    /// The file's bytes, of which a missing file has none.
    pub fn load(&self, file: OwnFile) -> io::Result<Vec<u8>> {
        match fs::read(self.path_of(file)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            result => result,
        }
    }

    /// Applies `updates`, which are all for one file. If that is damaged, it is first copied to
    /// `NAME.damaged`, since someone may yet mend it.
    pub fn update(&self, updates: &[Update]) -> io::Result<()> {
        let Some(&Update { file, is_damaged, .. }) = updates.first() else { return Ok(()) };
        create_private(self.folder_of(file))?;
        let lock = File::create(self.folder_of(file).join(".lock"))?;
        // Where there are no locks, only a write at the very same moment can be lost.
        lock.lock().ok();
        let path = self.path_of(file);
        let old = self.load(file)?;
        if is_damaged(&old) {
            fs::write(path.with_added_extension("damaged"), &old)?;
        }
        let new = Update::apply_all(updates, old)?;
        FileWriter::new(None).write(&path, &|out| out.write_all(&new))?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::progress::PlayerProgress;

    #[test]
    fn updates_from_many_threads_at_once_all_arrive() {
        let home = tempfile::tempdir().unwrap();
        let folders = &Folders::within(home.path());
        let win = |level: usize| {
            let update = Update::new(move |progress: &mut PlayerProgress| {
                progress.record_win(level.to_string(), 3);
            });
            folders.update(&[update]).unwrap();
        };
        std::thread::scope(|scope| {
            for thread in 0..4 {
                scope.spawn(move || (0..10).for_each(|turn| win(10 * thread + turn)));
            }
        });
        let stored = PlayerProgress::read(&folders.load(PlayerProgress::FILE).unwrap()).unwrap();
        assert!((0..40).all(|level| stored.stars(&level.to_string()) == 3));
    }
}

//! The other files that a map names: tilesets, templates and its project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::tree::Node;
use super::{tmj, tmx};
use crate::format::{self, Error, MAX_INPUT, text};

/// Loads the files of one map, within one limit for them all, and remembers which they were.
pub(super) struct LinkedFiles {
    /// How many more bytes may be read.
    room: usize,
    paths: BTreeSet<PathBuf>,
    /// Texts that have yet to be written, which stand in for their files.
    drafts: BTreeMap<PathBuf, String>,
}

impl LinkedFiles {
    pub fn new(drafts: BTreeMap<PathBuf, String>) -> Self {
        Self { room: MAX_INPUT, paths: BTreeSet::new(), drafts }
    }

    pub fn load(&mut self, folder: Option<&Path>, name: &Path) -> Result<LinkedFile, Error> {
        self.paths.extend(folder.map(|folder| folder.join(name)));
        let (path, bytes) = format::load_beside(folder, name, &mut self.room)?;
        let bytes = self.drafts.get(&path).map_or(bytes, |text| text.clone().into_bytes());
        Ok(LinkedFile { path, bytes })
    }

    /// Every file that was asked for, whether or not it was there.
    pub fn into_paths(self) -> BTreeSet<PathBuf> {
        self.paths
    }
}

pub(super) struct LinkedFile {
    path: PathBuf,
    pub bytes: Vec<u8>,
}

impl LinkedFile {
    /// The folder in which the files that it names in turn are looked for.
    pub fn folder(&self) -> Option<&Path> {
        self.path.parent()
    }

    /// Gives its tree to `read`, whichever dialect it is in.
    pub fn parse<T>(&self, read: impl FnOnce(&Node<'_>) -> Result<T, Error>) -> Result<T, Error> {
        let text = text::decode(&self.bytes)?.content;
        let is_xml = text.trim_start().starts_with('<');
        read(&if is_xml { tmx::parse(&text) } else { tmj::parse(&text) }?)
    }
}

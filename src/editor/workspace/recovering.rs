//! Taking up the work that other windows left.

use std::path::Path;

use super::{Dialog, Opening, Workspace};
use crate::dungeon::Contents;
use crate::editor::file::{Access, Link, OpenFile, Source};
use crate::storage::recovery::{self, Abandoned, Note};

impl Workspace {
    /// Returns whether there is any.
    pub(in crate::editor) fn offer_recovery(&mut self) -> bool {
        self.abandoned.clear();
        let folders = self.host.folders.iter();
        self.abandoned.extend(folders.flat_map(|folders| recovery::abandoned(&folders.recovery)));
        self.dialogs.retain(|dialog| *dialog != Dialog::Recover);
        self.dialogs.extend(self.abandoned.first().map(|_| Dialog::Recover));
        !self.abandoned.is_empty()
    }

    /// The newest comes last, and so is on show.
    pub(super) fn recover_all(&mut self) {
        let paths = self.abandoned.iter().rev().map(|work| work.slot.path.clone());
        self.to_open.extend(paths.map(Opening::Abandoned));
    }

    fn take_abandoned(&mut self, path: &Path) -> Option<Abandoned> {
        let index = self.abandoned.iter().position(|work| work.slot.path == path)?;
        self.dialogs.retain(|dialog| *dialog != Dialog::Recover || self.abandoned.len() > 1);
        Some(self.abandoned.remove(index))
    }

    pub(super) fn discard_recovery(&mut self, path: &Path) {
        self.take_abandoned(path).into_iter().for_each(|work| work.slot.discard());
    }

    /// It takes the place of a tab that shows the same file unedited.
    pub(super) fn restore(&mut self, path: &Path, contents: Contents) {
        let Some(Abandoned { slot, note, .. }) = self.take_abandoned(path) else { return };
        let Note { name, path, fingerprint, is_sealed, map } = note;
        let twin = path.as_ref().and_then(|path| self.tabs.showing_path(path, &self.host));
        let replaced = twin.filter(|twin| !twin.is_edited() && twin.history().is_empty());
        let replaced = replaced.or(Some(self.file()).filter(|file| file.gives_way()));
        let replaced = replaced.map(|file| file.id);
        let source = path.map_or(Source::Nowhere, |path| {
            let access = if map.is_some() { Access::Map { of: 1 } } else { Access::Own };
            Source::watching(
                Link::new(path, access, fingerprint).read_by(map.unwrap_or_default()),
                &self.host,
            )
        });
        let mut file = OpenFile::new(name, source, contents).never_saved();
        file.is_sealed = is_sealed;
        self.host.recovery.adopt(file.id, slot);
        self.receive_in_place_of(replaced, file);
    }

    /// What was put off is free for other windows again.
    pub(super) fn release_abandoned(&mut self) {
        if !self.is_held() && self.to_open.is_empty() {
            self.abandoned.clear();
        }
    }
}

//! Keeping this window's recovery file, and taking up the work that others left.

use std::path::Path;

use super::{Files, Source};
use crate::dungeon::Dungeon;
use crate::editor::{Dialog, Editor};
use crate::phrasing::io_cause;
use crate::storage::recovery::{self, Abandoned, Note};

impl Files {
    /// Waits until the recovery file is up to date.
    pub(in crate::editor) fn stop_recovery(&mut self) {
        self.keeper = None;
    }

    fn take_abandoned(&mut self, path: &Path) -> Option<Abandoned> {
        let index = self.abandoned.iter().position(|work| work.slot.path == path)?;
        Some(self.abandoned.remove(index))
    }
}

impl Editor {
    /// Returns whether there is any.
    pub(in crate::editor) fn offer_recovery(&mut self) -> bool {
        self.files.abandoned.clear();
        self.files.abandoned.extend(
            self.host.folders.iter().flat_map(|folders| recovery::abandoned(&folders.recovery)),
        );
        let is_any = !self.files.abandoned.is_empty();
        self.dialogs.extend(is_any.then_some(Dialog::Recover));
        is_any
    }

    pub(in crate::editor) fn discard_recovery(&mut self, path: &Path) {
        if let Some(work) = self.files.take_abandoned(path) {
            work.slot.discard();
        }
        self.dialogs
            .retain(|dialog| *dialog != Dialog::Recover || !self.files.abandoned.is_empty());
    }

    pub(super) fn restore(&mut self, path: &Path, dungeon: Dungeon) {
        let Some(Abandoned { slot, note: Note { name, path, stamp, is_sealed }, .. }) =
            self.files.take_abandoned(path)
        else {
            return;
        };
        self.install(dungeon, Source { name, path, stamp, is_sealed, built_in: None });
        self.document.set_saved(None);
        if let Some(keeper) = &self.files.keeper {
            keeper.discard();
            keeper.adopt(slot);
        }
        if !self.files.abandoned.is_empty() {
            self.inform("More work is waiting under File > Recover Unsaved Work");
        }
    }

    pub(in crate::editor) fn keep_recovery(&mut self) {
        if !self.is_held() {
            // What was put off is free for other windows again.
            self.files.abandoned.clear();
        }
        let Some(keeper) = &self.files.keeper else { return };
        let (document, source) = (&self.document, &self.files.source);
        let now = (document.revision(), document.history().state(), document.is_modified());
        if self.files.kept.replace(now) != Some(now) {
            if document.is_modified() {
                let note = Note {
                    name: source.name.clone(),
                    path: source.path.clone(),
                    stamp: source.stamp,
                    is_sealed: source.is_sealed,
                };
                keeper.keep(document.dungeon().clone(), note);
            } else {
                keeper.discard();
            }
        }
        if let Some(cause) = keeper.take_failure() {
            self.warn(format_args!(
                "no recovery file can be written ({}), so save often",
                io_cause(&cause)
            ));
        }
    }
}

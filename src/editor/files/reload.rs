//! Following the open file when another program changes it.

use super::Source;
use super::open::read_stamped;
use crate::editor::Editor;
use crate::format::Origin;
use crate::job::Job;
use crate::storage::{Stamp, Watcher};

/// Why the document is not what its file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Both have changed.
    Diverged,
    Unreadable(String),
}

impl Editor {
    pub(super) fn set_source(&mut self, source: Source) {
        self.files.watcher =
            source.path.clone().map(|path| Watcher::new(path, source.stamp, self.waker.clone()));
        self.files.source = source;
        self.files.conflict = None;
        self.files.reloading = None;
        self.files.kept = None;
    }

    /// Reloading is an undo step, so even unsaved edits are not lost by it.
    pub(in crate::editor) fn reload(&mut self) {
        self.finish_input();
        if let Some(path) = self.files.source.path.clone() {
            let job = Job::spawn(&self.waker, move |progress| read_stamped(&path, progress));
            self.files.reloading = Some((job, self.document.checkpoint()));
            self.files.conflict = None;
        }
    }

    pub(super) fn poll_disk(&mut self) {
        // The dungeon must not change under a stroke, a dialog or our own write.
        if self.files.writing.is_some()
            || self.is_held()
            || self.is_in_gesture()
            || self.typing.is_some()
        {
            return;
        }
        if let Some(watcher) = self.files.watcher.as_ref().filter(|watcher| watcher.take_change()) {
            match Stamp::of(&watcher.path) {
                None => {
                    self.document.set_saved(None);
                    self.warn(format!(
                        "the file {} is no longer there; saving will write it again",
                        self.files.source.name
                    ));
                }
                now if now == self.files.source.stamp => {}
                Some(_) if self.document.is_modified() => self.raise(Conflict::Diverged),
                Some(_) => self.reload(),
            }
        }

        let Some((job, asked_at)) = &self.files.reloading else { return };
        let Some(read) = job.poll_or_wait_briefly() else { return };
        let was_edited = *asked_at != self.document.history().state();
        self.files.reloading = None;
        match read {
            Ok(_) if was_edited => self.raise(Conflict::Diverged),
            Ok((mut readings, stamp)) if readings[0].origin == Origin::Native => {
                self.document.replace("Reload", readings.swap_remove(0).dungeon);
                let state = self.document.checkpoint();
                self.document.set_saved(Some(state));
                self.files.source.stamp = stamp;
                self.inform(format!("Reloaded {}", self.files.source.name));
                self.files.conflict = None;
            }
            Ok(_) => self.raise(Conflict::Unreadable("it is no longer Dungeon Lab's JSON".into())),
            Err(cause) => self.raise(Conflict::Unreadable(cause.to_string())),
        }
    }

    /// No state of the document is on disk any more, so it may be the only good copy.
    fn raise(&mut self, conflict: Conflict) {
        self.document.set_saved(None);
        self.files.conflict = Some(conflict);
    }
}

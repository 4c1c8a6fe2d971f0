//! Carrying out chores: a small one at once, and a large one while the user waits or cancels.

use super::Workspace;
use super::waiting::{Outcome, Task};
use crate::editor::chore::{Chore, Finish};
use crate::editor::file::{StateId, Way};
use crate::editor::{Level, LevelId, OpenFile, Revision};

/// What a chore's snapshots were taken from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Basis(LevelId, Revision, StateId);

impl Workspace {
    fn basis(&self) -> Basis {
        Basis(self.level().id, self.level().document.revision(), self.file().history().state())
    }

    pub(super) fn do_chore(&mut self, chore: Chore<Self>) {
        if let Some(chore) = chore.do_if_quick(self) {
            let task = Task::Chore { name: chore.name, basis: self.basis() };
            self.foreground
                .start(task, &self.host, |_, progress| Outcome::Chore(chore.work(progress).ok()));
        }
    }

    pub(super) fn finish_chore(&mut self, name: &str, basis: Basis, finish: Finish<Self>) {
        if basis == self.basis() {
            finish(self);
        } else {
            self.warn(format_args!("{name} was given up, since the dungeon changed meanwhile"));
        }
    }

    pub(super) fn level_chore(&self, chore: impl FnOnce(&Level) -> Chore<Level>) -> Chore<Self> {
        chore(self.level()).within(|workspace: &mut Self, finish| workspace.with_level(finish))
    }

    pub(in crate::editor) fn do_on_level(&mut self, chore: impl FnOnce(&Level) -> Chore<Level>) {
        self.do_chore(self.level_chore(chore));
    }

    pub(super) fn do_on_file(&mut self, chore: impl FnOnce(&OpenFile) -> Chore<OpenFile>) {
        let chore = chore(self.file());
        self.do_chore(chore.within(|workspace: &mut Self, finish| workspace.with_file(finish)));
    }

    pub(in crate::editor) fn travel(&mut self, way: Way) {
        self.do_on_file(|file| file.travel(way));
    }

    pub(in crate::editor) fn cut(&mut self) {
        let copy = self.level_chore(Level::copy);
        self.do_chore(copy.then(|workspace| workspace.do_on_level(|level| level.clear("Cut"))));
    }

    pub(in crate::editor) fn fill_selection(&mut self) {
        let ink = self.tools.fresh_ink();
        self.do_on_level(|level| level.fill(ink));
    }
}

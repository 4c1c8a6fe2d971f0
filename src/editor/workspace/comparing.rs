//! Two levels side by side.

use super::{Dialog, Tabs, Workspace};
use crate::dungeon::{Grid, Pos, Region};
use crate::editor::{FileId, Level};

/// A level of any tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    pub file: FileId,
    pub level: usize,
}

/// Within the rows and columns that both have.
pub struct Differences {
    pub count: usize,
    pub first: Option<Pos>,
}

impl Differences {
    pub(super) fn between(a: &Grid, b: &Grid) -> Self {
        let shared = Region::spanning(Pos::START, a.size().clamp(b.size().goal()));
        let (a, b) = (a.cropped(shared), b.cropped(shared));
        Self { count: a.changed_cells(&b).count(), first: a.changed_cells(&b).next() }
    }
}

impl Tabs {
    pub fn level_at(&self, side: Side) -> Option<&Level> {
        self.get(side.file)?.levels().get(side.level)
    }

    /// A puzzle that is being played is not among them.
    pub fn comparable(&self) -> impl Iterator<Item = Side> {
        let open = self.files().iter().filter(|file| !file.is_sealed);
        open.flat_map(|file| (0..file.levels().len()).map(|level| Side { file: file.id, level }))
    }
}

impl Workspace {
    /// With the level before it, or else with whatever else there is.
    pub(in crate::editor) fn compare(&mut self) {
        let own = Side { file: self.file().id, level: self.file().level_index() };
        let before = self.tabs.comparable().take_while(|&side| side != own).last();
        let after = self.tabs.comparable().find(|&side| side != own);
        if let Some(sides) = before.map(|it| [it, own]).or(after.map(|it| [own, it])) {
            self.ask(Dialog::Compare(sides));
        }
    }
}

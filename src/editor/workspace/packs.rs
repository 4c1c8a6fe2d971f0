//! Adding levels.

use super::Workspace;
use crate::dungeon::{Cell, Dungeon, Grid};
use crate::phrasing::excerpt;

impl Workspace {
    /// Returns whether there was room.
    pub(in crate::editor) fn add_levels(
        &mut self,
        label: &'static str,
        levels: Vec<Dungeon>,
    ) -> bool {
        let added = self.tabs.active_mut().add_levels(label, levels);
        match &added {
            Err(cause) => self.warn(cause),
            Ok(left_out) if left_out.is_empty() => {}
            Ok(left_out) => {
                let names: Vec<_> = left_out.iter().map(|kind| excerpt(&kind.name, 30)).collect();
                self.warn(format_args!(
                    "these kinds were left out, since their values have others here: {}",
                    names.join(", ")
                ));
            }
        }
        added.is_ok()
    }

    pub(in crate::editor) fn add_blank_level(&mut self) {
        self.add_levels("Add Level", vec![Grid::filled(self.grid().size(), Cell::ZERO).into()]);
    }

    pub(in crate::editor) fn duplicate_level(&mut self) {
        let mut copy = self.level().document.committed();
        if !copy.details.title.is_empty() {
            copy.details.title += " (copy)";
        }
        self.add_levels("Duplicate Level", vec![copy]);
    }
}

//! Using what has been tuned or generated.

use super::{Dialog, Workspace};
use crate::authoring::{RouteChoice, Tuning};
use crate::dungeon::{Dungeon, Hp, Kind};
use crate::editor::derived::is_slow;
use crate::phrasing::count;

/// Where a generated dungeon can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    NewTab,
    NewLevel,
    /// A level that has just been added, and has nothing in it to lose.
    BlankLevel,
}

impl Workspace {
    /// In one click where that is quick, and sure to work. Otherwise the dialog shows why not.
    pub(in crate::editor) fn make_unique(&mut self) {
        let hp = self.level().document.answer().hp().unwrap_or(Hp::MIN);
        let region = self.level().selection;
        self.ask(Dialog::Tune(Tuning { hp, region, route: RouteChoice::Keep, gap: 1 }));
        self.refresh();
        if let Some(Ok(tuned)) = self.previews.tuned.ready()
            && tuned.side_effects.is_empty()
        {
            let (grid, changed) = (tuned.solved.grid().clone(), count(tuned.changes, "cell"));
            self.dialogs.pop();
            self.do_on_level(|level| level.edit("Make Unique", level.cost_of_all(), |_| grid));
            self.inform(format!("One route survives now, after changing {changed}"));
        }
    }

    /// What the dialog's main button does, and what its second one does.
    pub fn placings(&self) -> [Placing; 2] {
        let is_blank = !is_slow(self.level().cost_of_all())
            && self.grid().rows().flatten().all(|cell| cell.value() == Some(0));
        match self.file().pack() {
            None => [Placing::NewTab, Placing::NewLevel],
            Some(_) if is_blank => [Placing::BlankLevel, Placing::NewTab],
            Some(_) => [Placing::NewLevel, Placing::NewTab],
        }
    }

    pub(super) fn use_generated(&mut self, placing: Placing) {
        let Some(Ok(generated)) = self.previews.generated.ready() else { return };
        let mut dungeon = Dungeon::from(generated.grid().clone());
        match placing {
            Placing::BlankLevel => {
                let cost = dungeon.grid.size().cells();
                self.do_on_level(|level| level.edit("Generate", cost, |_| dungeon.grid));
            }
            // In a pack that is full, it gets a tab instead.
            Placing::NewLevel if self.add_levels("Generate", vec![dungeon.clone()]) => {}
            _ => {
                let is_used =
                    |kind: &&Kind| dungeon.grid.rows().any(|row| row.contains(&kind.cell));
                dungeon.details.kinds =
                    self.file().kinds().iter().filter(is_used).cloned().collect();
                self.open_unsaved(dungeon.into());
            }
        }
    }
}

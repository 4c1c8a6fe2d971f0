//! Two levels side by side.

use super::{DialogModel, Field};
use crate::dungeon::{Grid, Pos, Region};
use crate::editor::effect::Effect;
use crate::editor::jobs::Cache;
use crate::editor::tabs::Tabs;
use crate::editor::{Host, Revision, Target};
use crate::progress::Progress;

/// The dialog that compares two levels of any tabs.
pub struct CompareDialog {
    pub sides: [Target; 2],
    pub differences: Cache<[Revision; 2], Differences>,
}

/// The cells in which two grids differ, within the rows and columns that both have.
pub struct Differences {
    pub count: usize,
    pub first: Option<Pos>,
}

impl Differences {
    fn between(a: &Grid, b: &Grid) -> Self {
        let shared = Region::spanning(Pos::START, a.size().clamp(b.size().goal()));
        let (a, b) = (a.cropped(shared), b.cropped(shared));
        Self { count: a.changed_cells(&b).count(), first: a.changed_cells(&b).next() }
    }
}

impl CompareDialog {
    /// The levels that can be compared, which are all but those of a puzzle that is being played.
    pub fn choices(tabs: &Tabs) -> impl Iterator<Item = Target> {
        let open = tabs.files().iter().filter(|file| !file.hides_solution());
        open.flat_map(|file| {
            file.levels().iter().map(|it| Target { file: file.id(), level: it.id() })
        })
    }

    /// Compares the level on show with the one before it, or else with the one after it.
    pub(in crate::editor) fn open(tabs: &Tabs) -> Effect {
        let own = tabs.active().target();
        let before = Self::choices(tabs).take_while(|&other| other != own).last();
        let after = Self::choices(tabs).find(|&other| other != own);
        let sides = before.map(|it| [it, own]).or(after.map(|it| [own, it]));
        sides.map_or(Effect::None, |sides| {
            Effect::ask(Self { sides, differences: Cache::default() })
        })
    }
}

impl DialogModel for CompareDialog {
    fn set(&mut self, field: Field) {
        if let Field::Sides(sides) = field {
            self.sides = sides;
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        let [Some((_, a)), Some((_, b))] = self.sides.map(|side| tabs.find(side)) else { return };
        let key = [a, b].map(|level| level.document().revision());
        self.differences.refresh(Some(key), a.grid().size().cells(), host, |_| {
            let [a, b] = [a, b].map(|level| level.grid().clone());
            move |_: &Progress| Differences::between(&a, &b)
        });
    }

    fn is_working(&self) -> bool {
        self.differences.is_pending()
    }
}

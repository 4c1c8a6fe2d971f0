//! Two levels side by side.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{DialogModel, Field};
use crate::dungeon::{NamedGrid, Occupant, Pos, Region};
use crate::editor::effect::Effect;
use crate::editor::file::FileVersion;
use crate::editor::jobs::Cache;
use crate::editor::tabs::Tabs;
use crate::editor::{Host, Revision, Target};
use crate::progress::Progress;

/// The most pairs of occupants that are tallied. Any further ones are only counted.
const MOST_PAIRS: usize = 10_000;

/// The dialog that compares two levels of any tabs.
pub struct CompareDialog {
    pub sides: [Target; 2],
    pub differences: Cache<[(FileVersion, Revision); 2], Differences>,
}

/// The cells in which two levels differ, within the rows and columns that both have.
pub struct Differences {
    pub count: usize,
    pub first: Option<Pos>,
    /// Each change, such as `Demon → floor`, and how many cells have it. The commonest is first.
    pub changes: Vec<(String, usize)>,
}

impl Differences {
    fn between(a: NamedGrid<'_>, b: NamedGrid<'_>) -> Self {
        let shared = Region::spanning(Pos::START, a.grid.size().clamp(b.grid.size().goal()));
        // Whether two cells differ follows from what they hold, so each pair is judged once.
        let mut pairs = HashMap::<[Occupant; 2], (Pos, usize)>::new();
        let has_kinds = !a.kinds.is_empty() && !b.kinds.is_empty();
        let (mut count, mut first) = (0, None);
        for pos in shared.positions().filter(|&pos| has_kinds || a.grid[pos] != b.grid[pos]) {
            let pair = [a, b].map(|side| side.grid.occupant(pos));
            if let Some((_, cells)) = pairs.get_mut(&pair) {
                *cells += 1;
            } else if pairs.len() < MOST_PAIRS {
                pairs.insert(pair, (pos, 1));
            } else if a.differs_at(b, pos) {
                count += 1;
                first.get_or_insert(pos);
            }
        }
        let mut changed: Vec<_> = pairs.into_values().filter(|it| a.differs_at(b, it.0)).collect();
        changed.sort_by_key(|&(pos, cells)| (Reverse(cells), pos));
        Self {
            count: count + changed.iter().map(|&(_, cells)| cells).sum::<usize>(),
            first: changed.iter().map(|&(pos, _)| pos).chain(first).min(),
            changes: changed.iter().map(|&(pos, cells)| (a.change_at(b, pos), cells)).collect(),
        }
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
        let [Some(a), Some(b)] = self.sides.map(|side| tabs.find(side)) else { return };
        let key = [a, b].map(|(file, level)| (file.version(), level.document().revision()));
        // Tallying a cell takes far longer than solving it.
        let cost = a.1.grid().size().cells().saturating_mul(20);
        self.differences.refresh(Some(key), cost, host, |_| {
            let sides = [a, b].map(|(file, level)| (level.grid().clone(), file.kinds().to_vec()));
            move |_: &Progress| {
                let [a, b] = sides.each_ref().map(|(grid, kinds)| NamedGrid { grid, kinds });
                Differences::between(a, b)
            }
        });
    }

    fn is_working(&self) -> bool {
        self.differences.is_pending()
    }
}

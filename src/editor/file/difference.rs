//! The difference between two states of a dungeon.

use crate::dungeon::{Details, Dungeon, Pos};
use crate::editor::level::{CellDifference, Level, NewCells};

/// What leads from one state of a dungeon to another. Applying it turns it into its inverse.
pub struct Difference {
    pub cells: CellDifference,
    details: Option<Box<Details>>,
    pub bytes: usize,
}

impl Difference {
    pub fn new(cells: CellDifference, before: Details, after: &Details) -> Self {
        let details = (before != *after).then(|| Box::new(before));
        let bytes = size_of::<Self>() + cells.bytes + details.as_deref().map_or(0, details_bytes);
        Self { cells, details, bytes }
    }

    pub fn between(before: Dungeon, after: &Dungeon) -> Self {
        Self::new(
            CellDifference::between(&before.grid, &after.grid),
            before.details,
            &after.details,
        )
    }

    /// Takes `level` across. `ready` has the cells that it leads to, if those are known already.
    pub fn apply(&mut self, level: &mut Level, ready: Option<NewCells>) {
        let Dungeon { grid, mut details } = level.document().committed();
        let cells = ready.unwrap_or_else(|| self.cells.across(&grid).into());
        self.cells.turn_back(grid);
        if let Some(other) = &mut self.details {
            std::mem::swap(&mut **other, &mut details);
        }
        level.rewrite(cells, details);
    }
}

pub fn details_bytes(details: &Details) -> usize {
    let unknown: usize = details.unknown.iter().map(|(key, value)| key.len() + value.len()).sum();
    size_of::<Details>()
        + details.title.len()
        + details.author.len()
        + details.notes.len()
        + details.intent.as_ref().map_or(0, |intent| intent.route.len())
        + details.locked.len() * size_of::<Pos>()
        + unknown
}

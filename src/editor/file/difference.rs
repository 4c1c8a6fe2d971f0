//! The difference between two states of a dungeon.

use crate::dungeon::{Details, Dungeon};
use crate::editor::level::{CellDifference, Document, NewCells};

/// Applying it turns it into its own inverse.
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

    /// `ready` has the cells that it leads to, if they have been worked out already.
    pub fn apply(&mut self, document: &mut Document, ready: Option<NewCells>) {
        let Dungeon { grid, mut details } = document.committed();
        let cells = ready.unwrap_or_else(|| self.cells.across(&grid).into());
        self.cells.turn_back(grid);
        if let Some(other) = &mut self.details {
            std::mem::swap(&mut **other, &mut details);
        }
        document.rewrite(cells, details);
    }
}

pub fn details_bytes(details: &Details) -> usize {
    let unknown: usize = details.unknown.iter().map(|(key, value)| key.len() + value.len()).sum();
    size_of::<Details>()
        + details.title.len()
        + details.author.len()
        + details.notes.len()
        + unknown
}

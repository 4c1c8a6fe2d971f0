//! A file's kinds, and changing a value in all its levels.

use super::OpenFile;
use super::change::{Change, Header};
use crate::dungeon::{Cell, Grid, Kind};
use crate::editor::chore::Chore;
use crate::editor::level::Joining;
use crate::progress::Progress;

impl OpenFile {
    pub fn kinds(&self) -> &[Kind] {
        &self.header.kinds
    }

    pub fn kind_of(&self, cell: Cell) -> Option<&Kind> {
        Kind::of(self.kinds(), cell)
    }

    /// One step, that changes the header and puts `to` wherever any level has `from`.
    fn replace_everywhere(
        &self,
        label: &'static str,
        [from, to]: [Cell; 2],
        change_header: impl FnOnce(&mut Header) + Send + 'static,
    ) -> Chore<Self> {
        let levels = if from == to { &[] } else { &self.levels[..] };
        let grids: Vec<Grid> = levels.iter().map(|level| level.grid().clone()).collect();
        let cost = grids.iter().map(|grid| grid.size().cells()).sum();
        let replace = move |progress: &Progress| {
            let mut replaced = Vec::new();
            for (index, grid) in grids.iter().enumerate() {
                progress.report(index, grids.len())?;
                replaced.extend(grid.replaced(from, to).map(|grid| (index, grid)));
            }
            Ok(replaced)
        };
        Chore::new(label, cost, replace, move |file: &mut Self, replaced| {
            let grids = replaced.into_iter().map(|(index, grid)| Change::Grid(index, grid));
            let changes = file.header_change(change_header).into_iter().chain(grids).collect();
            file.perform(label, changes, file.current, Joining::Alone);
        })
    }

    /// In every level. A kind goes with its cells, or is merged into the one that they join.
    pub(in crate::editor) fn replace_value(&self, from: Cell, to: Cell) -> Chore<Self> {
        self.replace_everywhere("Replace Value", [from, to], move |header| {
            Kind::follow(&mut header.kinds, from, to);
        })
    }

    /// Adds `kind`, or puts it in the place of the kind of `was`, whose cells then follow it.
    pub(in crate::editor) fn set_kind(&self, was: Option<Cell>, kind: Kind) -> Chore<Self> {
        let (from, to) = (was.unwrap_or(kind.cell), kind.cell);
        let label = if from == to { "Kind" } else { "Rebalance" };
        self.replace_everywhere(label, [from, to], move |header| {
            match header.kinds.iter_mut().find(|known| known.cell == from) {
                Some(known) => *known = Kind { cell: from, ..kind },
                None => header.kinds.push(kind),
            }
            Kind::follow(&mut header.kinds, from, to);
        })
    }

    /// Its cells keep their value.
    pub(in crate::editor) fn remove_kind(&mut self, cell: Cell) {
        let change = self.header_change(|header| header.kinds.retain(|kind| kind.cell != cell));
        self.perform("Remove Kind", Vec::from_iter(change), self.current, Joining::Alone);
    }

    /// Those whose values have none yet.
    pub(in crate::editor) fn add_kinds(&mut self, kinds: Vec<Kind>, joining: Joining) {
        let change = self.header_change(|header| drop(Kind::merge(&mut header.kinds, kinds)));
        self.perform("Kinds", Vec::from_iter(change), self.current, joining);
    }
}

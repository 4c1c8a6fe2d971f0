//! A file's kinds, and changing a value in all its levels.

use super::OpenFile;
use super::change::Change;
use crate::dungeon::{Cell, Kind};
use crate::editor::level::Joining;

impl OpenFile {
    pub fn kinds(&self) -> &[Kind] {
        &self.header.kinds
    }

    pub fn kind_of(&self, cell: Cell) -> Option<&Kind> {
        Kind::of(self.kinds(), cell)
    }

    /// The changes that put `to` wherever any level has `from`.
    fn replacements(&self, from: Cell, to: Cell) -> impl Iterator<Item = Change> {
        let levels = self.levels.iter().enumerate();
        levels.filter_map(move |(index, level)| {
            Some(Change::Grid(index, level.grid().replaced(from, to)?))
        })
    }

    /// In every level. A kind goes with its cells, or is merged into the one that they join.
    pub(in crate::editor) fn replace_value(&mut self, from: Cell, to: Cell) {
        let header = self.header_change(|header| drop(Kind::follow(&mut header.kinds, from, to)));
        let changes = header.into_iter().chain(self.replacements(from, to)).collect();
        self.perform("Replace Value", changes, self.current, Joining::Alone);
    }

    /// Adds `kind`, or puts it in the place of the kind of `was`, whose cells then follow it.
    pub(in crate::editor) fn set_kind(&mut self, was: Option<Cell>, kind: Kind) {
        let (from, to) = (was.unwrap_or(kind.cell), kind.cell);
        let header = self.header_change(|header| {
            match header.kinds.iter_mut().find(|known| known.cell == from) {
                Some(known) => *known = Kind { cell: from, ..kind },
                None => header.kinds.push(kind),
            }
            Kind::follow(&mut header.kinds, from, to);
        });
        let changes = header.into_iter().chain(self.replacements(from, to)).collect();
        self.perform(
            if from == to { "Kind" } else { "Rebalance" },
            changes,
            self.current,
            Joining::Alone,
        );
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

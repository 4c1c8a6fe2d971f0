//! A file's kinds, and changing a value in all its levels.

use super::change::{Change, Header};
use super::{FileUpdate, OpenFile};
use crate::dungeon::{Cell, Grid, Kind, KindChange};
use crate::editor::Host;
use crate::editor::effect::Effect;
use crate::editor::jobs::{Job, Purpose};
use crate::editor::level::UndoJoin;

impl OpenFile {
    pub fn kinds(&self) -> &[Kind] {
        &self.header.kinds
    }

    pub fn kind_of(&self, cell: Cell) -> Option<&Kind> {
        Kind::of(self.kinds(), cell.into())
    }

    pub(super) fn replace_value(&self, from: Cell, to: Cell, host: &Host) -> Effect {
        self.replace_everywhere("Replace Value", [from, to], self.header.clone(), host)
    }

    pub(super) fn set_kind(&self, was: Option<Cell>, kind: Kind, host: &Host) -> Effect {
        let (from, to) = (was.unwrap_or(kind.cell), kind.cell);
        let mut header = self.header.clone();
        match header.kinds.iter_mut().find(|known| known.cell == from) {
            Some(known) => *known = Kind { cell: from, ..kind },
            None => header.kinds.push(kind),
        }
        let label = if from == to { "Kind" } else { "Rebalance" };
        self.replace_everywhere(label, [from, to], header, host)
    }

    /// Starts the job that puts `to` wherever a level or a kind of `header` has `from`.
    fn replace_everywhere(
        &self,
        label: &'static str,
        [from, to]: [Cell; 2],
        mut header: Header,
        host: &Host,
    ) -> Effect {
        let KindChange { kinds, cells } =
            KindChange::replace(&header.kinds, from.into(), to.into());
        header.kinds = kinds;
        let levels = if from == to { &[] } else { &self.levels[..] };
        let old: Vec<Grid> = levels.iter().map(|level| level.grid().clone()).collect();
        let cost = old.iter().map(|grid| grid.size().cells()).sum();
        let job = Job::start(host, cost, move |progress| {
            let mut grids = Vec::new();
            for (index, grid) in old.iter().enumerate() {
                if progress.report(index, old.len()).is_err() {
                    return Effect::None;
                }
                grids.extend(cells.applied(grid, grid.size().region()).map(|grid| (index, grid)));
            }
            FileUpdate::Replacement { label, header, grids }.into()
        });
        Effect::Wait(Purpose::Command(label), job)
    }

    pub(super) fn replace_grids(
        &mut self,
        label: &'static str,
        header: Header,
        grids: Vec<(usize, Grid)>,
    ) -> Effect {
        let grids = grids.into_iter().map(|(index, grid)| Change::Grid(index, grid));
        let changes = self.header_change(|own| *own = header).into_iter().chain(grids).collect();
        self.perform(label, changes, self.current, UndoJoin::Alone)
    }

    pub(super) fn remove_kind(&mut self, cell: Cell) -> Effect {
        let change = self.header_change(|header| header.kinds.retain(|kind| kind.cell != cell));
        self.perform("Remove Kind", Vec::from_iter(change), self.current, UndoJoin::Alone)
    }

    pub(super) fn add_kinds(&mut self, kinds: Vec<Kind>, joining: UndoJoin) -> Effect {
        let change =
            self.header_change(|header| Kind::add_for_new_values(&mut header.kinds, kinds));
        self.perform("Kinds", Vec::from_iter(change), self.current, joining)
    }
}

//! A file's kinds, and changing them together with their cells in all its levels.

use super::change::{Change, Header};
use super::{FileUpdate, OpenFile};
use crate::dungeon::{Grid, Kind, KindChange, NamedGrid};
use crate::editor::effect::Effect;
use crate::editor::jobs::{Job, Purpose};
use crate::editor::level::UndoJoin;
use crate::editor::{Host, Level, Replacement};

impl OpenFile {
    pub fn kinds(&self) -> &[Kind] {
        &self.header.kinds
    }

    /// The cells of one of its levels, with their kinds.
    pub fn named<'a>(&'a self, level: &'a Level) -> NamedGrid<'a> {
        NamedGrid { grid: level.grid(), kinds: self.kinds() }
    }

    pub(super) fn replace(&self, replacement: Replacement, host: &Host) -> Effect {
        self.change_kinds("Replace Value", host, move |kinds, grids| {
            replacement.change(kinds, grids)
        })
    }

    pub(super) fn set_kind(&mut self, index: Option<usize>, kind: Kind, host: &Host) -> Effect {
        let Some(index) = index else { return self.add_kinds(vec![kind], UndoJoin::Alone) };
        let Some(old) = self.kinds().get(index) else { return Effect::None };
        let label = if old.cell == kind.cell { "Kind" } else { "Rebalance" };
        self.change_kinds(label, host, move |kinds, _| KindChange::edit(kinds, index, kind))
    }

    pub(super) fn remove_kind(&self, index: usize, host: &Host) -> Effect {
        if index >= self.kinds().len() {
            return Effect::None;
        }
        self.change_kinds("Remove Kind", host, move |kinds, _| {
            KindChange::remove(kinds, index, None)
        })
    }

    /// Starts the job that works out a change, from the file's kinds and grids, and makes it.
    fn change_kinds(
        &self,
        label: &'static str,
        host: &Host,
        change: impl FnOnce(&[Kind], &[Grid]) -> KindChange + Send + 'static,
    ) -> Effect {
        let header = self.header.clone();
        let old: Vec<Grid> = self.levels.iter().map(|level| level.grid().clone()).collect();
        let cost = old.iter().map(|grid| grid.size().cells()).sum();
        let job = Job::start(host, cost, move |progress| {
            let KindChange { kinds, cells } = change(&header.kinds, &old);
            let mut grids = Vec::new();
            for (index, grid) in old.iter().enumerate() {
                if progress.report(index, old.len()).is_err() {
                    return Effect::None;
                }
                grids.extend(cells.applied(grid, grid.size().region()).map(|grid| (index, grid)));
            }
            FileUpdate::Replacement { label, header: Header { kinds, ..header }, grids }.into()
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

    pub(super) fn add_kinds(&mut self, kinds: Vec<Kind>, joining: UndoJoin) -> Effect {
        let change = self.header_change(|header| header.kinds.extend(kinds));
        self.perform("Add Kind", Vec::from_iter(change), self.current, joining)
    }
}

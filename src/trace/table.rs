//! The solution's own table, write by write.

use std::collections::BTreeMap;

use super::Run;
use super::recording::Key;
use super::scheme::Scheme;
use super::value::Value;
use crate::dungeon::Pos;
use crate::lesson::convention::Quantity;

/// A value that the solution gives to a cell, by storing it or by returning it.
#[derive(Clone, Debug)]
pub struct Write {
    /// The index of its step in [`Trace::steps`](super::Trace::steps).
    pub step: usize,
    /// The line of the user's file, from 1.
    pub line: usize,
    pub cell: Pos,
    pub value: Value,
    /// Whether the cell is left with this value, or it is returned, and another belongs there. A
    /// stored value that is replaced later is never wrong.
    pub is_wrong: bool,
    /// The container and the key that it is stored under, or `None` for a function's result.
    pub(super) place: Option<(usize, Key)>,
}

impl Write {
    /// Whether it is a function's result, and not stored.
    pub fn is_returned(&self) -> bool {
        self.place.is_none()
    }
}

/// The table that a solution keeps, laid on the dungeon. Padding and starting values are left out.
#[derive(Clone, Debug)]
pub struct TracedTable {
    /// The variable or function that holds it. Rows that take turns are `prev and cur`.
    pub name: String,
    /// All of them, in the order of their steps.
    pub writes: Vec<Write>,
    /// What its entries stand for, if they can be judged. Those of a forward table can't.
    pub quantity: Option<Quantity>,
    /// Sentences on how it differs from the usual table, if it does.
    pub convention: Option<String>,
    /// The indices of each cell's writes.
    by_cell: BTreeMap<Pos, Vec<usize>>,
    right: BTreeMap<Pos, i64>,
}

impl TracedTable {
    /// The table of `run`. Its writes are compared with the right entries if `is_judged`.
    pub(super) fn new(run: &Run<'_>, scheme: &Scheme, is_judged: bool) -> Self {
        let quantity = is_judged.then_some(scheme.quantity);
        let right_at = |pos| Some((pos, quantity?.expected(run.grid, &run.right, pos)?));
        let main = &scheme.parts[0];
        let late_floor = "The floor is applied when an entry is read, so one may lie past it.";
        let remarks = [
            main.layout.remark(),
            quantity.and_then(Quantity::remark),
            (is_judged && scheme.floors_on_reading).then_some(late_floor),
        ];
        let remarks: Vec<_> = remarks.into_iter().flatten().collect();
        let mut table = Self {
            name: main.holder.name(),
            writes: Vec::new(),
            quantity,
            convention: (!remarks.is_empty()).then(|| remarks.join(" ")),
            by_cell: BTreeMap::new(),
            right: run.grid.size().region().positions().filter_map(right_at).collect(),
        };
        for write in all_writes(run, scheme) {
            // A memo that is asked again gives the same value.
            if table.last_write(write.cell).is_none_or(|last| last.value != write.value) {
                table.by_cell.entry(write.cell).or_default().push(table.writes.len());
                table.writes.push(write);
            }
        }
        for (index, write) in table.writes.iter_mut().enumerate() {
            let Some(&right) = table.right.get(&write.cell) else { continue };
            let is_last = table.by_cell.get(&write.cell).and_then(|it| it.last()) == Some(&index);
            let mut entry = write.value.number();
            if scheme.floors_on_reading {
                entry = entry.map(|entry| scheme.quantity.floored(entry));
            }
            write.is_wrong = (is_last || write.place.is_none()) && entry != Some(right);
        }
        table
    }

    /// The write whose value `cell` shows once `step` has run. It takes logarithmic time.
    pub fn shown(&self, step: usize, cell: Pos) -> Option<&Write> {
        let indices = self.by_cell.get(&cell)?;
        let done = indices.partition_point(|&index| self.writes[index].step <= step);
        Some(&self.writes[*indices[..done].last()?])
    }

    /// The writes of one step. A loop on one line may make several.
    pub fn writes_of(&self, step: usize) -> &[Write] {
        let start = self.writes.partition_point(|write| write.step < step);
        &self.writes[start..self.writes.partition_point(|write| write.step <= step)]
    }

    /// The entry that belongs in `cell`, in the solution's own convention.
    pub fn right_entry(&self, cell: Pos) -> Option<i64> {
        self.right.get(&cell).copied()
    }

    /// The earliest wrong write. Later ones may merely follow from it.
    pub fn first_wrong(&self) -> Option<&Write> {
        self.writes.iter().find(|write| write.is_wrong)
    }

    pub(super) fn last_write(&self, cell: Pos) -> Option<&Write> {
        self.writes_to(cell).next_back()
    }

    pub(super) fn writes_to(&self, cell: Pos) -> impl DoubleEndedIterator<Item = &Write> {
        self.by_cell.get(&cell).into_iter().flatten().map(|&index| &self.writes[index])
    }
}

/// The writes of every part, by step. Those of one step are taken to go from the goal back.
fn all_writes(run: &Run<'_>, scheme: &Scheme) -> Vec<Write> {
    let mut writes = Vec::new();
    for part in &scheme.parts {
        let entries = part.holder.entries(run);
        for (entry, cell) in entries.iter().zip(part.layout.cells(run, &entries)) {
            let Some(cell) = cell else { continue };
            writes.push(Write {
                step: entry.step,
                line: run.recording.steps[entry.step].line,
                cell,
                value: entry.value.clone(),
                is_wrong: false,
                place: entry.change.map(|change| (change.container, change.key.clone())),
            });
        }
    }
    writes.sort_by_key(|write| (write.step, std::cmp::Reverse(write.cell)));
    writes
}

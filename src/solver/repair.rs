//! Bringing the table up to date after an edit, without solving what the edit can't reach.

use std::convert::Infallible;
use std::ops::Range;

use super::{Bounds, INFINITY, Table, scalar};
use crate::dungeon::{Grid, Region, differing_span};

/// A change at least this wide is followed in blocks of rows rather than row by row.
const WIDE: usize = 128;
/// A block reaches the left edge, but is about this many times as fast for each cell.
const BLOCK_SPEED: usize = 4;
/// Blocks start this tall and grow, so the work wasted on the last is a fixed share of the whole.
const FIRST_BLOCK_ROWS: usize = 16;
const BLOCK_GROWTH: usize = 8;
/// The most rows in a block, since a repair can be stopped only between blocks.
const TALLEST_BLOCK: usize = 2048;

/// The smallest range that holds both.
fn hull(a: Option<Range<usize>>, b: Option<Range<usize>>) -> Option<Range<usize>> {
    a.into_iter().chain(b).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}

impl Table {
    /// Updates the table after cells within `edited` have changed, and returns a region that holds
    /// every entry that changed with them. A change spreads up and left only until it dies out.
    ///
    /// If `grid` has changed size, all of it is solved.
    pub fn repair(&mut self, grid: &Grid, edited: Region) -> Option<Region> {
        let Ok(changed) = self.try_repair(grid, edited, |_| Ok::<_, Infallible>(()));
        changed
    }

    /// As [`Table::repair`], but asks `allow` before each step, with the rows that it would solve.
    /// After a refusal the table is of no use.
    pub(super) fn try_repair<E>(
        &mut self,
        grid: &Grid,
        edited: Region,
        mut allow: impl FnMut(Range<usize>) -> Result<(), E>,
    ) -> Result<Option<Region>, E> {
        if grid.size() != self.size() {
            allow(0..grid.size().rows())?;
            self.solve(grid);
            return Ok(Some(grid.size().region()));
        }
        let Some(edited) = edited.intersection(grid.size().region()) else { return Ok(None) };
        let mut changed: Option<Region> = None;
        let mut changed_below = None;
        let mut block_rows = FIRST_BLOCK_ROWS;
        let mut old = Vec::new();
        // Rows from `end` down are correct.
        let mut end = edited.rows().end;
        while end > 0 {
            let edited_here = (end > edited.first().row).then(|| edited.columns());
            let Some(stale) = hull(changed_below, edited_here) else { break };
            let touched;
            if stale.len() >= WIDE.max(stale.end / BLOCK_SPEED) {
                let rows = end.saturating_sub(block_rows)..end;
                allow(rows.clone())?;
                old.clear();
                old.extend_from_slice(self.entries.row(rows.start));
                self.solve_block(grid, rows.clone(), stale.end);
                changed_below = differing_span(&old, self.entries.row(rows.start));
                end = rows.start;
                touched = Region::of(rows, 0..stale.end);
                block_rows = (block_rows * BLOCK_GROWTH).min(TALLEST_BLOCK);
            } else {
                allow(end - 1..end)?;
                end -= 1;
                changed_below = self.repair_row(grid, end, stale, &mut old);
                touched =
                    changed_below.clone().and_then(|columns| Region::of(end..end + 1, columns));
            }
            changed = changed.into_iter().chain(touched).reduce(Region::union);
        }
        if changed.is_some() {
            self.gather_bounds();
        }
        Ok(changed)
    }

    /// Solves the `stale` columns, then goes on leftwards while entries keep changing.
    fn repair_row(
        &mut self,
        grid: &Grid,
        row: usize,
        mut stale: Range<usize>,
        fresh: &mut Vec<i32>,
    ) -> Option<Range<usize>> {
        let mut changed = None;
        let (mut lost, mut gained) = (Bounds::NONE, Bounds::NONE);
        let mut reach = 16;
        while !stale.is_empty() {
            let entries = self.entries.row(row);
            let below = self.entries.row(row + 1);
            let right = entries.get(stale.end).copied().unwrap_or(INFINITY);
            fresh.resize(stale.len(), 0);
            let cells = &grid.row(row)[stale.clone()];
            scalar::solve_span(self.rules(), cells, &below[stale.clone()], right, fresh);
            // Looking first leaves a shared band shared.
            let Some(span) = differing_span(&entries[stale.clone()], fresh) else { break };
            lost = lost.merged(self.kernel.bounds(&entries[stale.clone()]));
            gained = gained.merged(self.kernel.bounds(fresh));
            self.entries.row_mut(row)[stale.clone()].copy_from_slice(fresh);
            changed = hull(changed, Some(stale.start + span.start..stale.start + span.end));
            if span.start > 0 {
                break;
            }
            stale = stale.start.saturating_sub(reach)..stale.start;
            reach *= 2;
        }
        let known = self.row_bounds[row].replacing(lost, gained);
        self.row_bounds[row] = known.unwrap_or_else(|| self.kernel.bounds(self.entries.row(row)));
        changed
    }
}

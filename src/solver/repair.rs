//! Bringing the table up to date after an edit, without solving what the edit can't reach.

use std::ops::Range;

use super::block::threads_for;
use super::{INFINITY, Table};
use crate::dungeon::{Grid, Region, differing_span};

/// A change at least this wide is followed in blocks of rows rather than row by row.
const WIDE: usize = 128;
/// Blocks start this tall and grow, so the work wasted on the last is a fixed share of the whole.
const FIRST_BLOCK_ROWS: usize = 16;
const BLOCK_GROWTH: usize = 8;

fn hull(a: Option<Range<usize>>, b: Option<Range<usize>>) -> Option<Range<usize>> {
    a.into_iter().chain(b).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}

impl Table {
    /// Updates the table after cells within `edited` have changed, and returns a region that holds
    /// every entry that changed with them. A change spreads up and left only until it dies out.
    ///
    /// If `grid` has changed size, all of it is solved.
    pub fn repair(&mut self, grid: &Grid, edited: Region) -> Option<Region> {
        if grid.size() != self.size() {
            self.solve(grid);
            return Some(grid.size().region());
        }
        let edited = edited.intersection(grid.size().region())?;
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
            if stale.len() >= WIDE.max(stale.start) {
                let rows = end.saturating_sub(block_rows)..end;
                old.clear();
                old.extend_from_slice(self.raw_row(rows.start));
                self.solve_block(grid, rows.clone(), stale.end, threads_for(rows.len(), stale.end));
                changed_below = differing_span(&old, self.raw_row(rows.start));
                end = rows.start;
                touched = Region::of(rows, 0..stale.end);
                block_rows *= BLOCK_GROWTH;
            } else {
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
        changed
    }

    /// Solves the `stale` columns, then goes on leftwards while entries keep changing.
    fn repair_row(
        &mut self,
        grid: &Grid,
        row: usize,
        mut stale: Range<usize>,
        old: &mut Vec<i32>,
    ) -> Option<Range<usize>> {
        let stride = self.size().columns();
        let (entries, below) = self.entries[row * stride..].split_at_mut(stride);
        let mut changed = None;
        let mut reach = 16;
        while !stale.is_empty() {
            let right = entries.get(stale.end).copied().unwrap_or(INFINITY);
            let out = &mut entries[stale.clone()];
            old.clear();
            old.extend_from_slice(out);
            self.kernel.solve_span(
                &grid.row(row)[stale.clone()],
                &below[stale.clone()],
                right,
                out,
                None,
            );
            let Some(span) = differing_span(old, out) else { break };
            changed = hull(changed, Some(stale.start + span.start..stale.start + span.end));
            if span.start > 0 {
                break;
            }
            stale = stale.start.saturating_sub(reach)..stale.start;
            reach *= 2;
        }
        if changed.is_some() {
            self.row_bounds[row] = self.kernel.bounds(entries);
        }
        changed
    }
}

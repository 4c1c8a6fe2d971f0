//! Solving many rows at once, on several threads where that pays.
//!
//! The columns are cut into strips. Each strip needs only the left edge of the strip to its right,
//! so the threads form a pipeline, each a band behind its neighbour.

use std::array;
use std::num::NonZero;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use super::band::{Band, Kernel};
use super::prefetch::Upcoming;
use super::{Bounds, INFINITY, Rules, Table};
use crate::dungeon::{BAND_ROWS, Grid};

/// With fewer cells than this to a thread, starting it costs more than it saves.
const CELLS_PER_THREAD: usize = 1_000_000;
const NARROWEST_STRIP: usize = 512;
/// For a smaller strip, prefetching costs more than it saves.
const CELLS_IN_CACHE: usize = 1_500_000;

/// An entry for each row of a band.
type Edge = [i32; BAND_ROWS];

fn available_threads() -> usize {
    static THREADS: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
    *THREADS
}

pub(super) fn threads_for(rows: usize, columns: usize) -> usize {
    (rows * columns / CELLS_PER_THREAD).min(columns / NARROWEST_STRIP).clamp(1, available_threads())
}

/// Polls rather than sleeps: an edge is microseconds away, and a wake-up would hold up its sender.
fn next_edge(edges: &mpsc::Receiver<Edge>) -> Option<Edge> {
    loop {
        match edges.try_recv() {
            Ok(edge) => return Some(edge),
            Err(TryRecvError::Empty) => thread::yield_now(),
            Err(TryRecvError::Disconnected) => return None,
        }
    }
}

struct Strip<'a> {
    rules: Rules,
    columns: Range<usize>,
    top: usize,
    /// Each row's entries in these columns, from `top` down.
    rows: Vec<&'a mut [i32]>,
    below: &'a [i32],
}

impl<'a> Strip<'a> {
    /// Takes off the lowest rows that are left.
    fn next_band(&mut self, grid: &'a Grid) -> Option<Band<'a>> {
        let first = self.rows.len().saturating_sub(BAND_ROWS);
        let rows = NonZero::new(self.rows.len() - first)?.get();
        let cells = array::from_fn(|row| {
            if row < rows { &grid.row(self.top + first + row)[self.columns.clone()] } else { &[] }
        });
        let mut entries = self.rows.drain(first..);
        Some(Band {
            rules: self.rules,
            rows,
            cells,
            entries: array::from_fn(|_| entries.next().unwrap_or_default()),
            below: self.below,
            right: [INFINITY; BAND_ROWS],
            bounds: [Bounds::NONE; BAND_ROWS],
        })
    }

    /// Takes each band's right edge from `edges`, and hands on its left. The bounds come bottom up.
    fn solve(
        mut self,
        grid: &'a Grid,
        kernel: Kernel,
        mut edges: impl FnMut() -> Option<Edge>,
        onward: Option<mpsc::Sender<Edge>>,
    ) -> Vec<Bounds> {
        let mut bounds = Vec::with_capacity(self.rows.len());
        let is_past_cache = self.rows.len() * self.columns.len() > CELLS_IN_CACHE;
        let mut next = self.next_band(grid);
        while let (Some(mut band), Some(right)) = (next, edges()) {
            band.below = self.below;
            band.right = right;
            next = self.next_band(grid);
            let upcoming = if is_past_cache { next.as_ref() } else { None };
            kernel.solve(&mut band, upcoming.map(|next| Upcoming::new(&next.cells, &next.entries)));
            if let Some(onward) = &onward {
                let left = band.entries.each_ref().map(|row| row.first().copied().unwrap_or(0));
                onward.send(left).ok();
            }
            bounds.extend(band.bounds[..band.rows].iter().rev());
            let [top_row, ..] = band.entries;
            self.below = top_row;
        }
        bounds
    }
}

impl Table {
    /// Solves columns `0..width` of `rows`. The entries below and to the right must be correct.
    pub(super) fn solve_block(&mut self, grid: &Grid, rows: Range<usize>, width: usize) {
        let kernel = self.kernel;
        let rules = self.rules();
        let strip_width = width.div_ceil((self.threads_for)(rows.len(), width));
        let below = self.entries.row(rows.end)[..width].to_vec();
        let mut strips: Vec<Strip<'_>> = (below.chunks(strip_width))
            .zip((0..).step_by(strip_width))
            .map(|(below, first)| Strip {
                rules,
                columns: first..first + below.len(),
                top: rows.start,
                rows: Vec::with_capacity(rows.len()),
                below,
            })
            .collect();

        let row_bounds = &mut self.row_bounds[rows.clone()];
        let mut right_edge = Vec::with_capacity(rows.len());
        for (entries, bounds) in self.entries.rows_mut(rows).zip(&mut *row_bounds) {
            let (solved, right) = entries.split_at_mut(width);
            right_edge.push(right.first().copied().unwrap_or(INFINITY));
            *bounds = kernel.bounds(right);
            for (strip, part) in strips.iter_mut().zip(solved.chunks_mut(strip_width)) {
                strip.rows.push(part);
            }
        }
        let mut right_edges = (right_edge.rchunks(BAND_ROWS))
            .map(|edge| array::from_fn(|row| edge.get(row).copied().unwrap_or(INFINITY)));

        let mut record = |bounds: Vec<Bounds>| {
            for (row, part) in row_bounds.iter_mut().rev().zip(bounds) {
                *row = row.merged(part);
            }
        };
        let Some(leader) = strips.pop() else { return };
        thread::scope(|scope| {
            let mut onward = None;
            let spawn = |strip| {
                let (feed, edges) = mpsc::channel();
                let onward = onward.replace(feed);
                scope.spawn(move || Strip::solve(strip, grid, kernel, || next_edge(&edges), onward))
            };
            let followers: Vec<_> = strips.into_iter().map(spawn).collect();
            // This thread leads, so that the pipeline fills while the others start.
            record(leader.solve(grid, kernel, || right_edges.next(), onward));
            for follower in followers {
                record(follower.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
    }
}

//! Solving many rows at once, on several threads where that pays.
//!
//! The columns are cut into strips. Each strip needs only the left edge of the strip to its right,
//! so the threads form a pipeline, each a few rows behind its neighbour.

use std::num::NonZero;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use super::prefetch::Upcoming;
use super::vector::Kernel;
use super::{Bounds, INFINITY, Table};
use crate::dungeon::Grid;

/// With fewer cells than this to a thread, starting it costs more than it saves.
const CELLS_PER_THREAD: usize = 1_000_000;
const NARROWEST_STRIP: usize = 256;
/// Rows solved between messages to the next strip.
const BATCH_ROWS: usize = 32;

type Edge = [i32; BATCH_ROWS];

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
    columns: Range<usize>,
    below: &'a [i32],
    /// Each row's number and its entries in these columns, from the bottom up.
    rows: Vec<(usize, &'a mut [i32])>,
}

impl Strip<'_> {
    /// Takes the entries to its right from `edges`, and hands on its own left edge.
    fn solve(
        self,
        grid: &Grid,
        kernel: Kernel,
        edges: mpsc::Receiver<Edge>,
        onward: mpsc::Sender<Edge>,
    ) -> Vec<Bounds> {
        let mut bounds = Vec::with_capacity(self.rows.len());
        let mut below = self.below;
        let cells = |row: usize| &grid.row(row)[self.columns.clone()];
        let mut rows = self.rows.into_iter().peekable();
        while let Some(mut edge) = next_edge(&edges) {
            for right in &mut edge {
                let Some((row, out)) = rows.next() else { break };
                let upcoming =
                    rows.peek().map(|(row, entries)| Upcoming::new(cells(*row), entries));
                bounds.push(kernel.solve_span(cells(row), below, *right, out, upcoming));
                *right = out[0];
                below = out;
            }
            // Nobody listens to the leftmost strip.
            onward.send(edge).ok();
        }
        bounds
    }
}

impl Table {
    /// Solves columns `0..width` of `rows`. The entries below and to the right must be correct.
    pub(super) fn solve_block(
        &mut self,
        grid: &Grid,
        rows: Range<usize>,
        width: usize,
        threads: usize,
    ) {
        let (kernel, stride) = (self.kernel, self.size().columns());
        let (block, below) = self.entries[rows.start * stride..].split_at_mut(rows.len() * stride);
        let strip_width = width.div_ceil(threads);
        let mut strips: Vec<Strip<'_>> = (below[..width].chunks(strip_width).enumerate())
            .map(|(index, below)| Strip {
                columns: index * strip_width..index * strip_width + below.len(),
                below,
                rows: Vec::with_capacity(rows.len()),
            })
            .collect();

        let mut right_edge = Vec::with_capacity(rows.len());
        for (row, entries) in rows.clone().zip(block.chunks_exact_mut(stride)).rev() {
            let (solved, kept) = entries.split_at_mut(width);
            right_edge.push(kept.first().copied().unwrap_or(INFINITY));
            self.row_bounds[row] = kernel.bounds(kept);
            for (strip, part) in strips.iter_mut().zip(solved.chunks_mut(strip_width)) {
                strip.rows.push((row, part));
            }
        }

        let (feed, mut edges) = mpsc::channel();
        for batch in right_edge.chunks(BATCH_ROWS) {
            let mut edge = [INFINITY; BATCH_ROWS];
            edge[..batch.len()].copy_from_slice(batch);
            feed.send(edge).ok();
        }

        drop(feed);

        let mut record = |bounds: Vec<Bounds>| {
            for (row, part) in self.row_bounds[rows.clone()].iter_mut().rev().zip(bounds) {
                *row = row.merged(part);
            }
        };
        thread::scope(|scope| {
            let mut stages = strips.into_iter().rev().map(|strip| {
                let (onward, next) = mpsc::channel();
                let edges = std::mem::replace(&mut edges, next);
                move || strip.solve(grid, kernel, edges, onward)
            });
            // This thread leads, so that the pipeline fills while the others start.
            let leader = stages.next();
            let followers: Vec<_> = stages.map(|stage| scope.spawn(stage)).collect();
            if let Some(stage) = leader {
                record(stage());
            }
            for follower in followers {
                record(follower.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
    }
}

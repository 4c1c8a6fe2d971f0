//! Making a dungeon that shows a fault as small and as plain as it can be.

use std::ops::Range;

use crate::dungeon::{Cell, Grid, Pos, Size};

/// In a larger dungeon, cells are not simplified one by one.
const MOST_CELLS_TRIED: usize = 250;

/// Simplifies `grid` for as long as it still shows the fault.
///
/// `first_failing` gives the index of a candidate that still shows the fault.
pub(super) fn shrink<E>(
    mut grid: Grid,
    mut first_failing: impl FnMut(&[Grid]) -> Result<Option<usize>, E>,
) -> Result<Grid, E> {
    loop {
        let mut candidates = simpler(&grid);
        match first_failing(&candidates)? {
            Some(index) => grid = candidates.swap_remove(index),
            None => return Ok(grid),
        }
    }
}

/// Simpler versions of `grid`, the boldest first. Each has fewer cells or smaller values, so
/// shrinking ends.
fn simpler(grid: &Grid) -> Vec<Grid> {
    let size = grid.size();
    let skipping = |gap: &Range<usize>, index: usize| {
        if index < gap.start { index } else { index + gap.len() }
    };
    let without = |rows: Range<usize>, columns: Range<usize>| {
        let smaller = Size::clamped(size.rows() - rows.len(), size.columns() - columns.len());
        Grid::from_fn(smaller, |pos| {
            grid[Pos::new(skipping(&rows, pos.row), skipping(&columns, pos.column))]
        })
    };
    let mut all: Vec<_> = gaps(size.rows())
        .map(|gap| without(gap, 0..0))
        .chain(gaps(size.columns()).map(|gap| without(0..0, gap)))
        .collect();
    all.sort_by_key(|it| it.size().cells());

    let value = |pos| i64::from(grid.value(pos).unwrap_or(0));
    all.extend(
        [100, 10, 2].map(|divisor| Grid::from_fn(size, |pos| Cell::clamped(value(pos) / divisor))),
    );
    let lessenings: [fn(i64) -> i64; 3] =
        [|_| 0, |value| value / 2, |value| value - value.signum()];
    if size.cells() <= MOST_CELLS_TRIED {
        for lessen in lessenings {
            for pos in size.region().positions() {
                let mut changed = grid.clone();
                changed.set(pos, Cell::clamped(lessen(value(pos))));
                all.push(changed);
            }
        }
    }
    all.retain(|candidate| candidate != grid);
    all
}

/// Runs of lines to leave out: halves, quarters and so on, and at most a dozen of each length.
fn gaps(lines: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths = std::iter::successors(Some(lines / 2), |length| Some(length / 2))
        .take_while(|&length| length > 0);
    lengths.flat_map(move |length| {
        (0..=lines - length).step_by(length.max(lines / 12)).map(move |start| start..start + length)
    })
}

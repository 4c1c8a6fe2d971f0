//! Finding the loop that skips a cell.

use super::Run;
use super::table::TracedTable;
use crate::dungeon::Pos;

/// The line of the loop that stops short of a cell, or starts past it, in the run on the probe.
///
/// That is the loop which leads from one cell to the next along the row or the column in which the
/// first cell is missing.
pub(super) fn skipping_loop(probe: &Run<'_>, table: &TracedTable) -> Option<usize> {
    let positions: Vec<_> = probe.grid.size().region().positions().collect();
    let missing = positions.into_iter().rfind(|&pos| table.last_write(pos).is_none())?;
    [[0, 1], [1, 0], [0, -1], [-1, 0]].into_iter().find_map(|[down, right]: [isize; 2]| {
        let step_at = |distance: isize| {
            let row = missing.row.checked_add_signed(down * distance)?;
            let column = missing.column.checked_add_signed(right * distance)?;
            Some(table.last_write(Pos::new(row, column))?.step)
        };
        let (near, far) = (step_at(1)?, step_at(2)?);
        let between = &probe.recording.steps[near.min(far)..=near.max(far)];
        let loops = between.iter().filter(|step| probe.statements.at(step).is_loop());
        loops.map(|step| (step.depth, step.line)).min().map(|(_, outermost)| outermost)
    })
}

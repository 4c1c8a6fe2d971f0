//! Reaching an HP that scaling jumps past, because the maximum HP closes a route on the way.

use super::TuneError;
use super::scale::{UNIT, bisect, scale};
use crate::dungeon::{Cell, Grid, Hp, Pos, Region};
use crate::progress::{Cancelled, Progress};
use crate::solver::{Required, Rules, Table, sweep_forward};

/// In how many steps the damage is scaled down to nothing.
const STEPS: u64 = 32;

/// Gives `easier`, a scaled `original` that needs less than `target`, exactly that minimum. Only
/// cells of `region` that are damage in `original` change.
///
/// The first such cell on each route is worsened just enough to stop a knight with 1 HP less than
/// the target. If that stops one with the target too, the rest of the damage is scaled down until
/// it doesn't. With none of it left, no other change could do better.
pub(super) fn bridge(
    original: &Grid,
    easier: &Grid,
    rules: Rules,
    region: Region,
    target: Hp,
    progress: &Progress,
) -> Result<Grid, TuneError> {
    let least_entries = least_entries(original, rules, region, target);
    let attempt = |steps_down: u64| {
        let mut grid = easier.clone();
        grid.map(region, |cell| scale(cell, UNIT * (STEPS - steps_down) / STEPS));
        raise_entries(&mut grid, rules, &least_entries, progress)?;
        let answer = Table::with_max_hp(&grid, rules.max_hp).min_hp();
        Ok::<_, TuneError>((grid, answer))
    };
    let can_be_won =
        |steps_down| attempt(steps_down).map(|(_, answer)| answer.is_some_and(|hp| hp <= target));
    let steps_down = if can_be_won(0)? { 0 } else { bisect(STEPS, can_be_won)? };
    let (tuned, answer) = attempt(steps_down)?;
    if answer != Some(target) {
        return Err(TuneError::ClosedByMaximum { target, max_hp: rules.full_hp() });
    }
    // A cell that was scaled and then changed back keeps its kind.
    let mut grid = original.clone();
    for pos in tuned.changed_cells(original) {
        grid.set(pos, tuned[pos]);
    }
    Ok(grid)
}

/// The first damage within `region` on each route, in reading order, with the least entry that
/// stops a knight who starts with less than `target`.
fn least_entries(grid: &Grid, rules: Rules, region: Region, target: Hp) -> Vec<(Pos, i64)> {
    let mut entries = Vec::new();
    sweep_forward(grid.size(), rules, i64::from(target) - 1, |pos, arrival| {
        let value = grid.value(pos)?;
        if value < 0 && region.contains(pos) {
            entries.extend(arrival.map(|hp| (pos, hp + 1)));
            return None;
        }
        Some(value)
    });
    entries
}

/// Worsens each cell of `least`, which is in reading order, until its entry is at least the number
/// beside it.
///
/// It solves from the goal back, so a later cell's damage counts towards an earlier one's entry.
fn raise_entries(
    grid: &mut Grid,
    rules: Rules,
    least: &[(Pos, i64)],
    progress: &Progress,
) -> Result<(), Cancelled> {
    let size = grid.size();
    let mut least = least.iter().rev().peekable();
    let mut needed = vec![Required::INFINITE; size.columns()];
    needed[size.columns() - 1] = Required::ALIVE;
    for row in (0..size.rows()).rev() {
        progress.report(size.rows() - row, size.rows())?;
        let mut right = Required::INFINITE;
        for (column, below) in needed.iter_mut().enumerate().rev() {
            let pos = Pos::new(row, column);
            let after = right.min(*below);
            if let Some(&(_, least)) = least.next_if(|&&(at, _)| at == pos)
                && rules.required(grid[pos], after).is_met_by(least - 1)
            {
                grid.set(pos, Cell::clamped(after.finite().map_or(0, i64::from) - least));
            }
            right = rules.required(grid[pos], after);
            *below = right;
        }
    }
    Ok(())
}

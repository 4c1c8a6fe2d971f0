//! Reaching an HP that scaling jumps past, because the maximum HP closes a route on the way.

use super::TuneError;
use super::rivals::raise_entries;
use super::scale::{UNIT, bisect, scale};
use crate::dungeon::{Cell, Grid, Hp, Pos, Region};
use crate::progress::Progress;
use crate::solver::{Rules, Table, sweep_forward};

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
        raise_entries(&mut grid, rules, &least_entries, Cell::clamped, progress)?;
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

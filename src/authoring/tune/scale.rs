//! Scaling a dungeon's damage until it needs exactly a given HP.

use super::{TuneError, jump};
use crate::dungeon::{Cell, Grid, Hp, Pos, Region};
use crate::progress::Progress;
use crate::solver::{Required, Rules, Table};

/// The factor 1. It is above the cell limit, so neighbouring factors round to the same damage or
/// to damage that differs by 1.
pub(super) const UNIT: u64 = 1 << 17;
/// A factor that turns even −1 into the greatest damage.
const LARGEST_FACTOR: u64 = UNIT * Cell::LIMIT as u64;

/// Scales the damage within `region` by the factor nearest to 1 that gives `target`.
///
/// The answer rises with the factor, so a bisection finds two neighbouring factors around the
/// target. Moving cells from one to the other changes the answer by at most 1 a cell, so a second
/// bisection, over how many have been moved, hits the target exactly. Only a maximum HP, by
/// closing a route, can make the answer jump past it.
pub(super) fn tune(
    grid: &Grid,
    rules: Rules,
    region: Region,
    target: Hp,
    progress: &Progress,
) -> Result<Grid, TuneError> {
    let mut table = Table::with_max_hp(grid, rules.max_hp);
    let current = table.required(Pos::START);
    if current == Required::INFINITE && Table::new(grid).min_hp().is_none() {
        return Err(TuneError::NoRoute);
    }
    if current.hp() == Some(target) {
        return Ok(grid.clone());
    }
    let cells = region.size().cells() as u64;
    let is_rising = current.is_met_by(target.into());
    let mut solves = 0;
    let expected_solves = (LARGEST_FACTOR.ilog2() + cells.ilog2() + 3) as usize;
    let mut answer = |grid: &Grid| {
        solves += 1;
        progress.report(solves, expected_solves)?;
        table.solve(grid);
        Ok::<_, TuneError>(table.required(Pos::START))
    };
    let has_reached = |answer: Required| {
        answer.hp() == Some(target) || answer.is_met_by(target.into()) != is_rising
    };
    let factor = |distance: u64| if is_rising { UNIT + distance } else { UNIT - distance };
    // The first `moved` cells get the factor at `distance` from 1, and the rest the one before it.
    let scaled = |distance: u64, moved: u64| {
        let mut scaled = grid.clone();
        let mut index = 0;
        scaled.map(region, |cell| {
            index += 1;
            scale(cell, factor(if index <= moved { distance } else { distance - 1 }))
        });
        scaled
    };

    let furthest = if is_rising { LARGEST_FACTOR - UNIT } else { UNIT };
    let nearest = answer(&scaled(furthest, cells))?;
    if !has_reached(nearest) {
        return Err(match nearest.hp() {
            Some(nearest) => TuneError::OutOfReach { target, nearest },
            None => TuneError::MaximumTooLow(rules.full_hp()),
        });
    }
    let distance = bisect(furthest, |distance| answer(&scaled(distance, cells)).map(has_reached))?;
    let moved = bisect(cells, |moved| answer(&scaled(distance, moved)).map(has_reached))?;
    let reached = scaled(distance, moved);
    if answer(&reached)?.hp() == Some(target) {
        return Ok(reached);
    }
    let easier = if is_rising { scaled(distance, moved - 1) } else { reached };
    jump::bridge(grid, &easier, rules, region, target, progress)
}

/// Whether one factor turns the damage within `region` of `before` into that of `after`, to within
/// rounding and the cell limit.
pub(super) fn is_scaled(before: &Grid, after: &Grid, region: Region) -> bool {
    let (mut least, mut most) = (0.0, f64::INFINITY);
    for (old, new) in before.cells_in(region).zip(after.cells_in(region)) {
        let (Some(old @ ..0), Some(new)) = (old.value(), new.value()) else { continue };
        least = f64::max(least, f64::from(new + 1) / f64::from(old));
        if new > -Cell::LIMIT {
            most = most.min(f64::from(new - 1) / f64::from(old));
        }
    }
    least <= most
}

pub(super) fn scale(cell: Cell, factor: u64) -> Cell {
    match cell.value() {
        Some(damage @ ..0) => {
            Cell::clamped(-(((u64::from(damage.unsigned_abs()) * factor + UNIT / 2) / UNIT) as i64))
        }
        _ => cell,
    }
}

/// The least number from 1 to `high` that passes, given that 0 fails and `high` passes.
pub(super) fn bisect<E>(
    mut high: u64,
    mut passes: impl FnMut(u64) -> Result<bool, E>,
) -> Result<u64, E> {
    let mut low = 0;
    while high - low > 1 {
        let middle = low.midpoint(high);
        if passes(middle)? {
            high = middle;
        } else {
            low = middle;
        }
    }
    Ok(high)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn the_target_is_hit_or_the_nearest_answer_named(
            dungeon in grids(4, 5),
            corner in (0..3usize, 0..3usize),
            target in prop_oneof![1..60i64, 1..900_000i64],
        ) {
            let size = dungeon.size();
            let region = Region::spanning(size.clamp(Pos::new(corner.0, corner.1)), size.goal());
            let is_damage = |cell: Cell| cell.value().is_some_and(|value| value < 0);
            let extreme = |value: i64| {
                let mut extreme = dungeon.clone();
                extreme
                    .map(region, |cell| if is_damage(cell) { Cell::clamped(value) } else { cell });
                min_hp_by_walking(&extreme)
            };
            let result = tune(&dungeon, Rules::CLASSIC, region, Hp::clamped(target), &Progress::default());
            let Some((lowest, highest)) = extreme(0).zip(extreme(-100_000)) else {
                prop_assert_eq!(result, Err(TuneError::NoRoute));
                return Ok(());
            };
            if !(lowest..=highest).contains(&target) {
                let nearest = Hp::clamped(target.clamp(lowest, highest));
                prop_assert_eq!(
                    result,
                    Err(TuneError::OutOfReach { target: Hp::clamped(target), nearest })
                );
                return Ok(());
            }
            let tuned = result.unwrap();
            prop_assert_eq!(min_hp_by_walking(&tuned), Some(target));
            // Some one factor explains every scaled cell, to within rounding.
            let (mut least, mut most) = (0.0_f64, f64::INFINITY);
            for pos in size.region().positions() {
                if region.contains(pos) && is_damage(dungeon[pos]) {
                    let [old, new] =
                        [&dungeon, &tuned].map(|grid| -f64::from(grid.value(pos).unwrap()));
                    prop_assert!(new >= 0.0);
                    least = least.max((new - 1.0) / old);
                    most =
                        most.min(if new < 100_000.0 { (new + 1.0) / old } else { f64::INFINITY });
                } else {
                    prop_assert_eq!(tuned[pos], dungeon[pos]);
                }
            }
            prop_assert!(least <= most);
        }
    }
}

//! Changing few of a route's own cells, so that it needs exactly a given HP.

use super::TuneError;
use crate::dungeon::{Cell, Grid, Hp, Region};
use crate::solver::Route;

const LIMIT: i64 = Cell::LIMIT as i64;
/// Damage is added in pieces no larger than the dungeon's own values, or than this.
const SMALLEST_PIECE: i64 = 4;

/// The values along the route, and which of them may change.
#[derive(Clone)]
struct Values {
    values: Vec<i64>,
    /// The indices of those that may change, in order.
    /// They are consecutive, since a route crosses a rectangle in one stretch.
    free: Vec<usize>,
}

impl Values {
    fn sums(&self) -> impl Iterator<Item = i64> {
        self.values.iter().scan(0, |sum, value| {
            *sum += value;
            Some(*sum)
        })
    }

    fn needed(&self) -> i64 {
        1 - self.sums().min().unwrap_or(0).min(0)
    }

    /// Eases the worst damage before each point at which `hp` runs out.
    fn ease(&mut self, hp: i64) {
        loop {
            let excess = self.needed() - hp;
            let Some(dip) = self.sums().position(|sum| hp + sum < 1) else { return };
            let before_dip = self.free.iter().filter(|&&index| index <= dip);
            let Some(&worst) = before_dip.min_by_key(|&&index| self.values[index]) else { return };
            let value = &mut self.values[worst];
            let ceiling = if *value < 0 { 0 } else { LIMIT };
            if *value == ceiling {
                return;
            }
            *value = (*value + excess).min(ceiling);
        }
    }

    /// Adds damage before the lowest point, in evenly spread pieces, until it needs `hp`.
    fn harden(&mut self, hp: i64, piece: i64) {
        let mut from = self.free.first().copied();
        while let Some(first) = from
            && self.needed() < hp
        {
            let later = self.sums().enumerate().skip(first);
            let Some((lowest, sum)) = later.min_by_key(|&(index, sum)| (sum, !index)) else {
                return;
            };
            let mut missing = hp + sum - 1;
            let before: Vec<usize> = self
                .free
                .iter()
                .copied()
                .filter(|index| (first..=lowest).contains(index))
                .collect();
            // A potion stays a potion while there is anything else to take the damage.
            let harmful: Vec<usize> =
                before.iter().copied().filter(|&index| self.values[index] <= 0).collect();
            let pieces = ((missing + piece - 1) / piece).min(harmful.len() as i64);
            for number in 0..pieces {
                let index =
                    harmful[((2 * number + 1) * harmful.len() as i64 / (2 * pieces)) as usize];
                missing -= self.take(index, missing / (pieces - number));
            }
            for &index in before.iter().rev() {
                missing -= self.take(index, missing);
            }
            from = self.free.iter().copied().find(|&index| index > lowest);
        }
    }

    /// Adds `damage` at `index`, and returns how much of it the limit left room for.
    fn take(&mut self, index: usize, damage: i64) -> i64 {
        let taken = damage.min(self.values[index] + LIMIT);
        self.values[index] -= taken;
        taken
    }
}

/// One or two versions of `grid` in which `route` needs `hp`.
pub(super) fn candidates(
    grid: &Grid,
    route: &Route,
    region: Region,
    hp: Hp,
) -> Result<Vec<Grid>, TuneError> {
    let cells = route.cells();
    let target = i64::from(hp);
    if let Some(&wall) = cells.iter().find(|&&pos| grid[pos].is_wall() && !region.contains(pos)) {
        return Err(TuneError::Walled(wall));
    }
    let present = Values {
        values: cells.iter().map(|&pos| grid.value(pos).map_or(0, i64::from)).collect(),
        free: (0..cells.len()).filter(|&index| region.contains(cells[index])).collect(),
    };
    let piece = i64::from(grid.extent()).max(SMALLEST_PIECE);
    let mut spread = present.clone();
    spread.ease(target);
    spread.harden(target, piece);
    if spread.needed() != target {
        return Err(TuneError::OutOfReach { target: hp, nearest: Hp::clamped(spread.needed()) });
    }
    // Every route crosses the first cell, so a change there leaves the gap as it is.
    let mut at_start = present.clone();
    at_start.values[0] += present.needed() - target;
    let is_modest = present.free.first() == Some(&0)
        && at_start.values[0].abs() <= piece
        && at_start.needed() == target
        && at_start.values != spread.values;
    let with = |values: Values| {
        let mut candidate = grid.clone();
        for (&pos, value) in cells.iter().zip(values.values) {
            candidate.set(pos, Cell::clamped(value));
        }
        candidate
    };
    Ok([spread].into_iter().chain(is_modest.then_some(at_start)).map(with).collect())
}

//! Changing few of a route's own cells, so that it needs exactly a given HP.

use super::TuneError;
use crate::dungeon::{Cell, Grid, Hp, Pos, Region};
use crate::solver::{Required, Route, Rules};

const LIMIT: i64 = Cell::LIMIT as i64;
/// Damage is added in pieces no larger than the dungeon's own values, or than this.
const SMALLEST_PIECE: i64 = 4;

/// The values along the route, and which of them may change.
#[derive(Clone)]
struct Values {
    rules: Rules,
    values: Vec<i64>,
    /// The indices of those that may change, in order.
    /// They are consecutive, since a route crosses a rectangle in one stretch.
    free: Vec<usize>,
}

impl Values {
    /// The values along `route`, with 0 for a wall.
    fn along(route: &Route, grid: &Grid, rules: Rules, region: Region) -> Self {
        let cells = route.cells();
        Self {
            rules,
            values: cells.iter().map(|&pos| grid.value(pos).map_or(0, i64::from)).collect(),
            free: (0..cells.len()).filter(|&index| region.contains(cells[index])).collect(),
        }
    }

    /// A copy of `grid` with these values along `route`.
    fn written_on(&self, route: &Route, grid: &Grid) -> Grid {
        let mut written = grid.clone();
        for (&pos, &value) in route.cells().iter().zip(&self.values) {
            written.set(pos, Cell::clamped(value));
        }
        written
    }

    /// The HP needed for the values from `index` on.
    fn needed_from(&self, index: usize) -> Required {
        let before = |after, &value: &i64| self.rules.required(Cell::clamped(value), after);
        self.values[index..].iter().rev().fold(Required::ALIVE, before)
    }

    fn needed(&self) -> Option<Hp> {
        self.needed_from(0).hp()
    }

    /// The HP after each cell, for a knight who starts with `hp` and walks on even when dead.
    fn hp_along(&self, hp: i64) -> impl Iterator<Item = i64> {
        self.values.iter().scan(hp, |hp, &value| {
            *hp = self.rules.enter(*hp, value);
            Some(*hp)
        })
    }

    /// The HP that he has to spare after each cell, up to the first that wastes healing. Damage
    /// beyond that one would be no reason to start with more.
    fn spare_along(&self, mut hp: i64) -> Vec<i64> {
        let mut spare = Vec::new();
        for (index, &value) in self.values.iter().enumerate() {
            hp += value;
            if self.rules.trim(hp) < hp {
                spare.extend(self.needed_from(index + 1).hp().map(|after| hp - i64::from(after)));
                break;
            }
            spare.push(hp - 1);
        }
        spare
    }

    /// Eases the worst damage before each point at which `hp` runs out. Only the cells since he was
    /// last at the maximum can help.
    fn ease(&mut self, hp: i64) {
        let full = self.rules.max_hp.map(i64::from);
        let is_full = |&hp: &i64| Some(hp) == full;
        loop {
            let left: Vec<i64> = self.hp_along(hp).collect();
            let Some(dip) = left.iter().position(|&hp| hp < 1) else { return };
            let first = left[..dip].iter().rposition(is_full).map_or(0, |index| index + 1);
            let lowest = left[dip..].iter().take_while(|hp| !is_full(hp)).min();
            let excess = 1 - lowest.unwrap_or(&0);
            let before_dip = self.free.iter().filter(|index| (first..=dip).contains(index));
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
    fn harden(&mut self, hp: Hp, piece: i64) {
        let mut from = self.free.first().copied();
        while let Some(first) = from
            && self.needed().is_some_and(|needed| needed < hp)
        {
            let later = self.spare_along(hp.into()).into_iter().enumerate().skip(first);
            let Some((lowest, mut missing)) = later.min_by_key(|&(index, spare)| (spare, !index))
            else {
                return;
            };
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

    /// Why the values, eased and hardened, don't need `target`.
    fn miss(mut self, target: Hp) -> TuneError {
        if self.needed().is_none() {
            for &index in &self.free {
                self.values[index] = LIMIT;
            }
        }
        match self.needed() {
            Some(nearest) => TuneError::OutOfReach { target, nearest },
            None => TuneError::MaximumTooLow(self.rules.full_hp()),
        }
    }
}

/// One or two versions of `grid` in which `route` needs `hp`.
pub(super) fn candidates(
    grid: &Grid,
    rules: Rules,
    route: &Route,
    region: Region,
    hp: Hp,
) -> Result<Vec<Grid>, TuneError> {
    let is_walled = |&&pos: &&Pos| grid[pos].is_wall() && !region.contains(pos);
    if let Some(&wall) = route.cells().iter().find(is_walled) {
        return Err(TuneError::Walled(wall));
    }
    let present = Values::along(route, grid, rules, region);
    let piece = i64::from(grid.extent()).max(SMALLEST_PIECE);
    let mut spread = present.clone();
    spread.ease(hp.into());
    spread.harden(hp, piece);
    if spread.needed() != Some(hp) {
        return Err(spread.miss(hp));
    }
    let mut candidates = vec![spread.written_on(route, grid)];
    // Every route crosses the first cell, so a change there leaves the gap as it is.
    if let Some(needed) = present.needed()
        && region.contains(Pos::START)
    {
        let mut at_start = present;
        at_start.values[0] += i64::from(needed) - i64::from(hp);
        if at_start.values[0].abs() <= piece
            && at_start.needed() == Some(hp)
            && at_start.values != spread.values
        {
            candidates.push(at_start.written_on(route, grid));
        }
    }
    Ok(candidates)
}

//! Changing few cells of a level, so that its intent holds.
//!
//! [`route`] proposes values for the route's own cells, [`rivals`] stops every other route for each
//! proposal, and [`search`] keeps the cheapest results.

mod error;
mod palette;
mod problem;
mod reach;
mod rivals;
mod route;
mod search;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use crate::dungeon::{Cell, Dungeon, Grid, Hp, Intent, Locks, Pos, Region};
use crate::phrasing::count;
use crate::progress::Progress;
use crate::solver::{Breach, Foresight, Route, Rules, Table, Verdict};
pub(crate) use error::FitError;
use palette::Palette;
use problem::Problem;

/// A value of this size looks at home in any level.
const SMALL_VALUE: i64 = 4;

/// A change to a level that makes its intent hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fit {
    pub intent: Intent,
    pub max_hp: Option<Hp>,
    pub locked: Locks,
    /// The cells that may change, unless they are locked. Without it, all of them.
    pub region: Option<Region>,
    /// What a changed cell may hold, besides 0 and a wall. Without it, any value.
    pub values: Option<Vec<Cell>>,
}

impl Fit {
    /// The fit for a level that has an intent. It keeps to the level's kinds, if there are any,
    /// unless `any_values` is set.
    pub fn of(dungeon: &Dungeon, any_values: bool) -> Option<Self> {
        let details = &dungeon.details;
        let keeps_to_kinds = !any_values && !details.kinds.is_empty();
        Some(Self {
            intent: details.intent.clone()?,
            max_hp: details.max_hp,
            locked: details.locked.clone(),
            region: None,
            values: keeps_to_kinds.then(|| details.kinds.iter().map(|kind| kind.cell).collect()),
        })
    }

    /// A copy of `grid` in which the intent holds. The knight's own cell changes only if nothing
    /// else will do, since that alone would leave the same puzzle.
    pub fn apply(&self, grid: &Grid, progress: &Progress) -> Result<Grid, FitError> {
        let size = grid.size();
        let Intent { hp, gap, .. } = self.intent;
        let route = Route::from_moves(&self.intent.route, size).ok_or(FitError::NotARoute(size))?;
        let region = self.region.unwrap_or(size.region());
        let region = region.intersection(size.region()).ok_or(FitError::Outside)?;
        if let Some(max_hp) = self.max_hp
            && hp > max_hp
        {
            return Err(FitError::AboveMaximum { hp, max_hp });
        }
        let before = self.review(grid);
        if before.holds {
            return Ok(grid.clone());
        }
        let mut problem = Problem {
            grid,
            rules: Rules::new(self.max_hp),
            route: &route,
            hp: hp.into(),
            gap: gap.into(),
            palette: &self.palette(grid, &route),
            region,
            locked: &self.locked,
            spares_start: true,
            progress,
        };
        let mut results = search::cheapest(&problem);
        problem.spares_start = false;
        if results.is_err() && problem.is_free(Pos::START) {
            results = search::cheapest(&problem);
        }
        let is_restricted = !self.locked.is_empty() || region != size.region();
        let results = results.map_err(|cause| match cause {
            // Other values may not help, if it is the cells that are too few.
            FitError::NotWithKinds { target, nearest } if is_restricted => {
                FitError::TooFewCells { target, nearest }
            }
            cause => cause,
        });
        let meant = self.intent.foresight.map(Foresight::from_number).or(before.foresight);
        let ranked = results?.into_iter().filter_map(|result| {
            let after = self.review(&result);
            // Not to be easier than it was meant comes first, and then not to be harder.
            let fitness = (Reverse(after.foresight.min(meant)), after.foresight.max(meant));
            after.holds.then(|| ((fitness, distance(grid, &result)), result))
        });
        let best = ranked.min_by_key(|&(rank, _)| rank);
        best.map(|(_, result)| result).ok_or(FitError::Rival(Pos::START))
    }

    fn palette(&self, grid: &Grid, route: &Route) -> Palette {
        if let Some(values) = &self.values {
            return Palette::only(values);
        }
        // A large step in HP is shared out over about half of the route.
        let lowest = route.hp_along(grid, Rules::CLASSIC, self.intent.hp.into()).into_iter().min();
        let step = (lowest.unwrap_or(1) - 1).abs();
        let share = 2 * step / route.cells().len() as i64;
        Palette::any(share.max(grid.extent().into()).max(SMALL_VALUE))
    }

    /// Asks the solver, which shares nothing with the search, how `grid` stands.
    fn review(&self, grid: &Grid) -> Review {
        let table = Table::with_max_hp(grid, self.max_hp);
        let verdict = Verdict::new(grid, &table, None);
        Review {
            holds: Breach::all(&self.intent, grid, &table, verdict.as_ref()).is_empty(),
            foresight: Foresight::of(grid, &table, None),
        }
    }

    /// What the fit did besides making the intent hold, each as the end of a sentence:
    /// `adds 2 walls`. `start` is the level's starting HP, if it has one.
    pub fn side_effects(&self, before: &Grid, after: &Grid, start: Option<Hp>) -> Vec<String> {
        let mut effects = Vec::new();
        if let walls @ 1.. = after.changed_cells(before).filter(|&pos| after[pos].is_wall()).count()
        {
            effects.push(format!("adds {}", count(walls, "wall")));
        }
        if after[Pos::START] != before[Pos::START] {
            effects.push("changes the knight's own cell".into());
        }
        let foresight = |grid| Foresight::of(grid, &Table::with_max_hp(grid, self.max_hp), start);
        // What broke the level may have lowered it already, so the intent's comes first.
        let was = self.intent.foresight.map(Foresight::from_number).or_else(|| foresight(before));
        if let (Some(was), Some(now)) = (was, foresight(after))
            && now < was
        {
            effects.push(format!("lowers the foresight from {} to {}", was.label(), now.label()));
        }
        effects
    }
}

struct Review {
    /// Whether the intent holds.
    holds: bool,
    foresight: Option<Foresight>,
}

/// How far the values have moved in all. A wall counts as 0.
fn distance(before: &Grid, after: &Grid) -> u64 {
    let moved = |pos| before.value(pos).unwrap_or(0).abs_diff(after.value(pos).unwrap_or(0));
    after.changed_cells(before).map(moved).map(u64::from).sum()
}

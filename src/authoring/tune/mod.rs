//! Changing a dungeon until it needs exactly a given HP, by any route or by a chosen one.

mod jump;
mod scale;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_with_maximum;

use super::{Fit, FitError};
use crate::dungeon::{Cell, Direction, Grid, Hp, Intent, Locks, Pos, Region, Size};
use crate::phrasing::count;
use crate::progress::{Cancelled, Progress};
use crate::solver::{Rules, Solved, Table, Verdict};

/// Which route a tuned dungeon has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RouteChoice {
    /// Whichever comes out when all damage is scaled, keeping its proportions. Under a maximum
    /// HP, scaling can jump past the HP asked for. Some damage then changes out of proportion.
    Any,
    /// The present one. If it is the only one that survives, it stays so. Where the maximum HP
    /// leaves no route, it is the one that there is without the maximum.
    Keep,
    /// These moves. Walls in their way are cleared.
    Follow(Vec<Direction>),
}

/// A change to a dungeon that gives it an exact minimum HP.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// The minimum HP to reach.
    pub hp: Hp,
    /// The cells that may change. Without it, all of them.
    pub region: Option<Region>,
    /// The route to have. Unless it is [`RouteChoice::Any`], only a few cells change.
    pub route: RouteChoice,
    /// How much more HP every other route has to need. With a gap, [`RouteChoice::Any`] keeps the
    /// route. A route that no HP up to the maximum survives has any gap.
    pub gap: u32,
    /// The HP that the knight never rises above. Every promise is kept under it.
    pub max_hp: Option<Hp>,
    /// The cells that stay as they are, unless the damage is only scaled.
    pub(crate) locked: Locks,
}

impl Tuning {
    /// Scales all damage, keeping its proportions.
    pub fn new(hp: Hp) -> Self {
        Self {
            hp,
            region: None,
            route: RouteChoice::Any,
            gap: 0,
            max_hp: None,
            locked: Locks::default(),
        }
    }

    /// A copy of `grid` with the change made.
    ///
    /// # Errors
    /// When no such change gives that HP.
    pub fn apply(&self, grid: &Grid) -> Result<Grid, TuneError> {
        self.apply_with(grid, &Progress::default())
    }

    pub(crate) fn apply_with(&self, grid: &Grid, progress: &Progress) -> Result<Grid, TuneError> {
        let region = self.region_in(grid).ok_or(TuneError::Outside)?;
        let rules = Rules::new(self.max_hp);
        if let Some(max_hp) = self.max_hp
            && self.hp > max_hp
        {
            return Err(TuneError::AboveMaximum { hp: self.hp, max_hp });
        }
        let (moves, gap) = match &self.route {
            _ if self.is_scaling() => return scale::tune(grid, rules, region, self.hp, progress),
            RouteChoice::Follow(moves) => (moves.clone(), self.gap),
            RouteChoice::Any | RouteChoice::Keep => {
                let verdict = |max_hp| Verdict::new(grid, &Table::with_max_hp(grid, max_hp), None);
                let present =
                    verdict(self.max_hp).or_else(|| verdict(None)).ok_or(TuneError::NoRoute)?;
                let gap = self.gap.max(present.is_unique().into());
                (present.route.moves().collect(), gap)
            }
        };
        let fit = Fit {
            intent: Intent::new(moves, self.hp, gap),
            max_hp: self.max_hp,
            locked: self.locked.clone(),
            region: Some(region),
            values: None,
        };
        Ok(fit.apply(grid, progress)?)
    }

    fn is_scaling(&self) -> bool {
        self.route == RouteChoice::Any && self.gap == 0
    }

    /// The cells of `grid` that may change, if there are any.
    fn region_in(&self, grid: &Grid) -> Option<Region> {
        let whole = grid.size().region();
        self.region.unwrap_or(whole).intersection(whole)
    }
}

/// Why a dungeon could not be tuned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// Walls close every way.
    #[error("there is no route, and changing the damage can't open one")]
    NoRoute,
    /// The region holds no cell of the grid.
    #[error("the cells to change are outside the dungeon")]
    Outside,
    /// The cells that may change can't give that HP.
    #[error(
        "changing the damage can't reach {target} HP; the nearest reachable answer is {nearest}"
    )]
    OutOfReach {
        /// What was asked for.
        target: Hp,
        /// The closest that they can give.
        nearest: Hp,
    },
    /// The moves don't end at the goal of a dungeon of this size.
    #[error(
        "a route through {0} cells has {across} to the right and {down} down",
        across = count(.0.columns() - 1, "move"),
        down = .0.rows() - 1
    )]
    NotARoute(Size),
    /// The route crosses this wall, which may not be changed.
    #[error("the route crosses the wall at {0}, which is locked or outside the selection")]
    Walled(Pos),
    /// Another route parts from the chosen one here, and the cells that may change can't stop it.
    #[error("another route parts from this one at {0}, and no cell that may change stops it")]
    Rival(Pos),
    /// The HP asked for is above the maximum.
    #[error("a dungeon can't need {hp} HP when the maximum is {max_hp}")]
    AboveMaximum {
        /// What was asked for.
        hp: Hp,
        /// The maximum.
        max_hp: Hp,
    },
    /// The cells that may not change need more than this maximum HP.
    #[error("the cells that may not change need more than the maximum of {0} HP")]
    MaximumTooLow(Hp),
    /// The maximum HP leaves no room for enough damage.
    #[error(
        "changing the damage can't reach {target} HP: the maximum of {max_hp} closes the route \
         first; keeping the route lets other cells change too"
    )]
    ClosedByMaximum {
        /// What was asked for.
        target: Hp,
        /// The maximum.
        max_hp: Hp,
    },
    #[doc(hidden)]
    #[error("cancelled")]
    Cancelled,
}

impl From<Cancelled> for TuneError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl From<FitError> for TuneError {
    fn from(error: FitError) -> Self {
        match error {
            FitError::NotARoute(size) => Self::NotARoute(size),
            FitError::Outside => Self::Outside,
            FitError::AboveMaximum { hp, max_hp } => Self::AboveMaximum { hp, max_hp },
            FitError::Walled(pos) => Self::Walled(pos),
            FitError::MaximumTooLow(max_hp) => Self::MaximumTooLow(max_hp),
            FitError::OutOfReach { target, nearest }
            | FitError::TooFewCells { target, nearest }
            | FitError::NotWithKinds { target, nearest } => Self::OutOfReach { target, nearest },
            // Only a search among kinds has a limit, and a tuning takes any values.
            FitError::SearchLimit { .. } => Self::NoRoute,
            FitError::Rival(pos) => Self::Rival(pos),
            FitError::Cancelled => Self::Cancelled,
        }
    }
}

/// What a tuning did besides reaching its HP, each as the end of a sentence: `changes the route`.
/// `was` and `after` are under the tuning's maximum HP.
pub(crate) fn side_effects(
    before: &Grid,
    was: Option<&Verdict>,
    after: &Solved,
    tuning: &Tuning,
) -> Vec<String> {
    let grid = after.grid();
    let now = Verdict::new(after.grid(), after.table(), None);
    let mut effects = Vec::new();
    if let Some((was, now)) = was.zip(now) {
        if was.route != now.route && !matches!(tuning.route, RouteChoice::Follow(_)) {
            effects.push("changes the route".into());
        }
        if was.is_unique() && !now.is_unique() {
            effects.push("loses uniqueness: a second route survives".into());
        }
    }
    if tuning.is_scaling()
        && tuning.max_hp.is_some()
        && tuning.region_in(grid).is_some_and(|region| !scale::is_scaled(before, grid, region))
    {
        effects.push("changes some damage out of proportion, to stay within the maximum HP".into());
    }
    let changed_to = |is_so: fn(Cell) -> bool| {
        grid.changed_cells(before).filter(|&pos| is_so(grid[pos])).count()
    };
    if let clamped @ 1.. = changed_to(|cell| cell.value().map(i32::abs) == Some(Cell::LIMIT)) {
        effects.push(format!("clamps {} at the limit of ±100,000", count(clamped, "value")));
    }
    if let walls @ 1.. = changed_to(Cell::is_wall) {
        effects.push(format!(
            "adds {} where damage within the limit is not enough",
            count(walls, "wall")
        ));
    }
    effects
}

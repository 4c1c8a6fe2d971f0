//! Changing few cells of a level, so that its intent holds.

use super::{RouteChoice, TuneError, Tuning};
use crate::dungeon::{Cell, Dungeon, Grid, Hp, Intent, Locks, Region};
use crate::phrasing::count;
use crate::progress::Progress;
use crate::solver::{Foresight, Table};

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

    /// A copy of `grid` in which the intent holds.
    pub fn apply(&self, grid: &Grid, progress: &Progress) -> Result<Grid, FitError> {
        let tuning = Tuning {
            region: self.region,
            route: RouteChoice::Follow(self.intent.route.to_vec()),
            gap: self.intent.gap,
            max_hp: self.max_hp,
            ..Tuning::new(self.intent.hp)
        };
        tuning.apply_with(grid, progress).map_err(|error| match error {
            TuneError::Cancelled => FitError::Cancelled,
            error => FitError::Tune(error),
        })
    }

    /// What the fit did besides making the intent hold, each as the end of a sentence:
    /// `adds 2 walls`. `start` is the level's starting HP, if it has one.
    pub fn side_effects(&self, before: &Grid, after: &Grid, start: Option<Hp>) -> Vec<String> {
        let mut effects = Vec::new();
        if let walls @ 1.. = after.changed_cells(before).filter(|&pos| after[pos].is_wall()).count()
        {
            effects.push(format!("adds {}", count(walls, "wall")));
        }
        let foresight = |grid| Foresight::of(grid, &Table::with_max_hp(grid, self.max_hp), start);
        if let (Some(was), Some(now)) = (foresight(before), foresight(after))
            && now < was
        {
            effects.push(format!("lowers the foresight from {} to {}", was.label(), now.label()));
        }
        effects
    }
}

/// Why an intent can't be made to hold. It displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FitError {
    #[error(transparent)]
    Tune(TuneError),
    #[error("cancelled")]
    Cancelled,
}

impl FitError {
    /// The HP nearest to the intended one that could be had instead.
    pub fn nearest_hp(self) -> Option<Hp> {
        match self {
            Self::Tune(TuneError::OutOfReach { nearest, .. }) => Some(nearest),
            _ => None,
        }
    }
}

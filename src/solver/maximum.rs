//! What a maximum HP is to blame for, and how much higher it would have to be.

use std::fmt;

use super::{Required, Route, Rules, Table};
use crate::dungeon::{Grid, Hp, Pos};
use crate::progress::{Cancelled, Progress};

/// Why a cell's entry is ∞ though no walls close it in. It displays as the end of a sentence:
/// `needs 23 HP, and the maximum is 20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    /// An entry of the table without a maximum, which is above `max_hp`. It is the cell's own,
    /// unless that counts on healing which would be wasted.
    pub needed: Hp,
    /// In that case, whose entry it is: the first on the cell's best way on that is too high.
    pub further_on: Option<Pos>,
    pub max_hp: Hp,
}

impl Shortfall {
    /// Whether only the maximum makes a cell ∞, given its entries with and without the maximum.
    #[inline]
    pub fn exists(entry: Required, classic: Required) -> bool {
        entry == Required::INFINITE && classic != Required::INFINITE
    }

    /// The shortfall at `pos`, which takes a walk to the goal at most. `classic` is the same
    /// grid's table without a maximum. There is none if the entry is finite, or walls are to blame.
    pub fn at(pos: Pos, table: &Table, classic: &Table) -> Option<Self> {
        let max_hp = table.max_hp()?;
        if !Self::exists(table.required(pos), classic.required(pos)) {
            return None;
        }
        let mut way_on = Route::cells_from(pos, classic.size(), |pos| classic.required(pos));
        let too_high = way_on.find(|&pos| !classic.required(pos).is_met_by(max_hp.into()))?;
        let needed = classic.required(too_high).hp()?;
        Some(Self { needed, further_on: (too_high != pos).then_some(too_high), max_hp })
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "needs {} HP", self.needed)?;
        if let Some(pos) = self.further_on {
            write!(f, " by {pos}")?;
        }
        write!(f, ", and the maximum is {}", self.max_hp)
    }
}

/// The least maximum HP under which a dungeon has a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bottleneck {
    pub least_max_hp: Hp,
    /// The first cell at which that route needs all of it.
    pub pos: Pos,
}

impl Bottleneck {
    /// Finds it by bisection, which solves `grid` up to 32 times. There is none if walls close
    /// every way.
    pub fn find(grid: &Grid, progress: &Progress) -> Result<Option<Self>, Cancelled> {
        let mut table = Table::new(grid);
        let Some(mut best) = Self::on_route(&table) else { return Ok(None) };
        let mut too_low = table.min_hp().map_or(0, i64::from) - 1;
        while i64::from(best.least_max_hp) - too_low > 1 {
            progress.check()?;
            let middle = too_low.midpoint(best.least_max_hp.into());
            table.solve_under(grid, Rules::new(Some(Hp::clamped(middle))));
            match Self::on_route(&table) {
                Some(better) => best = better,
                None => too_low = middle,
            }
        }
        Ok(Some(best))
    }

    /// The highest entry on the table's route, which is the least maximum that leaves it open.
    fn on_route(table: &Table) -> Option<Self> {
        let route = table.route()?;
        let pos = *route.cells().iter().rev().max_by_key(|&&pos| table.required(pos))?;
        Some(Self { least_max_hp: table.required(pos).hp()?, pos })
    }
}

//! How a level falls short of its intent.

use std::fmt;

use super::{Route, Table, Verdict};
use crate::dungeon::{Grid, Hp, Intent, Pos};

/// One way in which an intent is broken. It displays as a clause: `it needs 19 HP, not 16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    /// The moves don't lead from the start to the goal.
    DoesNotFit,
    /// There is a wall on the route.
    Blocked(Pos),
    NoRoute,
    /// The table's route leaves the intended one at this cell.
    OtherRoute(Pos),
    OtherHp {
        now: Hp,
        meant: Hp,
    },
    Gap {
        now: u32,
        meant: u32,
    },
}

impl Breach {
    /// Every way in which a level breaks its intent, the gravest first. With none, the intent holds.
    /// `verdict` is the level's own, if it has a route.
    pub fn all(
        intent: &Intent,
        grid: &Grid,
        table: &Table,
        verdict: Option<&Verdict>,
    ) -> Vec<Self> {
        let Some(meant) = Route::from_moves(&intent.route, grid.size()) else {
            return vec![Self::DoesNotFit];
        };
        let wall =
            meant.cells().iter().find(|&&pos| grid[pos].is_wall()).map(|&it| Self::Blocked(it));
        let (Some(verdict), Some(hp)) = (verdict, table.min_hp()) else {
            return vec![wall.unwrap_or(Self::NoRoute)];
        };
        let shared = meant.cells().iter().zip(verdict.route.cells()).take_while(|(a, b)| a == b);
        let parting = shared.last().map(|(&pos, _)| pos).filter(|&pos| pos != grid.size().goal());
        let mut breaches = Vec::from_iter(wall.or(parting.map(Self::OtherRoute)));
        if hp != intent.hp {
            breaches.push(Self::OtherHp { now: hp, meant: intent.hp });
        }
        if let (None, Some(runner_up)) = (parting, verdict.runner_up)
            && runner_up.gap < intent.gap
        {
            breaches.push(Self::Gap { now: runner_up.gap, meant: intent.gap });
        }
        breaches
    }

    /// Two or three words for it, where there is no room for more.
    pub fn label(self) -> &'static str {
        match self {
            Self::DoesNotFit => "Route lost",
            Self::Blocked(_) => "Route blocked",
            Self::NoRoute => "No route",
            Self::OtherRoute(_) => "Route moved",
            Self::OtherHp { now, meant } if now > meant => "HP too high",
            Self::OtherHp { .. } => "HP too low",
            Self::Gap { now: 0, .. } => "Routes tie",
            Self::Gap { .. } => "Gap too small",
        }
    }

    /// The clauses for all of them, joined.
    pub fn joined(breaches: &[Self]) -> String {
        breaches.iter().map(Self::to_string).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::DoesNotFit => write!(f, "the intended route is for a dungeon of another size"),
            Self::Blocked(pos) => write!(f, "a wall at {pos} blocks the intended route"),
            Self::NoRoute => write!(f, "it has no route"),
            Self::OtherRoute(pos) => write!(f, "the solution leaves the intended route at {pos}"),
            Self::OtherHp { now, meant } => write!(f, "it needs {now} HP, not {meant}"),
            Self::Gap { now: 0, .. } => write!(f, "another route ties"),
            Self::Gap { now, meant } => write!(f, "its gap is {now}, not {meant} or more"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::*;

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn an_intent_with_a_gap_holds_just_when_a_walk_of_every_route_says_so(
            grid in grids(4, 4),
            (choice, extra, gap) in (0..4usize, 0..2i64, 1..4u32),
        ) {
            let mut routes = every_route(&grid);
            prop_assume!(!routes.is_empty());
            routes.sort_by_key(|route| hp_for(&grid, route));
            let meant = routes.swap_remove((choice / 2).min(routes.len() - 1));
            let hp = hp_for(&grid, &meant) + extra * (choice as i64 % 2);
            let holds = hp == hp_for(&grid, &meant)
                && routes.iter().all(|other| hp_for(&grid, other) >= hp + i64::from(gap));
            let intent = Intent::new(Route::from_cells(meant).moves(), Hp::clamped(hp), gap);
            let table = Table::new(&grid);
            let verdict = Verdict::new(&grid, &table, None);
            prop_assert_eq!(Breach::all(&intent, &grid, &table, verdict.as_ref()).is_empty(), holds);
        }
    }
}

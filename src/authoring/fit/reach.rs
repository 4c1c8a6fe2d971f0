//! Which amounts of HP the route can be made to need.

use super::FitError;
use super::problem::Problem;
use crate::dungeon::{Cell, Hp};
use crate::solver::Required;

/// The most sums that are tried in listing what the kinds can make.
const MOST_SUMS: usize = 4_000_000;

/// The least and the most HP that the route can be made to need from some cell on. With any
/// values, it can be made to need all that lies between.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub least: i64,
    pub most: i64,
}

impl Reach {
    /// The reach on entering each cell of the route, and past the goal.
    pub fn along(problem: &Problem<'_>) -> Result<Vec<Self>, FitError> {
        let cells = problem.route.cells();
        let is_shut = |&&pos: &&_| problem.value(pos).is_none() && !problem.is_free(pos);
        if let Some(&wall) = cells.iter().find(is_shut) {
            return Err(FitError::Walled(wall));
        }
        let full_hp = problem.rules.full_hp();
        let mut reach = vec![Self { least: 1, most: 1 }; cells.len() + 1];
        for (index, &pos) in cells.iter().enumerate().rev() {
            let own = problem.value(pos).unwrap_or(0);
            let (lowest, highest) = if problem.is_free(pos) {
                (own.min(problem.palette.lowest()), own.max(problem.palette.highest()))
            } else {
                (own, own)
            };
            let after = reach[index + 1];
            let least = (after.least - highest).max(1);
            if least > full_hp.into() {
                return Err(FitError::MaximumTooLow(full_hp));
            }
            reach[index] = Self { least, most: (after.most - lowest).clamp(1, full_hp.into()) };
        }
        Ok(reach)
    }

    pub fn contains(self, hp: i64) -> bool {
        (self.least..=self.most).contains(&hp)
    }

    /// Why no values were found with which the route needs its HP. `self` is the whole route's.
    pub fn explain_miss(self, problem: &Problem<'_>) -> FitError {
        let target = Hp::clamped(problem.hp);
        let Some(values) = problem.palette.values() else {
            let nearest = Hp::clamped(problem.hp.clamp(self.least, self.most));
            return FitError::OutOfReach { target, nearest };
        };
        let cells = problem.route.cells();
        let most_kept = (MOST_SUMS / (cells.len() * (values.len() + 1))).max(1);
        let distance = |need: &Required| need.hp().map(|hp| i64::from(hp).abs_diff(problem.hp));
        let mut is_complete = true;
        let mut needs = vec![Required::ALIVE];
        for &pos in cells.iter().rev() {
            if problem.progress.check().is_err() {
                return FitError::Cancelled;
            }
            let others = if problem.is_free(pos) { values } else { &[] };
            let choices = others.iter().map(|&value| Cell::clamped(value));
            let before = |cell| needs.iter().map(move |&after| problem.rules.required(cell, after));
            needs = choices.chain([problem.grid[pos]]).flat_map(before).collect();
            needs.retain(|&need| need != Required::INFINITE);
            needs.sort();
            needs.dedup();
            if needs.len() > most_kept {
                is_complete = false;
                needs.sort_by_key(distance);
                needs.truncate(most_kept);
                needs.sort();
            }
        }
        let nearest = needs.into_iter().min_by_key(distance).and_then(Required::hp);
        match nearest.filter(|&nearest| nearest != target) {
            Some(nearest) if is_complete => FitError::NotWithKinds { target, nearest },
            nearest => FitError::SearchLimit { target, nearest },
        }
    }
}

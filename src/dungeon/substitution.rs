//! Changing what cells hold, as when a kind gets another value or another place in its list.

use std::collections::HashMap;

use super::{Cell, Grid, Kind, Occupant, Region};

/// A change of some occupants into others, all at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Substitution(HashMap<Occupant, Occupant>);

impl FromIterator<(Occupant, Occupant)> for Substitution {
    fn from_iter<I: IntoIterator<Item = (Occupant, Occupant)>>(pairs: I) -> Self {
        Self(pairs.into_iter().filter(|(from, to)| from != to).collect())
    }
}

impl Substitution {
    pub fn of(from: Occupant, to: Occupant) -> Self {
        Self::from_iter([(from, to)])
    }

    /// Takes cells from the `old` kinds to the `new` ones. `successor` is given the index of an old
    /// kind, and returns that of a new one. Where there is none, the cells keep only their value.
    pub fn between(old: &[Kind], new: &[Kind], successor: impl Fn(usize) -> Option<usize>) -> Self {
        let after = Kind::occupants(new);
        let pair = |(index, from): (usize, Occupant)| {
            (from, successor(index).map_or(from.cell.into(), |index| after[index]))
        };
        Kind::occupants(old).into_iter().enumerate().map(pair).collect()
    }

    /// Takes each of the `old` kinds to the one of its name among the `new`.
    pub fn by_name(old: &[Kind], new: &[Kind]) -> Self {
        Self::between(old, new, |index| old[index].namesake_in(new))
    }

    /// The same, and `from` becomes `to`.
    pub fn with(self, from: Occupant, to: Occupant) -> Self {
        self.0.into_iter().filter(|&(other, _)| other != from).chain([(from, to)]).collect()
    }

    /// What becomes of `occupant`.
    pub fn get(&self, occupant: Occupant) -> Occupant {
        self.0.get(&occupant).copied().unwrap_or(occupant)
    }

    pub fn apply(&self, grid: &mut Grid) {
        if let Some(changed) = self.applied(grid, grid.size().region()) {
            *grid = changed;
        }
    }

    /// A copy of `grid` with the changes made within `region`, or `None` if there are none.
    pub fn applied(&self, grid: &Grid, region: Region) -> Option<Grid> {
        if let Some((from, to)) = self.as_change_of_value()
            && !grid.has_tags()
            && region == grid.size().region()
        {
            return Some(Grid::from_planes(grid.values().replaced(from, to)?, None));
        }
        let values = self.0.keys().map(|from| from.cell.bits());
        let changing = values.clone().min()?..=values.max()?;
        let mut changed = grid.clone();
        // Runs of one occupant are usual, and looking it up takes far longer than comparing it.
        let mut last = (Occupant::default(), self.get(Occupant::default()));
        changed.map_occupants(region, |_, old| {
            if !changing.contains(&old.cell.bits()) {
                return old;
            }
            if last.0 != old {
                last = (old, self.get(old));
            }
            last.1
        });
        (!changed.is_identical(grid)).then_some(changed)
    }

    /// The two values, if all that it does is to change one bare value into another.
    fn as_change_of_value(&self) -> Option<(Cell, Cell)> {
        let (from, to) = self.0.iter().next()?;
        (self.0.len() == 1 && from.rank == 0 && to.rank == 0).then_some((from.cell, to.cell))
    }
}

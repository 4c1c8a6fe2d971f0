use std::collections::HashMap;

use super::{Cell, Occupant, Picture};
use crate::phrasing::excerpt;

/// A thing that stands in a cell, such as a Goblin of −3.
///
/// Two kinds may have one value. [`Dungeon::kind_at`](super::Dungeon::kind_at) tells them apart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// What it is called. Only a file of an older format can have two alike.
    pub name: String,
    /// Its value, which is not a wall.
    pub cell: Cell,
    /// The name of its icon, such as `goblin`. Empty when there is none.
    pub icon: String,
    /// Its own art, which is shown in place of the icon.
    pub picture: Option<Picture>,
    /// Keys that this version doesn't know, each with its value as JSON text.
    pub(crate) unknown: Vec<(String, String)>,
}

impl Kind {
    /// The most kinds that a file can have.
    pub const LIMIT: usize = 1000;

    /// A kind without an icon or a picture.
    pub fn new(name: impl Into<String>, cell: Cell) -> Self {
        Self { name: name.into(), cell, icon: String::new(), picture: None, unknown: Vec::new() }
    }

    /// The kind that `occupant` is.
    pub(crate) fn of(kinds: &[Self], occupant: Occupant) -> Option<&Self> {
        Self::index_of(kinds, occupant).map(|index| &kinds[index])
    }

    /// What `occupant` is called: `Demon`, or with no kind `floor`, `wall` or `−4`.
    pub(crate) fn label(kinds: &[Self], occupant: Occupant) -> String {
        match Self::of(kinds, occupant) {
            Some(kind) => excerpt(&kind.name, 30),
            None if occupant.cell == Cell::ZERO && !kinds.is_empty() => "floor".into(),
            None => occupant.cell.label(),
        }
    }

    /// The index of the kind that `occupant` is. A rank that is too high means the first.
    pub(crate) fn index_of(kinds: &[Self], occupant: Occupant) -> Option<usize> {
        let alike = || (0..kinds.len()).filter(|&index| kinds[index].cell == occupant.cell);
        alike().nth(occupant.rank.into()).or_else(|| alike().next())
    }

    /// What a cell holds, if it holds the kind at `index`.
    pub(crate) fn occupant(kinds: &[Self], index: usize) -> Occupant {
        let cell = kinds[index].cell;
        Occupant { cell, rank: kinds[..index].iter().filter(|it| it.cell == cell).count() as u16 }
    }

    /// [`Kind::occupant`] for each kind in turn.
    pub(crate) fn occupants(kinds: &[Self]) -> Vec<Occupant> {
        let mut counts = HashMap::<Cell, usize>::new();
        let next = |kind: &Self| {
            let count = counts.entry(kind.cell).or_default();
            *count += 1;
            Occupant { cell: kind.cell, rank: (*count - 1) as u16 }
        };
        kinds.iter().map(next).collect()
    }

    /// The index of the first kind with this name.
    pub(crate) fn named(kinds: &[Self], name: &str) -> Option<usize> {
        kinds.iter().position(|kind| kind.name == name)
    }

    /// Whether the two have one name and one value.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        self.cell == other.cell && self.name == other.name
    }

    /// The index of the kind with its name. Of several, that is the one with its value too.
    pub(crate) fn namesake_in(&self, kinds: &[Self]) -> Option<usize> {
        kinds.iter().position(|it| it.is_twin_of(self)).or_else(|| Self::named(kinds, &self.name))
    }

    /// Whether two of them have one value.
    pub(crate) fn share_a_value(kinds: &[Self]) -> bool {
        Self::occupants(kinds).iter().any(|occupant| occupant.rank > 0)
    }

    /// Adds those of `more` whose values have no kind in `kinds`, as far as there is room.
    pub(crate) fn add_for_new_values(kinds: &mut Vec<Self>, more: Vec<Self>) {
        let known = kinds.len();
        for kind in more {
            let is_taken = kinds[..known].iter().any(|other| other.cell == kind.cell)
                || kinds[known..].iter().any(|other| other.is_twin_of(&kind));
            if !is_taken && kinds.len() < Self::LIMIT {
                kinds.push(kind);
            }
        }
    }

    /// Takes what it lacks from another: an icon, a picture and unknown keys.
    pub(crate) fn fill_from(&mut self, other: &Self) {
        if self.icon.is_empty() {
            self.icon.clone_from(&other.icon);
        }
        if self.picture.is_none() {
            self.picture.clone_from(&other.picture);
        }
        self.unknown = super::with_missing_keys(&self.unknown, &other.unknown);
    }

    /// The `new` kinds, with what only the `old` say: their other kinds, art and unknown keys.
    pub(super) fn filled_from(new: &[Self], old: &[Self]) -> Vec<Self> {
        let mut kinds = new.to_vec();
        let mut others = Vec::new();
        for old_kind in old {
            match old_kind.namesake_in(&kinds) {
                Some(index) => kinds[index].fill_from(old_kind),
                None => others.push(old_kind.clone()),
            }
        }
        Self::add_for_new_values(&mut kinds, others);
        kinds
    }
}

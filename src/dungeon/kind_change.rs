//! Changing a file's kinds, together with the cells that hold them.

use super::{Kind, Occupant, Substitution};

/// A file's kinds after a change, and what that does to the cells of every level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KindChange {
    pub kinds: Vec<Kind>,
    pub cells: Substitution,
}

impl KindChange {
    /// Puts `new` in the place of the kind at `index`, whose cells follow it.
    pub fn edit(old: &[Kind], index: usize, new: Kind) -> Self {
        let mut kinds = old.to_vec();
        kinds[index] = new;
        Self { cells: Substitution::between(old, &kinds, Some), kinds }
    }

    /// Removes the kind at `index`. Its cells become `into`, or else keep only their value.
    pub fn remove(old: &[Kind], index: usize, into: Option<Occupant>) -> Self {
        let mut kinds = old.to_vec();
        kinds.remove(index);
        let successor = |at: usize| (at != index).then(|| at - usize::from(at > index));
        let mut cells = Substitution::between(old, &kinds, successor);
        if let Some(into) = into {
            let into = cells.get(into);
            cells = cells.with(Kind::occupant(old, index), into);
        }
        Self { kinds, cells }
    }

    /// Makes `to` of every `from`. Its kind goes with it to a value that has none, and is otherwise
    /// removed.
    pub fn replace(old: &[Kind], from: Occupant, to: Occupant) -> Self {
        match Kind::index_of(old, from) {
            Some(index) if Self::loses_kind(old, from, to) => Self::remove(old, index, Some(to)),
            Some(index) => Self::edit(old, index, Kind { cell: to.cell, ..old[index].clone() }),
            None => Self { kinds: old.to_vec(), cells: Substitution::of(from, to) },
        }
    }

    /// Whether [`KindChange::replace`] would remove the kind of `from`.
    pub fn loses_kind(old: &[Kind], from: Occupant, to: Occupant) -> bool {
        from != to
            && Kind::of(old, from).is_some()
            && (to.cell.is_wall() || Kind::of(old, to).is_some())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dungeon::{Cell, Pos};
    use crate::testing::{names, seeded, with_kinds};

    const KINDS: &str = "Goblin -3, Spikes -3, Bat -2, Pit -3";

    fn after(change: impl FnOnce(&[Kind]) -> KindChange) -> String {
        let mut dungeon = with_kinds(KINDS, &[&[0, 1, 2, 3]]);
        let KindChange { kinds, cells } = change(&dungeon.details.kinds);
        cells.apply(&mut dungeon.grid);
        dungeon.details.kinds = kinds;
        names(&dungeon)
    }

    #[test]
    fn removing_or_merging_a_kind_leaves_the_others_in_their_cells() {
        let merged = |from, to| {
            after(|old| {
                KindChange::replace(old, Kind::occupant(old, from), Kind::occupant(old, to))
            })
        };
        assert_eq!(merged(0, 3), "Pit -3, Spikes -3, Bat -2, Pit -3");
        assert_eq!(merged(2, 1), "Goblin -3, Spikes -3, Spikes -3, Pit -3");
        assert_eq!(
            after(|old| KindChange::remove(old, 2, None)),
            "Goblin -3, Spikes -3, -2, Pit -3"
        );
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn no_run_of_new_values_moves_a_kind(
            changes in prop::collection::vec((0..4usize, -4..0i64), 1..8),
        ) {
            let mut dungeon = with_kinds(KINDS, &[&[0, 1, 2, 3]]);
            for (index, value) in changes {
                let old = &dungeon.details.kinds;
                let new = Kind { cell: Cell::clamped(value), ..old[index].clone() };
                let KindChange { kinds, cells } = KindChange::edit(old, index, new);
                cells.apply(&mut dungeon.grid);
                dungeon.details.kinds = kinds;
                for (column, kind) in dungeon.details.kinds.iter().enumerate() {
                    prop_assert_eq!(dungeon.kind_at(Pos::new(0, column)), Some(kind));
                }
            }
        }
    }
}

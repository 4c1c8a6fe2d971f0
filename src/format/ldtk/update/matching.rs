//! Telling which of a project's levels each new level goes on from. A pack's levels have no ids.

use crate::dungeon::Dungeon;

/// What a new level must share with an old one in order to take its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    Nothing,
    CellsOrTitle,
    Cells,
}

/// For each of the `new` levels, the index of its `old` one, if it has one.
///
/// Levels are paired by their cells and titles, and what is left over is paired in order.
pub(super) fn pair(
    new: &[Dungeon],
    old: &[Dungeon],
    needed: impl Fn(usize) -> Likeness,
) -> Vec<Option<usize>> {
    let same_cells = |n: usize, o: usize| new[n].grid == old[o].grid;
    let same_title = |n: usize, o: usize| new[n].details.title == old[o].details.title;
    let rules: [&dyn Fn(usize, usize) -> bool; 4] = [
        &|n, o| same_title(n, o) && same_cells(n, o),
        &|n, o| {
            same_title(n, o) && !new[n].details.title.is_empty() && needed(o) != Likeness::Cells
        },
        &same_cells,
        &|_, o| needed(o) == Likeness::Nothing,
    ];
    let mut pairs = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    for (rank, rule) in rules.iter().enumerate() {
        // Of levels that are alike, each first keeps its own place. The last rule goes by order.
        let in_place = if rank + 1 < rules.len() { new.len().min(old.len()) } else { 0 };
        let anywhere = (0..new.len()).flat_map(|n| (0..old.len()).map(move |o| (n, o)));
        for (n, o) in (0..in_place).map(|index| (index, index)).chain(anywhere) {
            if pairs[n].is_none() && !is_taken[o] && rule(n, o) {
                pairs[n] = Some(o);
                is_taken[o] = true;
            }
        }
    }
    pairs
}

//! Taking a file's new contents from the disk, without losing the user's place among its levels.

use super::OpenFile;
use super::change::{Change, Header};
use super::difference::Difference;
use crate::dungeon::{Contents, Dungeon};
use crate::editor::effect::Effect;
use crate::editor::level::UndoJoin;
use crate::format::tiled::TileValues;

impl OpenFile {
    /// Takes new contents as one undo step. The level on show stays so wherever it has gone, and
    /// only the levels that differ are touched.
    pub(super) fn replace_contents(
        &mut self,
        label: &'static str,
        contents: Contents,
        tiles: TileValues,
    ) -> Effect {
        let (header, mut new) = Header::split(contents);
        let header = Header { tiles, ..header };
        let old: Vec<_> = self.levels.iter().map(|level| level.document().committed()).collect();
        let found = find_again(self.current, &old, &new);
        let (old_split, new_split) = found.map_or((0, 0), |index| (self.current, index));
        let mut changes =
            Vec::from_iter((header != self.header).then(|| Change::Header(Box::new(header))));
        // The later levels go first, while their indices still hold.
        changes.extend(changes_from(old_split, &old[old_split..], new.split_off(new_split)));
        changes.extend(changes_from(0, &old[..old_split], new));
        self.perform(label, changes, found.unwrap_or(self.current), UndoJoin::Alone)
    }
}

/// The index among the `new` levels of the one that was at `index`, if it can be told.
fn find_again(index: usize, old: &[Dungeon], new: &[Dungeon]) -> Option<usize> {
    let level = &old[index];
    let nearest = |is_alike: &dyn Fn(&Dungeon) -> bool| {
        // A twin that was in its place all along is another level.
        let is_free = |at: usize| at == index || old.get(at) != Some(&new[at]);
        let alike = (0..new.len()).filter(|&at| is_alike(&new[at]) && is_free(at));
        alike.min_by_key(|at| at.abs_diff(index))
    };
    let title = &level.details.title;
    let by_neighbours = || {
        let later = &old[index + 1..];
        let is_pushed_along = new.len() > old.len() && !later.is_empty() && new.ends_with(later);
        is_pushed_along.then(|| index + new.len() - old.len())
    };
    nearest(&|other| other == level)
        .or_else(|| nearest(&|other| !title.is_empty() && other.details.title == *title))
        .or_else(|| nearest(&|other| other.grid == level.grid))
        .or_else(by_neighbours)
}

/// The changes that turn the `old` levels, from index `first` on, into the `new` ones, in order.
fn changes_from(first: usize, old: &[Dungeon], new: Vec<Dungeon>) -> Vec<Change> {
    let surplus = old.iter().enumerate().skip(new.len()).rev();
    let mut changes: Vec<_> =
        surplus.map(|(at, own)| Change::remove(first + at, &own.grid)).collect();
    for (at, dungeon) in new.into_iter().enumerate() {
        match old.get(at) {
            None => changes.push(Change::insert(first + at, dungeon)),
            Some(own) if *own == dungeon => {}
            Some(own) => changes.push(Change::Level(first + at, Difference::between(dungeon, own))),
        }
    }
    changes
}

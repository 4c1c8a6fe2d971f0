//! Playtesting: which level some results are for, and what their attempts come to when replayed.

mod collection;
mod tally;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::HashSet;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::dungeon::{Dungeon, Grid, Hp, fnv_step};
use crate::format::results::{LevelResults, Results};
use crate::phrasing::listed;
use crate::solver::Table;
pub use collection::{Addition, Collection};
pub use tally::{Record, Tally, WrongTurn};

/// The id by which results name a level. It must never change, since saved results hold it.
pub fn level_id(digest: u64, max_hp: Option<Hp>, start: Hp) -> String {
    let words = [max_hp.map_or(0, Hp::get), start.get()].map(i32::cast_unsigned);
    format!("{:016x}", words.into_iter().fold(digest, fnv_step))
}

/// The id under which the owner of `seed` sends results for a pack. It differs from pack to pack,
/// so that no two designers can tell that it is one player.
pub fn player_id(seed: u64, pack: &str) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(pack.chars().map(u32::from).fold(0, fnv_step));
    format!("{:016x}", random.next_u64())
}

/// A level as it is now, on which attempts can be replayed.
pub struct Course {
    grid: Grid,
    table: Table,
    own_start: Option<Hp>,
    digest: OnceCell<u64>,
}

impl Course {
    pub fn new(grid: Grid, table: Table, own_start: Option<Hp>) -> Self {
        let own_start = own_start.map(|hp| table.rules().start(hp));
        Self { grid, table, own_start, digest: OnceCell::new() }
    }

    pub fn of(dungeon: &Dungeon) -> Self {
        Self::new(dungeon.grid.clone(), Table::of(dungeon), dungeon.details.start_hp)
    }

    /// The HP that a player gets, if it can be won with that.
    pub fn start(&self) -> Option<Hp> {
        let minimum = self.table.min_hp()?;
        let start = self.own_start.unwrap_or(minimum);
        (start >= minimum).then_some(start)
    }

    pub fn id(&self, start: Hp) -> String {
        level_id(*self.digest.get_or_init(|| self.grid.digest()), self.table.rules().max_hp, start)
    }

    fn has_size_of(&self, played: &LevelResults) -> bool {
        played.size == [self.grid.size().rows(), self.grid.size().columns()]
    }

    /// The HP that `played` began with, if its cells and its maximum were these.
    fn start_of(&self, played: &LevelResults) -> Option<Hp> {
        let start = Hp::new(played.start_hp.into()).ok()?;
        (self.has_size_of(played) && played.id == self.id(start)).then_some(start)
    }
}

/// A dungeon or a pack as it is now. A level that no results have the size of may be left out.
pub struct Campaign {
    pub title: String,
    pub courses: Vec<Option<Course>>,
}

/// What some results come to in a [`Campaign`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The indices of the levels for which they count.
    pub counted: Vec<usize>,
    /// The numbers that the levels had which have changed since, or are gone.
    pub set_aside: Vec<usize>,
    /// Why they can't be true, in which case nothing of them counts.
    pub damage: Option<String>,
}

impl Standing {
    /// A clause on the levels that are set aside, if any is.
    pub fn caveat(&self) -> Option<String> {
        let numbers = listed(self.set_aside.iter().map(usize::to_string));
        match self.set_aside.len() {
            0 => None,
            1 => Some(format!("level {numbers} has changed since, and is set aside")),
            _ => Some(format!("levels {numbers} have changed since, and are set aside")),
        }
    }
}

/// All that some players' results say of a [`Campaign`].
pub struct Findings {
    /// One for each level.
    pub tallies: Vec<Tally>,
    /// The results that are for it, each by its index among those that were given.
    pub standings: Vec<(usize, Standing)>,
}

impl Campaign {
    /// The level that was played, wherever it has moved to, and the HP that the player had.
    fn find(&self, played: &LevelResults, taken: &[usize]) -> Option<(usize, &Course, Hp)> {
        let same_place_first =
            [played.level.wrapping_sub(1)].into_iter().chain(0..self.courses.len());
        same_place_first.filter(|index| !taken.contains(index)).find_map(|index| {
            let course = self.courses.get(index)?.as_ref()?;
            Some((index, course, course.start_of(played)?))
        })
    }

    /// Whether `results` are for this, even though every level that they played has changed.
    fn is_named_by(&self, results: &Results) -> bool {
        let has_same_size = |played: &LevelResults| {
            let course = self.courses.get(played.level.wrapping_sub(1)).and_then(Option::as_ref);
            course.is_some_and(|course| course.has_size_of(played))
        };
        let title = self.title.trim();
        results.pack.trim() == title
            && (!title.is_empty() || results.levels.iter().all(has_same_size))
    }

    /// Replays every attempt of the results that are for it.
    pub fn replay<'r>(&self, all: impl IntoIterator<Item = &'r Results>) -> Findings {
        let mut tallies = vec![Tally::default(); self.courses.len()];
        let standing = |(index, results)| Some((index, self.replay_one(results, &mut tallies)?));
        let standings = all.into_iter().enumerate().filter_map(standing).collect();
        Findings { tallies, standings }
    }

    /// Adds `results` to `tallies`, unless they are for another pack.
    fn replay_one(&self, results: &Results, tallies: &mut [Tally]) -> Option<Standing> {
        let (mut standing, mut known) = (Standing::default(), 0);
        let (mut replayed, mut changed) = (Vec::new(), Vec::new());
        let attempted = results.levels.iter().filter(|played| !played.attempts.is_empty());
        for played in attempted.clone() {
            let found = self.find(played, &standing.counted);
            known += usize::from(found.is_some());
            match found {
                // A level with no start HP of its own may have been exported with some to spare.
                Some((index, course, start)) if course.own_start.is_none_or(|own| own == start) => {
                    match Tally::of_player(course, start, results.player_name(), &played.attempts) {
                        Ok(tally) => replayed.push(tally),
                        Err(cause) => {
                            let damage = format!("in level {}, {cause}", played.level);
                            return Some(Standing { damage: Some(damage), ..Standing::default() });
                        }
                    }
                    standing.counted.push(index);
                }
                _ => {
                    standing.set_aside.push(played.level);
                    changed.push(found.map_or(played.level.wrapping_sub(1), |(index, ..)| index));
                }
            }
        }
        // Under another title, a pack that only shares some of their levels is another pack.
        let places: HashSet<_> = attempted.map(|played| played.level).collect();
        if !self.is_named_by(results) && 2 * known <= places.len() {
            return None;
        }
        for (&index, tally) in standing.counted.iter().zip(replayed) {
            tallies[index].include(tally);
        }
        for index in changed.into_iter().filter(|index| !standing.counted.contains(index)) {
            if let Some(tally) = tallies.get_mut(index) {
                tally.set_aside += 1;
            }
        }
        Some(standing)
    }
}

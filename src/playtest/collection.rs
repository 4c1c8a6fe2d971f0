//! The results that have been received, with each player's counted once.

use serde::{Deserialize, Serialize};

use crate::format::results::{LevelResults, Results};

/// What came of adding results to a [`Collection`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addition {
    New,
    /// The player has played on since they last saved, or has given a name.
    Later,
    /// There is nothing in them that wasn't there.
    Known,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Collection {
    results: Vec<Results>,
}

/// The index in `known` of one of the levels of `new`. It is known by its id, wherever it has moved
/// to. Only two levels that are just alike are told apart by their places.
fn find_level(known: &Results, new: &Results, level: &LevelResults) -> Option<usize> {
    let has_twin = || new.levels.iter().filter(|other| other.id == level.id).count() > 1;
    let in_place =
        known.levels.iter().position(|it| (it.level, &it.id) == (level.level, &level.id));
    in_place
        .or_else(|| known.levels.iter().position(|it| it.id == level.id).filter(|_| !has_twin()))
}

/// Whether two results were saved from one play, in which attempts are only ever added.
fn are_of_one_play(known: &Results, new: &Results) -> bool {
    let agrees = |level: &LevelResults| {
        let earlier =
            find_level(known, new, level).map_or(&[][..], |index| &known.levels[index].attempts);
        earlier.iter().zip(&level.attempts).all(|(a, b)| a == b)
    };
    known.id == new.id && new.levels.iter().all(agrees)
}

impl Collection {
    pub fn all(&self) -> &[Results] {
        &self.results
    }

    pub fn moves(&self) -> usize {
        self.results.iter().map(Results::moves).sum()
    }

    pub fn add(&mut self, new: Results) -> Addition {
        let Some(known) = self.results.iter_mut().find(|known| are_of_one_play(known, &new)) else {
            self.results.push(new);
            return Addition::New;
        };
        let before = (known.attempts(), known.player.clone());
        if known.player.is_empty() || (!new.player.is_empty() && new.attempts() > known.attempts())
        {
            known.player.clone_from(&new.player);
        }
        for level in &new.levels {
            match find_level(known, &new, level).map(|index| &mut known.levels[index]) {
                Some(known) if known.attempts.len() < level.attempts.len() => {
                    known.clone_from(level)
                }
                Some(_) => {}
                None => known.levels.push(level.clone()),
            }
        }
        if before == (known.attempts(), known.player.clone()) {
            Addition::Known
        } else {
            Addition::Later
        }
    }

    pub fn remove(&mut self, results: &Results) {
        self.results.retain(|known| !are_of_one_play(known, results));
    }
}

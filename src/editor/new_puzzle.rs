//! New Puzzle: a fresh puzzle of one of three grades.

use std::hash::{BuildHasher, RandomState};

use super::Host;
use super::effect::Effect;
use super::file::Source;
use super::jobs::{Job, Purpose, SLOW};
use super::tabs::{NewTab, TabOrigin};
use crate::authoring::Recipe;
use crate::dungeon::{Details, Dungeon, Hp, Size};

/// A grade of New Puzzle. Each needs more foresight than any puzzle of the grade below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }

    fn recipe(self, seed: u64) -> Recipe {
        let (size, hp, wall_percent, foresights): (_, _, _, &[u8]) = match self {
            Self::Easy => (Size::clamped(4, 5), 8, 0, &[2, 3]),
            Self::Medium => (Size::clamped(6, 6), 12, 8, &[4, 5]),
            Self::Hard => (Size::clamped(7, 8), 15, 10, &[6, 7, 8]),
        };
        Recipe {
            wall_percent,
            unique: true,
            foresight: Some(foresights[seed as usize % foresights.len()]),
            deceptive: self != Self::Easy,
            ..Recipe::new(size, Hp::clamped(hp), seed)
        }
    }

    /// Makes a puzzle and opens it. It counts as unsaved work, so it can't be closed unasked in
    /// mid-run.
    pub(super) fn new_puzzle(self, host: &Host) -> Effect {
        let seed = RandomState::new().hash_one(()) % 100_000;
        let title = format!("{} Puzzle {seed}", self.name());
        let details = Details { title, puzzle: true, ..Details::default() };
        let job = Job::start(host, SLOW, move |progress| {
            match self.recipe(seed).generate_with(progress) {
                Ok(grid) => {
                    let contents = Dungeon::new(grid, details).into();
                    NewTab::new(Source::NewPuzzle, contents, TabOrigin::NewPuzzle).add()
                }
                Err(cause) => Effect::warning(cause),
            }
        });
        Effect::Wait(Purpose::Command("New Puzzle"), job)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn each_grade_is_beyond_the_player_who_beats_the_one_below() {
        for (difficulty, foresights) in Difficulty::ALL.into_iter().zip([2..=3, 4..=5, 6..=8]) {
            for seed in 0..12 {
                let recipe = difficulty.recipe(seed);
                let (grid, hp) = (recipe.generate().unwrap(), recipe.hp.into());
                assert_eq!(surviving_routes(&grid, hp).len(), 1);
                assert!(foresights.contains(&foresight_by_trying(&grid, hp, Hp::MAX).unwrap()));
                assert!(
                    difficulty == Difficulty::Easy || is_deceptive_by_walking(&grid, hp, Hp::MAX)
                );
            }
        }
    }
}

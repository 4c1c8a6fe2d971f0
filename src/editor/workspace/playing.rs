//! Playing through puzzles, and remembering how far the player has come.

use std::hash::{BuildHasher, RandomState};

use super::Workspace;
use crate::authoring::Recipe;
use crate::built_in::PUZZLES;
use crate::dungeon::{Details, Dungeon, Hp, Size};
use crate::editor::file::{OpenFile, Source};
use crate::play::RunState;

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
        let (size, hp, wall_percent) = match self {
            Self::Easy => (Size::clamped(4, 5), 8, 0),
            Self::Medium => (Size::clamped(6, 8), 14, 10),
            Self::Hard => (Size::clamped(10, 12), 20, 10),
        };
        Recipe {
            wall_percent,
            unique: true,
            tricky: true,
            ..Recipe::new(size, Hp::clamped(hp), seed)
        }
    }
}

impl Workspace {
    pub(in crate::editor) fn new_puzzle(&mut self, difficulty: Difficulty) {
        let seed = RandomState::new().hash_one(()) % 100_000;
        let title = format!("{} Puzzle {seed}", difficulty.name());
        match difficulty.recipe(seed).generate() {
            // As unsaved work, it can't be closed unasked with a run in it.
            Ok(grid) => self.open_unsaved(
                Dungeon::new(grid, Details { title, puzzle: true, ..Details::default() }).into(),
            ),
            Err(cause) => self.warn(cause),
        }
    }

    /// One of the built-in ones, in their tab if they have one.
    pub(super) fn open_puzzle(&mut self, index: usize) {
        let is_theirs = |file: &&OpenFile| file.built_in() == Some(&PUZZLES) && file.is_sealed;
        match self.tabs.files().iter().find(is_theirs) {
            Some(file) => self.tabs.show(file.id),
            None => self.receive(self.new_file(Source::BuiltIn(&PUZZLES), PUZZLES.contents())),
        }
        self.with_file(|file| file.show_level(index));
    }

    /// Of the file on show.
    pub fn has_solved(&self, level: usize) -> bool {
        self.settings.solved.contains(&self.file().progress_key(level))
    }

    /// The first unsolved level after the one on show, going round to the start.
    pub fn next_puzzle(&self) -> Option<usize> {
        let (current, levels) = (self.file().level_index(), self.file().levels().len());
        (current + 1..levels).chain(0..current).find(|&level| !self.has_solved(level))
    }

    /// A level that was solved before there were stars has one.
    pub fn stars(&self, level: usize) -> u8 {
        let earned = self.settings.stars.get(&self.file().progress_key(level));
        earned.map_or(self.has_solved(level).into(), |&stars| stars.min(3))
    }

    pub fn level_after_win(&self) -> Option<usize> {
        let following =
            Some(self.file().level_index() + 1).filter(|&it| it < self.file().levels().len());
        let has_won = self.level().run_state() == Some(RunState::Won);
        has_won.then(|| self.next_puzzle().filter(|_| self.file().is_sealed).or(following))?
    }

    /// Whether leaving Play would show a solution that the player hasn't seen.
    pub(super) fn has_spoilers(&self) -> bool {
        let is_won = |level| {
            level == self.file().level_index() && self.level().run_state() == Some(RunState::Won)
        };
        self.file().is_sealed
            && !(0..self.file().levels().len()).all(|level| is_won(level) || self.has_solved(level))
    }

    /// A game that has just begun takes up the last run on its level. Any other is kept for that.
    pub(super) fn follow_run(&mut self) {
        let Some(game) = self.level().game() else { return };
        let (mut attempt, is_new) = (game.attempt(), game.kept.is_none());
        if game.kept.as_ref() == Some(&attempt) {
            return;
        }
        let level = self.file().progress_key(self.file().level_index());
        let key = format!("{level} with {}", game.run.start());
        if is_new && attempt.moves.is_empty() {
            attempt = self.settings.attempt(&key).cloned().unwrap_or_default();
            self.with_level(|level| {
                level.with_game(|game, document| game.resume(&attempt, document))
            });
        } else {
            let has_won = self.level().run_state() == Some(RunState::Won);
            // A playtest that has been won is over, and the next starts afresh.
            let is_over = has_won && !self.file().is_sealed;
            self.settings
                .keep_attempt(key, if is_over { Default::default() } else { attempt.clone() });
            if has_won && self.file().is_sealed {
                self.note_win(level, attempt.help.stars());
            }
        }
        self.with_level(|level| level.with_game(|game, _| game.kept = Some(attempt)));
    }

    fn note_win(&mut self, level: String, stars: u8) {
        if stars > 0 {
            self.change_settings(|settings| {
                settings.solved.insert(level.clone());
                let best = settings.stars.entry(level).or_default();
                *best = stars.max(*best);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_difficulty_gives_a_puzzle_for_any_seed() {
        for (difficulty, seed) in
            Difficulty::ALL.into_iter().flat_map(|it| (0..100).map(move |seed| (it, seed)))
        {
            assert!(difficulty.recipe(seed).generate().is_ok(), "{difficulty:?} {seed}");
        }
    }
}

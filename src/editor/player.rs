//! Playing through puzzles, and remembering how far the player has come.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::dialogs::{Question, ResultsDialog};
use super::effect::Effect;
use super::level::GameAction;
use super::own_files::{self, UpToDateFiles};
use super::{FileAction, Game, Level, LevelAction, ModeKind, OpenFile};
use crate::built_in;
use crate::format::results::{LevelResults, Results};
use crate::play::Help;
use crate::playtest::{level_id, player_id};
use crate::storage::attempts::AttemptLog;
use crate::storage::own::Stored;
use crate::storage::progress::{PlayerProgress, SavedRun};
use crate::storage::settings::Settings;

/// The player's stars, runs and attempts, which are stored at each move.
#[derive(Default)]
pub struct Player {
    progress: PlayerProgress,
    log: AttemptLog,
}

/// The id of a level that is a built-in puzzle.
fn built_in_id(file: &OpenFile, index: usize) -> Option<&str> {
    file.built_in()?;
    built_in::puzzle_id(file.levels()[index].document().details())
}

/// A name for a level's cells and rules. Under another maximum HP it is another level.
fn cells_key(file: &OpenFile, index: usize) -> String {
    let document = file.levels()[index].document();
    let cells = match built_in_id(file, index) {
        Some(id) if built_in::is_as_first_released(id, document.digest()) => id.to_owned(),
        _ => format!("{:016x}", document.digest()),
    };
    match document.max_hp() {
        Some(max_hp) => format!("{cells} up to {max_hp}"),
        None => cells,
    }
}

/// The name under which a level's stars are stored. A built-in puzzle keeps them when a release
/// changes its cells.
fn level_key(file: &OpenFile, index: usize) -> String {
    built_in_id(file, index).map_or_else(|| cells_key(file, index), str::to_owned)
}

/// The name under which the run on the level on show is stored. It is for those very cells.
fn run_key(file: &OpenFile, game: &Game) -> String {
    format!("{} with {}", cells_key(file, file.level_index()), game.run().start())
}

/// The name under which the attempts at a level are stored and sent.
fn results_id(level: &Level) -> String {
    let document = level.document();
    level_id(document.digest(), document.max_hp(), Game::start_hp(document))
}

impl Player {
    /// Reads the stored progress. While there is none, it takes over what earlier releases kept in
    /// the settings.
    pub(super) fn reload(&mut self, settings: &Settings, files: &UpToDateFiles<'_>) -> Effect {
        if let Some(log) = files.load() {
            self.log = log;
        }
        let Some(bytes) = files.bytes(PlayerProgress::FILE) else { return Effect::None };
        let earlier = PlayerProgress::from_keys(&settings.other_keys);
        if bytes.is_empty() && earlier != PlayerProgress::default() {
            return own_files::change(&mut self.progress, move |own| own.include(&earlier));
        }
        if let Ok(stored) = PlayerProgress::read(&bytes) {
            self.progress = stored;
        }
        Effect::None
    }

    pub fn progress(&self) -> &PlayerProgress {
        &self.progress
    }

    pub fn has_solved(&self, file: &OpenFile, level: usize) -> bool {
        self.progress.has_solved(&level_key(file, level))
    }

    pub fn stars(&self, file: &OpenFile, level: usize) -> u8 {
        self.progress.stars(&level_key(file, level))
    }

    /// The stars that the player could no longer gain on the level on show, after more help.
    pub fn cost(&self, file: &OpenFile, more: impl FnOnce(&mut Help)) -> u8 {
        let Some(game) = file.level().game().filter(|_| file.hides_solution()) else { return 0 };
        let (best, mut help) = (self.stars(file, file.level_index()), game.help());
        more(&mut help);
        best.max(game.help().stars()) - best.max(help.stars())
    }

    /// The first unsolved puzzle after the one on show, going round to the start.
    pub fn next_puzzle(&self, file: &OpenFile) -> Option<usize> {
        if !file.hides_solution() {
            return None;
        }
        let current = file.level_index();
        let mut others = (current + 1..file.levels().len()).chain(0..current);
        others.find(|&level| !self.has_solved(file, level))
    }

    /// The level to go on to, once the one on show has been won.
    pub fn level_after_win(&self, file: &OpenFile) -> Option<usize> {
        if !file.level().game().is_some_and(Game::is_won) {
            return None;
        }
        let following = file.level_index() + 1;
        self.next_puzzle(file).or((following < file.levels().len()).then_some(following))
    }

    /// Goes to another mode, and asks first if that shows a solution that the player hasn't seen.
    pub(super) fn switch_mode(&self, file: &OpenFile, mode: ModeKind) -> Effect {
        if mode == file.level().mode_kind() {
            return Effect::None;
        }
        let switch =
            Effect::on(file.target(), FileAction::ShowSolution).and(LevelAction::Enter(mode));
        let has_just_won = file.level().game().is_some_and(Game::is_won);
        let is_known =
            |level| has_just_won && level == file.level_index() || self.has_solved(file, level);
        if file.hides_solution() && !(0..file.levels().len()).all(is_known) {
            Effect::ask(Question::spoiler(mode, file.levels().len() > 1, switch))
        } else {
            switch
        }
    }

    /// Has a game that has just begun take up the last run on its level.
    pub(super) fn poll(&self, file: &OpenFile) -> Effect {
        match file.level().game() {
            Some(game) if game.is_new() => {
                let saved = self.progress.run(&run_key(file, game));
                GameAction::Resume(saved.cloned().unwrap_or_default()).into()
            }
            _ => Effect::None,
        }
    }

    /// Stores the run on the level on show, the stars if it has won a puzzle, and the `attempt`
    /// that has just ended.
    pub(super) fn record(&mut self, file: &OpenFile, attempt: Option<String>) -> Effect {
        let Some(game) = file.level().game() else { return Effect::None };
        let (level, key) = (level_key(file, file.level_index()), run_key(file, game));
        let (saved, stars) = match (game.is_won(), file.hides_solution()) {
            (false, _) => (game.saved(), 0),
            (true, true) => (game.saved(), game.help().stars()),
            // A playtest that has been won is over, and the next starts afresh.
            (true, false) => (SavedRun::default(), 0),
        };
        let store = own_files::change(&mut self.progress, move |progress| {
            progress.record_run(key.clone(), saved.clone());
            if stars > 0 {
                progress.record_win(level.clone(), stars);
            }
        });
        let Some(moves) = attempt else { return store };
        let (id, seed) = (results_id(file.level()), RandomState::new().hash_one(()));
        store.and(own_files::change(&mut self.log, move |log| log.add(&id, &moves, seed)))
    }

    /// Offers to save the attempts at a file's levels.
    pub(super) fn save_results(&self, file: &OpenFile) -> Effect {
        let played = |(number, level): (usize, &Level)| {
            let (id, size) = (results_id(level), level.grid().size());
            let attempts = self.log.attempts(&id).to_vec();
            (!attempts.is_empty()).then(|| LevelResults {
                level: number,
                id,
                start_hp: Game::start_hp(level.document()).get(),
                size: [size.rows(), size.columns()],
                attempts,
            })
        };
        let mut levels: Vec<_> = (1..).zip(file.levels()).filter_map(played).collect();
        // Levels that are just alike share their attempts, which count once.
        let mut seen = HashSet::new();
        levels.retain(|level| seen.insert(level.id.clone()));
        if levels.is_empty() {
            return Effect::info("There are no results yet: win, lose or step back first");
        }
        let pack = match file.title() {
            "" => (0..file.levels().len()).map(|level| level_key(file, level)).collect(),
            title => title.to_owned(),
        };
        let results = Results::new(player_id(self.log.seed(), &pack), file.title().into(), levels);
        Effect::ask(ResultsDialog { results })
    }
}

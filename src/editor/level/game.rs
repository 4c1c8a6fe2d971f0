//! Play mode. It reads the document and never writes it.

use super::{Document, Level, Mode, Spot};
use crate::dungeon::{Direction, Hp};
use crate::editor::id::Revision;
use crate::play::{Hint, Run, RunState, Stop};
use crate::storage::attempt::{Attempt, Help};

/// The help that the player has asked for. Nothing else about the solution may be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reveal {
    Hint(Hint),
    /// Counted from 1.
    FatalMove(usize),
}

pub struct Game {
    pub run: Run,
    /// Lasts until the next move.
    pub reveal: Option<Reveal>,
    pub help: Help,
    /// Lasts until the next move.
    before_restart: Option<(Run, Help)>,
    /// As it was last handed to the settings. `None` until an earlier one has been looked for.
    pub(in crate::editor) kept: Option<Attempt>,
    revision: Revision,
}

fn start_hp(document: &Document) -> Hp {
    document.details().start_hp.or(document.answer().hp()).unwrap_or(Hp::MIN)
}

impl Game {
    pub(in crate::editor) fn new(document: &Document) -> Self {
        let run = Run::new(document.grid(), start_hp(document));
        Self {
            run,
            reveal: None,
            help: Help::default(),
            before_restart: None,
            kept: None,
            revision: document.revision(),
        }
    }

    /// Starts again if the file has been reloaded.
    pub(in crate::editor) fn follow(&mut self, document: &Document) {
        if self.revision != document.revision() || self.run.start() != start_hp(document) {
            *self = Self::new(document);
        }
    }

    fn go(&mut self, direction: Direction, document: &Document) {
        let before = self.run.knight();
        self.run.go(document.grid(), direction);
        if self.run.knight() != before {
            (self.reveal, self.before_restart) = (None, None);
        }
    }

    pub(in crate::editor) fn attempt(&self) -> Attempt {
        let letter = |pair: &[Stop]| Direction::between(pair[0].pos, pair[1].pos).letter();
        Attempt { moves: self.run.trail().windows(2).map(letter).collect(), help: self.help }
    }

    pub(in crate::editor) fn resume(&mut self, attempt: &Attempt, document: &Document) {
        for direction in attempt.moves.chars().filter_map(Direction::of_letter) {
            self.go(direction, document);
        }
        self.help = attempt.help;
    }

    /// What the player has been shown counts until the level has been won.
    pub(in crate::editor) fn restart(&mut self, document: &Document) {
        self.before_restart = Some((self.run.clone(), self.help));
        let has_won = self.run.state(document.grid()) == RunState::Won;
        self.rewind_to(0);
        self.help =
            if has_won { Help::default() } else { Help { has_stepped_back: false, ..self.help } };
    }

    pub fn has_just_restarted(&self) -> bool {
        self.before_restart.is_some()
    }

    /// Takes back a restart, or else a move.
    pub(in crate::editor) fn undo(&mut self) {
        match self.before_restart.take() {
            Some(before) => ((self.run, self.help), self.reveal) = (before, None),
            None => self.step_back(),
        }
    }

    fn rewind_to(&mut self, moves: usize) {
        self.help.has_stepped_back |= moves < self.run.knight().pos.moves();
        self.run.rewind_to(moves);
        self.reveal = None;
    }

    fn step_back(&mut self) {
        self.rewind_to(self.run.knight().pos.moves().saturating_sub(1));
    }

    pub(in crate::editor) fn arrow(&mut self, by: [isize; 2], document: &Document) {
        match by {
            [1, _] => self.go(Direction::Down, document),
            [_, 1] => self.go(Direction::Right, document),
            _ => self.step_back(),
        }
    }

    /// A click on the next cell goes there, and one on the trail goes back there.
    pub(in crate::editor) fn click(&mut self, spot: Spot, document: &Document) {
        let Some(pos) = spot.inside(document.table().size()) else { return };
        if let Some(direction) =
            Direction::BOTH.into_iter().find(|&way| self.run.knight().pos.step(way) == pos)
        {
            self.go(direction, document);
        } else if self.run.trail().get(pos.moves()).is_some_and(|stop| stop.pos == pos) {
            self.rewind_to(pos.moves());
        }
    }

    pub(in crate::editor) fn ask_for_hint(&mut self, document: &Document) {
        self.reveal = self.run.hint(document.table()).map(Reveal::Hint);
        self.help.has_had_hint = true;
    }

    pub(in crate::editor) fn show_fatal_move(&mut self, document: &Document) {
        self.reveal = self.run.fatal_move(document.table()).map(Reveal::FatalMove);
        self.help.has_had_hint = true;
    }
}

impl Level {
    /// `None` outside Play.
    pub fn run_state(&self) -> Option<RunState> {
        Some(self.game()?.run.state(self.grid()))
    }

    pub fn has_moved(&self) -> bool {
        self.game().is_some_and(|game| game.run.trail().len() > 1)
    }

    pub fn can_take_back(&self) -> bool {
        self.has_moved() || self.game().is_some_and(Game::has_just_restarted)
    }

    /// Whether there is a way to win that the player hasn't found yet.
    pub fn can_be_helped(&self) -> bool {
        self.game().is_some_and(|game| game.run.is_winnable(self.document.table()))
            && self.run_state() != Some(RunState::Won)
    }

    pub(in crate::editor) fn with_game(&mut self, change: impl FnOnce(&mut Game, &Document)) {
        if let Mode::Play(game) = &mut self.mode {
            change(game, &self.document);
        }
    }
}

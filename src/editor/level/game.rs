//! Play mode. It reads the document and never writes it.

use super::{Document, Level, Mode, Spot};
use crate::dungeon::{Direction, Hp};
use crate::editor::id::Revision;
use crate::play::{Hint, Run, RunState};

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
    pub has_given_up: bool,
    revision: Revision,
}

fn start_hp(document: &Document) -> Hp {
    document.details().start_hp.or(document.answer().hp()).unwrap_or(Hp::MIN)
}

impl Game {
    pub(in crate::editor) fn new(document: &Document) -> Self {
        let run = Run::new(document.grid(), start_hp(document));
        Self { run, reveal: None, has_given_up: false, revision: document.revision() }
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
        self.reveal.take_if(|_| self.run.knight() != before);
    }

    pub(in crate::editor) fn rewind_to(&mut self, moves: usize) {
        self.run.rewind_to(moves);
        self.reveal = None;
    }

    pub(in crate::editor) fn step_back(&mut self) {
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
    }

    pub(in crate::editor) fn show_fatal_move(&mut self, document: &Document) {
        self.reveal = self.run.fatal_move(document.table()).map(Reveal::FatalMove);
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

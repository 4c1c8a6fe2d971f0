//! Play mode. It reads the document and never writes it.

use super::{Command, Document, Editor, Mode, Revision, Spot};
use crate::built_in::{self, BuiltIn};
use crate::dungeon::{Direction, Hp};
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
    document.dungeon().details.start_hp.or(document.answer().hp()).unwrap_or(Hp::MIN)
}

impl Game {
    pub(super) fn new(document: &Document) -> Self {
        let run = Run::new(&document.dungeon().grid, start_hp(document));
        Self { run, reveal: None, has_given_up: false, revision: document.revision() }
    }

    /// Starts again if the file has been reloaded.
    pub(super) fn follow(&mut self, document: &Document) {
        if self.revision != document.revision() || self.run.start() != start_hp(document) {
            *self = Self::new(document);
        }
    }

    fn go(&mut self, direction: Direction, document: &Document) {
        let before = self.run.knight();
        self.run.go(&document.dungeon().grid, direction);
        self.reveal.take_if(|_| self.run.knight() != before);
    }

    fn rewind_to(&mut self, moves: usize) {
        self.run.rewind_to(moves);
        self.reveal = None;
    }

    fn step_back(&mut self) {
        self.rewind_to(self.run.knight().pos.moves().saturating_sub(1));
    }

    pub(super) fn arrow(&mut self, by: [isize; 2], document: &Document) {
        match by {
            [1, _] => self.go(Direction::Down, document),
            [_, 1] => self.go(Direction::Right, document),
            _ => self.step_back(),
        }
    }

    /// A click on the next cell goes there, and one on the trail goes back there.
    pub(super) fn click(&mut self, spot: Spot, document: &Document) {
        let Some(pos) = spot.inside(document.table().size()) else { return };
        if let Some(direction) =
            Direction::BOTH.into_iter().find(|&way| self.run.knight().pos.step(way) == pos)
        {
            self.go(direction, document);
        } else if self.run.trail().get(pos.moves()).is_some_and(|stop| stop.pos == pos) {
            self.rewind_to(pos.moves());
        }
    }

    pub(super) fn run_command(&mut self, command: Command, document: &Document) {
        match command {
            Command::MoveBack => self.step_back(),
            Command::Restart => self.rewind_to(0),
            Command::Hint => self.reveal = self.run.hint(document.table()).map(Reveal::Hint),
            Command::ShowFatalMove => {
                self.reveal = self.run.fatal_move(document.table()).map(Reveal::FatalMove)
            }
            Command::GiveUp => self.has_given_up = true,
            _ => {}
        }
    }
}

impl Editor {
    pub fn has_solved(&self, puzzle: &BuiltIn) -> bool {
        self.settings.solved.contains(puzzle.name)
    }

    pub fn next_puzzle(&self) -> Option<&'static BuiltIn> {
        built_in::next_puzzle(self.files.source.built_in, |puzzle| self.has_solved(puzzle))
    }

    /// Ticks off a built-in puzzle that has been won as it came, without giving up.
    pub(super) fn note_win(&mut self) {
        if let (Mode::Play(game), Some(puzzle)) = (&self.mode, self.files.source.built_in)
            && game.run.state(self.grid()) == RunState::Won
            && self.files.source.is_sealed
            && !game.has_given_up
        {
            self.change_settings(|settings| settings.solved.extend([puzzle.name.into()]));
        }
    }
}

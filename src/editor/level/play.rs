//! Play mode. It reads the document and never writes it.

use super::{Document, Spot};
use crate::dungeon::{Direction, Hp};
use crate::editor::Revision;
use crate::editor::effect::Effect;
use crate::play::{Help, Hint, Run, RunState, Stop};
use crate::storage::progress::SavedRun;

/// Something that the player does.
#[derive(Clone, Debug, PartialEq)]
pub enum GameAction {
    /// Moves right or down, or for the other two arrows steps back.
    Arrow([isize; 2]),
    /// Goes to the next cell, or back to one on the trail.
    Click(Spot),
    /// Takes back a restart, or else a move.
    Undo,
    Restart,
    AskForHint,
    ShowFatalMove,
    GiveUp,
    /// Takes up a stored run, in a game that has just begun.
    Resume(SavedRun),
}

/// The help that is on show. Nothing else about the solution may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShownHelp {
    Hint(Hint),
    /// The move that doomed the run, counted from 1.
    FatalMove(usize),
}

/// The state of Play mode: a run, and the help that the player has had.
pub struct Game {
    run: Run,
    state: RunState,
    is_winnable: bool,
    /// The cells that are being played.
    revision: Revision,
    /// Whether a stored run has yet to be looked for.
    is_new: bool,
    help: Help,
    /// The help on show, until the next move.
    reveal: Option<ShownHelp>,
    /// The run from before a restart and whether it had stepped back, until the next move.
    before_restart: Option<(Run, bool)>,
    /// Whether the knight has moved on since the last attempt ended.
    is_attempting: bool,
    /// The moves of an attempt that has just ended.
    ended: Option<String>,
    has_attempted: bool,
}

impl Game {
    /// The HP that a player gets. With no route, he sets out with all that he can have.
    pub fn start_hp(document: &Document) -> Hp {
        let usual = document.answer().hp().or(document.max_hp()).unwrap_or(Hp::MIN);
        document.table().rules().start(document.details().start_hp.unwrap_or(usual))
    }

    pub(super) fn new(document: &Document) -> Self {
        let run = Run::with_max_hp(document.grid(), Self::start_hp(document), document.max_hp());
        Self {
            state: run.state(document.grid()),
            is_winnable: run.is_winnable(document.table()),
            run,
            revision: document.revision(),
            is_new: true,
            help: Help::default(),
            reveal: None,
            before_restart: None,
            is_attempting: false,
            ended: None,
            has_attempted: false,
        }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn state(&self) -> RunState {
        self.state
    }

    pub fn help(&self) -> Help {
        self.help
    }

    pub fn reveal(&self) -> Option<ShownHelp> {
        self.reveal
    }

    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn is_won(&self) -> bool {
        self.state == RunState::Won
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.state, RunState::Dead | RunState::Stuck)
    }

    pub fn has_moved(&self) -> bool {
        self.run.trail().len() > 1
    }

    pub fn has_just_restarted(&self) -> bool {
        self.before_restart.is_some()
    }

    pub fn can_take_back(&self) -> bool {
        self.has_moved() || self.has_just_restarted()
    }

    /// Whether the player has yet to move or to ask for help.
    pub fn is_untouched(&self) -> bool {
        !self.can_take_back() && !self.has_attempted && self.help == Help::default()
    }

    /// Whether there is a way to win that the player hasn't found yet.
    pub fn can_be_helped(&self) -> bool {
        self.is_winnable && !self.is_won()
    }

    fn moves(&self) -> String {
        let letter = |pair: &[Stop]| Direction::between(pair[0].pos, pair[1].pos).letter();
        self.run.trail().windows(2).map(letter).collect()
    }

    pub(in crate::editor) fn saved(&self) -> SavedRun {
        SavedRun { moves: self.moves(), help: self.help, is_attempting: self.is_attempting }
    }

    pub(super) fn follow(&mut self, document: &Document) {
        if self.revision != document.revision() || self.run.start() != Self::start_hp(document) {
            *self = Self::new(document);
        }
    }

    pub(super) fn act(&mut self, action: GameAction, document: &Document) -> Effect {
        let (before, was_new) = (self.saved(), self.is_new);
        let knight = self.run.knight().pos;
        match action {
            GameAction::Arrow([1, _]) => self.go(Direction::Down, document),
            GameAction::Arrow([_, 1]) => self.go(Direction::Right, document),
            GameAction::Undo if let Some((run, has_stepped_back)) = self.before_restart.take() => {
                self.run = run;
                self.help.has_stepped_back = has_stepped_back;
                self.reveal = None;
            }
            GameAction::Arrow(_) | GameAction::Undo => {
                self.rewind_to(knight.moves().saturating_sub(1))
            }
            GameAction::Click(spot) => {
                let is_clicked = |pos: crate::Pos| spot == pos.into();
                if let Some(way) =
                    Direction::BOTH.into_iter().find(|&it| is_clicked(knight.step(it)))
                {
                    self.go(way, document);
                } else if let Some(moves) =
                    self.run.trail().iter().position(|it| is_clicked(it.pos))
                {
                    self.rewind_to(moves);
                }
            }
            GameAction::Restart => self.restart(),
            GameAction::AskForHint => {
                self.show(self.run.hint(document.table()).map(ShownHelp::Hint))
            }
            GameAction::ShowFatalMove => {
                self.show(self.run.fatal_move(document.table()).map(ShownHelp::FatalMove));
            }
            GameAction::GiveUp => self.help.has_given_up = true,
            GameAction::Resume(saved) => {
                for direction in saved.moves.chars().filter_map(Direction::of_letter) {
                    self.run.go(document.grid(), direction);
                }
                self.help = saved.help;
                self.is_attempting = saved.is_attempting;
            }
        }
        self.state = self.run.state(document.grid());
        if self.state != RunState::Walking {
            self.end_attempt();
        }
        self.is_new = false;
        let attempt = self.ended.take();
        if was_new || self.saved() == before { Effect::None } else { Effect::Played { attempt } }
    }

    fn go(&mut self, direction: Direction, document: &Document) {
        if self.run.next_stop(document.grid(), direction).is_some() {
            self.run.go(document.grid(), direction);
            self.reveal = None;
            self.before_restart = None;
            self.is_attempting = true;
        }
    }

    /// An attempt at a level that can't be won would tell its designer nothing.
    fn end_attempt(&mut self) {
        if std::mem::take(&mut self.is_attempting) && self.is_winnable {
            self.ended = Some(self.moves());
            self.has_attempted = true;
        }
    }

    /// Takes moves back. Going back to the start is free, however it is done.
    fn rewind_to(&mut self, moves: usize) {
        if moves < self.run.knight().pos.moves() {
            self.end_attempt();
            self.help.has_stepped_back = moves > 0;
            self.run.rewind_to(moves);
        }
        self.reveal = None;
    }

    /// Starts again. What the player has been shown still counts.
    fn restart(&mut self) {
        self.before_restart = Some((self.run.clone(), self.help.has_stepped_back));
        self.rewind_to(0);
    }

    fn show(&mut self, reveal: Option<ShownHelp>) {
        self.reveal = reveal;
        self.help.has_had_hint = true;
    }
}

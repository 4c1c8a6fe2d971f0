//! One dungeon as it is being worked on: its document, mode, cursor, selection and answers.
//!
//! A level knows nothing of files, history or dialogs. It leaves [`Commit`]s and [`Report`]s for
//! its owner to take.

mod answers;
mod block;
mod cell_difference;
mod clipboard;
mod cursor;
mod document;
mod draft;
mod game;
mod gesture;
mod ink;
mod inspect;
mod route;
mod selection;
mod stroke;
mod toolbox;
mod typing;
mod what_if;

use super::chore::Chore;
use super::id::LevelId;
use super::message::{Detail, Motion, Notice, Press, Travel, WindowRequest};
use crate::dungeon::{Direction, Dungeon, Grid, Hp, Pos, Region};
use crate::lesson::Method;
use crate::render::View;
use crate::storage::session::{ModeKind, Viewpoint};

pub use answers::{Answers, Subject};
pub use block::Block;
pub use cell_difference::CellDifference;
pub use document::{Change, Commit, Document, Joining};
pub use draft::NewCells;
pub use game::{Game, Reveal};
pub use ink::Ink;
pub use inspect::Lesson;
pub use selection::LineEdit;
pub use stroke::Spot;
pub use toolbox::{Scatter, Tool, Toolbox};
pub use what_if::WhatIf;

pub enum Mode {
    Design,
    Inspect(Box<Lesson>),
    Play(Game),
}

impl ModeKind {
    pub const ALL: [Self; 3] = [Self::Design, Self::Inspect, Self::Play];

    pub fn name(self) -> &'static str {
        match self {
            Self::Design => "Design",
            Self::Inspect => "Inspect",
            Self::Play => "Play",
        }
    }
}

/// Something that a level can't deal with by itself.
pub enum Report {
    Notice(Notice),
    Window(WindowRequest),
    /// The cells reach past the edge.
    Overhang(Block),
    RouteDrawn(Vec<Direction>),
    /// A press or a key that turned out to be slow work.
    Chore(Chore<Level>),
}

/// Where the user is working. Undo brings it back with the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub cursor: Pos,
    pub selection: Option<Region>,
}

pub struct Level {
    pub id: LevelId,
    pub document: Document,
    pub mode: Mode,
    pub view: View,
    /// The one that Inspect opens on.
    pub(super) method: Method,
    /// Without it, the whole dungeon is fitted to the window.
    pub viewpoint: Option<Viewpoint>,
    pub cursor: Pos,
    pub selection: Option<Region>,
    /// The text being typed into the cursor's cell, or as an answer to the quiz.
    pub typing: Option<String>,
    pub hover: Option<(Spot, Press)>,
    /// The starting HP of the Survival and Margin views. Without it, the minimum.
    pub survival_hp: Option<Hp>,
    pub answers: Answers,
    gesture: Option<gesture::Gesture>,
    floating: Option<block::Floating>,
    run: Option<typing::EntryRun>,
    /// Where the last stroke ended, for Shift+click to go on from.
    last_spot: Option<Spot>,
    reports: Vec<Report>,
}

impl Level {
    pub(super) fn new(dungeon: Dungeon) -> Self {
        Self {
            id: LevelId::next(),
            document: Document::new(dungeon),
            mode: Mode::Design,
            view: View::default(),
            method: Method::Table,
            viewpoint: None,
            cursor: Pos::START,
            selection: None,
            typing: None,
            hover: None,
            survival_hp: None,
            answers: Answers::default(),
            gesture: None,
            floating: None,
            run: None,
            last_spot: None,
            reports: Vec::new(),
        }
    }

    pub fn grid(&self) -> &Grid {
        self.document.grid()
    }

    pub fn mode_kind(&self) -> ModeKind {
        match self.mode {
            Mode::Design => ModeKind::Design,
            Mode::Inspect(_) => ModeKind::Inspect,
            Mode::Play(_) => ModeKind::Play,
        }
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        if let Mode::Inspect(lesson) = &self.mode { Some(lesson) } else { None }
    }

    pub fn game(&self) -> Option<&Game> {
        if let Mode::Play(game) = &self.mode { Some(game) } else { None }
    }

    /// Whether a stroke, a move or some typing has begun and not ended.
    pub fn has_open_input(&self) -> bool {
        self.is_mid_edit() || self.typing.is_some()
    }

    pub fn is_mid_edit(&self) -> bool {
        self.gesture.is_some() || self.floating.is_some()
    }

    /// Ends the stroke or the typing, keeping it if it can be kept. A floating block stays so.
    pub(super) fn finish_stroke(&mut self) {
        self.release();
        if !self.is_quizzing() {
            self.commit_typing();
        }
        (self.typing, self.run) = (None, None);
    }

    /// Leaves nothing uncommitted, before something else happens.
    pub(super) fn finish_input(&mut self) {
        self.finish_stroke();
        self.drop_block();
    }

    pub(super) fn enter(&mut self, mode: ModeKind) {
        self.selection = None;
        self.mode = match mode {
            ModeKind::Design => Mode::Design,
            ModeKind::Inspect => Mode::Inspect(Box::new(Lesson::new(self.method, &self.document))),
            ModeKind::Play => Mode::Play(Game::new(&self.document)),
        };
    }

    /// It comes on show in the place of a level that had this mode and view.
    pub(super) fn take_over(&mut self, mode: ModeKind, view: View) {
        self.view = view;
        if self.mode_kind() != mode {
            self.enter(mode);
        }
    }

    /// It is no longer the one on show.
    pub(super) fn leave(&mut self) {
        self.finish_input();
        (self.hover, self.answers) = (None, Answers::default());
    }

    pub(super) fn place(&self) -> Place {
        Place { cursor: self.cursor, selection: self.selection }
    }

    pub(super) fn go_to(&mut self, place: Place) {
        self.cursor = place.cursor;
        self.selection = place.selection.filter(|_| self.mode_kind() == ModeKind::Design);
    }

    /// Keeps the cursor, the selection and the mode in step with a dungeon that may have changed.
    pub(super) fn follow_document(&mut self) {
        let size = self.grid().size();
        self.cursor = size.clamp(self.cursor);
        self.selection = self.selection.and_then(|selection| selection.intersection(size.region()));
        match &mut self.mode {
            Mode::Design => {}
            Mode::Inspect(lesson) => lesson.follow(&self.document),
            Mode::Play(game) => game.follow(&self.document),
        }
    }

    pub(super) fn click(&mut self, spot: Spot, press: Press, tools: &mut Toolbox) {
        match &mut self.mode {
            Mode::Design => self.press(spot, press, tools),
            Mode::Inspect(_) => {
                self.cursor = spot.inside(self.grid().size()).unwrap_or(self.cursor)
            }
            Mode::Play(game) => game.click(spot, &self.document),
        }
    }

    pub(super) fn arrow(&mut self, motion: Motion, travel: Travel, tools: &mut Toolbox) {
        self.commit_typing();
        match (&mut self.mode, motion) {
            (Mode::Play(game), Motion::By(by)) => game.arrow(by, &self.document),
            (Mode::Play(_), _) => {}
            _ if self.typing.is_some() => {}
            _ => self.travel(motion, travel, tools),
        }
    }

    /// Gives up the stroke, the typing or the selection. Returns whether there was one.
    pub(super) fn cancel(&mut self) -> bool {
        let was_past_end = self.is_past_end();
        self.cancel_input() || was_past_end || self.selection.take().is_some()
    }

    pub(super) fn cancel_input(&mut self) -> bool {
        let was_open = self.has_open_input();
        self.cancel_gesture();
        self.put_block_back();
        (self.typing, self.run) = (None, None);
        was_open
    }

    pub(super) fn set_detail(&mut self, detail: Detail) {
        let (label, mut details) = (detail.label(), self.document.details().clone());
        detail.apply_to(&mut details);
        self.document.edit_details(label, details);
    }

    pub(super) fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.reports)
    }

    /// In Play the cursor is not shown, so the cell is only brought into view.
    pub(super) fn go_to_cell(&mut self, pos: Pos) {
        (self.cursor, self.selection) = (self.grid().size().clamp(pos), None);
        self.reveal(self.cursor);
    }

    pub(super) fn reveal(&mut self, pos: Pos) {
        self.reports.push(Report::Window(WindowRequest::Reveal(pos)));
    }

    fn inform(&mut self, text: impl Into<String>) {
        self.reports.push(Report::Notice(Notice::Info(text.into())));
    }

    fn warn(&mut self, text: impl std::fmt::Display) {
        self.reports.push(Report::Notice(Notice::warning(text)));
    }
}

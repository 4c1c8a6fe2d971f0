//! The three modes of a level, and handing each its share of the input.

use super::inspect::Bookmark;
use super::{
    Block, Context, Design, Document, Game, GameAction, Lesson, LevelAction, Motion, Place,
};
use crate::editor::effect::Effect;

/// One of the three modes, without its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModeKind {
    Design,
    Inspect,
    Play,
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

/// The mode that a level is in, with that mode's state.
pub enum Mode {
    Design(Box<Design>),
    Inspect(Box<Lesson>),
    Play(Game),
}

impl Mode {
    pub(super) fn new(kind: ModeKind, bookmark: Bookmark, document: &Document) -> Self {
        match kind {
            ModeKind::Design => Self::Design(Box::default()),
            ModeKind::Inspect => Self::Inspect(Box::new(Lesson::new(bookmark, document))),
            ModeKind::Play => Self::Play(Game::new(document)),
        }
    }

    pub fn kind(&self) -> ModeKind {
        match self {
            Self::Design(_) => ModeKind::Design,
            Self::Inspect(_) => ModeKind::Inspect,
            Self::Play(_) => ModeKind::Play,
        }
    }

    /// Carries out an action that each mode takes in its own way, or not at all.
    pub(super) fn act(
        &mut self,
        action: LevelAction,
        document: &mut Document,
        context: &Context,
    ) -> Effect {
        let cursor = document.place().cursor;
        match (self, action) {
            (Self::Design(design), action) => design.act(action, document, context),

            (Self::Inspect(lesson), LevelAction::Lesson(action)) => {
                lesson.act(action, document, context)
            }
            (Self::Inspect(lesson), LevelAction::Refresh { .. }) => {
                lesson.refresh(document, context.host);
                Effect::None
            }
            (Self::Inspect(lesson), LevelAction::Press(spot, _)) => {
                if let Some(pos) = spot.inside(document.grid().size()) {
                    document.move_cursor(pos);
                    lesson.press(pos, document);
                }
                Effect::None
            }
            (Self::Inspect(_), LevelAction::Arrow(motion, _)) => {
                document.move_cursor(motion.destination(cursor, document.grid()));
                Effect::reveal(document.place().cursor)
            }

            (Self::Play(game), LevelAction::Game(action)) => game.act(action, document),
            (Self::Play(game), LevelAction::Press(spot, _)) => {
                game.act(GameAction::Click(spot), document)
            }
            (Self::Play(game), LevelAction::Arrow(Motion::By(by), _)) => {
                game.act(GameAction::Arrow(by), document)
            }
            (Self::Inspect(_) | Self::Play(_), _) => Effect::None,
        }
    }

    /// Starts the lesson or the game again if the dungeon has changed under it.
    pub(super) fn follow(&mut self, document: &Document) {
        match self {
            Self::Design(_) => {}
            Self::Inspect(lesson) => lesson.follow(document),
            Self::Play(game) => game.follow(document),
        }
    }

    pub(super) fn hide(&mut self) {
        match self {
            Self::Design(design) => design.hide(),
            Self::Inspect(lesson) => lesson.hide(),
            Self::Play(_) => {}
        }
    }

    pub(super) fn end_gesture(&mut self, document: &mut Document) {
        if let Self::Design(design) = self {
            design.end_gesture(document);
        }
    }

    pub(super) fn drop_block(&mut self, document: &mut Document) {
        if let Self::Design(design) = self {
            design.drop_block(document);
        }
    }

    pub(super) fn set_floating(&mut self, block: Option<Block>, home: Place) {
        if let Self::Design(design) = self {
            design.set_floating(block, home);
        }
    }
}

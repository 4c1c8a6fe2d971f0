//! All that can be asked of a level.

use super::{
    Advance, ArrowMoves, CopyForm, Edit, GameAction, LessonAction, LevelDisplay, ModeKind, Motion,
    Spot,
};
use crate::dungeon::{Details, Hp, Intent, Kind, Locks, Pos, Region};
use crate::editor::{Host, Target, Toolbox, Viewpoint};
use crate::format::Reading;
use crate::lesson::Method;
use crate::render::View;

/// Something that is done with a level.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelAction {
    Press(Spot, Press),
    Drag(Spot),
    Release,
    Hover(Option<(Spot, Press)>),
    /// Uses the tool at the cursor.
    UseTool,
    Arrow(Motion, ArrowMoves),
    /// Jumps to a cell that has been named, and zooms in if it is too small to read.
    GoTo(Pos),
    Select(Region),
    SelectAll,
    Deselect,

    Type(char),
    Backspace,
    /// Takes what was typed, and moves on.
    Commit(Advance),
    /// Starts typing on the cursor's present value.
    EditCell,

    Edit(Edit),
    /// Makes an edit, and then shows this notice.
    EditAndSay(Edit, String),
    Copy(CopyForm),
    /// Pastes a reading. The details are those to keep if it replaces the dungeon.
    Paste(Box<(Reading, Details)>),
    SetDetail(Detail),

    Enter(ModeKind),
    SetView(View),
    SetViewpoint(Option<Viewpoint>),
    SetSurvivalHp(Option<Hp>),
    ShowWrongTurn(bool),
    SetMethod(Method),
    Lesson(LessonAction),
    Game(GameAction),

    /// Ends the stroke or the typing, and keeps it if it can be kept. A block goes on floating.
    FinishStroke,
    /// Leaves nothing uncommitted.
    FinishInput,
    /// Gives up the stroke, the floating block or the typing.
    CancelInput,
    /// Gives up a slow drag that has been released, and is still being worked out.
    CancelReleased,

    /// Takes the next step of the drag in hand. The workspace sends it whenever it polls.
    CatchUp,
    /// Works out what is on show. The workspace sends it once a frame.
    Refresh {
        can_click: bool,
    },
}

/// What a level is handed with each action.
pub struct Context<'a> {
    /// The level itself, as a dialog or a job names it.
    pub target: Target,
    pub display: LevelDisplay,
    pub kinds: &'a [Kind],
    pub tools: &'a Toolbox,
    pub host: &'a Host,
}

/// What a press on the canvas is for, going by the button and the keys held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Use,
    /// Goes on from the last stroke or selection.
    Extend,
    Pick,
    /// Moves the cursor, or on a selection drags a copy.
    MoveCursor,
}

/// One of a dungeon's [`Details`], with its new value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    Title(String),
    Author(String),
    Notes(String),
    Puzzle(bool),
    StartHp(Option<Hp>),
    MaxHp(Option<Hp>),
    Intent(Option<Intent>),
    Locked(Locks),
}

impl Detail {
    pub(in crate::editor) fn label(&self) -> &'static str {
        match self {
            Self::Title(_) => "Title",
            Self::Author(_) => "Author",
            Self::Notes(_) => "Notes",
            Self::Puzzle(_) => "Puzzle",
            Self::StartHp(_) => "Start HP",
            Self::MaxHp(_) => "Maximum HP",
            Self::Intent(_) => "Intent",
            Self::Locked(_) => "Lock",
        }
    }

    pub(in crate::editor) fn pack_label(&self) -> &'static str {
        match self {
            Self::Title(_) => "Pack Title",
            Self::Author(_) => "Pack Author",
            Self::Notes(_) => "Pack Notes",
            Self::Puzzle(_) | Self::StartHp(_) => "Pack Puzzle",
            Self::MaxHp(_) => "Pack Maximum HP",
            Self::Intent(_) | Self::Locked(_) => self.label(),
        }
    }

    pub(in crate::editor) fn apply_to(self, details: &mut Details) {
        match self {
            Self::Title(title) => details.title = title,
            Self::Author(author) => details.author = author,
            Self::Notes(notes) => details.notes = notes,
            Self::Puzzle(puzzle) => details.puzzle = puzzle,
            Self::StartHp(hp) => details.start_hp = hp,
            Self::MaxHp(hp) => details.max_hp = hp,
            Self::Intent(intent) => details.intent = intent,
            Self::Locked(cells) => details.locked = cells,
        }
    }
}

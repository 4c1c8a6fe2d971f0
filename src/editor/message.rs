//! The small words that go between the window and the editor.

use crate::dungeon::{Details, Hp, Pos};
use crate::phrasing::capitalised;

/// What a press on the canvas is for, going by the button and the keys held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Use,
    /// Goes on from the last stroke or selection.
    Extend,
    Pick,
    /// On a selection, it drags a copy.
    MoveCursor,
}

/// Where a key takes the cursor. Rows come first, and then columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    By([isize; 2]),
    /// As far as the dungeon goes that way.
    ToEdge([isize; 2]),
    /// To where the cells that aren't 0 end or begin, as in a spreadsheet.
    ToBoundary([isize; 2]),
}

/// The key that ends an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    Tab,
    BackTab,
    Enter,
    BackEnter,
}

/// What an arrow key moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Cursor,
    SelectionEdge,
    SelectedCells,
}

/// One of a dungeon's [`Details`], with its new value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Detail {
    Title(String),
    Author(String),
    Notes(String),
    Puzzle(bool),
    StartHp(Option<Hp>),
}

impl Detail {
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Title(_) => "Title",
            Self::Author(_) => "Author",
            Self::Notes(_) => "Notes",
            Self::Puzzle(_) => "Puzzle",
            Self::StartHp(_) => "Start HP",
        }
    }

    pub(super) fn pack_label(&self) -> &'static str {
        match self {
            Self::Title(_) => "Pack Title",
            Self::Author(_) => "Pack Author",
            Self::Notes(_) => "Pack Notes",
            Self::Puzzle(_) | Self::StartHp(_) => "Pack Puzzle",
        }
    }

    pub(super) fn apply_to(self, details: &mut Details) {
        match self {
            Self::Title(title) => details.title = title,
            Self::Author(author) => details.author = author,
            Self::Notes(notes) => details.notes = notes,
            Self::Puzzle(puzzle) => details.puzzle = puzzle,
            Self::StartHp(hp) => details.start_hp = hp,
        }
    }
}

/// A line for the status bar.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    Warning(String),
}

impl Notice {
    pub(super) fn warning(text: impl std::fmt::Display) -> Self {
        Self::Warning(capitalised(&text.to_string()))
    }
}

/// Something that the editor wants of the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WindowRequest {
    Copy(String),
    Paste,
    PasteAsNew,
    Zoom(Zoom),
    /// Scroll until this cell is in view.
    Reveal(Pos),
    /// The dungeon has been replaced.
    ResetView,
    SwitchFocus,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    Fit,
}

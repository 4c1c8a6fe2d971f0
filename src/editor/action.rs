//! What goes between the window and the editor.

use std::path::PathBuf;

use super::{Command, Dialog, Intent, Spot};
use crate::dungeon::{Cell, Details, Hp, Pos, Region};
use crate::storage::settings::WindowGeometry;

/// Something that the user did.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Command),

    Press(Spot, Press),
    Drag(Spot),
    Release,
    Hover(Option<(Spot, Press)>),
    /// Escape: gives up the stroke, the typing or the selection.
    Cancel,
    Arrow([isize; 2], Travel),
    Select(Region),

    Type(char),
    Backspace,
    /// Takes what was typed, and moves the cursor by this many rows and columns.
    Commit([isize; 2]),
    Paste(String),
    PasteAsNew(String),
    /// A paste was asked for and nothing came.
    ClipboardEmpty,

    SetBrush(Cell),
    /// As typed, so it may be past the limit.
    SetBrushValue(i64),
    SetBrushSize(usize),
    /// Puts the brush's value into a swatch.
    SetSwatch(usize),
    SetSurvivalHp(Option<Hp>),
    SetDetails(Field, Box<Details>),
    /// What is typed next is a new undo step.
    LeaveField,
    SetWindow(WindowGeometry),

    Seek(u64),
    SetSpeed(f64),
    /// Seconds have gone by while the lesson was playing.
    Elapse(f64),

    /// Carries on once any unsaved work has been dealt with.
    Begin(Intent),
    /// The showing dialog's fields have changed.
    EditDialog(Box<Dialog>),
    /// One of the items that it lists.
    Choose(usize),
    /// Its main button.
    Accept,
    /// Its second button, such as "Don't Save".
    Alternative,
    Dismiss,
    DiscardRecovery(PathBuf),
    StopWaiting,
    TypePathInstead,
    Reload,
    KeepMine,
}

/// What a press on the canvas is for, going by the button and the keys held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Use,
    /// Goes on from the last stroke or selection.
    Extend,
    Pick,
    MoveCursor,
}

/// What an arrow key moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Cursor,
    SelectionEdge,
    SelectedCells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Title,
    Author,
    Notes,
    Puzzle,
    StartHp,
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
    /// Another document has been opened.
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

//! What the user can do.

use std::path::PathBuf;

use super::closing::CloseScope;
use super::level::{Edit, GameAction};
use super::picking::TextFile;
use super::{
    Command, DialogAction, FileAction, KeyChange, LessonAction, LevelAction, Opening,
    ResultsAction, ShelfAction, TabAction, TestAction, ToolAction,
};
use crate::dungeon::{Direction, Occupant};
use crate::lesson::listing::Language;
use crate::storage::settings::Setting;

/// Something that the user did, sorted by the part that carries it out.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Command),
    /// An action for the level on show.
    Level(LevelAction),
    /// An action for the file on show.
    File(FileAction),
    Tabs(TabAction),
    Tools(ToolAction),
    Dialog(DialogAction),
    Test(TestAction),
    Results(ResultsAction),
    Set(Setting),
    Keys(KeyChange),
    Open(Opening),
    /// A file has been dropped on the window.
    Drop(PathBuf),
    Close(CloseScope),

    /// Escape: gives up the stroke, the typing or the selection, or else leaves what is on show.
    Cancel,
    Paste(String),
    /// A paste was asked for and nothing came.
    ClipboardEmpty,
    /// Opens the dialog for this kind, or for a bare value to give it one.
    EditKind(Occupant),
    /// Asks for the picture of the kind whose dialog is showing.
    PickPicture,
    /// Gives that kind the picture in this file.
    LoadPicture(PathBuf),
    /// Opens Fit on a route that has been drawn.
    FitRoute(Vec<Direction>),
    WriteText {
        file: TextFile,
        path: PathBuf,
        overwrite: bool,
    },
    Present(bool),
    SetListingLanguage(Language),
    DiscardRecovery(PathBuf),
    StopWaiting,
    /// Gives up the system's file dialog for our own.
    TypePathInstead,
    /// The user has come back from another window, which may have stored something.
    WindowFocused,
}

impl Action {
    /// Whether the user has moved on with it from what the status bar said.
    pub(super) fn clears_notice(&self) -> bool {
        matches!(
            self,
            Self::Run(_)
                | Self::Cancel
                | Self::Level(
                    LevelAction::Press(..) | LevelAction::Type(_) | LevelAction::Arrow(..)
                )
                | Self::File(FileAction::ShowLevel(_))
                | Self::Tabs(TabAction::Show(_))
                | Self::Dialog(DialogAction::Accept)
        )
    }
}

/// Lets each part's own actions stand for an [`Action`].
macro_rules! actions_from {
    ($($part:ty => $wrap:expr,)*) => {$(
        impl From<$part> for Action {
            fn from(action: $part) -> Self {
                $wrap(action)
            }
        }
    )*};
}

actions_from! {
    Command => Self::Run,
    LevelAction => Self::Level,
    Edit => |edit| Self::Level(LevelAction::Edit(edit)),
    LessonAction => |action| Self::Level(LevelAction::Lesson(action)),
    GameAction => |action| Self::Level(LevelAction::Game(action)),
    FileAction => Self::File,
    TabAction => Self::Tabs,
    ToolAction => Self::Tools,
    ShelfAction => |action| Self::Tools(ToolAction::Shelf(action)),
    DialogAction => Self::Dialog,
    TestAction => Self::Test,
    ResultsAction => Self::Results,
    Setting => Self::Set,
    KeyChange => Self::Keys,
    Opening => Self::Open,
    CloseScope => Self::Close,
}

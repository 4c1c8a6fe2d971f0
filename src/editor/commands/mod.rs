//! Commands. Each is declared once, in [`list`], and the menus, the keys, the search and the
//! shortcut sheet all come from there.

mod declare;
mod keymap;
mod list;
mod shortcut;

use super::effect::Effect;
use super::file::{Source, UndoWay};
use super::level::{Edit, Rearrangement};
use super::tabs::NewTab;
use super::{
    Action, FileAction, LessonAction, LevelAction, ModeKind, Pane, Replay, ShelfAction, Tool,
    ToolAction, WindowRequest, Workspace,
};
use crate::built_in::{EXAMPLES, FIRST_LESSON, WELCOME};
use crate::lesson::listing;
pub use keymap::{KeyChange, Keymap};
pub use list::{Command, Group};
pub(crate) use shortcut::Shortcut;

/// Where a command stands in its group's menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuPlace {
    Unlisted,
    Item,
    /// The first item after a dividing line.
    Divided,
    Under(&'static str),
    /// In a submenu that comes after a dividing line.
    DividedUnder(&'static str),
}

/// The modes that have a command.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Everywhere,
    /// It changes the dungeon, or could give its solution away.
    DesignAndInspect,
    Design,
    Inspect,
    Play,
}

/// What becomes of a stroke or some typing when a command runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OpenInput {
    Finished,
    /// A floating block goes on floating.
    BlockKept,
    LeftOpen,
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Group::ALL.iter().flat_map(|group| group.commands())
    }

    /// The name by which `keys.json` knows it, which must never change: `toggle-wall`, `tool-brush`.
    pub fn id(self) -> String {
        let name = match self {
            Self::Example(index) => format!("Example({})", EXAMPLES[index].name),
            _ => format!("{self:?}"),
        };
        let mut words = String::new();
        for c in name.chars() {
            if c.is_uppercase() {
                words.push(' ');
            }
            words.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        }
        words.split_whitespace().collect::<Vec<_>>().join("-")
    }

    pub fn default_keys(self) -> Vec<Shortcut> {
        self.declared_keys().iter().filter_map(|key| key.parse().ok()).collect()
    }

    /// The name where it stands alone.
    pub fn search_name(self) -> String {
        format!("{}{}", self.context(), self.label())
    }

    /// Whether its name holds every word of `query`.
    pub fn matches(self, query: &str) -> bool {
        let name = self.search_name().to_lowercase();
        query.to_lowercase().split_whitespace().all(|word| name.contains(word))
    }

    pub fn is_in(self, mode: ModeKind) -> bool {
        match self.scope() {
            Scope::Everywhere => true,
            Scope::DesignAndInspect => mode != ModeKind::Play,
            Scope::Design => mode == ModeKind::Design,
            Scope::Inspect => mode == ModeKind::Inspect,
            Scope::Play => mode == ModeKind::Play,
        }
    }

    /// What has to happen to a stroke or some typing before it runs.
    pub(super) fn preparation(self) -> Effect {
        match self.input() {
            OpenInput::Finished => LevelAction::FinishInput.into(),
            OpenInput::BlockKept => LevelAction::FinishStroke.into(),
            OpenInput::LeftOpen => Effect::None,
        }
    }

    /// Whether it can run now. This is the one place that keeps Play from giving a solution away.
    pub fn can_run(self, workspace: &Workspace) -> bool {
        self.is_in(workspace.level().mode_kind()) && self.is_possible(workspace)
    }

    /// Whether it chooses or switches something.
    pub fn is_choice(self, workspace: &Workspace) -> bool {
        self.state(workspace).is_some()
    }

    pub fn is_on(self, workspace: &Workspace) -> bool {
        self.state(workspace) == Some(true)
    }
}

fn fill_selection(workspace: &Workspace) -> Effect {
    let (tools, region) = (workspace.tools(), workspace.level().document().place().region());
    let ink = tools.ink(tools.seed(), workspace.file().kinds());
    Effect::from(Edit::Paint("Fill", region, ink)).and(ToolAction::NextSeed)
}

/// Turns or flips the stamp if that is in hand, and otherwise the cells.
fn rearrange(workspace: &Workspace, how: Rearrangement) -> Effect {
    let tools = workspace.tools();
    let has_stamp = tools.tool() == Tool::Stamp && tools.shelf().stamp().is_some();
    if has_stamp && !workspace.level().is_mid_edit() {
        ShelfAction::TurnStamp(how).into()
    } else {
        Edit::Rearrange(how).into()
    }
}

fn duplicate_level(workspace: &Workspace) -> FileAction {
    let mut copy = workspace.level().document().committed();
    if !copy.details.title.is_empty() {
        copy.details.title += " (copy)";
    }
    FileAction::AddLevel("Duplicate Level", Box::new(copy))
}

/// Goes to another mode. Inspect takes a dungeon that suits it, unless the user has one of their own.
fn enter_mode(workspace: &Workspace, mode: ModeKind) -> Effect {
    let file = workspace.file();
    let switch = workspace.player().switch_mode(file, mode);
    let is_welcome = file.built_in() == Some(WELCOME) && file.is_replaceable();
    if mode != ModeKind::Inspect || switch.is_none() || !is_welcome {
        return switch;
    }
    let notice =
        format!("Here is a small dungeon without walls. {} is in File > Examples", WELCOME.title());
    switch
        .and(NewTab::opened(Source::BuiltIn(FIRST_LESSON), FIRST_LESSON.contents()))
        .and(Effect::info(notice))
}

fn can_show(workspace: &Workspace, pane: Pane) -> bool {
    let Some(lesson) = workspace.level().lesson() else { return false };
    let is_lesson = workspace.own_code().is_none() && lesson.check().is_none();
    match pane {
        Pane::Code => is_lesson,
        Pane::Calls => {
            is_lesson && lesson.quiz().is_none() && lesson.stepper().call_tree().is_some()
        }
        Pane::Why => is_lesson && lesson.quiz().is_none() && !workspace.is_presenting(),
    }
}

fn copy_listing(workspace: &Workspace) -> Effect {
    let Some(lesson) = workspace.level().lesson() else { return Effect::None };
    let (method, language) = (lesson.stepper().method(), workspace.listing_language());
    let lines = listing::lines(method, language, None, workspace.grid().size());
    Effect::Window(WindowRequest::Copy(lines.flat_map(|line| [line.code, "\n"]).collect()))
        .and(Effect::info(format!("Copied {} in {}", method.name(), language.name())))
}

fn go_to_mistake(workspace: &Workspace) -> Effect {
    let step = workspace.replay().and_then(Replay::mistake);
    step.map_or(Effect::None, |step| LessonAction::GoTo(step as u64 + 1).into())
}

/// Gives up the stroke or the typing, or else the selection, or else leaves what is on show.
pub(super) fn escape(workspace: &Workspace) -> Effect {
    let (level, cancel) = (workspace.level(), Effect::from(LevelAction::CancelInput));
    if level.has_open_input() || level.entry().is_past_end() {
        cancel
    } else if level.selection().is_some() {
        cancel.and(LevelAction::Deselect)
    } else {
        cancel.and(Action::Present(false)).and(Command::CloseCheck).and(Command::EndPlaytest)
    }
}

fn can_undo(workspace: &Workspace) -> bool {
    match workspace.level().game() {
        Some(game) => game.can_take_back(),
        None => {
            workspace.file().history().undo_label().is_some() || workspace.level().has_open_input()
        }
    }
}

/// Takes back the stroke or the typing if there is one, in Play a move, and otherwise a step.
fn undo(workspace: &Workspace) -> Effect {
    if workspace.level().game().is_some() {
        Command::MoveBack.into()
    } else if workspace.level().has_open_input() {
        LevelAction::CancelInput.into()
    } else {
        Effect::from(LevelAction::CancelInput).and(FileAction::UndoOrRedo(UndoWay::Undo))
    }
}

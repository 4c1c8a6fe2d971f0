//! Commands. Each is declared once, in [`list`], and the menus, the keys, the search and the
//! shortcut sheet all come from there.

mod declare;
mod list;

use super::file::Way;
use super::{Level, ModeKind, Workspace};
pub use list::{Command, Group};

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
enum Input {
    Finished,
    /// A floating block goes on floating.
    BlockKept,
    LeftOpen,
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        Group::ALL.iter().flat_map(|group| group.commands())
    }

    /// The name where it stands alone.
    pub fn search_name(self) -> String {
        format!("{}{}", self.context(), self.label())
    }
}

impl Workspace {
    /// This is the one place that keeps Play from giving a solution away.
    pub fn can_run(&self, command: Command) -> bool {
        let is_in_scope = matches!(
            (self.level().mode_kind(), command.scope()),
            (_, Scope::Everywhere)
                | (ModeKind::Design, Scope::DesignAndInspect | Scope::Design)
                | (ModeKind::Inspect, Scope::DesignAndInspect | Scope::Inspect)
                | (ModeKind::Play, Scope::Play)
        );
        is_in_scope && command.is_possible(self)
    }

    /// Whether a command chooses or switches something.
    pub fn is_choice(&self, command: Command) -> bool {
        command.state(self).is_some()
    }

    pub fn is_on(&self, command: Command) -> bool {
        command.state(self) == Some(true)
    }

    pub(super) fn run(&mut self, command: Command) {
        if self.can_run(command) {
            match command.input() {
                Input::Finished => self.with_level(Level::finish_input),
                Input::BlockKept => self.with_level(Level::finish_stroke),
                Input::LeftOpen => {}
            }
            command.carry_out(self);
        }
    }

    /// The commands that can run now and whose names hold every word of `query`, best first.
    pub fn search(&self, query: &str) -> Vec<Command> {
        let query = query.to_lowercase();
        let matches = |command: &Command| {
            let name = command.search_name().to_lowercase();
            query.split_whitespace().all(|word| name.contains(word))
        };
        let mut found: Vec<_> = Command::all()
            .filter(|&command| command != Command::Search && self.can_run(command))
            .filter(matches)
            .collect();
        found.sort_by_cached_key(|command| {
            !command.label().to_lowercase().starts_with(query.trim())
        });
        found
    }

    fn copy_listing(&mut self) {
        let Some(method) = self.level().lesson().map(|lesson| lesson.stepper.method()) else {
            return;
        };
        let lines = crate::lesson::listing::lines(method, self.language, None, self.grid().size());
        self.request(super::WindowRequest::Copy(
            lines.flat_map(|line| [line.code, "\n"]).collect(),
        ));
        self.inform(format!("Copied {} in {}", method.name(), self.language.name()));
    }

    fn can_undo(&self) -> bool {
        match self.level().mode_kind() {
            ModeKind::Play => self.level().can_take_back(),
            _ => self.file().history().undo_label().is_some() || self.level().has_open_input(),
        }
    }

    /// It takes back the stroke or the typing if there is one, and in Play a move.
    fn undo(&mut self) {
        if self.level().mode_kind() == ModeKind::Play {
            self.run(Command::MoveBack);
        } else if !self.with_level(Level::cancel_input) {
            self.travel(Way::Undo);
        }
    }
}

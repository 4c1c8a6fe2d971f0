//! Finding a command by its name.

use super::{DialogModel, Field};
use crate::editor::effect::Effect;
use crate::editor::tabs::Tabs;
use crate::editor::{Command, Host, Target, Workspace};

/// The dialog that runs a command whose name is typed.
pub struct SearchDialog {
    target: Target,
    /// The commands that could run when it opened.
    commands: Vec<Command>,
    pub query: String,
    /// The index of the chosen command among those that are found.
    pub chosen: usize,
}

impl SearchDialog {
    pub(in crate::editor) fn new(workspace: &Workspace) -> Self {
        let can_run = |&command: &Command| command != Command::Search && workspace.can_run(command);
        let commands = Command::all().filter(can_run).collect();
        Self { target: workspace.file().target(), commands, query: String::new(), chosen: 0 }
    }

    /// The commands whose names hold every word of `query`, with the best first.
    pub fn find(&self, query: &str) -> Vec<Command> {
        let mut found: Vec<_> =
            self.commands.iter().copied().filter(|it| it.matches(query)).collect();
        let start = query.trim().to_lowercase();
        found.sort_by_cached_key(|command| !command.label().to_lowercase().starts_with(&start));
        found
    }
}

impl DialogModel for SearchDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Text(query) = field {
            self.query = query;
        } else if let Field::Choice(index) = field {
            self.chosen = index;
        }
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.chosen < self.find(&self.query).len()
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Effect::on(self.target, self.find(&self.query)[self.chosen])
    }
}

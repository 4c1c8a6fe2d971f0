//! Dialogs that choose what to open or where to write.

use std::path::PathBuf;

use super::{DialogModel, Field};
use crate::editor::effect::Effect;
use crate::editor::opening::Loaded;
use crate::editor::tabs::Tabs;
use crate::editor::{FileChoice, Host, LessonAction, Opening, Prompt, PromptKind, Target};
use crate::format::text::Sheet;
use crate::storage::recovery::Abandoned;

/// The dialog that asks which of an input's readings is meant.
pub struct ReadingsDialog {
    pub loaded: Loaded,
    pub chosen: usize,
}

impl ReadingsDialog {
    pub(in crate::editor) fn new(loaded: Loaded) -> Self {
        let chosen = loaded.readings.iter().position(|it| it.is_likeliest).unwrap_or(0);
        Self { loaded, chosen }
    }
}

impl DialogModel for ReadingsDialog {
    fn set(&mut self, field: Field) {
        if let Field::Choice(index) = field {
            self.chosen = index;
        }
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        self.loaded.deliver(self.chosen)
    }
}

/// The dialog that asks which of an input's tables is to be checked.
pub struct TablesDialog {
    pub target: Target,
    pub sheets: Vec<Sheet>,
    pub chosen: usize,
}

impl DialogModel for TablesDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Choice(index) = field {
            self.chosen = index;
        }
    }

    fn accept(mut self, _: &Tabs, _: &Host) -> Effect {
        Effect::on(self.target, LessonAction::Check(self.sheets.swap_remove(self.chosen)))
    }
}

/// The offer of the unsaved work that other windows have left.
pub struct RecoverDialog {
    pub work: Vec<Abandoned>,
}

impl RecoverDialog {
    /// Looks for such work, and offers it if there is any.
    pub(in crate::editor) fn offer(host: &Host) -> Option<Effect> {
        host.recovery.claim();
        let work = host.recovery.claimed();
        (!work.is_empty()).then(|| Effect::ask(Self { work }))
    }
}

impl DialogModel for RecoverDialog {
    fn refresh(&mut self, _: &Tabs, host: &Host) {
        self.work = host.recovery.claimed();
    }

    /// Recovers all of it. The newest comes last, and so is on show.
    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        Effect::Many(
            self.work.into_iter().rev().map(|it| Opening::Abandoned(Box::new(it)).into()).collect(),
        )
    }
}

/// The dialog in which a path is typed, which stands in for the system's file dialog.
#[derive(Clone)]
pub struct PathDialog {
    pub pick: FileChoice,
    pub text: String,
    /// The folder that a relative path starts from.
    folder: PathBuf,
}

impl PathDialog {
    pub(in crate::editor) fn new(pick: FileChoice, Prompt { folder, wanted, .. }: &Prompt) -> Self {
        let name = if let PromptKind::NewFile { name, .. } = wanted { name } else { "" };
        Self { pick, text: folder.join(name).to_string_lossy().into(), folder: folder.clone() }
    }
}

impl DialogModel for PathDialog {
    fn set(&mut self, field: Field) {
        if let Field::Text(text) = field {
            self.text = text;
        }
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        !self.text.trim().is_empty()
    }

    fn accept(self, _: &Tabs, host: &Host) -> Effect {
        let typed = self.text.trim();
        let path = match typed.strip_prefix("~/").zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.join(typed),
        };
        self.pick.use_path(path, false, &*host.disk)
    }
}

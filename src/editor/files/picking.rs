//! Asking the user for a file: through the system's dialog, or through our own where there is none.

use std::path::{Path, PathBuf};

use super::{Task, Write, file_name};
use crate::editor::{Dialog, Editor};
use crate::format;
use crate::format::Format;
use crate::job::Job;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pick {
    Open,
    Table,
    Write(Write),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picked {
    Path(PathBuf),
    Cancelled,
    /// The system has no file dialog.
    Unavailable,
}

impl Pick {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a dungeon",
            Self::Table => "Open your table",
            Self::Write(Write::Save { .. }) => "Save the dungeon",
            Self::Write(Write::Export { .. }) => "Export the dungeon",
        }
    }

    /// `None` when a file is to be read.
    pub fn format(&self) -> Option<Format> {
        if let Self::Write(write) = self { Some(write.format()) } else { None }
    }
}

impl Editor {
    /// The folder to start in, and for a file to be written, its name.
    fn suggestion(&self, pick: &Pick) -> (PathBuf, String) {
        let near = self.files.source.path.as_ref().or(self.settings.recent.first());
        let folder = near
            .and_then(|path| path.parent())
            .filter(|folder| folder.is_dir())
            .map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let Pick::Write(write) = pick else { return (folder, String::new()) };
        let stem =
            Path::new(&self.files.source.name).file_stem().unwrap_or_default().to_string_lossy();
        let is_puzzle = matches!(write, Write::Export { dungeon, .. } if dungeon.details.puzzle)
            && matches!(write.format(), Format::Json | Format::Png);
        (
            folder,
            format!(
                "{stem}{}.{}",
                if is_puzzle { "-puzzle" } else { "" },
                write.format().extension()
            ),
        )
    }

    pub(in crate::editor) fn pick(&mut self, pick: Pick) {
        let (picker, asked, (folder, name)) =
            (self.host.picker.clone(), pick.clone(), self.suggestion(&pick));
        self.files.task = Some(Task::Picking(
            pick,
            Job::spawn(&self.waker, move |_| picker(&asked, &folder, &name)),
        ));
    }

    pub(in crate::editor) fn ask_where_to(&mut self, write: Write) {
        self.pick(Pick::Write(write));
    }

    pub(in crate::editor) fn type_path_instead(&mut self) {
        if let Some(Task::Picking(pick, _)) = self.files.task.take() {
            self.use_picked(pick, Picked::Unavailable);
        }
    }

    pub(super) fn use_picked(&mut self, pick: Pick, picked: Picked) {
        match picked {
            Picked::Path(path) => self.use_path(pick, path.clone(), Some(&path)),
            Picked::Cancelled => {}
            Picked::Unavailable => {
                let (folder, name) = self.suggestion(&pick);
                self.dialogs
                    .push(Dialog::Path { pick, text: folder.join(name).to_string_lossy().into() });
            }
        }
    }

    pub(in crate::editor) fn use_typed_path(&mut self, pick: Pick, text: &str) {
        let in_home = text
            .trim()
            .strip_prefix("~/")
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        let path = self.suggestion(&pick).0.join(in_home.unwrap_or_else(|| text.trim().into()));
        self.use_path(pick, path, None);
    }

    /// `confirmed` is the file that the system's dialog has already asked about replacing.
    fn use_path(&mut self, pick: Pick, mut path: PathBuf, confirmed: Option<&Path>) {
        match pick {
            Pick::Open => self.open(path),
            Pick::Table => self.read_table(file_name(&path), move || format::load(&path)),
            Pick::Write(write) => {
                if Format::of_path(&path) != Some(write.format()) {
                    path.add_extension(write.format().extension());
                }
                if confirmed != Some(&path) && path.exists() {
                    self.dialogs.push(Dialog::Replace(path, write));
                } else {
                    self.write(path, write);
                }
            }
        }
    }
}

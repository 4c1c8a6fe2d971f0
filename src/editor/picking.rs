//! Asking the user for a file: through the system's dialog, or through our own where there is none.

use std::path::{Path, PathBuf};

use super::closing::CloseAction;
use super::dialogs::{PathDialog, Question};
use super::effect::Effect;
use super::file::SaveTo;
use super::host::Disk;
use super::id::FileId;
use super::jobs::{Job, Purpose, SLOW};
use super::{
    Action, Host, LessonAction, OpenFile, Opening, Picked, Prompt, PromptKind, Solution, TabAction,
    Target, TestAction,
};
use crate::export::Export;
use crate::format::Format;
use crate::format::results::Results;
use crate::phrasing::slug;

/// What a file is being chosen for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileChoice {
    Open,
    /// Files to add as levels after this one.
    Levels(FileId),
    /// A new version of this level.
    Replacement(Target),
    /// A picture for the kind whose dialog is showing.
    Picture,
    /// A table to check against this level.
    Table(Target),
    Solution,
    /// A folder of solutions to grade.
    Folder,
    /// Files that players have sent.
    Results,
    Write(Write),
}

/// Something that is to be written, once it has a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Write {
    Save(FileId),
    Export(Box<Export>),
    Grades,
    Text(TextFile),
}

/// A file that is all there from the start, and holds no dungeon.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextFile {
    /// The guided lesson's slides.
    Tour,
    Results(Results),
}

impl Write {
    fn format(&self) -> Format {
        match self {
            Self::Save(_) | Self::Text(TextFile::Results(_)) => Format::Json,
            Self::Export(export) => export.format,
            Self::Grades => Format::Csv,
            Self::Text(TextFile::Tour) => Format::Html,
        }
    }

    fn to(self, path: PathBuf) -> Effect {
        match self {
            Self::Save(file) => SaveTo::Path(path).save(file),
            Self::Export(export) => Effect::Export(path, export),
            Self::Grades => TestAction::ExportGrades { path, overwrite: false }.into(),
            Self::Text(file) => Action::WriteText { file, path, overwrite: false }.into(),
        }
    }

    /// Asks for a path. A file that is to be saved comes on show, so that the user sees which it is.
    pub(super) fn pick_path(self) -> Effect {
        let showing =
            if let Self::Save(file) = self { TabAction::Show(file).into() } else { Effect::None };
        showing.and(Effect::Pick(FileChoice::Write(self)))
    }

    /// The name that the dialog starts with.
    fn suggested_name(&self, file: &OpenFile) -> String {
        let mut stem = match self {
            Self::Grades => "grades".into(),
            Self::Text(TextFile::Tour) => "guided-lesson".into(),
            Self::Text(TextFile::Results(results)) => {
                slug(&format!("{} results {}", suggested_stem(file), results.player))
            }
            Self::Save(_) | Self::Export(_) => suggested_stem(file),
        };
        let format = self.format();
        if let Self::Export(export) = self {
            if file.pack().is_some() && export.is_of_one_dungeon() {
                stem = slug(&file.level_name(file.level_index()));
            }
            if let Some(lesson) = export.lesson {
                if format == Format::Html {
                    stem += "-slides";
                } else if lesson.step == Some(0) && matches!(format, Format::Png | Format::Svg) {
                    stem += "-worksheet";
                }
            } else if export.contents.is_puzzle()
                && matches!(format, Format::Json | Format::Png | Format::Html)
            {
                stem += "-puzzle";
            }
        }
        format!("{stem}.{}", format.extension())
    }
}

/// A file's name without its extension. Until the user has given it one, it follows the title.
fn suggested_stem(file: &OpenFile) -> String {
    let title = slug(file.title());
    if file.own_path().is_none() && !title.is_empty() {
        title
    } else if file.link().is_some() {
        Path::new(&file.name()).with_extension("").to_string_lossy().into_owned()
    } else {
        slug(file.label())
    }
}

/// Saves a file, and asks for a name unless it has one or is just being given one.
pub fn save(file: &OpenFile) -> Effect {
    if file.own_path().is_some() || file.is_saving() {
        SaveTo::Own.save(file.id())
    } else {
        Write::Save(file.id()).pick_path()
    }
}

impl FileChoice {
    pub(super) fn export(export: Export) -> Effect {
        Write::Export(Box::new(export)).pick_path()
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Open => "Open a dungeon",
            Self::Levels(_) => "Import as levels",
            Self::Replacement(_) => "Replace the level",
            Self::Picture => "Choose a PNG of up to 256 × 256",
            Self::Table(_) => "Open your table",
            Self::Solution => "Choose a solution to run",
            Self::Folder => "Choose a folder of solutions",
            Self::Write(Write::Grades) => "Export the grades",
            Self::Write(Write::Text(TextFile::Tour)) => "Export the guided lesson",
            Self::Write(Write::Text(TextFile::Results(_))) => "Save your results",
            Self::Results => "Add players' results",
            Self::Write(Write::Save(_)) => "Save the dungeon",
            Self::Write(Write::Export(_)) => "Export the dungeon",
        }
    }

    /// Opens the system's dialog in the folder of the file on show, or else of the one used last.
    pub(super) fn ask(self, file: &OpenFile, recent: &[PathBuf], host: &Host) -> Effect {
        let near = file.link().map(|link| &link.path).or(recent.first());
        let folder = match near.and_then(|path| path.parent()) {
            Some(folder) if host.disk.is_special(folder) => folder.to_owned(),
            _ => std::env::current_dir().unwrap_or_default(),
        };
        let wanted = match &self {
            Self::Open | Self::Levels(_) | Self::Results => PromptKind::SomeFiles,
            Self::Folder => PromptKind::Folder,
            Self::Replacement(_) | Self::Picture | Self::Table(_) | Self::Solution => {
                PromptKind::OneFile
            }
            Self::Write(write) => {
                PromptKind::NewFile { name: write.suggested_name(file), format: write.format() }
            }
        };
        let prompt = Prompt { title: self.title().into(), folder, wanted };
        let our_own = PathDialog::new(self.clone(), &prompt);
        let purpose = Purpose::Picking(Box::new(our_own.clone()));
        let (picker, disk) = (host.picker.clone(), host.disk.clone());
        let job = Job::start(host, SLOW, move |_| match picker(&prompt) {
            Picked::Unavailable => Effect::ask(our_own),
            Picked::Paths(paths) if paths.is_empty() => Effect::Closing(CloseAction::CallOff),
            Picked::Paths(paths) => {
                let use_path = |path| self.clone().use_path(path, true, &*disk);
                Effect::Many(paths.into_iter().map(use_path).collect())
            }
        });
        Effect::Wait(purpose, job)
    }

    /// Uses a chosen path. It `is_confirmed` if the user has been asked about replacing that file.
    pub(super) fn use_path(self, mut path: PathBuf, is_confirmed: bool, disk: &dyn Disk) -> Effect {
        match self {
            Self::Open | Self::Results => Opening::Path(path).into(),
            Self::Levels(file) => Opening::Levels(path, file).into(),
            Self::Replacement(level) => Opening::Replacement(path, level).into(),
            Self::Picture => Action::LoadPicture(path).into(),
            Self::Table(target) => Effect::on(target, LessonAction::CheckFile(path)),
            Self::Solution => TestAction::Start(Solution::File(path)).into(),
            Self::Folder => TestAction::OpenFolder(path).into(),
            Self::Write(write) => {
                let has_extension = Format::of_path(&path) == Some(write.format());
                if !has_extension {
                    path.add_extension(write.format().extension());
                }
                if is_confirmed && has_extension || disk.fingerprint(&path).is_none() {
                    write.to(path)
                } else {
                    Effect::ask(Question::replace(&path, write.to(path.clone())))
                }
            }
        }
    }
}

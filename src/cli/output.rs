//! Where a command's dungeon goes.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::arguments::OverwriteFlag;
use super::files::{Opened, bad, is_standard_stream, name};
use super::{Answer, Failure, note};
use crate::dungeon::Contents;
use crate::export::{self, Export, LessonStep};
use crate::format::{Format, json};
use crate::progress::Progress;
use crate::storage::{FileWriter, Folders};

/// Standard output or a file. It is settled first, so a bad name is refused before any long work.
pub(super) struct Output {
    /// `None` for standard output.
    path: Option<PathBuf>,
    format: Format,
    overwrite: bool,
    /// Every file that the command reads.
    inputs: Vec<PathBuf>,
}

/// The path by which an input can be known again. Standard input may be a file, too.
fn real_path(input: &Path) -> PathBuf {
    if is_standard_stream(input) { "/dev/stdin".into() } else { input.into() }
}

impl Output {
    pub fn new(
        path: Option<PathBuf>,
        flag: &OverwriteFlag,
        inputs: &[impl AsRef<Path>],
    ) -> Result<Self, Failure> {
        let path = path.filter(|path| !is_standard_stream(path));
        let format = match &path {
            Some(path) => Format::of_path(path).ok_or_else(|| {
                let known = Format::all().map(Format::extension).collect::<Vec<_>>().join(", .");
                bad(path, format_args!("the extension names no format; use one of .{known}"))
            })?,
            None => Format::Json,
        };
        let inputs = inputs.iter().map(|input| real_path(input.as_ref())).collect();
        Ok(Self { path, format, overwrite: flag.overwrite, inputs })
    }

    pub fn for_lesson(
        path: PathBuf,
        flag: &OverwriteFlag,
        input: &Path,
        lesson: LessonStep,
    ) -> Result<Self, Failure> {
        match Format::of_path(&path) {
            Some(Format::Html) if lesson.step.is_some() => {
                Err(bad(&path, "slides hold every step; for one, use .svg or .png"))
            }
            Some(Format::Svg | Format::Png | Format::Html) => Self::new(Some(path), flag, &[input]),
            _ => Err(bad(&path, "a lesson is written as .svg, .png or .html")),
        }
    }

    pub fn holds_packs(&self) -> bool {
        self.format.holds_packs()
    }

    /// An export of contents that stand for no file.
    pub fn export(&self, contents: Contents) -> Export {
        Export {
            inputs: self.inputs.clone(),
            overwrite: self.overwrite,
            ..Export::new(contents, self.format)
        }
    }

    /// An export of an input, which the command may have changed. It needs a chosen level where the
    /// format holds no pack.
    pub fn export_of(&self, opened: Opened<'_>) -> Result<Export, Failure> {
        let is_pack_whole = self.holds_packs() && opened.contents.levels().len() > 1;
        let level = if is_pack_whole { opened.level } else { Some(opened.one_level()?) };
        Ok(Export {
            level,
            source: Some(real_path(opened.path)),
            choices: opened.choices,
            ..self.export(opened.contents)
        })
    }

    pub fn write(&self, export: &Export, out: &mut dyn Write) -> Result<Answer, Failure> {
        let progress = Progress::default();
        let Some(path) = &self.path else {
            json::write(&export.contents, out, &progress)?;
            return Ok(Answer::Yes);
        };
        match export.write(path, &FileWriter::new(Folders::of_user().as_ref()), &progress) {
            Ok(written) => {
                if let Some(remark) = written.remark {
                    note(format_args!("{}: {remark}", name(path)));
                }
                Ok(Answer::Yes)
            }
            Err(cause) => Err(refusal(path, cause)),
        }
    }
}

/// Writes a file that holds no dungeon, and is about `inputs`.
pub(super) fn write_report(
    path: &Path,
    text: &str,
    inputs: &[PathBuf],
    overwrite: bool,
) -> Result<(), Failure> {
    let writer = FileWriter::new(Folders::of_user().as_ref());
    export::write_report(path, text, inputs, overwrite, &writer)
        .map_err(|cause| refusal(path, cause))
}

fn refusal(path: &Path, cause: export::Error) -> Failure {
    match cause {
        export::Error::WouldLose(_) | export::Error::SharedTileset(_) => {
            bad(path, format_args!("{cause}. To write it all the same, add --overwrite"))
        }
        export::Error::Io(_) => bad(path, cause),
    }
}

//! Writing a dungeon to a file in any format. The window and the command line both come here.

mod lesson;
mod map;
mod page;
mod picture;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use crate::dungeon::Contents;
use crate::format::legend::MapChoices;
use crate::format::tiled::Dialect;
use crate::format::{self, Format, json, ldtk, png, snippet};
use crate::phrasing::{file_name, io_cause};
use crate::progress::Progress;
use crate::render::rasterise;
use crate::storage::{FileWriter, Fingerprint};
pub use lesson::LessonStep;
use map::MapFile;
pub use map::holds_map;
#[cfg(feature = "gui")]
pub use page::too_large_for_page;
pub use picture::Look;
use picture::svg;

/// A snapshot on its way to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub contents: Contents,
    /// The one that a picture shows, and that is written where the format can't hold a pack.
    pub level: usize,
    pub format: Format,
    pub look: Look,
    /// With one, a picture shows that step, and a page holds the lesson as slides.
    pub lesson: Option<LessonStep>,
    /// How a map that is there already is to be read.
    pub choices: MapChoices,
    pub existing: Existing,
}

/// What becomes of another editor's file that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// It is updated, or the export fails with [`Error::WouldLose`].
    UpdateInPlace,
    Replaced,
}

/// Why an export wrote nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file that is there would lose something, so the user has to agree first.
    #[error(transparent)]
    WouldLose(#[from] WouldLose),
    #[error("{}", io_cause(.0))]
    Io(#[from] io::Error),
}

/// A sentence that says why a file can't be updated, and what replacing it would lose.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WouldLose(pub String);

impl Export {
    pub fn new(contents: Contents, format: Format) -> Self {
        Self {
            look: Look::usual_for(&contents),
            contents,
            level: 0,
            format,
            choices: MapChoices::default(),
            existing: Existing::UpdateInPlace,
            lesson: None,
        }
    }

    pub fn is_of_one_dungeon(&self) -> bool {
        !self.format.holds_packs() || matches!(self.contents, Contents::Dungeon(_))
    }

    pub fn write(
        &self,
        path: &Path,
        writer: &FileWriter,
        progress: &Progress,
    ) -> Result<Option<Fingerprint>, Error> {
        let Self { contents, level, format, look, .. } = self;
        let dungeon = &contents.level(*level).ok_or(io::Error::other("there is no such level"))?;
        let write_map = |dialect| {
            let file = MapFile { path, writer, progress };
            match self.to_spare(path)? {
                Some(old) => file.update(&old, dungeon, &self.choices),
                None => Ok(file.create(dungeon, dialect)?),
            }
        };
        let svg = || self.lesson.map_or_else(|| svg(dungeon, *look), |lesson| lesson.svg(dungeon));
        let written = match format {
            Format::Html if let Some(lesson) = self.lesson => {
                writer.write(path, &|out| lesson.write_slides(dungeon, out))
            }
            Format::Tmj => return write_map(Dialect::Json),
            Format::Tmx => return write_map(Dialect::Xml),
            Format::Ldtk => {
                let losses = |old: Vec<u8>| ldtk::write::losses(&String::from_utf8_lossy(&old));
                match self.to_spare(path)?.and_then(losses) {
                    Some(losses) => return Err(WouldLose(losses).into()),
                    None => writer.write(path, &|out| ldtk::write::write(contents, out, progress)),
                }
            }
            Format::Html => {
                writer.write(path, &|out| page::write(contents, &file_name(path), out, progress))
            }
            Format::Json => writer.write(path, &|out| json::write(contents, out, progress)),
            Format::Csv => writer.write(path, &|out| {
                snippet::CSV.write(snippet::values(&dungeon.grid), out, progress)
            }),
            Format::Svg => writer.write(path, &|out| out.write_all(svg()?.as_bytes())),
            Format::Png => writer.write(path, &|out| {
                png::write(&rasterise(&svg()?)?, Some(contents), out, progress)
            }),
        };
        Ok(written?)
    }

    /// What is in the file, if there is anything and it is to be spared.
    fn to_spare(&self, path: &Path) -> Result<Option<Vec<u8>>, WouldLose> {
        if self.existing == Existing::Replaced || !path.is_file() {
            return Ok(None);
        }
        let unreadable = |cause| {
            WouldLose(format!("it can't be read ({cause}), so all that is in it would be lost"))
        };
        Ok(Some(format::load(path).map_err(unreadable)?).filter(|old| !old.trim_ascii().is_empty()))
    }
}

//! Writing a dungeon to a file in any format. The window and the command line both come here, and
//! every write passes the guard, which refuses to lose what the user has not agreed to.

mod contents;
mod deck;
mod guard;
mod input;
mod lesson;
mod map;
mod page;
mod picture;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::dungeon::{Contents, Dungeon};
use crate::format::legend::MapChoices;
use crate::format::tiled::{Dialect, TileMemory};
use crate::format::{Format, json, ldtk, png, snippet};
use crate::phrasing::{file_name, io_cause};
use crate::progress::Progress;
use crate::render::rasterise;
use crate::storage::{FileWriter, Fingerprint};
use guard::Change;
pub use guard::{write_report, write_text};
pub use lesson::{LessonStep, tour_slides};
use map::MapFile;
#[cfg(feature = "gui")]
pub use page::too_large_for_page;
pub use picture::Look;

/// A snapshot on its way to a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    pub contents: Contents,
    /// The level that a picture shows, and that is written where the format can't hold a pack.
    /// Without one it is the first, and a pack is never written into a Tiled map.
    pub level: Option<usize>,
    pub format: Format,
    pub look: Look,
    /// A step for a picture to show. With one, a page holds the lesson as slides.
    pub lesson: Option<LessonStep>,
    /// The file that `contents` were read from, if they stand for all that was read in it. Where
    /// they differ from that file, the user has changed them on purpose.
    pub source: Option<PathBuf>,
    /// How the source was read.
    pub choices: MapChoices,
    /// What is known of the source's tiles, if it is a Tiled map.
    pub tiles: Option<TileMemory>,
    /// The other files that the user has given as input, or has open.
    pub inputs: Vec<PathBuf>,
    pub existing: Existing,
    /// Whether the user has agreed to what [`Error::WouldLose`] or [`Error::SharedTileset`] would
    /// name. It only permits: what can be updated in place still is.
    pub overwrite: bool,
}

/// What becomes of a Tiled map or an LDtk project that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Only what differs is changed, if that can be done. The file then keeps its own format.
    UpdateInPlace,
    /// It is replaced by a file of the export's format, which takes [`Export::overwrite`].
    Replace,
}

/// Why an export wrote nothing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file that is there would lose something, so the user has to agree first.
    #[error(transparent)]
    WouldLose(#[from] WouldLose),
    /// A tileset that is a file of its own would change, so the user has to agree first.
    #[error("{0}")]
    SharedTileset(String),
    #[error("{}", io_cause(.0))]
    Io(#[from] io::Error),
}

/// A sentence about the file that is there, which says what it would lose.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WouldLose(pub String);

/// A file that has been written.
#[derive(Debug, Default)]
pub struct Written {
    /// Only a regular file has one.
    pub fingerprint: Option<Fingerprint>,
    /// Whether a map or a project was changed in place, and not replaced.
    pub is_updated: bool,
    /// The other files that it is read from.
    pub dependencies: Vec<PathBuf>,
    /// The names of the pictures of our tiles that an update has drawn beside it.
    pub pictures: Vec<String>,
    /// How it differs from what was exported, where that has to be said.
    pub remark: Option<String>,
}

impl Export {
    pub fn new(contents: Contents, format: Format) -> Self {
        Self {
            look: Look::usual_for(&contents),
            contents,
            level: None,
            format,
            lesson: None,
            source: None,
            choices: MapChoices::default(),
            tiles: None,
            inputs: Vec::new(),
            existing: Existing::UpdateInPlace,
            overwrite: false,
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
    ) -> Result<Written, Error> {
        let map = MapFile { path, writer, progress };
        let written = match (guard::approve(self, &map)?, self.format) {
            (Change::Update(new), _) => {
                let fingerprint = map.update(&new)?;
                return Ok(Written {
                    fingerprint,
                    is_updated: true,
                    dependencies: new.dependencies,
                    pictures: new.sheets.into_iter().map(|sheet| sheet.picture).collect(),
                    remark: self.remark_on_update(path, progress),
                });
            }
            (Change::Replace, Format::Tmj) => map.create(&self.dungeon()?, Dialect::Json),
            (Change::Replace, Format::Tmx) => map.create(&self.dungeon()?, Dialect::Xml),
            (Change::Replace, _) => writer.write(path, &|out| self.encode(path, out, progress)),
        };
        Ok(Written {
            fingerprint: written?,
            remark: self.remark_on_new_file(),
            ..Written::default()
        })
    }

    /// What a new file lacks that the user may be counting on.
    fn remark_on_new_file(&self) -> Option<String> {
        match self.format {
            Format::Csv => {
                let max_hp = self.dungeon().ok()?.details.max_hp?;
                Some(format!("CSV holds only cells, so the maximum of {max_hp} HP is left out"))
            }
            Format::Tmj | Format::Tmx if self.tiles.is_some() => Some(
                "It is a new map of our own tiles, without the first one's layers, art and objects"
                    .into(),
            ),
            _ => None,
        }
    }

    /// The maximum HP that an updated file has kept from before, which can change its answer.
    fn remark_on_update(&self, path: &Path, progress: &Progress) -> Option<String> {
        if self.source.as_deref() == Some(path) || self.dungeon().ok()?.details.max_hp.is_some() {
            return None;
        }
        let contents = crate::format::read_path(path, progress).ok()?.pop()?.into_contents();
        let max_hp = contents.details().max_hp?;
        Some(format!("It keeps the maximum of {max_hp} HP that it had. Open it to remove that"))
    }

    /// The chosen level, as it would stand alone.
    fn dungeon(&self) -> io::Result<Dungeon> {
        let level = self.contents.level(self.level.unwrap_or(0));
        level.ok_or_else(|| io::Error::other("there is no such level"))
    }

    /// Writes the bytes of a new file at `path`, in any format that is one file.
    fn encode(&self, path: &Path, out: &mut dyn Write, progress: &Progress) -> io::Result<()> {
        let contents = &self.contents;
        let dungeon = &self.dungeon()?;
        let svg = || match self.lesson {
            Some(lesson) => lesson.svg(dungeon, progress),
            None => picture::svg(dungeon, self.look),
        };
        match self.format {
            Format::Html if let Some(lesson) = self.lesson => {
                out.write_all(lesson.page(dungeon, progress)?.as_bytes())
            }
            Format::Html => page::write(contents, &file_name(path), out, progress),
            Format::Ldtk => ldtk::write::write(contents, out, progress),
            Format::Json => json::write(contents, out, progress),
            Format::Csv => snippet::CSV.write(snippet::values(&dungeon.grid), out, progress),
            Format::Svg => out.write_all(svg()?.as_bytes()),
            Format::Png => png::write(&rasterise(&svg()?)?, Some(contents), out, progress),
            Format::Tmj | Format::Tmx => Err(io::Error::other("a map comes with a picture")),
        }
    }

    /// What can be read back from a new file.
    fn stored_contents(&self) -> io::Result<Option<Contents>> {
        Ok(match self.format {
            Format::Html if self.lesson.is_some() => None,
            Format::Svg => None,
            Format::Csv => Some(self.dungeon()?.grid.into()),
            Format::Tmj | Format::Tmx => Some(self.dungeon()?.into()),
            Format::Json | Format::Ldtk | Format::Html | Format::Png => Some(self.contents.clone()),
        })
    }
}

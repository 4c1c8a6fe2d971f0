//! Reading a file or the clipboard, and giving the result a tab or a level.

use std::path::PathBuf;

use super::waiting::{Outcome, Task};
use super::{Dialog, TileForm, Workspace};
use crate::built_in::BuiltIn;
use crate::dungeon::Contents;
use crate::editor::file::{Access, Link, Loaded, OpenFile, Source};
use crate::editor::host::Disk;
use crate::editor::{FileId, LevelId, ModeKind};
use crate::format::legend::{Asking, MapChoices};
use crate::format::{self, MapReading, Origin, Reading};
use crate::phrasing::file_name;
use crate::progress::Progress;
use crate::storage::{Fingerprint, session};

/// Something to be shown in a tab.
#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    Path(PathBuf),
    StandardInput,
    Text(String),
    BuiltIn(&'static BuiltIn),
    /// One of the built-in ones, by its index.
    Puzzle(usize),
    /// Not for a tab of its own, but as levels of this file.
    Levels(PathBuf, FileId),
    /// A recovery file.
    Abandoned(PathBuf),
    Left(Box<LeftTab>),
}

/// A tab of the last session.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftTab {
    pub(super) tab: session::Tab,
    /// The tab that the window starts with, which the first to come back replaces.
    pub(super) stand_in: FileId,
}

/// What a dungeon is being read for.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Tab,
    Resumed(Box<LeftTab>),
    Recovered(PathBuf),
    Paste(LevelId),
    Levels(FileId),
    /// Its tiles are getting new values.
    Reread(FileId),
}

/// Where some readings came from.
#[derive(Clone, Debug, PartialEq)]
pub enum Arrival {
    /// A regular file, as it was before it was read, and what was said about its tiles.
    File(PathBuf, Option<Fingerprint>, MapChoices),
    /// A pipe or a device, which is no place to save.
    Stream,
    Clipboard,
}

type Read = Result<(Vec<Reading>, Arrival), format::Error>;

fn read_path(disk: &dyn Disk, path: PathBuf, mut choices: MapChoices, progress: &Progress) -> Read {
    let lasting = disk.lasting_path(&path);
    if lasting.is_none() {
        // A pipe can't be read again with the answers.
        choices.asking = Asking::Never;
    }
    let Loaded { fingerprint, readings } =
        Loaded::from(disk, lasting.as_ref().unwrap_or(&path), &choices, progress);
    Ok((
        readings?,
        lasting.map_or(Arrival::Stream, |path| Arrival::File(path, fingerprint, choices)),
    ))
}

impl Workspace {
    pub(in crate::editor) fn open(&mut self, opening: Opening) {
        self.dialogs.pop_if(|dialog| *dialog == Dialog::Gallery);
        self.to_open.push_back(opening);
    }

    /// A dialog asks about the level on show, so no other may take its place meanwhile.
    pub(super) fn open_next(&mut self) {
        while self.foreground.task().is_none()
            && !self.closing.is_under_way()
            && self.dialogs.iter().all(|dialog| *dialog == Dialog::Recover)
            && let Some(opening) = self.to_open.pop_front()
        {
            match opening {
                Opening::Path(path) => match self.tabs.showing_path(&path, &self.host) {
                    // A file with several readings may be wanted in another.
                    Some(file)
                        if !matches!(
                            file.link().map(|link| link.access),
                            Some(Access::Imported { of: 2.., .. } | Access::Map { of: 2.. })
                        ) =>
                    {
                        self.tabs.show(file.id)
                    }
                    _ => self.read_file(path, Destination::Tab),
                },
                Opening::StandardInput => {
                    self.read("standard input".into(), Destination::Tab, |_, progress| {
                        let bytes = format::load_from(std::io::stdin(), 0)?;
                        Ok((format::read_with(&bytes, None, progress)?, Arrival::Stream))
                    })
                }
                Opening::Text(text) => self.read_text(text, Destination::Tab),
                Opening::BuiltIn(built_in) => {
                    self.receive(self.new_file(Source::BuiltIn(built_in), built_in.contents()))
                }
                Opening::Abandoned(path) => {
                    self.read_file(path.clone(), Destination::Recovered(path))
                }
                Opening::Puzzle(index) => self.open_puzzle(index),
                Opening::Levels(path, file) => self.read_file(path, Destination::Levels(file)),
                Opening::Left(left) => self.reopen(left),
            }
        }
    }

    fn read(
        &mut self,
        name: String,
        destination: Destination,
        read: impl FnOnce(&dyn Disk, &Progress) -> Read + Send + 'static,
    ) {
        let task = match destination {
            Destination::Resumed(_) => Task::Resuming { name },
            _ => Task::Reading { name },
        };
        self.foreground.start(task, &self.host, |disk, progress| {
            Outcome::Read(destination, read(disk, progress))
        });
    }

    pub(super) fn read_file(&mut self, path: PathBuf, destination: Destination) {
        self.read_file_by(
            path,
            MapChoices { asking: Asking::IfNeeded, ..MapChoices::default() },
            destination,
        );
    }

    pub(super) fn read_file_by(
        &mut self,
        path: PathBuf,
        choices: MapChoices,
        destination: Destination,
    ) {
        self.read(file_name(&path), destination, |disk, progress| {
            read_path(disk, path, choices, progress)
        });
    }

    pub(super) fn read_text(&mut self, text: String, destination: Destination) {
        self.read("the clipboard".into(), destination, move |_, progress| {
            Ok((format::read_with(text.as_bytes(), None, progress)?, Arrival::Clipboard))
        });
    }

    pub(super) fn use_readings(
        &mut self,
        readings: Vec<Reading>,
        arrival: Arrival,
        destination: Destination,
    ) {
        if let Some(form) = TileForm::for_reading(&readings[0], &arrival, &destination) {
            return self.ask(Dialog::Tiles(form));
        }
        let known = match &destination {
            Destination::Resumed(left) => left.reading().filter(|&index| index < readings.len()),
            _ => None,
        };
        match known.or((readings.len() == 1).then_some(0)) {
            Some(chosen) => self.use_reading(readings, chosen, arrival, destination),
            None => {
                let chosen = readings.iter().position(|reading| reading.is_likeliest).unwrap_or(0);
                self.ask(Dialog::Readings { readings, chosen, arrival, destination })
            }
        }
    }

    pub(super) fn use_reading(
        &mut self,
        mut readings: Vec<Reading>,
        chosen: usize,
        arrival: Arrival,
        destination: Destination,
    ) {
        let (of, reading) = (readings.len(), readings.swap_remove(chosen));
        let access = match reading.origin {
            Origin::Native => Access::Own,
            _ if matches!(reading.map, Some(MapReading::Tiled(_))) => Access::Map { of },
            Origin::Imported => Access::Imported { reading: chosen, of },
        };
        let summary = reading.summary.clone();
        match (destination, arrival) {
            (Destination::Paste(level), _) if !reading.is_pack() && !reading.is_puzzle() => {
                self.paste_reading(level, reading)
            }
            (Destination::Levels(file), _) if self.tabs.get(file).is_some() => {
                self.tabs.show(file);
                self.inform(format!("Imported: {summary}"));
                let is_puzzle = reading.is_puzzle();
                if self.add_levels("Import Levels", reading.into_contents().dungeons().collect())
                    && is_puzzle
                {
                    self.with_file(|file| file.is_sealed = true);
                    self.with_level(|level| level.enter(ModeKind::Play));
                }
            }
            (Destination::Recovered(path), _) => self.restore(&path, reading.into_contents()),
            (Destination::Reread(id), Arrival::File(_, fingerprint, given))
                if id == self.file().id =>
            {
                let choices = reading.choices(&given);
                self.with_file(|file| file.reread(reading.into_contents(), choices, fingerprint));
            }
            (destination, Arrival::File(path, fingerprint, given)) => {
                let link =
                    Link::new(path.clone(), access, fingerprint).read_by(reading.choices(&given));
                let source = Source::watching(link, &self.host);
                let file = self.new_file(source, reading.into_contents());
                if let Destination::Resumed(left) = destination {
                    return self.put_back(file, *left);
                }
                self.receive(file);
                if access != Access::Own {
                    self.inform(format!("Imported: {summary}"));
                }
                self.change_settings(|settings| settings.remember(&path));
            }
            (_, arrival) => {
                self.open_unsaved(reading.into_contents());
                let verb = if arrival == Arrival::Clipboard { "Pasted" } else { "Read" };
                self.inform(format!("{verb}: {summary}"));
            }
        }
    }

    pub(super) fn new_file(&self, source: Source, contents: Contents) -> OpenFile {
        OpenFile::new(self.tabs.unused_label("Untitled"), source, contents)
    }

    /// As if it could be had again, so closing it asks nothing until it has been edited.
    pub(crate) fn open_untitled(&mut self, contents: Contents) {
        self.receive(self.new_file(Source::Nowhere, contents));
    }

    pub(super) fn open_unsaved(&mut self, contents: Contents) {
        self.receive(self.new_file(Source::Nowhere, contents).never_saved());
    }

    pub(super) fn receive(&mut self, file: OpenFile) {
        let replaced = Some(self.file()).filter(|file| file.gives_way()).map(|file| file.id);
        self.receive_in_place_of(replaced, file);
    }

    /// A puzzle opens in Play.
    pub(super) fn receive_in_place_of(&mut self, replaced: Option<FileId>, mut file: OpenFile) {
        let mode = match self.level().mode_kind() {
            _ if file.is_sealed => ModeKind::Play,
            ModeKind::Inspect => ModeKind::Inspect,
            _ => ModeKind::Design,
        };
        let method = file.built_in().map(BuiltIn::method);
        file.with_level(|level| {
            level.method = method.unwrap_or(level.method);
            level.view = self.settings.view;
            level.enter(mode);
        });
        let id = file.id;
        self.tabs.add(file, replaced, &self.host);
        self.tabs.show(id);
        self.notice = None;
        self.store_session();
    }
}

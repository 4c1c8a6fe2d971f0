//! Reading files and the clipboard, one at a time.

mod loaded;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use super::dialogs::Question;
use super::effect::Effect;
use super::file::{Access, FileRead, Source};
use super::id::FileId;
use super::jobs::{Job, Purpose, SLOW};
use super::tabs::{NewTab, Tabs};
use super::{FileAction, Host, LessonAction, ModeKind, OpenFile, ResultsAction, TabAction, Target};
use crate::built_in::{BuiltIn, PUZZLES};
use crate::dungeon::Details;
use crate::format::legend::{Asking, MapChoices};
use crate::format::{self, Reading};
use crate::phrasing::file_name;
use crate::progress::Progress;
use crate::storage::recovery::Abandoned;
pub use loaded::{Destination, Input, Loaded};

/// Something to be opened.
#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    Path(PathBuf),
    StandardInput,
    Text(String),
    BuiltIn(&'static BuiltIn),
    /// One of the built-in puzzles, by its index.
    Puzzle(usize),
    /// A file whose dungeons become levels of this open one, after the level on show.
    Levels(PathBuf, FileId),
    /// A file whose dungeon takes the place of this level.
    Replacement(PathBuf, Target),
    Abandoned(Box<Abandoned>),
}

/// The queue of things to be opened. They go one at a time, since each may have a question to ask.
#[derive(Default)]
pub struct Opener {
    queue: VecDeque<Opening>,
}

impl Opener {
    pub fn add(&mut self, opening: Opening) {
        self.queue.push_back(opening);
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Starts on the next in the queue.
    pub fn next(&mut self, tabs: &Tabs, host: &Host) -> Effect {
        let Some(opening) = self.queue.pop_front() else { return Effect::None };
        let asking = MapChoices { asking: Asking::IfNeeded, ..MapChoices::default() };
        match opening {
            Opening::Path(path) => match tabs.showing_path(&path, host) {
                Some(file) if !has_other_readings(file) => TabAction::Show(file.id()).into(),
                _ => read_file(path, asking, Destination::Tab, host),
            },
            Opening::StandardInput => {
                read("standard input".into(), Destination::Tab, host, |progress| {
                    let bytes = format::load_from(std::io::stdin(), 0)?;
                    Ok((format::read_with(&bytes, None, progress)?, Input::Stream))
                })
            }
            Opening::Text(text) => read_text(text, Destination::Tab, host),
            Opening::BuiltIn(built_in) => open_built_in(built_in),
            Opening::Puzzle(index) => {
                let mut files = tabs.files().iter();
                let tab =
                    files.find(|file| file.built_in() == Some(&PUZZLES) && file.hides_solution());
                tab.map_or_else(|| open_built_in(&PUZZLES), |tab| TabAction::Show(tab.id()).into())
                    .and(FileAction::ShowLevel(index))
            }
            Opening::Levels(path, file) => match tabs.get(file) {
                Some(file) => read_file(path, asking, Destination::Levels(file.target()), host),
                None => Effect::None,
            },
            Opening::Replacement(path, level) => {
                read_file(path, asking, Destination::Replacement(level), host)
            }
            Opening::Abandoned(work) if host.recovery.claimed().contains(&work) => {
                read_file(work.path.clone(), asking, Destination::Recovered(*work), host)
            }
            // It has been recovered or discarded since it was asked for.
            Opening::Abandoned(_) => Effect::None,
        }
    }
}

/// Whether a file that is open may be wanted again, in another reading.
fn has_other_readings(file: &OpenFile) -> bool {
    let access = file.link().map(|link| link.access);
    matches!(access, Some(Access::Imported { of: 2.., .. } | Access::Map { of: 2.. }))
}

fn open_built_in(built_in: &'static BuiltIn) -> Effect {
    NewTab::opened(Source::BuiltIn(built_in), built_in.contents())
}

/// Pastes text, as the mode on show takes it.
pub fn paste(text: String, file: &OpenFile, host: &Host) -> Effect {
    match file.level().mode_kind() {
        ModeKind::Design => {
            // The user's own title and notes stay. Those of a built-in dungeon are about its cells.
            let own = file.level().document().details();
            let is_built_in = file.built_in().is_some_and(|it| it.contents().details() == own);
            let details = if is_built_in { Details::default() } else { own.clone() };
            read_text(text, Destination::Paste(file.target(), details), host)
        }
        ModeKind::Inspect => LessonAction::Paste(text).into(),
        ModeKind::Play => read_text(text, Destination::Tab, host),
    }
}

/// Reads the map behind `file` again, to ask about the values of its tiles.
pub fn change_tiles(file: &OpenFile, host: &Host) -> Effect {
    let Some(link) = file.link() else { return Effect::None };
    let destination = match link.is_to_map() {
        true if file.pack().is_some() => {
            return Effect::warning("a Tiled map holds only one level, and this is a pack by now");
        }
        true => Destination::TileValues(file.target(), file.tile_values().clone()),
        false if file.is_edited() => {
            return Effect::warning("save first: giving the tiles new values reads the map again");
        }
        false => Destination::Reread(file.target()),
    };
    let choices = MapChoices { asking: Asking::Always, ..link.choices.clone() };
    read_file(link.path.clone(), choices, destination, host)
}

pub fn read_file(
    path: PathBuf,
    mut choices: MapChoices,
    destination: Destination,
    host: &Host,
) -> Effect {
    if matches!(destination, Destination::Tab | Destination::Reopened(_)) {
        choices.tiles_table = Some(Arc::default());
    }
    let disk = host.disk.clone();
    read(file_name(&path), destination, host, move |progress| {
        let Some(path) = disk.lasting_path(&path) else {
            // A pipe can't be read again with the answers.
            choices.asking = Asking::Never;
            choices.tiles_table = None;
            return Ok((
                FileRead::of(&*disk, &path, &[], &choices, progress).readings?,
                Input::Stream,
            ));
        };
        let FileRead { fingerprint, readings } =
            FileRead::of(&*disk, &path, &[], &choices, progress);
        Ok((readings?, Input::File { path, fingerprint, choices }))
    })
}

fn read_text(text: String, destination: Destination, host: &Host) -> Effect {
    read("the clipboard".into(), destination, host, move |progress| {
        Ok((format::read_with(text.as_bytes(), None, progress)?, Input::Clipboard))
    })
}

/// Has the user wait while the input called `name` is read.
fn read(
    name: String,
    destination: Destination,
    host: &Host,
    read: impl FnOnce(&Progress) -> Result<(Vec<Reading>, Input), format::Error> + Send + 'static,
) -> Effect {
    let purpose = Purpose::Reading(name.clone());
    let job = Job::start(host, SLOW, move |progress| match read(progress) {
        Ok((readings, input)) => Loaded { readings, input, destination }.ask_or_deliver(),
        Err(format::Error::Results(received))
            if matches!(
                destination,
                Destination::Tab | Destination::Paste(..) | Destination::Levels(_)
            ) =>
        {
            ResultsAction::Add(received.0).into()
        }
        Err(cause) if matches!(destination, Destination::Reopened(_)) => {
            Effect::NotReopened(name, cause.to_string())
        }
        Err(cause) => Effect::ask(Question::problem(format!("Can't read {name}"), cause)),
    });
    Effect::Wait(purpose, job)
}

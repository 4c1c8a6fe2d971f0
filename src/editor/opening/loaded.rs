//! Taking what has been read to where it is wanted.

use std::path::PathBuf;

use crate::dungeon::Details;
use crate::editor::dialogs::{ReadingsDialog, TilesDialog};
use crate::editor::effect::Effect;
use crate::editor::file::{Access, Import, Link, Source};
use crate::editor::tabs::{NewTab, TabOrigin};
use crate::editor::{FileAction, LevelAction, Target};
use crate::format::legend::MapChoices;
use crate::format::tiled::TileValues;
use crate::format::{MapReading, Origin, Reading};
use crate::storage::Fingerprint;
use crate::storage::last_tabs::{Content, SavedTab};
use crate::storage::recovery::{Abandoned, Note};
use crate::storage::settings::Setting;

/// What a dungeon is being read for.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Tab,
    Reopened(SavedTab),
    Recovered(Abandoned),
    /// A paste into this level, which keeps these details unless the paste brings its own.
    Paste(Target, Details),
    /// New levels after this one.
    Levels(Target),
    /// A new version of this level.
    Replacement(Target),
    /// The Tiled map of this level, which has changed and has tiles without a value.
    Reload(Target),
    /// Only the dialog about the tiles of this level's Tiled map, which have these values by now.
    TileValues(Target, TileValues),
    /// The LDtk project of this level, whose values are getting new meanings.
    Reread(Target),
}

/// Where some readings came from.
pub enum Input {
    /// A regular file, as it was before it was read, and what was said about its tiles.
    File {
        path: PathBuf,
        fingerprint: Option<Fingerprint>,
        choices: MapChoices,
    },
    /// A pipe or a device, which is no place to save.
    Stream,
    Clipboard,
}

/// An input that has been read, on its way to its destination.
pub struct Loaded {
    /// Every way to read it, of which there is at least one.
    pub readings: Vec<Reading>,
    pub input: Input,
    pub destination: Destination,
}

impl Loaded {
    /// Asks what its tiles stand for or which reading is meant, where that is open.
    pub fn ask_or_deliver(self) -> Effect {
        if let Some(dialog) = TilesDialog::about(&self) {
            return Effect::ask(dialog);
        }
        match self.destination {
            Destination::Reopened(SavedTab { content: Content::File { reading, .. }, .. })
                if reading < self.readings.len() =>
            {
                self.deliver(reading)
            }
            _ if self.readings.len() == 1 => self.deliver(0),
            _ => Effect::ask(ReadingsDialog::new(self)),
        }
    }

    /// Takes the `chosen` reading to the destination.
    pub fn deliver(self, chosen: usize) -> Effect {
        let warning = self.readings[chosen].warning();
        let delivered = self.hand_over(chosen);
        match warning {
            Some(warning) => delivered.and(Effect::warning(warning)),
            None => delivered,
        }
    }

    fn hand_over(mut self, chosen: usize) -> Effect {
        let of = self.readings.len();
        let mut reading = self.readings.swap_remove(chosen);
        let access = match reading.origin {
            Origin::Native => Access::Own,
            _ if matches!(reading.map, Some(MapReading::Tiled(_))) => Access::Map { of },
            _ if reading.map == Some(MapReading::Ldtk { is_updatable: true }) => Access::Project,
            Origin::Imported => Access::Imported { reading: chosen, of },
        };
        let summary = reading.summary.clone();
        let tell = |verb: &str| Effect::info(format!("{verb}: {summary}"));
        match (self.destination, self.input) {
            (Destination::Paste(target, details), _)
                if !reading.is_pack() && !reading.is_puzzle() =>
            {
                Effect::on(target, LevelAction::Paste(Box::new((reading, details))))
            }
            (Destination::Levels(target), _) => {
                let import = Box::new(Import::new(reading.into_contents()));
                tell("Imported").and(Effect::on(target, FileAction::Import(import)))
            }
            (Destination::Replacement(target), _) => {
                let import = Box::new(Import::new(reading.into_contents()));
                tell("Imported").and(Effect::on(target, FileAction::ReplaceLevel(import)))
            }
            (Destination::Recovered(work), _) => {
                let source = source_of(work.note.clone());
                let mut contents = reading.into_contents();
                if let Some(tiles) = &work.note.tiles {
                    contents.levels_mut()[0].grid.copy_tiles(&tiles.grid);
                }
                NewTab::new(source, contents, TabOrigin::Recovered(work)).add()
            }
            (Destination::Reload(target), Input::File { fingerprint, choices, .. }) => {
                let (choices, reading) = (reading.choices(&choices), Box::new(reading));
                Effect::on(target, FileAction::Reloaded { reading, choices, fingerprint })
            }
            (Destination::Reload(_) | Destination::TileValues(..), _) => Effect::None,
            (destination, Input::File { path, fingerprint, choices }) => {
                let choices = reading.choices(&choices);
                let mut link = Link::new(path.clone(), access, choices.clone(), fingerprint);
                link.take_from(&mut reading);
                let contents = reading.into_contents();
                if let Destination::Reread(target) = destination {
                    let contents = Box::new(contents);
                    return Effect::on(
                        target,
                        FileAction::Reread { contents, choices, fingerprint },
                    );
                }
                let source = Source::Disk(Box::new(link));
                if let Destination::Reopened(tab) = destination {
                    return NewTab::new(source, contents, TabOrigin::Reopened(tab)).add();
                }
                let opened = NewTab::opened(source, contents).and(Setting::Recent(path));
                if access == Access::Own { opened } else { opened.and(tell("Imported")) }
            }
            (_, Input::Clipboard) => NewTab::unsaved(reading.into_contents()).and(tell("Pasted")),
            (_, Input::Stream) => NewTab::unsaved(reading.into_contents()).and(tell("Read")),
        }
    }
}

/// The file that recovered work was begun in.
fn source_of(note: Note) -> Source {
    let Note { path, fingerprint, map, is_project, dependencies, tiles, .. } = note;
    let Some(path) = path else { return Source::Nowhere };
    let access = match map {
        None => Access::Own,
        Some(_) if is_project => Access::Project,
        Some(_) => Access::Map { of: 1 },
    };
    let mut link = Link::new(path, access, map.unwrap_or_default(), fingerprint);
    link.dependencies = dependencies;
    link.tiles = tiles.map(|tiles| tiles.memory);
    Source::Disk(Box::new(link))
}

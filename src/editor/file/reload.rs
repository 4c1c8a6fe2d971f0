//! Following the file on disk. A reload is an undo step, so even unsaved edits are not lost by it.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::history::StateId;
use super::link::OnDisk;
use super::{Access, Activity, Link, OpenFile, Source};
use crate::dungeon::Contents;
use crate::editor::effect::Effect;
use crate::editor::host::{Disk, Host};
use crate::editor::jobs::{Job, SLOW};
use crate::editor::opening::{Destination, Input, Loaded};
use crate::format::json::Version;
use crate::format::legend::{Asking, MapChoices};
use crate::format::tiled::TileValues;
use crate::format::{self, MapReading, Origin, Reading};
use crate::phrasing::file_name;
use crate::progress::Progress;
use crate::storage::Fingerprint;

/// The outcome of reading a file.
pub struct FileRead {
    /// The file's state from before the reading, so that a change made during it is noticed.
    pub fingerprint: Option<Fingerprint>,
    pub readings: Result<Vec<Reading>, format::Error>,
}

impl FileRead {
    /// Reads a file. `known` are the other files that it is thought to depend on.
    pub fn of(
        disk: &dyn Disk,
        path: &Path,
        known: &[PathBuf],
        choices: &MapChoices,
        progress: &Progress,
    ) -> Self {
        let read = |dependencies: &[PathBuf]| {
            let fingerprint = disk.with_dependencies(disk.fingerprint(path), dependencies);
            let parse =
                |bytes: Vec<u8>| format::read_chosen(&bytes, path.parent(), choices, progress);
            Self { fingerprint, readings: disk.load(path).and_then(parse) }
        };
        let first = read(known);
        match &first.readings {
            // The state of each has to be from before it was read. A pipe can be read only once.
            Ok(readings) if readings[0].dependencies != known && first.fingerprint.is_some() => {
                read(&readings[0].dependencies)
            }
            _ => first,
        }
    }

    /// The reading that follows on from the one that was opened.
    fn reading(self, access: Access) -> Result<Reading, String> {
        let mut readings = self.readings.map_err(|cause| cause.to_string())?;
        let index = match access {
            _ if self.fingerprint.is_none() => Err("it is not there"),
            Access::Own if readings[0].origin == Origin::Native => Ok(0),
            Access::Own => Err("it is no longer Dungeon Lab's JSON"),
            Access::Map { .. } if matches!(readings[0].map, Some(MapReading::Tiled(_))) => Ok(0),
            Access::Map { .. } => Err("it is no longer a Tiled map"),
            Access::Project if matches!(readings[0].map, Some(MapReading::Ldtk { .. })) => Ok(0),
            Access::Project => Err("it is no longer an LDtk project"),
            Access::Imported { reading, of } if of == readings.len() => Ok(reading),
            Access::Imported { .. } => Err("its readings have changed, so open it again"),
        };
        Ok(readings.swap_remove(index?))
    }
}

/// The reload that is going on.
pub(super) struct Reloading {
    job: Job<FileRead>,
    /// The state that the user was content to replace.
    from: StateId,
}

fn present_state(link: &Link, host: &Host) -> Option<Fingerprint> {
    host.disk.with_dependencies(host.disk.fingerprint(&link.path), &link.dependencies)
}

fn choices_for_reload(link: &Link) -> MapChoices {
    if !link.is_to_map() {
        return link.choices.clone();
    }
    MapChoices {
        asking: Asking::IfNeeded,
        is_rereading: true,
        tiles_table: Some(link.tiles.as_ref().map(|it| it.table.clone()).unwrap_or_default()),
        ..link.choices.clone()
    }
}

impl OpenFile {
    /// When it next has to be polled, even if nothing happens.
    pub(in crate::editor) fn deadline(&self, now: Instant) -> Option<Instant> {
        self.link().and_then(Link::deadline).into_iter().chain(self.recovery_due(now)).min()
    }

    /// Follows the disk, and takes in a save or a reload that has ended. The cells never change
    /// under a stroke, or while the window `is_modal`.
    pub(in crate::editor) fn poll(&mut self, is_modal: bool, host: &Host) -> Effect {
        let can_change = !is_modal && !self.level().has_open_input();
        self.follow_disk(can_change, host);
        let effect = match std::mem::replace(&mut self.activity, Activity::Idle) {
            Activity::Idle => return Effect::None,
            Activity::Saving(saving) => self.poll_saving(saving, host),
            Activity::Reloading(reloading) => self.poll_reloading(reloading, can_change, host),
        };
        self.follow_disk(can_change, host);
        effect
    }

    fn follow_disk(&mut self, can_change: bool, host: &Host) {
        let Source::Disk(link) = &mut self.source else { return };
        let now = host.scheduler.now();
        link.tick(now);
        if !matches!(self.activity, Activity::Idle) {
            return;
        }
        let mut has_any_changed = false;
        for has_changed in &mut self.watches {
            has_any_changed |= has_changed();
        }
        if has_any_changed {
            link.saw(present_state(link, host), now);
        }
        match link.on_disk() {
            OnDisk::Newer { .. } if self.baseline != Some(self.history.state()) => link.diverge(),
            OnDisk::Newer { .. } if can_change => self.reload(host),
            _ => {}
        }
    }

    pub(in crate::editor) fn look_at_disk(&mut self, host: &Host) {
        if let (Activity::Idle, Source::Disk(link)) = (&self.activity, &mut self.source) {
            link.saw(present_state(link, host), host.scheduler.now());
        }
    }

    pub(super) fn reload(&mut self, host: &Host) {
        let Some(link) = self.link() else { return };
        if self.is_saving() {
            return;
        }
        let (disk, path, choices) =
            (host.disk.clone(), link.path.clone(), choices_for_reload(link));
        let dependencies = link.dependencies.clone();
        let job = Job::start(host, SLOW, move |progress| {
            // A pipe that has taken the file's place might never end.
            if disk.is_special(&path) {
                return FileRead { fingerprint: None, readings: Ok(Vec::new()) };
            }
            FileRead::of(&*disk, &path, &dependencies, &choices, progress)
        });
        self.activity = Activity::Reloading(Reloading { job, from: self.history.checkpoint() });
    }

    fn poll_reloading(&mut self, reloading: Reloading, can_change: bool, host: &Host) -> Effect {
        let Some(read) = reloading.job.poll_patiently(host) else {
            self.activity = Activity::Reloading(reloading);
            return Effect::None;
        };
        let is_wanted = can_change && reloading.from == self.history.state();
        let effect = if is_wanted { self.take_reloaded(read, host) } else { Effect::None };
        self.look_at_disk(host);
        effect
    }

    fn take_reloaded(&mut self, read: FileRead, host: &Host) -> Effect {
        let destination = Destination::Reload(self.target());
        let Source::Disk(link) = &mut self.source else { return Effect::None };
        let fingerprint = read.fingerprint;
        match read.reading(link.access) {
            Ok(reading) if reading.legend.is_some() => {
                // If the user doesn't answer, the tab stays as it is, and says so.
                link.diverge();
                let (path, choices) = (link.path.clone(), choices_for_reload(link));
                let input = Input::File { path, fingerprint, choices };
                Loaded { readings: vec![reading], input, destination }.ask_or_deliver()
            }
            Ok(reading) => self.take_reading(reading, fingerprint, host),
            Err(cause) => {
                link.failed_at(fingerprint, cause, host.scheduler.now());
                Effect::None
            }
        }
    }

    /// Takes the map as it has been read, once the user has given its new tiles values.
    pub(super) fn take_answered(
        &mut self,
        reading: Reading,
        choices: MapChoices,
        fingerprint: Option<Fingerprint>,
        host: &Host,
    ) -> Effect {
        let (Activity::Idle, Source::Disk(link)) = (&self.activity, &mut self.source) else {
            return Effect::None;
        };
        if !link.is_to_map() || reading.tiles.is_none() {
            return Effect::None;
        }
        link.lasting_choices = choices.clone();
        link.choices = choices;
        self.take_reading(reading, fingerprint, host).and(Effect::StoreTabs)
    }

    fn take_reading(
        &mut self,
        mut reading: Reading,
        fingerprint: Option<Fingerprint>,
        host: &Host,
    ) -> Effect {
        let Source::Disk(link) = &mut self.source else { return Effect::None };
        link.take_from(&mut reading);
        link.synced_at(fingerprint);
        let notice = Effect::info(format!("Reloaded {}", file_name(&link.path)));
        let tiles = link.tile_values();
        let effect = self.replace_contents("Reload", reading.into_contents(), tiles);
        self.saved_version = Version::needed_by(&self.committed());
        self.baseline = Some(self.history.checkpoint());
        self.watch(host);
        effect.and(notice)
    }

    pub(super) fn reread(
        &mut self,
        contents: Contents,
        choices: MapChoices,
        fingerprint: Option<Fingerprint>,
    ) -> Effect {
        let Source::Disk(link) = &mut self.source else { return Effect::None };
        if !link.is_updated_in_place() {
            link.lasting_choices = choices.clone();
        }
        link.choices = choices;
        link.synced_at(fingerprint);
        let effect = self.replace_contents("Tile Values", contents, TileValues::default());
        // The new values are not in the project until it is saved.
        self.baseline = self.own_path().is_none().then(|| self.history.checkpoint());
        effect
    }
}

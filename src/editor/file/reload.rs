//! Following the file on disk. A reload is an undo step, so even unsaved edits are not lost by it.

use std::path::Path;
use std::time::Instant;

use super::history::StateId;
use super::link::OnDisk;
use super::{Access, Activity, Link, OpenFile, Source};
use crate::dungeon::Contents;
use crate::editor::effect::Effect;
use crate::editor::host::{Disk, Host};
use crate::editor::jobs::{Job, SLOW};
use crate::format::legend::MapChoices;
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
    pub fn of(disk: &dyn Disk, path: &Path, choices: &MapChoices, progress: &Progress) -> Self {
        let fingerprint = disk.fingerprint(path);
        let read = |bytes: Vec<u8>| format::read_chosen(&bytes, path.parent(), choices, progress);
        Self { fingerprint, readings: disk.load(path).and_then(read) }
    }

    /// The reading that follows on from the one that was opened.
    fn contents(self, access: Access) -> Result<Contents, String> {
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
        Ok(readings.swap_remove(index?).into_contents())
    }
}

/// The reload that is going on.
pub(super) struct Reloading {
    job: Job<FileRead>,
    /// The state that the user was content to replace.
    from: StateId,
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
        if self.has_changed.as_mut().is_some_and(|has_changed| has_changed()) {
            link.saw(host.disk.fingerprint(&link.path), now);
        }
        match link.on_disk() {
            OnDisk::Newer { .. } if self.baseline != Some(self.history.state()) => link.diverge(),
            OnDisk::Newer { .. } if can_change => self.reload(host),
            _ => {}
        }
    }

    pub(in crate::editor) fn look_at_disk(&mut self, host: &Host) {
        if let (Activity::Idle, Source::Disk(link)) = (&self.activity, &mut self.source) {
            link.saw(host.disk.fingerprint(&link.path), host.scheduler.now());
        }
    }

    pub(super) fn reload(&mut self, host: &Host) {
        let Some(link) = self.link() else { return };
        if self.is_saving() {
            return;
        }
        let (disk, path, choices) = (host.disk.clone(), link.path.clone(), link.choices.clone());
        let job = Job::start(host, SLOW, move |progress| {
            // A pipe that has taken the file's place might never end.
            if disk.is_special(&path) {
                return FileRead { fingerprint: None, readings: Ok(Vec::new()) };
            }
            FileRead::of(&*disk, &path, &choices, progress)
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
        let Source::Disk(link) = &mut self.source else { return Effect::None };
        let fingerprint = read.fingerprint;
        match read.contents(link.access) {
            Ok(contents) => {
                link.synced_at(fingerprint);
                let notice = Effect::info(format!("Reloaded {}", file_name(&link.path)));
                let effect = self.replace_contents("Reload", contents);
                self.was_pack = self.pack().is_some();
                self.baseline = Some(self.history.checkpoint());
                effect.and(notice)
            }
            Err(cause) => {
                link.failed_at(fingerprint, cause, host.scheduler.now());
                Effect::None
            }
        }
    }

    pub(super) fn reread(
        &mut self,
        contents: Contents,
        choices: MapChoices,
        fingerprint: Option<Fingerprint>,
    ) -> Effect {
        let Source::Disk(link) = &mut self.source else { return Effect::None };
        link.choices = choices;
        link.synced_at(fingerprint);
        let effect = self.replace_contents("Tile Values", contents);
        // The new values are not in the map until it is saved.
        self.baseline = self.own_path().is_none().then(|| self.history.checkpoint());
        effect
    }
}

//! Saving and reloading. A file does one at a time, and each works on a snapshot off the UI thread.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::history::StateId;
use super::link::OnDisk;
use super::{Access, Link, Loss, OpenFile, Report, Source};
use crate::dungeon::Contents;
use crate::editor::host::{Disk, Errand, Errands, Host, Ticket};
use crate::editor::id::FileId;
use crate::editor::message::Notice;
use crate::export::{self, Existing, Export};
use crate::format::legend::{MapChoices, Part};
use crate::format::{self, Format, MapReading, Origin, Reading};
use crate::phrasing::{file_name, io_cause};
use crate::progress::Progress;
use crate::storage::Fingerprint;

pub(super) enum Activity {
    Idle,
    /// `from` is the state that the user was content to replace.
    Reloading {
        errand: Errand,
        from: StateId,
    },
    Saving {
        errand: Errand,
        path: PathBuf,
        written: Written,
        queued: VecDeque<Save>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveTo {
    /// The file's own path, unless another program has written there.
    Own,
    /// The file's own path, whoever has written there.
    OwnAnyway(Existing),
    /// The user has agreed to replace whatever is there.
    Path(PathBuf),
}

pub(super) struct Written {
    state: StateId,
    is_pack: bool,
    /// How the file is to be followed from then on.
    access: Access,
    choices: MapChoices,
}

/// It holds the committed state from when it was asked for, however long it has to wait.
pub(super) struct Save {
    to: SaveTo,
    state: StateId,
    contents: Contents,
}

pub enum DiskResult {
    Saved(Result<Fingerprint, export::Error>),
    /// Nothing was written, because the file had changed.
    Newer,
    Reloaded(Loaded),
}

/// The outcome of reading a file.
pub struct Loaded {
    /// From before the reading, so that a change made during it is noticed afterwards.
    pub fingerprint: Option<Fingerprint>,
    pub readings: Result<Vec<Reading>, format::Error>,
}

impl Loaded {
    pub fn from(disk: &dyn Disk, path: &Path, choices: &MapChoices, progress: &Progress) -> Self {
        let fingerprint = disk.fingerprint(path);
        let read = |bytes: Vec<u8>| format::read_chosen(&bytes, path.parent(), choices, progress);
        Self { fingerprint, readings: disk.load(path).and_then(read) }
    }
}

impl Access {
    /// The reading that follows on from the one that was opened.
    fn choose(self, mut readings: Vec<Reading>) -> Result<Contents, String> {
        match self {
            Self::Own if readings[0].origin == Origin::Native => {
                Ok(readings.swap_remove(0).into_contents())
            }
            Self::Own => Err("it is no longer Dungeon Lab's JSON".into()),
            Self::Map { .. } if matches!(readings[0].map, Some(MapReading::Tiled(_))) => {
                Ok(readings.swap_remove(0).into_contents())
            }
            Self::Map { .. } => Err("it is no longer a Tiled map".into()),
            Self::Imported { reading, of } if of == readings.len() => {
                Ok(readings.swap_remove(reading).into_contents())
            }
            Self::Imported { .. } => Err("its readings have changed, so open it again".into()),
        }
    }
}

/// Returns how the map is to be read afterwards, when it holds the values of its tiles itself.
fn aim_at_map(export: &mut Export, link: &Link, existing: Existing) -> MapChoices {
    let is_json = matches!(Format::of_path(&link.path), Some(Format::Tmj | Format::Json));
    export.format = if is_json { Format::Tmj } else { Format::Tmx };
    (export.choices, export.existing) = (link.choices.clone(), existing);
    let is_new = existing == Existing::Replaced || link.loss() == Some(&Loss::Missing);
    let part = if is_new { Some(Part::Stack) } else { link.choices.part.clone() };
    MapChoices { part, ..MapChoices::default() }
}

type FileErrands = Errands<(FileId, DiskResult)>;

impl OpenFile {
    pub fn is_saving(&self) -> bool {
        matches!(self.activity, Activity::Saving { .. })
    }

    pub(in crate::editor) fn is_idle(&self) -> bool {
        matches!(self.activity, Activity::Idle)
    }

    /// The save that is going on, and where to.
    pub(in crate::editor) fn saving(&self) -> Option<(&Path, &Errand)> {
        match &self.activity {
            Activity::Saving { path, errand, .. } => Some((path, errand)),
            _ => None,
        }
    }

    #[cfg(test)]
    pub fn queued_saves(&self) -> usize {
        if let Activity::Saving { queued, .. } = &self.activity { queued.len() } else { 0 }
    }

    /// When it next has to be polled, even if nothing happens.
    pub(in crate::editor) fn deadline(&self, now: Instant) -> Option<Instant> {
        self.link().and_then(Link::deadline).into_iter().chain(self.recovery_due(now)).min()
    }

    pub(in crate::editor) fn save(&mut self, to: SaveTo, host: &Host, errands: &mut FileErrands) {
        let (state, contents) = (self.history.checkpoint(), self.committed());
        let save = Save { to, state, contents };
        match &mut self.activity {
            Activity::Saving { queued, .. } => {
                // Only the last of a run of plain saves would be left on disk.
                queued.pop_back_if(|last| last.to == save.to);
                queued.push_back(save);
            }
            _ => self.start_saving([save].into(), host, errands),
        }
    }

    fn start_saving(&mut self, mut queued: VecDeque<Save>, host: &Host, errands: &mut FileErrands) {
        self.activity = Activity::Idle;
        while let Some(Save { to, state, contents }) = queued.pop_front() {
            let is_pack = matches!(contents, Contents::Pack(_));
            let mut export = Export::new(contents, Format::Json);
            let mut written =
                Written { state, is_pack, access: Access::Own, choices: MapChoices::default() };
            let expected = self.link().filter(|_| to == SaveTo::Own).map(|link| link.synced);
            let path = match (to, self.link()) {
                (SaveTo::Path(path), _) => path,
                (_, Some(link)) if link.access == Access::Own => link.path.clone(),
                (_, Some(link)) if link.is_to_map() && is_pack => {
                    self.reports
                        .push(Report::SaveFailed("A Tiled map holds only one level.".into()));
                    continue;
                }
                (to, Some(link)) if link.is_to_map() => {
                    let existing = if let SaveTo::OwnAnyway(existing) = to {
                        existing
                    } else {
                        Existing::UpdateInPlace
                    };
                    (written.access, written.choices) =
                        (link.access, aim_at_map(&mut export, link, existing));
                    link.path.clone()
                }
                // The save that was to give it a path has failed, and said so.
                _ => continue,
            };
            let (id, target) = (self.id, path.clone());
            let errand = errands.start(host, move |disk, progress| {
                let found = disk.fingerprint(&target);
                if found.is_some() && expected.is_some_and(|expected| expected != found) {
                    return (id, DiskResult::Newer);
                }
                (id, DiskResult::Saved(disk.write(&target, &export, progress)))
            });
            self.activity = Activity::Saving { errand, path, written, queued };
            return;
        }
    }

    /// Reloading is an undo step, so even unsaved edits are not lost by it.
    pub(in crate::editor) fn reload(&mut self, host: &Host, errands: &mut FileErrands) {
        let Some(link) = self.link().filter(|_| !self.is_saving()) else { return };
        let (id, path, choices) = (self.id, link.path.clone(), link.choices.clone());
        let errand = errands.start(host, move |disk, progress| {
            // A pipe that has taken the file's place might never end.
            let loaded = match disk.is_special(&path) {
                true => Loaded { fingerprint: None, readings: Ok(Vec::new()) },
                false => Loaded::from(disk, &path, &choices, progress),
            };
            (id, DiskResult::Reloaded(loaded))
        });
        self.activity = Activity::Reloading { errand, from: self.history.checkpoint() };
    }

    /// Takes the file as it has just been read, with new values for its tiles.
    pub(in crate::editor) fn reread(
        &mut self,
        contents: Contents,
        choices: MapChoices,
        fingerprint: Option<Fingerprint>,
    ) {
        let Some(link) = self.link_mut() else { return };
        link.choices = choices;
        link.synced_at(fingerprint);
        self.replace_contents("Tile Values", contents);
        // The new values are not in the map until it is saved.
        self.baseline = self.own_path().is_none().then(|| self.history.checkpoint());
    }

    pub(in crate::editor) fn keep_mine(&mut self) {
        self.link_mut().into_iter().for_each(Link::dismiss);
    }

    /// Follows the disk. The dungeon never changes under a stroke, or while it `is_held`.
    pub(in crate::editor) fn poll(
        &mut self,
        is_held: bool,
        host: &Host,
        errands: &mut FileErrands,
    ) {
        let (is_idle, has_edits) = (self.is_idle(), self.baseline != Some(self.history.state()));
        let is_free = !is_held && !self.level().has_open_input();
        let Source::Disk(link, has_changed) = &mut self.source else { return };
        let now = host.scheduler.now();
        link.tick(now);
        if is_idle && has_changed() {
            link.saw(host.disk.fingerprint(&link.path), now);
        }
        match link.on_disk() {
            OnDisk::Newer { .. } if is_idle && has_edits => link.diverge(),
            OnDisk::Newer { .. } if is_idle && is_free => self.reload(host, errands),
            _ => {}
        }
    }

    /// Takes the result of its own errand. One that it has given up on is dropped.
    pub(in crate::editor) fn finish(
        &mut self,
        (ticket, result): (Ticket, DiskResult),
        is_held: bool,
        host: &Host,
        errands: &mut FileErrands,
    ) {
        match (std::mem::replace(&mut self.activity, Activity::Idle), result) {
            (Activity::Reloading { errand, from }, DiskResult::Reloaded(loaded))
                if errand.ticket == ticket =>
            {
                if from == self.history.state() && !is_held && !self.level().has_open_input() {
                    self.take_reloaded(loaded, host);
                }
            }
            (Activity::Saving { errand, path, written, mut queued }, result)
                if errand.ticket == ticket =>
            {
                if !self.take_saved(path, written, result, host) {
                    // They would fail in the same way, or go to the file from before a Save As.
                    queued.retain(|save| save.to != SaveTo::Own);
                }
                self.start_saving(queued, host, errands);
            }
            (activity, _) => return self.activity = activity,
        }
        self.look_at_disk(host);
    }

    pub(in crate::editor) fn look_at_disk(&mut self, host: &Host) {
        if self.is_idle()
            && let Some(link) = self.link_mut()
        {
            link.saw(host.disk.fingerprint(&link.path), host.scheduler.now());
        }
    }

    /// Returns whether it was saved.
    fn take_saved(
        &mut self,
        path: PathBuf,
        written: Written,
        result: DiskResult,
        host: &Host,
    ) -> bool {
        let report = match result {
            DiskResult::Saved(Ok(fingerprint)) => {
                self.baseline = Some(written.state);
                self.source = Source::watching(
                    Link::new(path.clone(), written.access, Some(fingerprint))
                        .read_by(written.choices),
                    host,
                );
                let was_pack = std::mem::replace(&mut self.was_pack, written.is_pack);
                if written.is_pack && !was_pack {
                    Report::BecamePack(path)
                } else {
                    Report::Saved(path)
                }
            }
            DiskResult::Saved(Err(cause)) => match cause {
                export::Error::WouldLose(losses) => Report::WouldLose(path, losses.to_string()),
                export::Error::Io(cause) => Report::SaveFailed(format!(
                    "{} could not be written: {}.",
                    path.display(),
                    io_cause(&cause)
                )),
            },
            DiskResult::Newer | DiskResult::Reloaded(_) => Report::Newer(path),
        };
        matches!(self.reports.push_mut(report), Report::Saved(_) | Report::BecamePack(_))
    }

    fn take_reloaded(&mut self, Loaded { fingerprint, readings }: Loaded, host: &Host) {
        let Some(link) = self.link_mut() else { return };
        let readings = readings.map_err(|cause| cause.to_string()).and_then(|readings| {
            fingerprint.map(|_| readings).ok_or_else(|| "it is not there".into())
        });
        match readings.and_then(|readings| link.access.choose(readings)) {
            Ok(contents) => {
                link.synced_at(fingerprint);
                let notice = Notice::Info(format!("Reloaded {}", file_name(&link.path)));
                self.replace_contents("Reload", contents);
                self.was_pack = self.pack().is_some();
                self.baseline = Some(self.history.checkpoint());
                self.reports.push(Report::Notice(notice));
            }
            Err(cause) => link.failed_at(fingerprint, cause, host.scheduler.now()),
        }
    }
}

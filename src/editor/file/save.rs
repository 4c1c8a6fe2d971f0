//! Saving. Each save writes a snapshot, off the UI thread, in the order that they were asked for.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::history::StateId;
use super::{Access, Activity, Link, OpenFile, Source};
use crate::dungeon::Contents;
use crate::editor::dialogs::Question;
use crate::editor::effect::Effect;
use crate::editor::id::FileId;
use crate::editor::jobs::{Job, SLOW};
use crate::editor::picking::Write;
use crate::editor::{Host, Wait};
use crate::export::{self, Existing, Export, Written};
use crate::format::Format;
use crate::format::json::Version;
use crate::format::legend::{MapChoices, Part};
use crate::format::tiled::TileValues;
use crate::phrasing::file_name;
use crate::storage::settings::Setting;

/// Where a save goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveTo {
    /// The file's own path, unless another program has written there.
    Own,
    /// The file's own path, whoever has written there.
    OwnAnyway,
    /// A path at which the user has agreed to replace the file.
    Path(PathBuf),
}

/// A request to save a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SaveRequest {
    pub file: FileId,
    pub to: SaveTo,
    /// Whether the user has agreed to lose what the guard on writing has named.
    pub overwrite: bool,
}

impl SaveTo {
    pub fn save(self, file: FileId) -> Effect {
        Effect::Save(SaveRequest { file, to: self, overwrite: false })
    }
}

/// A save that has been asked for, with the committed state of that moment.
struct SaveOrder {
    request: SaveRequest,
    state: StateId,
    export: Export,
    tile_values: TileValues,
}

/// The save that is being written, and those that wait for it.
pub(super) struct Saving {
    job: Job<Result<Written, NotSaved>>,
    request: SaveRequest,
    state: StateId,
    version: Version,
    /// The link to the file, once it has been written.
    link: Box<Link>,
    queued: VecDeque<SaveOrder>,
}

/// Why a save has written nothing.
enum NotSaved {
    /// Another program had changed the file, so nothing was written.
    Newer,
    Failed(export::Error),
}

/// Aims `export` at the map or project behind `link`. Returns the link to that as it will be
/// afterwards, when it holds the values of its tiles itself.
fn aim_at_map(export: &mut Export, link: &Link) -> Link {
    export.existing = Existing::UpdateInPlace;
    export.format = match Format::of_path(&link.path) {
        _ if link.access == Access::Project => Format::Ldtk,
        Some(Format::Tmj | Format::Json) => Format::Tmj,
        _ => Format::Tmx,
    };
    let choices = MapChoices { part: link.choices.part.clone(), ..MapChoices::default() };
    let mut saved = Link::new(link.path.clone(), link.access, choices, None);
    let grid = &export.contents.levels()[0].grid;
    saved.tiles = export.tiles.as_ref().map(|tiles| tiles.saved(grid));
    saved
}

impl OpenFile {
    pub fn is_saving(&self) -> bool {
        matches!(self.activity, Activity::Saving(_))
    }

    /// The save that is going on, as the user is told it.
    pub(in crate::editor) fn wait(&self, host: &Host) -> Option<Wait> {
        let Activity::Saving(Saving { link, job, .. }) = &self.activity else { return None };
        Some(Wait::Writing { name: file_name(&link.path), fraction: job.fraction_to_show(host) })
    }

    #[cfg(test)]
    pub fn queued_saves(&self) -> usize {
        if let Activity::Saving(saving) = &self.activity { saving.queued.len() } else { 0 }
    }

    /// An export of all its committed contents, which the guard then knows to come from its file.
    pub(in crate::editor) fn export(&self, format: Format) -> Export {
        let mut export = Export::new(self.committed(), format);
        if let Some(link) = self.link() {
            export.source = Some(link.path.clone());
            export.choices = link.choices.clone();
        }
        export
    }

    /// Starts a save, or queues it. `open_files` are guarded against it.
    pub(in crate::editor) fn save(
        &mut self,
        request: SaveRequest,
        open_files: Vec<PathBuf>,
        host: &Host,
    ) -> Effect {
        let export = Export {
            inputs: open_files,
            existing: Existing::Replace,
            overwrite: request.overwrite,
            ..self.export(Format::Json)
        };
        let save = SaveOrder {
            request,
            state: self.history.checkpoint(),
            export,
            tile_values: self.header.tiles.clone(),
        };
        let Activity::Saving(Saving { queued, .. }) = &mut self.activity else {
            return self.start_saving([save].into(), host);
        };
        // Only the last of a run of plain saves would be left on disk.
        queued.pop_back_if(|last| last.request == save.request);
        queued.push_back(save);
        Effect::None
    }

    /// Starts the first of the `queued` saves that has somewhere to go.
    fn start_saving(&mut self, mut queued: VecDeque<SaveOrder>, host: &Host) -> Effect {
        self.activity = Activity::Idle;
        let Some(SaveOrder { request, state, mut export, tile_values }) = queued.pop_front() else {
            return Effect::None;
        };
        let version = Version::needed_by(&export.contents);
        let is_pack = matches!(export.contents, Contents::Pack(_));
        // A save before it may have given the file another path, or stored the values of its tiles.
        export.source = self.link().map(|link| link.path.clone());
        export.choices = self.link().map(|link| link.choices.clone()).unwrap_or_default();
        let own_json =
            |path: &PathBuf| Link::new(path.clone(), Access::Own, MapChoices::default(), None);
        // A map or a project may be named .json too, and Save As onto it is then a plain Save.
        let is_own_map = |path: &Path| {
            let is_at = |link: &Link| host.disk.is_same_file(&link.path, path);
            self.link().is_some_and(|link| link.is_updated_in_place() && is_at(link))
        };
        let link = match (&request.to, self.link()) {
            (SaveTo::Path(path), _) if !is_own_map(path) => own_json(path),
            (_, Some(link)) if link.access == Access::Own => own_json(&link.path),
            (_, Some(link)) if link.is_to_map() && is_pack => {
                let question = Question::write_failed(
                    "A Tiled map holds only one level.",
                    Write::Save(self.id),
                );
                return Effect::ask(question).and(self.start_saving(queued, host));
            }
            (_, Some(link)) if link.is_updated_in_place() => {
                export.tiles = self.tile_memory(tile_values);
                aim_at_map(&mut export, link)
            }
            // The save that was to give it a path has failed, and said so.
            _ => return self.start_saving(queued, host),
        };
        let synced = self.link().and_then(|link| link.synced);
        let dependencies = self.link().map(|link| link.dependencies.clone()).unwrap_or_default();
        let (disk, path) = (host.disk.clone(), link.path.clone());
        let minds_changes = request.to == SaveTo::Own;
        let job = Job::start(host, SLOW, move |progress| {
            let found = disk.with_dependencies(disk.fingerprint(&path), &dependencies);
            if minds_changes && found.is_some() && found != synced {
                return Err(NotSaved::Newer);
            }
            let written = disk.write(&path, &export, progress).map_err(NotSaved::Failed)?;
            let fingerprint = disk.with_dependencies(written.fingerprint, &written.dependencies);
            Ok(Written { fingerprint, ..written })
        });
        let link = Box::new(link);
        self.activity = Activity::Saving(Saving { job, request, state, version, link, queued });
        Effect::None
    }

    /// Takes in the save if it has ended, and starts the next.
    pub(super) fn poll_saving(&mut self, saving: Saving, host: &Host) -> Effect {
        let Some(result) = saving.job.poll_patiently(host) else {
            self.activity = Activity::Saving(saving);
            return Effect::None;
        };
        let Saving { request, state, version, mut link, mut queued, .. } = saving;
        let path = link.path.clone();
        if result.is_err() {
            // They would fail in the same way, or go to the file from before a Save As.
            queued.retain(|save| save.request.to != SaveTo::Own);
        }
        let effect = match result {
            Ok(Written { fingerprint, is_updated, dependencies, pictures, .. }) => {
                let mut notice = format!("Saved {}", file_name(&path));
                if !pictures.is_empty() {
                    notice += &format!(", with its new tiles in {}", pictures.join(" and "));
                }
                if version > self.saved_version && link.access == Access::Own {
                    notice += &format!(
                        " in format version {}, which older releases can't open",
                        version as u8
                    );
                }
                if link.is_updated_in_place() && !is_updated {
                    // It is a new map, with other layers and other tiles.
                    let choices = MapChoices { part: Some(Part::Stack), ..MapChoices::default() };
                    *link = Link::new(path.clone(), link.access, choices, None);
                }
                link.dependencies = dependencies;
                link.synced_at(fingerprint);
                self.source = Source::Disk(link);
                self.watch(host);
                self.baseline = Some(state);
                self.saved_version = version;
                Effect::info(notice).and(Setting::Recent(path)).and(Effect::StoreTabs)
            }
            Err(NotSaved::Newer) => {
                // What another program has put in the place of our own JSON is no more than its changes.
                let overwrite = link.access == Access::Own;
                Effect::ask(Question::newer(
                    &path,
                    SaveRequest { to: SaveTo::OwnAnyway, overwrite, ..request },
                ))
            }
            Err(NotSaved::Failed(cause)) => {
                let anyway = Effect::Save(SaveRequest { overwrite: true, ..request });
                Effect::ask(Question::not_written(&path, cause, Write::Save(self.id), anyway))
            }
        };
        let next = self.start_saving(queued, host);
        self.look_at_disk(host);
        effect.and(next)
    }
}

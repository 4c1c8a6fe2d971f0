//! The open files, in their order, and which one is on show.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::closing::CloseScope;
use super::effect::Effect;
use super::file::{FileUpdate, SaveRequest, Source};
use super::id::FileId;
use super::{FileAction, Host, Level, LevelAction, ModeKind, OpenFile, Target, Toolbox, Wait};
use crate::built_in::WELCOME;
use crate::dungeon::Contents;
use crate::render::View;
use crate::storage::last_tabs::SavedTab;
use crate::storage::recovery::Abandoned;

/// Something that the user does with the row of tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TabAction {
    Show(FileId),
    /// Shows the tab so many places along, going round at the ends.
    ShowNeighbour(isize),
    /// Moves a tab to this place among the others.
    Move(FileId, usize),
}

/// A file that is about to get a tab.
pub struct NewTab {
    id: FileId,
    source: Source,
    contents: Contents,
    origin: TabOrigin,
}

/// How a file comes to get a tab, which decides where it goes and how it starts.
pub enum TabOrigin {
    /// It can be had again, so closing it asks nothing until it has been edited.
    Opened,
    /// It exists nowhere else.
    Unsaved,
    /// It exists nowhere else, and takes the place of an earlier new puzzle that is unplayed.
    NewPuzzle,
    /// It takes the place of this tab, or with none goes last.
    Replacing(Option<FileId>),
    /// It is one of the last tabs, and starts as it was left.
    Reopened(SavedTab),
    Recovered(Abandoned),
}

impl NewTab {
    pub fn new(source: Source, contents: Contents, origin: TabOrigin) -> Self {
        Self { id: FileId::next(), source, contents, origin }
    }

    pub fn opened(source: Source, contents: Contents) -> Effect {
        Self::new(source, contents, TabOrigin::Opened).add()
    }

    pub fn unsaved(contents: Contents) -> Effect {
        Self::new(Source::Nowhere, contents, TabOrigin::Unsaved).add()
    }

    pub fn id(&self) -> FileId {
        self.id
    }

    pub fn add(self) -> Effect {
        Effect::AddTab(Box::new(self))
    }
}

/// The open files. There is always at least one.
pub struct Tabs {
    files: Vec<OpenFile>,
    active: usize,
    /// The tab that the window started with, which the first of the last tabs replaces.
    first: FileId,
}

/// The file that is shown while nothing else is open.
fn welcome(view: View, host: &Host) -> OpenFile {
    let source = Source::BuiltIn(WELCOME);
    let mut file =
        OpenFile::new(FileId::next(), "Untitled".into(), source, WELCOME.contents(), host);
    file.start_in(ModeKind::Design, view);
    file
}

impl Tabs {
    pub(super) fn new(view: View, host: &Host) -> Self {
        let file = welcome(view, host);
        Self { first: file.id(), files: vec![file], active: 0 }
    }

    pub fn files(&self) -> &[OpenFile] {
        &self.files
    }

    /// The file on show.
    pub fn active(&self) -> &OpenFile {
        &self.files[self.active]
    }

    fn index_of(&self, id: FileId) -> Option<usize> {
        self.files.iter().position(|file| file.id() == id)
    }

    pub fn get(&self, id: FileId) -> Option<&OpenFile> {
        Some(&self.files[self.index_of(id)?])
    }

    /// A level and its file, unless either has gone.
    pub fn find(&self, target: Target) -> Option<(&OpenFile, &Level)> {
        let file = self.get(target.file)?;
        Some((file, &file.levels()[file.index_of(target.level)?]))
    }

    /// The files on disk that are open.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().filter_map(|file| Some(file.link()?.path.clone())).collect()
    }

    /// The tab that shows the file at `path`, under any name.
    pub(super) fn showing_path(&self, path: &Path, host: &Host) -> Option<&OpenFile> {
        let shows = |file: &&OpenFile| {
            file.link().is_some_and(|link| host.disk.is_same_file(&link.path, path))
        };
        self.files.iter().find(shows)
    }

    pub(super) fn act(&mut self, action: TabAction) -> Effect {
        match action {
            TabAction::Show(id) => self.show(id),
            TabAction::ShowNeighbour(by) => {
                let index = (self.active as isize + by).rem_euclid(self.files.len() as isize);
                self.show(self.files[index as usize].id())
            }
            TabAction::Move(id, to) => {
                let active = self.active().id();
                if let Some(from) = self.index_of(id) {
                    let file = self.files.remove(from);
                    self.files.insert(to.min(self.files.len()), file);
                }
                self.active = self.index_of(active).unwrap_or(0);
                Effect::None
            }
        }
    }

    fn show(&mut self, id: FileId) -> Effect {
        let index = self.index_of(id).unwrap_or(self.active);
        if index == self.active {
            return Effect::None;
        }
        let left = std::mem::replace(&mut self.active, index);
        self.files[left].leave()
    }

    /// The actions that bring `target` on show, or `None` if it has gone.
    pub(super) fn bring_on_show(&self, target: Target) -> Option<Effect> {
        if target == self.active().target() {
            return Some(Effect::None);
        }
        let index = self.get(target.file)?.index_of(target.level)?;
        Some(Effect::from(TabAction::Show(target.file)).and(FileAction::ShowLevel(index)))
    }

    /// Gives a file a tab, in the place of an untouched built-in one if that is on show.
    pub(super) fn add(&mut self, tab: NewTab, view: View, host: &Host) -> Effect {
        let NewTab { id, source, contents, origin } = tab;
        let mut file = OpenFile::new(id, self.unused_label(), source, contents, host);
        let mut replaced = self.active().is_replaceable().then(|| self.active().id());
        match origin {
            TabOrigin::Opened => {}
            TabOrigin::Unsaved => file.mark_never_saved(),
            TabOrigin::NewPuzzle => {
                let unplayed = self.files.iter().find(|file| file.is_unplayed_new_puzzle());
                replaced = unplayed.map(OpenFile::id).or(replaced);
                file.mark_never_saved();
            }
            TabOrigin::Replacing(other) => replaced = other,
            TabOrigin::Reopened(saved) => return self.put_back(file, &saved, host),
            TabOrigin::Recovered(Abandoned { path, note, .. }) => {
                let twin = note.path.as_ref().and_then(|path| self.showing_path(path, host));
                let unedited = twin.filter(|twin| !twin.is_edited() && twin.history().is_empty());
                replaced = unedited.map(OpenFile::id).or(replaced);
                file.take_up_recovered(note);
                host.recovery.adopt(&path, id);
            }
        }
        let is_inspecting = self.active().level().mode_kind() == ModeKind::Inspect;
        file.start_in(if is_inspecting { ModeKind::Inspect } else { ModeKind::Design }, view);
        self.insert(file, replaced, host);
        self.show(id).and(Effect::StoreTabs)
    }

    fn put_back(&mut self, mut file: OpenFile, saved: &SavedTab, host: &Host) -> Effect {
        file.take_up_saved(saved);
        let id = file.id();
        let replaced = self.get(self.first).filter(|file| file.is_replaceable()).map(OpenFile::id);
        self.insert(file, replaced, host);
        if saved.is_active { self.show(id) } else { Effect::None }
    }

    fn insert(&mut self, file: OpenFile, replaced: Option<FileId>, host: &Host) {
        match replaced.and_then(|id| self.index_of(id)) {
            Some(index) => {
                host.recovery.discard(self.files[index].id());
                self.files[index] = file;
            }
            None => self.files.push(file),
        }
    }

    /// `Untitled`, or else `Untitled 2` and so on.
    fn unused_label(&self) -> String {
        let names: Vec<_> = self.files.iter().map(OpenFile::name).collect();
        let numbered = (2..).map(|number| format!("Untitled {number}"));
        let mut labels = ["Untitled".to_owned()].into_iter().chain(numbered);
        labels.find(|label| !names.contains(label)).unwrap_or_default()
    }

    /// Closes tabs, and gives up their unsaved work. Those of the window stay, for the next start.
    pub(super) fn remove(&mut self, closing: CloseScope, view: View, host: &Host) -> Effect {
        for file in self.files.iter().filter(|file| closing.covers(file)) {
            host.recovery.discard(file.id());
        }
        if closing != CloseScope::Window {
            let before = self.files[..self.active].iter().filter(|file| !closing.covers(file));
            let kept_before = before.count();
            self.files.retain(|file| !closing.covers(file));
            if self.files.is_empty() {
                self.files.push(welcome(view, host));
            }
            self.active = kept_before.min(self.files.len() - 1);
        }
        Effect::StoreTabs
    }

    pub(super) fn act_on_file(&mut self, action: FileAction, host: &Host) -> Effect {
        self.files[self.active].act(action, host)
    }

    pub(super) fn act_on_level(
        &mut self,
        action: LevelAction,
        tools: &Toolbox,
        host: &Host,
    ) -> Effect {
        self.files[self.active].act_on_level(action, tools, host)
    }

    pub(super) fn finish(&mut self, prepared: FileUpdate) -> Effect {
        self.files[self.active].finish(prepared)
    }

    pub(super) fn save(&mut self, request: SaveRequest, host: &Host) -> Effect {
        let Some(index) = self.index_of(request.file) else { return Effect::None };
        let open_files = self.paths();
        self.files[index].save(request, open_files, host)
    }

    /// Takes in the saves and reloads that have ended, and follows the disk. No file is reloaded
    /// while the window `is_modal`, since a dialog or a job may be about it.
    pub(super) fn poll(&mut self, is_modal: bool, host: &Host) -> Effect {
        self.files.iter_mut().map(|file| file.poll(is_modal, host)).fold(Effect::None, Effect::and)
    }

    /// The first save that is going on, as the user is told it.
    pub(super) fn saving(&self, host: &Host) -> Option<Wait> {
        self.files.iter().find_map(|file| file.wait(host))
    }

    /// How soon a file has to be polled again, even if nothing happens.
    pub(super) fn next_poll(&self, host: &Host) -> Option<Duration> {
        let now = host.scheduler.now();
        let deadline = self.files.iter().filter_map(|file| file.deadline(now)).min()?;
        Some(deadline.saturating_duration_since(now))
    }

    /// Looks at every file on disk now, without waiting for the watcher.
    pub(super) fn look_at_disk(&mut self, host: &Host) {
        for file in &mut self.files {
            file.look_at_disk(host);
        }
    }

    pub(super) fn keep_recovery(&mut self, host: &Host) {
        for file in &mut self.files {
            file.keep_recovery(host);
        }
    }
}

//! The open files, in their order, and which one is on show.

use std::path::Path;

use crate::editor::file::{DiskResult, OpenFile, Report, SaveTo};
use crate::editor::host::{Errands, Host};
use crate::editor::{FileId, Level};

pub struct Tabs {
    /// Never empty.
    files: Vec<OpenFile>,
    active: usize,
    errands: Errands<(FileId, DiskResult)>,
}

impl Tabs {
    pub(super) fn new(first: OpenFile) -> Self {
        Self { files: vec![first], active: 0, errands: Errands::default() }
    }

    pub fn files(&self) -> &[OpenFile] {
        &self.files
    }

    pub fn active(&self) -> &OpenFile {
        &self.files[self.active]
    }

    pub(super) fn active_mut(&mut self) -> &mut OpenFile {
        &mut self.files[self.active]
    }

    fn index_of(&self, id: FileId) -> Option<usize> {
        self.files.iter().position(|file| file.id == id)
    }

    pub fn get(&self, id: FileId) -> Option<&OpenFile> {
        Some(&self.files[self.index_of(id)?])
    }

    pub(super) fn showing_path(&self, path: &Path, host: &Host) -> Option<&OpenFile> {
        let shows = |file: &&OpenFile| {
            file.link().is_some_and(|link| host.disk.is_same_file(&link.path, path))
        };
        self.files.iter().find(shows)
    }

    /// `Untitled`, or else `Untitled 2` and so on.
    pub(super) fn unused_label(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem} {number}"));
        let is_unused = |label: &String| self.files.iter().all(|file| file.name() != *label);
        [stem.to_owned()].into_iter().chain(numbered).find(is_unused).unwrap_or_default()
    }

    pub(super) fn show(&mut self, id: FileId) {
        if let Some(index) = self.index_of(id).filter(|&index| index != self.active) {
            self.active_mut().with_level(Level::leave);
            self.active_mut().leave_field();
            self.active = index;
        }
    }

    /// It goes round at the ends.
    pub(in crate::editor) fn show_neighbour(&mut self, by: isize) {
        let index = (self.active as isize + by).rem_euclid(self.files.len() as isize);
        self.show(self.files[index as usize].id);
    }

    pub(super) fn reorder(&mut self, id: FileId, to: usize) {
        let (Some(from), active) = (self.index_of(id), self.active().id) else { return };
        let file = self.files.remove(from);
        self.files.insert(to.min(self.files.len()), file);
        self.active = self.index_of(active).unwrap_or(0);
    }

    /// In the place of `replaced`, or else last.
    pub(super) fn add(&mut self, file: OpenFile, replaced: Option<FileId>, host: &Host) {
        match replaced.and_then(|id| self.index_of(id)) {
            Some(index) => {
                host.recovery.discard(std::mem::replace(&mut self.files[index], file).id)
            }
            None => self.files.push(file),
        }
    }

    /// The last tab makes way for `stand_in`.
    pub(super) fn remove(&mut self, id: FileId, stand_in: impl FnOnce() -> OpenFile, host: &Host) {
        let Some(index) = self.index_of(id) else { return };
        host.recovery.discard(self.files.remove(index).id);
        if self.files.is_empty() {
            self.files.push(stand_in());
        }
        self.active = (self.active - usize::from(index < self.active)).min(self.files.len() - 1);
    }

    pub(super) fn save(&mut self, id: FileId, to: SaveTo, host: &Host) {
        if let Some(index) = self.index_of(id) {
            self.files[index].save(to, host, &mut self.errands);
        }
    }

    pub(super) fn reload(&mut self, host: &Host) {
        self.files[self.active].reload(host, &mut self.errands);
    }

    /// The file on show `is_held` while a dialog is asking about it.
    pub(super) fn poll(&mut self, is_held: bool, host: &Host) {
        while let Some((ticket, (id, result))) = self.errands.take_finished(host) {
            if let Some(index) = self.index_of(id) {
                let is_held = is_held && index == self.active;
                self.files[index].finish((ticket, result), is_held, host, &mut self.errands);
            }
        }
        for (index, file) in self.files.iter_mut().enumerate() {
            file.poll(is_held && index == self.active, host, &mut self.errands);
        }
    }

    pub(super) fn keep_recovery(&mut self, host: &Host) {
        self.files.iter_mut().for_each(|file| file.keep_recovery(host));
    }

    /// Without waiting for the watchers.
    pub(super) fn look_at_disk(&mut self, host: &Host) {
        self.files.iter_mut().for_each(|file| file.look_at_disk(host));
    }

    pub(super) fn take_reports(&mut self) -> Vec<(FileId, Report)> {
        let of_file = |file: &mut OpenFile| {
            let id = file.id;
            file.take_reports().into_iter().map(move |report| (id, report))
        };
        self.files.iter_mut().flat_map(of_file).collect()
    }
}

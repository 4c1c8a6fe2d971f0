//! Adding a kind, and renaming, rebalancing or removing one.

use std::path::PathBuf;

use super::forecast::{Forecasts, Proposal};
use super::{Dialog, DialogAction, DialogModel, Field, Question};
use crate::dungeon::{Cell, Kind, Occupant, Picture};
use crate::editor::effect::Effect;
use crate::editor::jobs::{Cache, Job, Purpose, SLOW};
use crate::editor::tabs::Tabs;
use crate::editor::{FileAction, Host, LevelAction, OpenFile, Target, ToolAction};
use crate::phrasing::{excerpt, file_name};

/// The dialog for one kind.
pub struct KindDialog {
    target: Target,
    /// The kind's index among the file's. A new kind has none, and changes no cell.
    pub index: Option<usize>,
    pub kind: Kind,
    pub forecasts: Forecasts,
}

impl KindDialog {
    /// The dialog for the kind that `occupant` is, or for a new one if that has none.
    pub(in crate::editor) fn of(occupant: Occupant, file: &OpenFile) -> Self {
        let index = Kind::index_of(file.kinds(), occupant);
        let kind = index.map_or(Kind::new("", occupant.cell), |index| file.kinds()[index].clone());
        Self { target: file.target(), index, kind, forecasts: Cache::default() }
    }

    /// The dialog for a new kind, which starts at the brush value.
    pub(in crate::editor) fn for_new_kind(brush: Cell, file: &OpenFile) -> Self {
        let kind = Kind::new("", Cell::clamped(brush.value().unwrap_or(-1).into()));
        Self { target: file.target(), index: None, kind, forecasts: Cache::default() }
    }

    /// Opens it, once whatever is in hand has ended.
    pub(in crate::editor) fn open(self) -> Effect {
        Effect::from(LevelAction::FinishInput).and(Effect::ask(self))
    }

    /// Reads a file as the picture of the kind whose dialog is showing.
    pub(in crate::editor) fn load_picture(path: PathBuf, host: &Host) -> Effect {
        let (disk, name) = (host.disk.clone(), file_name(&path));
        let title = format!("Can't use {name}");
        let job = Job::start(host, SLOW, move |_| {
            let bytes = disk.load(&path).map_err(|cause| cause.to_string());
            match bytes.and_then(|png| Picture::new(png).map_err(|cause| cause.to_string())) {
                Ok(picture) => DialogAction::Set(Field::Picture(picture)).into(),
                Err(cause) => Effect::ask(Question::problem(title, cause)),
            }
        });
        Effect::Wait(Purpose::Reading(name), job)
    }

    /// The kind as the file has it.
    pub fn old<'a>(&self, file: &'a OpenFile) -> Option<&'a Kind> {
        file.kinds().get(self.index?)
    }

    /// The file's other kinds.
    pub fn others<'a>(&self, file: &'a OpenFile) -> impl Iterator<Item = &'a Kind> + use<'a> {
        let own = self.index;
        file.kinds().iter().enumerate().filter(move |&(at, _)| Some(at) != own).map(|it| it.1)
    }

    /// Why it can't be accepted, apart from having no name.
    pub fn problem(&self, file: &OpenFile) -> Option<String> {
        let name = self.kind.name.trim();
        // An older file may have two alike. They can stay so, while their values tell them apart.
        let is_unchanged = self.old(file).is_some_and(|old| old.name.trim() == name);
        let clashes = |other: &&Kind| {
            other.name.trim().to_lowercase() == name.to_lowercase()
                && (!is_unchanged || other.is_twin_of(&Kind::new(name, self.kind.cell)))
        };
        if let Some(other) = self.others(file).find(clashes) {
            Some(format!("There is already a kind called {}.", excerpt(&other.name, 30)))
        } else if self.index.is_none() && file.kinds().len() >= Kind::LIMIT {
            Some("A file has at most 1,000 kinds.".into())
        } else {
            None
        }
    }
}

impl DialogModel for KindDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Kind(kind) = field {
            self.kind = kind;
        } else if let Field::Picture(picture) = field {
            self.kind.picture = Some(picture);
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        if let Some((index, file)) = self.index.zip(tabs.get(self.target.file)) {
            Proposal::Rebalance(index, self.kind.cell).refresh(&mut self.forecasts, file, host);
        }
    }

    fn is_working(&self) -> bool {
        self.forecasts.is_pending()
    }

    fn can_accept(&self, tabs: &Tabs) -> bool {
        // The forecasts say whether it takes over other cells, which has to be asked.
        !self.kind.name.trim().is_empty()
            && !self.forecasts.is_pending()
            && tabs.get(self.target.file).is_some_and(|file| self.problem(file).is_none())
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        let (index, kind) =
            (self.index, Kind { name: self.kind.name.trim().into(), ..self.kind.clone() });
        let apply = Effect::on(self.target, ToolAction::FollowKind { index, kind: kind.clone() })
            .and(Effect::on(self.target, FileAction::SetKind { index, kind: kind.clone() }));
        match self.forecasts.ready().into_iter().flatten().map(|it| it.joined).sum() {
            0 => apply,
            joined => Question::take_over(&kind, joined, apply).or_back_to(Dialog::from(self)),
        }
    }

    fn alternative(self, tabs: &Tabs) -> Effect {
        let Some((index, file)) = self.index.zip(tabs.get(self.target.file)) else {
            return Effect::None;
        };
        let kind = &file.kinds()[index];
        let remove = Effect::on(self.target, FileAction::RemoveKind(index));
        // Its cells keep their value, and so would hold the first other kind that has it.
        match self.others(file).find(|other| other.cell == kind.cell) {
            Some(heir) => Question::merge(kind, Some(heir), remove).or_back_to(Dialog::from(self)),
            None => remove,
        }
    }
}

//! Naming a value, and changing one across a selection, a level or a whole file.

use super::{Dialog, Workspace};
use crate::dungeon::{Cell, Grid, Kind, Pos, Region};
use crate::editor::OpenFile;
use crate::progress::Progress;
use crate::solver::{Required, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Selection(Region),
    Level,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub from: Cell,
    pub to: Cell,
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KindForm {
    /// The value that it had. A new kind has none, and changes no cell.
    pub was: Option<Cell>,
    pub kind: Kind,
}

/// A change of value that waits for an answer, because it would cost a kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Merge {
    pub from: Kind,
    /// `None` when its cells become walls.
    pub into: Option<Kind>,
}

/// What a replacement would do to one level.
pub struct Forecast {
    pub level: usize,
    pub before: Required,
    pub after: Required,
    pub changed: usize,
    /// The cells that have the new value already.
    pub joined: usize,
}

impl KindForm {
    pub(super) fn replacement(&self) -> Option<Replacement> {
        Some(Replacement { from: self.was?, to: self.kind.cell, reach: Reach::File })
    }

    /// Why it can't be accepted, apart from having no name.
    pub fn problem(&self, file: &OpenFile) -> Option<String> {
        match file.kind_of(self.kind.cell) {
            _ if self.was.is_some() => None,
            Some(other) => Some(format!("{} is already {}.", other.cell.label(), other.name)),
            None => (file.kinds().len() >= Kind::LIMIT)
                .then(|| "A file has at most 1,000 kinds.".into()),
        }
    }
}

impl Replacement {
    /// The levels that it reaches, each with its index and its present answer.
    pub(super) fn snapshot(self, file: &OpenFile) -> Vec<(usize, Grid, Required)> {
        let reaches =
            |&(index, _): &(usize, _)| self.reach == Reach::File || index == file.level_index();
        let levels = file.levels().iter().enumerate().filter(reaches);
        levels
            .map(|(index, level)| (index, level.grid().clone(), level.document.answer()))
            .collect()
    }

    pub(super) fn forecast(
        self,
        levels: Vec<(usize, Grid, Required)>,
        progress: &Progress,
    ) -> Vec<Forecast> {
        let total = levels.len();
        let of_level = |(level, mut grid, before): (usize, Grid, Required)| {
            progress.report(level, total).ok()?;
            let region = if let Reach::Selection(region) = self.reach {
                region
            } else {
                grid.size().region()
            };
            let count = |cell: Cell| grid.cells_in(region).filter(|&found| found == cell).count();
            let (changed, joined) = (count(self.from), count(self.to));
            let mut after = before;
            if changed > 0 && self.from != self.to {
                grid.map(region, |cell| if cell == self.from { self.to } else { cell });
                after = Table::new(&grid).required(Pos::START);
            }
            Some(Forecast { level, before, after, changed, joined })
        };
        levels.into_iter().map_while(of_level).collect()
    }

    fn merge(self, file: &OpenFile) -> Option<Merge> {
        let from = file
            .kind_of(self.from)
            .filter(|_| self.reach == Reach::File && self.from != self.to)?;
        let into = file.kind_of(self.to).cloned();
        (into.is_some() || self.to.is_wall()).then(|| Merge { from: from.clone(), into })
    }
}

impl Workspace {
    pub(in crate::editor) fn ask_about_kind(&mut self, cell: Cell) {
        let known = self.file().kind_of(cell).cloned();
        let form = KindForm {
            was: known.as_ref().map(|kind| kind.cell),
            kind: known.unwrap_or(Kind::new("", cell)),
        };
        self.ask(Dialog::Kind(form));
    }

    /// It starts on the brush value, or on the next below it that has no kind.
    pub(in crate::editor) fn ask_for_new_kind(&mut self) {
        let downwards = (-Cell::LIMIT..=self.tools.brush.value().unwrap_or(-1)).rev();
        let mut cells = downwards.map(|value| Cell::clamped(value.into()));
        let cell = cells.find(|&cell| self.file().kind_of(cell).is_none()).unwrap_or(Cell::ZERO);
        self.ask(Dialog::Kind(KindForm { was: None, kind: Kind::new("", cell) }));
    }

    pub(in crate::editor) fn ask_to_replace(&mut self) {
        let level = self.level();
        let (from, reach) =
            (level.grid()[level.cursor], level.selection.map_or(Reach::File, Reach::Selection));
        self.ask(Dialog::ReplaceValue(Replacement { from, to: from, reach }));
    }

    pub(super) fn accept_kind(&mut self, mut form: KindForm) {
        form.kind.name = form.kind.name.trim().into();
        if let Some(merge) = form.replacement().and_then(|it| it.merge(self.file())) {
            return self.dialogs.extend([Dialog::Kind(form), Dialog::Merge(merge)]);
        }
        if form.was.is_none_or(|was| was == self.tools.brush) {
            self.tools.brush = form.kind.cell;
        }
        self.do_on_file(|file| file.set_kind(form.was, form.kind));
    }

    pub(super) fn accept_replacement(&mut self, replacement: Replacement) {
        let Replacement { from, to, reach } = replacement;
        match (replacement.merge(self.file()), reach) {
            (Some(merge), _) => {
                self.dialogs.extend([Dialog::ReplaceValue(replacement), Dialog::Merge(merge)])
            }
            (None, Reach::File) => self.replace_everywhere(from, to),
            (None, Reach::Selection(region)) => {
                self.do_on_level(|it| it.replace_value(region, from, to))
            }
            (None, Reach::Level) => {
                self.do_on_level(|it| it.replace_value(it.grid().size().region(), from, to))
            }
        }
    }

    pub(super) fn accept_merge(&mut self, Merge { from, into }: Merge) {
        self.dialogs.pop();
        self.replace_everywhere(from.cell, into.map_or(Cell::WALL, |kind| kind.cell));
    }

    pub fn replace_everywhere(&mut self, from: Cell, to: Cell) {
        self.do_on_file(|file| file.replace_value(from, to));
    }
}

//! Naming a value, and changing one across a selection, a level or a whole file.

use super::{Dialog, DialogModel, Field, Question};
use crate::dungeon::{Cell, Grid, Kind, Pos, Region};
use crate::editor::effect::Effect;
use crate::editor::file::FileVersion;
use crate::editor::jobs::Cache;
use crate::editor::level::Edit;
use crate::editor::tabs::Tabs;
use crate::editor::{FileAction, Host, LevelAction, OpenFile, Target, ToolAction};
use crate::progress::Progress;
use crate::solver::{Required, Table};

/// The cells that a replacement applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplaceScope {
    Selection(Region),
    Level,
    File,
}

/// A change of one value into another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub from: Cell,
    pub to: Cell,
    pub reach: ReplaceScope,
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

/// What a replacement would do to each level that it reaches.
pub type Forecasts = Cache<(FileVersion, Replacement), Vec<Forecast>>;

impl Replacement {
    fn region_of(self, grid: &Grid) -> Region {
        if let ReplaceScope::Selection(region) = self.reach { region } else { grid.size().region() }
    }

    fn refresh(self, forecasts: &mut Forecasts, file: &OpenFile, host: &Host) {
        let reached = match self.reach {
            ReplaceScope::File => 0..file.levels().len(),
            ReplaceScope::Level | ReplaceScope::Selection(_) => {
                file.level_index()..file.level_index() + 1
            }
        };
        let levels = &file.levels()[reached.clone()];
        let cost = levels.iter().map(|level| level.grid().size().cells()).sum();
        forecasts.refresh(Some((file.version(), self)), cost, host, |_| {
            let levels: Vec<_> =
                levels.iter().map(|it| (it.grid().clone(), it.document().answer())).collect();
            move |progress: &Progress| {
                let total = reached.end;
                let forecast = |(index, (grid, before))| {
                    progress.report(index, total).ok()?;
                    Some(self.forecast(index, grid, before))
                };
                reached.zip(levels).map_while(forecast).collect()
            }
        });
    }

    fn forecast(self, level: usize, mut grid: Grid, before: Required) -> Forecast {
        let region = self.region_of(&grid);
        let count = |cell: Cell| grid.cells_in(region).filter(|&found| found == cell).count();
        let (changed, joined) = (count(self.from), count(self.to));
        let mut after = before;
        if changed > 0 && self.from != self.to {
            grid.map(region, |cell| if cell == self.from { self.to } else { cell });
            after = Table::new(&grid).required(Pos::START);
        }
        Forecast { level, before, after, changed, joined }
    }

    /// The question to ask first if it would cost a kind, by a merge or by making its cells walls.
    fn question(self, file: &OpenFile) -> Option<Question> {
        let Self { from, to, reach } = self;
        let (kind, into) = (file.kind_of(from)?, file.kind_of(to));
        let costs_kind =
            reach == ReplaceScope::File && from != to && (into.is_some() || to.is_wall());
        let replace = Effect::on(file.target(), FileAction::ReplaceValue { from, to });
        costs_kind.then(|| Question::merge(kind, into, replace))
    }
}

/// The dialog that adds a kind, or renames, rebalances or removes one.
pub struct KindDialog {
    target: Target,
    /// The value that the kind had. A new kind has none, and changes no cell.
    pub was: Option<Cell>,
    pub kind: Kind,
    pub forecasts: Forecasts,
}

impl KindDialog {
    /// The dialog for the kind of `cell`, or for a new one if that has none.
    pub(in crate::editor) fn for_value(cell: Cell, file: &OpenFile) -> Self {
        let known = file.kind_of(cell);
        let kind = known.cloned().unwrap_or(Kind::new("", cell));
        Self {
            target: file.target(),
            was: known.map(|it| it.cell),
            kind,
            forecasts: Cache::default(),
        }
    }

    /// The dialog for a new kind: of the brush value, or of the next below it that has none.
    pub(in crate::editor) fn for_new_kind(brush: Cell, file: &OpenFile) -> Self {
        let downwards = (-Cell::LIMIT..=brush.value().unwrap_or(-1)).rev();
        let mut cells = downwards.map(|value| Cell::clamped(value.into()));
        let cell = cells.find(|&cell| file.kind_of(cell).is_none()).unwrap_or(Cell::ZERO);
        Self::for_value(cell, file)
    }

    /// Opens it, once whatever is in hand has ended.
    pub(in crate::editor) fn open(self) -> Effect {
        Effect::from(LevelAction::FinishInput).and(Effect::ask(self))
    }

    pub fn replacement(&self) -> Option<Replacement> {
        Some(Replacement { from: self.was?, to: self.kind.cell, reach: ReplaceScope::File })
    }

    /// Why it can't be accepted, apart from having no name.
    pub fn problem(&self, file: &OpenFile) -> Option<String> {
        match file.kind_of(self.kind.cell) {
            _ if self.was.is_some() => None,
            Some(other) => Some(format!("{} is already {}.", other.cell.label(), other.name)),
            None if file.kinds().len() >= Kind::LIMIT => {
                Some("A file has at most 1,000 kinds.".into())
            }
            None => None,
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
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        if let Some((replacement, file)) = self.replacement().zip(tabs.get(self.target.file)) {
            replacement.refresh(&mut self.forecasts, file, host);
        }
    }

    fn is_working(&self) -> bool {
        self.forecasts.is_pending()
    }

    fn can_accept(&self, tabs: &Tabs) -> bool {
        !self.kind.name.trim().is_empty()
            && tabs.get(self.target.file).is_some_and(|file| self.problem(file).is_none())
    }

    fn accept(self, tabs: &Tabs, _: &Host) -> Effect {
        let file = tabs.get(self.target.file);
        if let Some(question) =
            self.replacement().zip(file).and_then(|(it, file)| it.question(file))
        {
            return question.or_back_to(Dialog::from(self));
        }
        let (was, kind) = (self.was, Kind { name: self.kind.name.trim().into(), ..self.kind });
        Effect::from(ToolAction::FollowKind(was, kind.cell))
            .and(Effect::on(self.target, FileAction::SetKind { was, kind }))
    }

    fn alternative(self, _: &Tabs) -> Effect {
        self.was.map_or(Effect::None, |cell| Effect::on(self.target, FileAction::RemoveKind(cell)))
    }
}

/// The dialog that replaces one value by another.
pub struct ReplaceDialog {
    target: Target,
    pub replacement: Replacement,
    pub forecasts: Forecasts,
}

impl ReplaceDialog {
    pub(in crate::editor) fn new(file: &OpenFile) -> Self {
        let level = file.level();
        let from = level.grid()[level.cursor()];
        let reach = level.selection().map_or(ReplaceScope::File, ReplaceScope::Selection);
        let replacement = Replacement { from, to: from, reach };
        Self { target: file.target(), replacement, forecasts: Cache::default() }
    }
}

impl DialogModel for ReplaceDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Replacement(replacement) = field {
            self.replacement = replacement;
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        if let Some(file) = tabs.get(self.target.file) {
            self.replacement.refresh(&mut self.forecasts, file, host);
        }
    }

    fn is_working(&self) -> bool {
        self.forecasts.is_pending()
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.replacement.from != self.replacement.to
    }

    fn accept(self, tabs: &Tabs, _: &Host) -> Effect {
        let Some((file, level)) = tabs.find(self.target) else { return Effect::None };
        let Replacement { from, to, reach } = self.replacement;
        if let Some(question) = self.replacement.question(file) {
            question.or_back_to(Dialog::from(self))
        } else if reach == ReplaceScope::File {
            Effect::on(self.target, FileAction::ReplaceValue { from, to })
        } else {
            let region = self.replacement.region_of(level.grid());
            Effect::on(self.target, Edit::ReplaceValue { region, from, to })
        }
    }
}

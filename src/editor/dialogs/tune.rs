//! Tuning, and making a route the solution. Every change is shown before it is taken.

use super::{DialogModel, Field};
use crate::authoring::{RouteChoice, TuneError, Tuning, side_effects};
use crate::dungeon::{Grid, Hp, Pos};
use crate::editor::effect::Effect;
use crate::editor::jobs::Cache;
use crate::editor::level::Edit;
use crate::editor::tabs::Tabs;
use crate::editor::{Document, Host, Revision, Target};
use crate::phrasing::count;
use crate::progress::Progress;
use crate::solver::{Solved, Verdict};

/// The most changes that are listed one by one.
const MOST_LISTED: usize = 10_000;

/// The dialog that changes a level to have a minimum HP, a route and a gap.
pub struct TuneDialog {
    target: Target,
    pub tuning: Tuning,
    pub preview: Cache<(Revision, Tuning), Result<Tuned, TuneError>>,
}

/// A level as a tuning would leave it.
pub struct Tuned {
    pub solved: Solved,
    pub verdict: Option<Verdict>,
    /// The first of the `changes` cells that differ.
    pub listed: Vec<Pos>,
    pub changes: usize,
    pub side_effects: Vec<String>,
}

impl Tuned {
    fn new(
        grid: &Grid,
        was: Option<&Verdict>,
        tuning: &Tuning,
        progress: &Progress,
    ) -> Result<Self, TuneError> {
        let solved = Solved::with_max_hp(tuning.apply_with(grid, progress)?, tuning.max_hp);
        let changed = || solved.grid().changed_cells(grid);
        Ok(Self {
            verdict: Verdict::new(solved.grid(), solved.table(), None),
            listed: changed().take(MOST_LISTED).collect(),
            changes: changed().count(),
            side_effects: side_effects(grid, was, &solved, tuning),
            solved,
        })
    }
}

impl TuneDialog {
    pub(in crate::editor) fn new(target: Target, document: &Document, route: RouteChoice) -> Self {
        let hp = document.answer().hp().or(document.max_hp()).unwrap_or(Hp::MIN);
        // A route that is drawn is meant to be the only one.
        let gap = matches!(route, RouteChoice::Follow(_)).into();
        let max_hp = document.table().max_hp();
        let tuning = Tuning { hp, region: document.place().selection, route, gap, max_hp };
        Self { target, tuning, preview: Cache::default() }
    }

    /// Makes the route on show the only one: at once where that is quick and does nothing else, and
    /// otherwise through the dialog, which shows why not.
    pub(in crate::editor) fn make_unique(tabs: &Tabs, host: &Host) -> Effect {
        let file = tabs.active();
        let mut dialog = Self::new(file.target(), file.level().document(), RouteChoice::Keep);
        dialog.tuning.gap = 1;
        dialog.refresh(tabs, host);
        match dialog.preview.ready() {
            Some(Ok(tuned)) if tuned.side_effects.is_empty() => {
                let changed = count(tuned.changes, "cell");
                let notice =
                    Effect::info(format!("One route survives now, after changing {changed}"));
                dialog.edit("Make Unique").and(notice)
            }
            _ => Effect::ask(dialog),
        }
    }

    fn edit(&self, label: &'static str) -> Effect {
        let Some(Ok(tuned)) = self.preview.ready() else { return Effect::None };
        Effect::on(self.target, Edit::SetCells(label, tuned.solved.grid().clone()))
    }
}

impl DialogModel for TuneDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Tuning(tuning) = field {
            self.tuning = tuning;
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        let Some((_, level)) = tabs.find(self.target) else { return };
        let key = (level.document().revision(), self.tuning.clone());
        let cost = level.grid().size().cells().saturating_mul(50);
        self.preview.refresh(Some(key), cost, host, |(_, tuning)| {
            let (grid, was) = (level.grid().clone(), level.document().verdict().cloned());
            move |progress: &Progress| Tuned::new(&grid, was.as_ref(), &tuning, progress)
        });
    }

    fn is_working(&self) -> bool {
        self.preview.is_pending()
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.preview.ready().is_some_and(Result::is_ok)
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        self.edit(if matches!(self.tuning.route, RouteChoice::Follow(_)) {
            "Route"
        } else {
            "Tune"
        })
    }
}

//! Working out what Fit would make of one level.

use super::FitRequest;
use crate::authoring::{Fit, TuneError, Tuning, side_effects};
use crate::dungeon::{Cell, Grid, Hp, Intent, Pos};
use crate::editor::OpenFile;
use crate::phrasing::count;
use crate::progress::Progress;
use crate::solver::{Foresight, Solved, Verdict};

/// The most changes that are listed one by one.
const MOST_LISTED: usize = 10_000;

/// How cells may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FitMethod {
    /// A few become other kinds of the file, floors or walls.
    Kinds,
    /// A few get any value.
    AnyValues,
    /// All damage is scaled until the HP is right, whichever route comes of that.
    ScaleDamage,
}

/// What Fit would make of the level at an index.
pub struct FitOutcome {
    pub level: usize,
    pub result: Result<Fitted, FitFailure>,
}

/// A level as Fit would leave it.
pub struct Fitted {
    pub solved: Solved,
    pub verdict: Option<Verdict>,
    /// The intent that it has then.
    pub intent: Option<Intent>,
    /// The first of the `changes` cells that differ.
    pub listed: Vec<Pos>,
    pub changes: usize,
    /// What else it does, each as the end of a sentence: `adds 2 walls`.
    pub side_effects: Vec<String>,
}

/// Why a level can't be fitted.
pub struct FitFailure {
    pub cause: String,
    /// An HP that could be had instead.
    pub nearest: Option<Hp>,
}

/// One level's share of a request, for another thread.
pub(super) struct FitJob {
    level: usize,
    before: Solved,
    start_hp: Option<Hp>,
    had_intent: bool,
    /// The values of the file's kinds.
    named: Vec<Cell>,
    fit: Fit,
    scales: bool,
}

impl FitJob {
    pub fn new(file: &OpenFile, level: usize, request: &FitRequest) -> Option<Self> {
        let document = file.levels()[level].document();
        let (details, is_for_all) = (document.details(), request.is_for_all);
        let named: Vec<_> = file.kinds().iter().map(|kind| kind.cell).collect();
        let fit = Fit {
            intent: if is_for_all { details.intent.as_ref()? } else { &request.intent }.clone(),
            max_hp: document.max_hp(),
            locked: details.locked.clone(),
            region: if is_for_all { None } else { document.place().selection },
            values: (request.method == FitMethod::Kinds).then(|| named.clone()),
        };
        Some(Self {
            level,
            before: document.solved().clone(),
            start_hp: details.start_hp,
            had_intent: details.intent.is_some(),
            named,
            fit,
            scales: request.method == FitMethod::ScaleDamage && !is_for_all,
        })
    }

    pub fn run(self, progress: &Progress) -> FitOutcome {
        let mut result = if self.scales { self.scale(progress) } else { self.fit(progress) };
        if let Ok(Fitted { solved, intent, side_effects, .. }) = &mut result {
            side_effects.extend(self.cells_with_no_kind(solved.grid()));
            if let Some(Intent { foresight: meant @ None, .. }) = intent {
                *meant = Foresight::of(solved.grid(), solved.table(), self.start_hp)
                    .map(Foresight::number);
            }
        }
        FitOutcome { level: self.level, result }
    }

    fn fit(&self, progress: &Progress) -> Result<Fitted, FitFailure> {
        let grid = self.fit.apply(self.before.grid(), progress).map_err(|cause| FitFailure {
            nearest: cause.nearest_hp(),
            cause: cause.to_string(),
        })?;
        let side_effects = self.fit.side_effects(self.before.grid(), &grid, self.start_hp);
        Ok(Fitted { side_effects, intent: Some(self.fit.intent.clone()), ..self.fitted(grid) })
    }

    fn scale(&self, progress: &Progress) -> Result<Fitted, FitFailure> {
        let Fit { intent, max_hp, locked, region, .. } = &self.fit;
        let tuning = Tuning { region: *region, max_hp: *max_hp, ..Tuning::new(intent.hp) };
        let before = self.before.grid();
        let grid = tuning.apply_with(before, progress).map_err(|cause| FitFailure {
            nearest: if let TuneError::OutOfReach { nearest, .. } = cause {
                Some(nearest)
            } else {
                None
            },
            cause: cause.to_string(),
        })?;
        if let Some(pos) = locked.iter().find(|&pos| grid.get(pos) != before.get(pos)) {
            let cause = format!("scaling would change the locked cell at {pos}");
            return Err(FitFailure { cause, nearest: None });
        }
        let mut fitted = self.fitted(grid);
        let was = Verdict::new(before, self.before.table(), None);
        fitted.side_effects = side_effects(before, was.as_ref(), &fitted.solved, &tuning);
        if self.had_intent {
            fitted.intent = fitted.verdict.as_ref().map(|it| it.as_intent(Some(intent)));
        }
        Ok(fitted)
    }

    /// The side effect of giving cells values that no kind has, in a file that has kinds.
    fn cells_with_no_kind(&self, after: &Grid) -> Option<String> {
        if self.named.is_empty() {
            return None;
        }
        let is_named =
            |cell: Cell| cell == Cell::ZERO || cell.is_wall() || self.named.contains(&cell);
        let cells =
            after.changed_cells(self.before.grid()).filter(|&pos| !is_named(after[pos])).count();
        (cells > 0).then(|| format!("leaves {} with no kind", count(cells, "cell")))
    }

    fn fitted(&self, grid: Grid) -> Fitted {
        let solved = Solved::with_max_hp(grid, self.fit.max_hp);
        let changed = || solved.grid().changed_cells(self.before.grid());
        Fitted {
            verdict: Verdict::new(solved.grid(), solved.table(), None),
            intent: None,
            listed: changed().take(MOST_LISTED).collect(),
            changes: changed().count(),
            side_effects: Vec::new(),
            solved,
        }
    }
}

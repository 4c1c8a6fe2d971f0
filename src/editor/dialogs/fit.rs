//! Fitting levels to their intents. Every change is shown before it is taken.

use super::fitting::{FitJob, FitMethod, FitOutcome};
use super::{DialogModel, Field};
use crate::dungeon::{Direction, Hp, Intent};
use crate::editor::effect::Effect;
use crate::editor::file::FileVersion;
use crate::editor::jobs::Cache;
use crate::editor::level::Edit;
use crate::editor::tabs::Tabs;
use crate::editor::{Document, FileAction, Host, OpenFile, Target};
use crate::phrasing::count;
use crate::progress::Progress;
use crate::solver::{Route, Table};

/// What the user asks of Fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FitRequest {
    /// Whether it is for every broken level, each with its own intent, or for the one on show.
    pub is_for_all: bool,
    /// What the level on show is to become.
    pub intent: Intent,
    pub method: FitMethod,
}

/// The dialog that changes one level, or all the broken ones, until their intents hold.
pub struct FitDialog {
    target: Target,
    pub request: FitRequest,
    /// Which of the preview's levels is being looked at.
    pub chosen: usize,
    pub preview: Cache<(FileVersion, FitRequest), Vec<FitOutcome>>,
}

impl FitDialog {
    /// The dialog for the level on show, or if that is one of several that are broken, for them all.
    /// A selection keeps it to the one.
    pub(in crate::editor) fn new(file: &OpenFile) -> Self {
        let document = file.level().document();
        let is_for_all = document.is_broken()
            && document.place().selection.is_none()
            && file.broken_levels().nth(1).is_some();
        Self::asking(file, intent_of(document), is_for_all)
    }

    pub(in crate::editor) fn for_broken_levels(file: &OpenFile) -> Self {
        Self::asking(file, intent_of(file.level().document()), true)
    }

    /// The dialog that makes a route of the level on show the only one: these moves, or else the one that it is meant to have.
    pub(in crate::editor) fn for_only_route(
        file: &OpenFile,
        moves: Option<Vec<Direction>>,
    ) -> Self {
        let document = file.level().document();
        let meant = intent_of(document);
        let intent = match moves {
            Some(moves) => Intent { route: moves.into(), foresight: None, ..meant },
            None => meant,
        };
        Self::asking(file, Intent { gap: intent.gap.max(1), ..intent }, false)
    }

    fn asking(file: &OpenFile, intent: Intent, is_for_all: bool) -> Self {
        let method = if file.kinds().is_empty() { FitMethod::AnyValues } else { FitMethod::Kinds };
        let request = FitRequest { is_for_all, intent, method };
        let chosen = file.broken_levels().position(|it| it == file.level_index()).unwrap_or(0);
        Self { target: file.target(), request, chosen, preview: Cache::default() }
    }

    /// The outcome that is being looked at.
    pub fn shown(&self) -> Option<&FitOutcome> {
        let outcomes = self.preview.ready()?;
        outcomes.get(self.chosen).or(outcomes.first())
    }
}

/// The intent that a level has, or else the nearest thing to one.
fn intent_of(document: &Document) -> Intent {
    let size = document.grid().size();
    let own = document.details().intent.as_ref();
    if let Some(own) = own.filter(|it| Route::from_moves(&it.route, size).is_some()) {
        return own.clone();
    }
    document.solution().unwrap_or_else(|| {
        // The maximum HP may be all that closes the route. If walls do, it goes through them.
        let classic = Table::new(document.grid());
        let hp = document.table().rules().start(classic.min_hp().unwrap_or(Hp::MIN));
        let route = classic.route().unwrap_or_else(|| Route::diagonal(size));
        Intent::new(route.moves(), hp, 0)
    })
}

impl DialogModel for FitDialog {
    fn target(&self) -> Option<Target> {
        Some(self.target)
    }

    fn set(&mut self, field: Field) {
        if let Field::Fit(request) = field {
            self.request = request;
        } else if let Field::Choice(chosen) = field {
            self.chosen = chosen;
        }
    }

    fn refresh(&mut self, tabs: &Tabs, host: &Host) {
        let Some(file) = tabs.get(self.target.file) else { return };
        let indices: Vec<usize> = if self.request.is_for_all {
            file.broken_levels().collect()
        } else {
            vec![file.level_index()]
        };
        let cells: usize = indices.iter().map(|&at| file.levels()[at].grid().size().cells()).sum();
        let key = (file.version(), self.request.clone());
        self.preview.refresh(Some(key), cells.saturating_mul(2000), host, |(_, request)| {
            let jobs: Vec<_> =
                indices.iter().filter_map(|&at| FitJob::new(file, at, &request)).collect();
            move |progress: &Progress| jobs.into_iter().map(|job| job.run(progress)).collect()
        });
    }

    fn is_working(&self) -> bool {
        self.preview.is_pending()
    }

    fn can_accept(&self, _: &Tabs) -> bool {
        self.preview.ready().is_some_and(|all| all.iter().any(|it| it.result.is_ok()))
    }

    fn accept(self, _: &Tabs, _: &Host) -> Effect {
        let outcomes = self.preview.ready().map_or(&[][..], Vec::as_slice);
        let mut fitted =
            outcomes.iter().filter_map(|it| Some((it.level, it.result.as_ref().ok()?)));
        if !self.request.is_for_all {
            let Some((_, only)) = fitted.next() else { return Effect::None };
            let edit = Edit::Fit(only.solved.grid().clone(), only.intent.clone());
            return Effect::on(self.target, edit);
        }
        let grids: Vec<_> = fitted.map(|(level, it)| (level, it.solved.grid().clone())).collect();
        let mended = count(grids.len(), "level");
        let notice = match outcomes.len() - grids.len() {
            0 => Effect::info(format!("Mended {mended}")),
            left => Effect::warning(format_args!("mended {mended}; {left} could not be mended")),
        };
        Effect::on(self.target, FileAction::SetGrids("Fit", grids)).and(notice)
    }
}

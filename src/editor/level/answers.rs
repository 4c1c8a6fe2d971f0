//! The answers that take a pass over the dungeon. Each is worked out only while it is on show.

use super::stroke::Stroke;
use super::{Level, Mode, ModeKind, Toolbox};
use crate::dungeon::{Grid, Hp, Pos, Region};
use crate::editor::derived::{Derived, FRAME_BUDGET};
use crate::editor::id::Revision;
use crate::job::Waker;
use crate::lesson::{Method, Outcome, TooLong};
use crate::progress::Progress;
use crate::render::View;
use crate::solver::{Blockade, Margins, Passage, Required, Route, Survival, Table, Verdict};

/// What a click would do.
pub struct WhatIf {
    pub grid: Grid,
    pub changed: Option<Region>,
    pub answer: Required,
    pub route: Option<Route>,
}

pub struct Totals {
    pub sum: i64,
    /// `None` when there are only walls.
    pub range: Option<(i32, i32)>,
    pub walls: usize,
}

type Comparison = Vec<(Method, Result<Outcome, TooLong>)>;

#[derive(Default)]
pub struct Answers {
    pub what_if: Derived<(Revision, Stroke), WhatIf>,
    pub survival: Derived<(Revision, Hp), (Survival, Option<Verdict>)>,
    pub margins: Derived<(Revision, Hp), (Margins, Option<Verdict>)>,
    pub passage: Derived<(Revision, Hp, Pos), Option<Passage>>,
    pub blockade: Derived<Revision, Blockade>,
    pub totals: Derived<(Revision, Region), Totals>,
    pub comparison: Derived<Revision, Comparison>,
}

impl Answers {
    pub fn is_pending(&self) -> bool {
        self.what_if.is_pending()
            || self.survival.is_pending()
            || self.margins.is_pending()
            || self.passage.is_pending()
            || self.blockade.is_pending()
            || self.totals.is_pending()
            || self.comparison.is_pending()
    }
}

fn what_if(before: &Grid, stroke: Stroke) -> WhatIf {
    let mut grid = before.clone();
    stroke.apply(before, &mut grid);
    let table = Table::new(&grid);
    WhatIf {
        changed: grid.changed_region(before),
        answer: table.required(Pos::START),
        route: table.route(),
        grid,
    }
}

fn totals(grid: &Grid, region: Region) -> Totals {
    let mut totals = Totals { sum: 0, range: None, walls: region.size().cells() };
    for value in grid.cells_in(region).filter_map(|cell| cell.value()) {
        let (low, high) = totals.range.unwrap_or((value, value));
        totals = Totals {
            sum: totals.sum + i64::from(value),
            range: Some((low.min(value), high.max(value))),
            walls: totals.walls - 1,
        };
    }
    totals
}

impl Level {
    /// The HP that Survival and Margin are drawn for. With no route, it is as much as can be.
    pub fn survival_start(&self) -> Hp {
        self.chosen_hp().or(self.document.answer().hp()).unwrap_or(Hp::MAX)
    }

    /// The slider's HP, while there is a slider.
    fn chosen_hp(&self) -> Option<Hp> {
        self.survival_hp.filter(|_| self.view.has_starting_hp())
    }

    /// For the slider's HP while that is in use, and otherwise for the minimum.
    pub fn shown_verdict(&self) -> Option<&Verdict> {
        match (self.chosen_hp(), self.view) {
            (None, _) => self.document.verdict(),
            (_, View::Margin) => self.answers.margins.ready()?.1.as_ref(),
            _ => self.answers.survival.ready()?.1.as_ref(),
        }
    }

    /// `tools` is `None` while a click would do nothing.
    pub(in crate::editor) fn refresh_answers(&mut self, tools: Option<&Toolbox>, waker: &Waker) {
        let (revision, cells) = (self.document.revision(), self.grid().size().cells());
        let is_designing = self.mode_kind() == ModeKind::Design;
        let stroke =
            tools.and_then(|tools| self.hovered_stroke(tools)).map(|stroke| (revision, stroke));
        let (view, start, examined) = (self.view, self.survival_start(), self.examined());
        let in_view = |wanted: View| (is_designing && view == wanted).then_some((revision, start));
        // Its two passes are not vectorised. A stroke would outrun a thread, and only pay for it.
        let passage_cost = 8 * (examined.row + 1) * (examined.column + 1);
        let can_keep_up = passage_cost <= FRAME_BUDGET || !self.is_in_gesture();
        let passage = (is_designing && can_keep_up).then_some((revision, start, examined));
        let comparison = (self.mode_kind() == ModeKind::Inspect).then_some(revision);

        let answers = &mut self.answers;
        let snapshot = || self.document.grid().clone();
        answers.what_if.refresh(stroke, cells, waker, || {
            let grid = snapshot();
            move |(_, stroke), _: &Progress| what_if(&grid, stroke)
        });
        answers.margins.refresh(in_view(View::Margin), cells, waker, || {
            let grid = snapshot();
            move |(_, hp), _: &Progress| {
                let table = Table::new(&grid);
                (Margins::new(&grid, &table, hp), Verdict::new(&grid, &table, Some(hp)))
            }
        });
        answers.passage.refresh(passage, passage_cost, waker, || {
            let (grid, after) = (snapshot(), self.document.table().required_after(examined));
            move |(_, hp, pos), progress: &Progress| {
                Passage::through(&grid, pos, after, hp, progress).ok()
            }
        });
        answers.survival.refresh(in_view(View::Survival), cells, waker, || {
            let grid = snapshot();
            move |(_, hp), _: &Progress| {
                let table = Table::new(&grid);
                (Survival::new(&grid, &table, hp), Verdict::new(&grid, &table, Some(hp)))
            }
        });
        let blocked = (is_designing && self.document.verdict().is_none()).then_some(revision);
        answers.blockade.refresh(blocked, cells, waker, || {
            let grid = snapshot();
            move |_, _: &Progress| Blockade::find(&grid, &Table::new(&grid))
        });
        let selected = self.selection.map_or(0, |region| region.size().cells());
        answers.totals.refresh(
            self.selection.map(|region| (revision, region)),
            selected,
            waker,
            || {
                let grid = snapshot();
                move |(_, region), _: &Progress| totals(&grid, region)
            },
        );
        // A search doubles with each move.
        let search = 16 << self.document.table().size().route_length().min(24);
        answers.comparison.refresh(comparison, search, waker, || {
            let grid = snapshot();
            move |_, progress: &Progress| {
                Method::ALL
                    .into_iter()
                    .map_while(|method| Some((method, method.run(&grid, progress).ok()?)))
                    .collect()
            }
        });

        if let (Mode::Inspect(lesson), Some(comparison)) =
            (&mut self.mode, answers.comparison.ready())
        {
            lesson.learn_lengths(comparison);
        }
    }
}

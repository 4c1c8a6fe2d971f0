//! The answers that take a pass over the dungeon. Each is worked out only while it is on show.

use std::time::Duration;

use super::stroke::Stroke;
use super::{Level, Mode, ModeKind, Toolbox, WhatIf};
use crate::dungeon::{Grid, Hp, Pos, Region, Size};
use crate::editor::derived::{Derived, is_slow};
use crate::editor::following::Following;
use crate::editor::id::Revision;
use crate::job::Waker;
use crate::lesson::{Method, Outcome, TooLong};
use crate::progress::Progress;
use crate::render::View;
use crate::solver::{Blockade, Margins, Passage, Survival, Verdict};

/// How long the pointer and the cells must rest before a core is given to the cell under it. Work
/// that is about to be thrown away would only slow the solver's threads.
const REST: Duration = Duration::from_millis(80);

/// What Survival or Margin is drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Subject {
    revision: Revision,
    size: Size,
    start: Hp,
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
    pub what_if: Derived<(Revision, Stroke), Option<WhatIf>>,
    survival: Following<Subject, Survival>,
    margins: Following<Subject, Margins>,
    slider_verdict: Derived<(Revision, Hp), Option<Verdict>>,
    pub passage: Derived<(Revision, Hp, Pos), Option<Passage>>,
    pub blockade: Derived<Revision, Blockade>,
    pub totals: Derived<(Revision, Region), Totals>,
    pub comparison: Derived<Revision, Comparison>,
}

impl Answers {
    /// Whether Survival or Margin has yet to catch up.
    pub fn is_view_behind(&self) -> bool {
        self.survival.is_behind() || self.margins.is_behind()
    }

    pub fn is_pending(&self) -> bool {
        self.what_if.is_pending()
            || self.is_view_behind()
            || self.passage.is_pending()
            || self.blockade.is_pending()
            || self.totals.is_pending()
            || self.comparison.is_pending()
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
        match self.chosen_hp() {
            None => self.document.verdict(),
            Some(_) => self.answers.slider_verdict.ready()?.as_ref(),
        }
    }

    /// It may be a little behind the cells.
    pub fn survival(&self) -> Option<&(Subject, Survival)> {
        self.answers.survival.latest().filter(|(subject, _)| subject.size == self.grid().size())
    }

    /// They may be a little behind the cells.
    pub fn margins(&self) -> Option<&(Subject, Margins)> {
        self.answers.margins.latest().filter(|(subject, _)| subject.size == self.grid().size())
    }

    /// `tools` is `None` while a click would do nothing.
    pub(in crate::editor) fn refresh_answers(&mut self, tools: Option<&Toolbox>, waker: &Waker) {
        let (revision, cells) = (self.document.revision(), self.grid().size().cells());
        let is_designing = self.mode_kind() == ModeKind::Design;
        let stroke =
            tools.and_then(|tools| self.hovered_stroke(tools)).map(|stroke| (revision, stroke));
        let (view, start, examined) = (self.view, self.survival_start(), self.examined());
        let subject = Subject { revision, size: self.grid().size(), start };
        let in_view = |wanted: View| (is_designing && view == wanted).then_some(subject);
        let slider = self.chosen_hp().filter(|_| is_designing).map(|hp| (revision, hp));
        // Its two passes are not vectorised. A stroke would outrun a thread, and only pay for it.
        let passage_cost = 8 * (examined.row + 1) * (examined.column + 1);
        let can_keep_up = !is_slow(passage_cost) || !self.is_in_gesture();
        let passage = (is_designing && can_keep_up).then_some((revision, start, examined));
        let comparison = (self.mode_kind() == ModeKind::Inspect).then_some(revision);

        let answers = &mut self.answers;
        let snapshot = || self.document.grid().clone();
        let solved = self.document.solved();
        answers
            .what_if
            .attempt(&stroke, |(_, stroke)| WhatIf::within_frame(solved, stroke).map(Some));
        answers.what_if.refresh(stroke, usize::MAX, waker, || {
            let solved = solved.clone();
            move |(_, stroke), progress: &Progress| WhatIf::at_length(&solved, &stroke, progress)
        });
        answers.slider_verdict.attempt(&slider, |&(_, hp)| {
            Some(Verdict::new(solved.grid(), solved.table(), Some(hp)))
        });
        answers.margins.refresh(in_view(View::Margin), cells, waker, || {
            let solved = solved.clone();
            move || Margins::new(solved.grid(), solved.table(), start)
        });
        answers.survival.refresh(in_view(View::Survival), cells, waker, || {
            let solved = solved.clone();
            move || Survival::new(solved.grid(), solved.table(), start)
        });
        answers.passage.refresh(passage, passage_cost, waker, || {
            let (grid, after) = (snapshot(), self.document.table().required_after(examined));
            move |(_, hp, pos), progress: &Progress| {
                if is_slow(passage_cost) {
                    std::thread::sleep(REST);
                }
                Passage::through(&grid, pos, after, hp, progress).ok()
            }
        });
        let blocked = (is_designing && self.document.verdict().is_none()).then_some(revision);
        answers.blockade.refresh(blocked, cells, waker, || {
            let solved = solved.clone();
            move |_, _: &Progress| Blockade::find(solved.grid(), solved.table())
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

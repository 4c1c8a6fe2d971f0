//! The answers that take a pass over the dungeon. Each is worked out only while it is on show.

use std::hash::{DefaultHasher, Hasher};
use std::time::Duration;

use super::WhatIf;
use crate::dungeon::{Grid, Hp, Pos, Region, Size};
use crate::editor::jobs::{Cache, SLOW};
use crate::editor::level::stroke::Stroke;
use crate::editor::level::{Context, Document};
use crate::editor::{Revision, Status};
use crate::progress::Progress;
use crate::render::View;
use crate::solver::{
    Blockade, Foresight, Lookahead, Margins, Passage, Required, Route, Survival, Table, Verdict,
};

/// The cells and the starting HP that a picture of Survival or Margin is drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ViewKey {
    revision: Revision,
    size: Size,
    start: Hp,
}

/// The sum and the extremes of the selected cells.
pub struct Totals {
    pub sum: i64,
    /// The least and the greatest value, unless there are only walls.
    pub range: Option<(i32, i32)>,
    pub walls: usize,
}

impl Totals {
    fn of(grid: &Grid, region: Region) -> Self {
        let mut totals = Self { sum: 0, range: None, walls: region.size().cells() };
        for value in grid.cells_in(region).filter_map(|cell| cell.value()) {
            let (low, high) = totals.range.unwrap_or((value, value));
            totals.sum += i64::from(value);
            totals.range = Some((low.min(value), high.max(value)));
            totals.walls -= 1;
        }
        totals
    }
}

/// A dungeon's table without its maximum HP.
pub struct Classic {
    pub table: Table,
    /// A hash of which cells are walled in. While it stays the same, so do the colours of ∞.
    pub walled_in: u64,
}

impl Classic {
    fn of(grid: &Grid) -> Self {
        let (table, mut hasher) = (Table::new(grid), DefaultHasher::new());
        let mut is_infinite = Vec::new();
        for row in 0..grid.size().rows() {
            is_infinite.clear();
            is_infinite.extend(table.row(row).map(|entry| u8::from(entry == Required::INFINITE)));
            hasher.write(&is_infinite);
        }
        Self { walled_in: hasher.finish(), table }
    }
}

/// A foresight, and the play of someone who has just too little.
type Difficulty = (Foresight, Option<Lookahead>);

/// What Design shows about a dungeon besides its table.
#[derive(Default)]
pub struct Analysis {
    what_if: Cache<(Revision, Stroke), Option<WhatIf>>,
    survival: Cache<ViewKey, Survival>,
    margins: Cache<ViewKey, Margins>,
    verdict: Cache<(Revision, Hp), Option<Verdict>>,
    passage: Cache<(Revision, Hp, Pos), Option<Passage>>,
    blockade: Cache<Revision, Option<(Blockade, Option<Route>)>>,
    /// The table without the maximum HP, if there is one.
    classic: Cache<Revision, Classic>,
    foresight: Cache<(Revision, Option<Hp>), Option<Difficulty>>,
    totals: Cache<(Revision, Region), Totals>,
}

impl Analysis {
    pub fn what_if(&self) -> Status<'_, Option<WhatIf>> {
        self.what_if.status()
    }

    /// The latest picture of Survival that has this size. It may be a little behind the cells.
    pub fn survival(&self, size: Size) -> Option<&(ViewKey, Survival)> {
        self.survival.latest().filter(|(key, _)| key.size == size)
    }

    /// The latest picture of Margin that has this size. It may be a little behind the cells.
    pub fn margins(&self, size: Size) -> Option<&(ViewKey, Margins)> {
        self.margins.latest().filter(|(key, _)| key.size == size)
    }

    /// The verdict for the slider's HP.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.ready()?.as_ref()
    }

    /// The best way through the examined cell.
    pub fn passage(&self) -> Option<&Passage> {
        self.passage.ready()?.as_ref()
    }

    pub fn blockade(&self) -> Option<&Blockade> {
        Some(&self.blockade.ready()?.as_ref()?.0)
    }

    /// The route that a higher maximum HP would open first, where the maximum leaves none.
    pub fn nearest_route(&self) -> Option<&Route> {
        self.blockade.ready()?.as_ref()?.1.as_ref()
    }

    /// The latest table of this size without the maximum HP. It may be a little behind the cells.
    pub fn classic(&self, size: Size) -> Option<&(Revision, Classic)> {
        self.classic.latest().filter(|(_, classic)| classic.table.size() == size)
    }

    pub fn foresight(&self) -> Option<Foresight> {
        Some(self.foresight.ready()?.as_ref()?.0)
    }

    /// The play of the most far-sighted of the players who lose.
    pub fn short_sighted(&self) -> Option<&Lookahead> {
        self.foresight.ready()?.as_ref()?.1.as_ref()
    }

    pub fn totals(&self) -> Option<&Totals> {
        self.totals.ready()
    }

    /// Whether Survival or Margin has yet to catch up.
    pub fn is_view_behind(&self) -> bool {
        self.survival.is_pending() || self.margins.is_pending()
    }

    pub fn is_pending(&self) -> bool {
        self.what_if.is_pending()
            || self.is_view_behind()
            || self.passage.is_pending()
            || self.blockade.is_pending()
            || self.classic.is_pending()
            || self.foresight.is_pending()
            || self.totals.is_pending()
    }

    /// Brings every answer up to date. `stroke` is what a click would make now.
    pub(super) fn refresh(
        &mut self,
        document: &Document,
        stroke: Option<Stroke>,
        is_in_gesture: bool,
        context: &Context,
    ) {
        let Context { display, host, .. } = *context;
        let (solved, place) = (document.solved(), document.place());
        let (revision, size) = (document.revision(), solved.grid().size());
        let start = display.start_hp(document);

        let click = stroke.map(|stroke| (revision, stroke));
        let budget = host.scheduler.frame_budget();
        self.what_if
            .try_now(&click, |(_, stroke)| WhatIf::within(budget, solved, stroke).map(Some));
        self.what_if.refresh(click, SLOW, host, |(_, stroke)| {
            let solved = solved.clone();
            move |progress: &Progress| WhatIf::at_length(&solved, &stroke, progress)
        });

        let slider = display.chosen_hp().map(|hp| (revision, hp));
        self.verdict.try_now(&slider, |&(_, hp)| {
            Some(Verdict::new(solved.grid(), solved.table(), Some(hp)))
        });

        let key_for =
            |view: View| (display.view == view).then_some(ViewKey { revision, size, start });
        self.margins.follow(key_for(View::Margin), size.cells(), host, |_| {
            let solved = solved.clone();
            move |_: &Progress| Margins::new(solved.grid(), solved.table(), start)
        });
        self.survival.follow(key_for(View::Survival), size.cells(), host, |_| {
            let solved = solved.clone();
            move |_: &Progress| Survival::new(solved.grid(), solved.table(), start)
        });

        // Its two passes are not vectorised. A stroke would outrun a thread, and only pay for it.
        let pos = display.hovered(document).unwrap_or(place.cursor);
        let cost = 8 * (pos.row + 1) * (pos.column + 1);
        let rest = if host.is_slow(cost) { host.scheduler.rest() } else { Duration::ZERO };
        let examined = (!host.is_slow(cost) || !is_in_gesture).then_some((revision, start, pos));
        self.passage.refresh(examined, cost, host, |_| {
            let (grid, after) = (solved.grid().clone(), solved.table().required_after(pos));
            let rules = solved.table().rules();
            move |progress: &Progress| {
                std::thread::sleep(rest);
                Passage::through(&grid, rules, pos, after, start, progress).ok()
            }
        });

        let blocked = document.verdict().is_none().then_some(revision);
        // The least maximum is found by solving it again and again.
        let solves = if document.max_hp().is_some() { 20 } else { 1 };
        self.blockade.refresh(blocked, solves * size.cells(), host, |_| {
            let solved = solved.clone();
            move |progress: &Progress| {
                let blockade = Blockade::find(solved.grid(), solved.table(), progress).ok()?;
                let Blockade::Maximum(bottleneck) = blockade else { return Some((blockade, None)) };
                let opened = Table::with_max_hp(solved.grid(), Some(bottleneck.least_max_hp));
                Some((blockade, opened.route()))
            }
        });

        // Only walls change what it is wanted for, so a large one can wait for the end of a stroke.
        if !host.is_slow(size.cells()) || !is_in_gesture {
            self.classic.follow(document.max_hp().map(|_| revision), size.cells(), host, |_| {
                let grid = solved.grid().clone();
                move |_: &Progress| Classic::of(&grid)
            });
        }

        // Each of twelve players looks at up to 150 cells for each move.
        let cost = 700 * size.route_length();
        let key = (!host.is_slow(cost) || !is_in_gesture)
            .then_some((revision, document.details().start_hp));
        self.foresight.refresh(key, cost, host, |(_, start)| {
            let solved = solved.clone();
            move |_: &Progress| {
                let (grid, table) = (solved.grid(), solved.table());
                let foresight = Foresight::of(grid, table, start)?;
                Some((foresight, Lookahead::failing(grid, table, start, foresight)))
            }
        });

        let selected = place.selection.map(|region| (revision, region));
        self.totals.refresh(selected, place.region().size().cells(), host, |(_, region)| {
            let grid = solved.grid().clone();
            move |_: &Progress| Totals::of(&grid, region)
        });
    }
}

//! What the subcommands add to their results for a level that has a maximum HP.

use serde::Serialize;

use crate::dungeon::{Grid, Hp};
use crate::progress::Progress;
use crate::solver::{Bottleneck, Table, Verdict};

/// The facts about a maximum, as `--json` names them.
#[derive(Serialize)]
pub(super) struct MaximumReport {
    max_hp: i32,
    /// The least maximum that would open a route, if there is no route and walls aren't to blame.
    least_max_hp: Option<i32>,
    wasted: Vec<Waste>,
}

/// The healing that the route loses at one cell.
#[derive(Serialize)]
struct Waste {
    cell: [usize; 2],
    hp: i64,
}

impl MaximumReport {
    /// The report, if the table has a maximum. The waste is for `start`, or else for the minimum.
    pub fn new(grid: &Grid, table: &Table, start: Option<Hp>) -> Option<Self> {
        let max_hp = table.max_hp()?.get();
        let bottleneck = match table.min_hp() {
            Some(_) => None,
            None => Bottleneck::find(grid, &Progress::default()).unwrap_or(None),
        };
        let wasted = Verdict::new(grid, table, start).into_iter().flat_map(|it| it.wasted);
        Some(Self {
            max_hp,
            least_max_hp: bottleneck.map(|it| it.least_max_hp.get()),
            wasted: wasted.map(|(pos, hp)| Waste { cell: [pos.row, pos.column], hp }).collect(),
        })
    }

    /// The maximum in a few words, for a line of `list`.
    pub fn summary(&self) -> String {
        self.remedy().unwrap_or_else(|| format!("the maximum is {} HP", self.max_hp))
    }

    /// What would open a route, if a higher maximum would.
    pub fn remedy(&self) -> Option<String> {
        let least = self.least_max_hp?;
        Some(format!("the maximum is {} HP, and {least} would open a route", self.max_hp))
    }
}

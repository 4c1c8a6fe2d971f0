//! Naming a failed solution's mistake, from its trace and its answers together.

use std::path::Path;

use super::{Error, Trace, TracedTable, trace};
use crate::dungeon::Grid;
use crate::judge::{Failure, Reply};
use crate::lesson::convention::Quantity;
use crate::lesson::mistake::{Mistake, Model};
use crate::progress::{Cancelled, Progress};

/// The mistake behind `failure`, which the judge found in the solution at `path`.
/// [`Mistake::name`] is what solutions can be grouped by, and it displays with its cure.
///
/// Where there can be no trace, it is the mistake that the answers alone suggest.
pub fn name_mistake(
    path: &Path,
    failure: &Failure,
    progress: &Progress,
) -> Result<Option<Mistake>, Cancelled> {
    if !matches!(failure.reply, Reply::Answer(_)) || failure.needs_earlier_cases {
        return Ok(failure.mistake);
    }
    match trace(path, &failure.grid, progress) {
        Ok(trace) => Ok(trace.mistake(failure.mistake)),
        Err(Error::Cancelled(cancelled)) => Err(cancelled),
        Err(_) => Ok(failure.mistake),
    }
}

impl Trace {
    /// The mistake to name, given the one that the solution's answers to many cases match.
    pub fn mistake(&self, by_answers: Option<Mistake>) -> Option<Mistake> {
        use Mistake::*;
        let by_trace = self.finding.as_ref().and_then(|finding| finding.mistake);
        let quantity = self.table.as_ref().and_then(|table| table.quantity);
        let is_negative = matches!(quantity, Some(Quantity::Shortfall | Quantity::Negated));
        match (by_trace, by_answers) {
            // The models' names and cures are for a table of HP, and would read backwards.
            (Some(WrongReturn), _) if is_negative => by_trace,
            _ if is_negative && by_answers.or(by_trace) == Some(MaxForMin) => Some(MinForMax),
            (_, Some(NoFloor | FloorAtZero | AddsValue | GoalSign))
            | (Some(NoFloor | FloorAtZero | AddsValue | GoalSign), None)
                if is_negative =>
            {
                None
            }
            (Some(Forward), Some(TwoPairs | LargestSum | Greedy)) => by_answers,
            // These are seen to happen, and can give the very answers of another mistake.
            (Some(Forward | SharedRows | MemoKey | NeverWritten | ReadBeforeSet), _) => by_trace,
            _ => by_answers.or(by_trace),
        }
    }
}

/// The one mistake whose model fills each table as the solution does. The first is the probe's,
/// which must be wrong too, since a few cells can match by chance.
pub(super) fn modelled(tables: &[(&Grid, &TracedTable)]) -> Option<Mistake> {
    tables.first()?.1.first_wrong()?;
    let fills = |model: &Model, grid: &Grid, table: &TracedTable| {
        model.fills(grid, |pos, entry| {
            let written = table.last_write(pos).and_then(|write| write.value.number());
            let required = || Some(table.quantity?.required(written?, grid.value(pos)?));
            required() == entry
        })
    };
    Model::only_mistake(|model| tables.iter().all(|(grid, table)| fills(model, grid, table)))
}

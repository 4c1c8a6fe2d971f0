//! Finding a solution that takes the dungeon to be square.

use super::Run;
use super::finding::Finding;
use crate::phrasing::count;

/// The variables that are given the length of a list, each with its step and its value.
fn lengths<'a>(run: &'a Run<'_>) -> Vec<(&'a str, usize, i64)> {
    let steps = &run.recording.steps;
    let mut lengths: Vec<(&str, _, _)> = Vec::new();
    for (index, (step, next)) in steps.iter().zip(steps.iter().skip(1)).enumerate() {
        let statement = run.statements.at(step);
        if !statement.measures() || statement.is_loop() {
            continue;
        }
        for local in next.locals.iter().filter(|local| statement.sets(&local.name)) {
            if let Some(length) = local.value.as_i64()
                && lengths.iter().all(|(name, ..)| *name != local.name)
            {
                lengths.push((&local.name, index, length));
            }
        }
    }
    lengths
}

impl Finding {
    /// Two lengths that are the same although the dungeon, like the probe, is oblong.
    pub(super) fn of_same_lengths(run: &Run<'_>, probe: &Run<'_>) -> Option<Self> {
        let size = run.grid.size();
        let [(.., rows), (.., columns)] = lengths(probe)[..] else { return None };
        let [(first, _, length), (second, step, _)] = lengths(run)[..] else { return None };
        if rows != columns || run.is_right() || size.rows() == size.columns() {
            return None;
        }
        let sentence = format!(
            "After line {}, {first} and {second} are both {length}, but the dungeon has {} and {}.",
            run.recording.steps[step].line,
            count(size.rows(), "row"),
            count(size.columns(), "column"),
        );
        Self::new(step, None, sentence)
    }
}

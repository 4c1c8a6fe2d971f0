//! Findings that need no table: a crash, an endless run, and a memo that is never filled.

use std::collections::BTreeMap;

use super::Run;
use super::expression::Element;
use super::finding::Finding;
use super::value::Value;
use crate::judge::Reply;
use crate::lesson::mistake::Mistake;
use crate::phrasing::count;

impl Finding {
    /// Where a run that gives no answer ends.
    pub(super) fn of_ending(run: &Run<'_>) -> Option<Self> {
        /// How many of the last steps are searched for the loop that they are in.
        const RECENT: usize = 200;
        let steps = &run.recording.steps;
        let last = steps.len().checked_sub(1)?;
        let (line, function) = (steps[last].line, &steps[last].function);
        if run.is_too_deep() {
            let calls = count(run.recording.depth(), "call");
            let sentence = format!(
                "The recursion doesn't end: {function} is {calls} deep on line {line}, which is \
                 more than any route has cells."
            );
            return Self::new(last, None, sentence);
        }
        match run.got {
            Reply::Answer(_) | Reply::NoNumber(_) => None,
            Reply::Crash(_) if run.recording.is_cut_short => None,
            Reply::Crash(_) => {
                Self::new(last, None, format!("The program stops with an error on line {line}."))
            }
            Reply::TooSlow(_) => Self::repeated_call(run).or_else(|| {
                let loops = (last.saturating_sub(RECENT)..=last)
                    .filter(|&step| run.statements.at(&steps[step]).is_loop());
                let outermost = loops.rev().min_by_key(|&it| (steps[it].depth, steps[it].line));
                let step = outermost.unwrap_or(last);
                let place = if outermost.is_some() { "in the loop on line" } else { "on line" };
                let sentence = format!(
                    "The program gives no answer in time: after {} it is still {place} {}.",
                    count(steps.len(), "step"),
                    steps[step].line
                );
                Self::new(step, None, sentence)
            }),
        }
    }

    /// The recursive call that is worked out most often, if that is more than a memo would allow.
    fn repeated_call(run: &Run<'_>) -> Option<Self> {
        const MANY: usize = 5;
        let steps = &run.recording.steps;
        let mut calls: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for call in run.recording.calls.iter().filter(|call| call.is_recursive(steps)) {
            let first = &steps[call.first_step];
            let numbers: Vec<_> = first.locals.iter().filter_map(|it| it.value.as_i64()).collect();
            calls.entry((&first.function, numbers)).or_default().push(call.first_step);
        }
        let ((function, _), repeats) =
            calls.into_iter().max_by_key(|(_, repeats)| repeats.len())?;
        let step = *repeats.get(MANY - 1)?;
        let sentence = format!(
            "The program gives no answer in time: in its first {}, {function} works out the same \
             call {} times, from line {}. No memo keeps the result, or it isn't found there.",
            count(steps.len(), "step"),
            repeats.len(),
            steps[step].line
        );
        Self::new(step, None, sentence)
    }

    /// A call that returns an entry of an array which only ever holds its starting value.
    fn unset_memo(run: &Run<'_>) -> Option<Self> {
        let recording = &run.recording;
        let call = recording.calls.first()?;
        let step = &recording.steps[call.last_step];
        let is_returned =
            |it: &Element<'_>| it.key.len() == 2 && Value::of(it.value) == call.result;
        let memo = run.statements.at(step).elements(step).find(is_returned)?.container;
        let mut changes = recording.changes.iter().filter(|change| change.container == memo);
        if changes.any(|change| change.value != call.result) {
            return None;
        }
        let sentence = format!(
            "In {}, a cell was read before it was set: line {} returns its starting value, {}, \
             as if that were a result.",
            recording.containers[memo].name, step.line, call.result
        );
        Self::new(call.last_step, Mistake::ReadBeforeSet, sentence)
    }

    /// What can be said of a wrong answer that comes from no table.
    pub(super) fn without_table(run: &Run<'_>, probe: &Run<'_>) -> Option<Self> {
        if run.is_right() {
            return None;
        }
        // The probe rules out the dungeon itself, whose cells may all be alike in `run`.
        if let Some(finding) = Self::unset_memo(probe).and(Self::unset_memo(run)) {
            return Some(finding);
        }
        let sentence = "The trace finds no table with one entry for each cell, so no write can be \
                        checked. A binary search or a greedy walk has none.";
        let finding = Self::new(run.recording.steps.len().checked_sub(1)?, None, sentence.into())?;
        Some(Self { blames_line: false, ..finding })
    }
}

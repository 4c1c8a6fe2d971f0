//! What a look at the writes shows, as one sentence.

use super::Run;
use super::cause::Cause;
use super::recording::Call;
use super::scheme::Scheme;
use super::table::{TracedTable, Write};
use super::value::Value;
use crate::dungeon::{Direction, Pos};
use crate::judge::Reply;
use crate::lesson::mistake::Mistake;
use crate::phrasing::number;

/// What went wrong in a run.
#[derive(Clone, Debug)]
pub struct Finding {
    /// Plain text, which names its lines and cells. It never gives the reference solution away.
    pub sentence: String,
    /// The step that shows it best.
    pub step: usize,
    /// Whether that step's line has a part in it. With no table to go by, none may be known.
    pub blames_line: bool,
    /// Other lines that it names as having a part in it.
    pub suspects: Vec<usize>,
    /// The classic mistake that it amounts to.
    pub mistake: Option<Mistake>,
}

impl Finding {
    pub(super) fn new(
        step: usize,
        mistake: impl Into<Option<Mistake>>,
        sentence: String,
    ) -> Option<Self> {
        Some(Self {
            sentence,
            step,
            blames_line: true,
            suspects: Vec::new(),
            mistake: mistake.into(),
        })
    }

    fn because(mut self, cause: Option<Cause>) -> Self {
        if let Some(Cause { sentence, lines }) = cause {
            self.sentence += &format!(" {sentence}");
            self.suspects = lines;
        }
        self
    }
}

/// A run with its table, to be searched for a finding.
pub(super) struct Inquiry<'a> {
    pub run: &'a Run<'a>,
    pub scheme: &'a Scheme,
    pub table: &'a TracedTable,
    /// The line of a loop that skips a cell of the probe.
    pub skipping_loop: Option<usize>,
}

impl Inquiry<'_> {
    /// The most telling finding. A cause comes before the wrong write that it leads to.
    pub fn finding(&self) -> Option<Finding> {
        if self.scheme.is_forward {
            return self.forward();
        }
        match self.table.first_wrong() {
            Some(wrong) => self
                .shared_rows()
                .or_else(|| self.shared_key(wrong))
                .or_else(|| self.borrowed_exit(wrong))
                .or_else(|| self.overwritten(wrong))
                .or_else(|| self.unset_exit(wrong))
                .or_else(|| self.wrong_write(wrong)),
            None if self.run.is_right() || self.run.recording.is_cut_short => None,
            None => {
                self.shared_rows().or_else(|| self.unset_start()).or_else(|| self.wrong_return())
            }
        }
    }

    fn forward(&self) -> Option<Finding> {
        let first = self.table.writes.first()?;
        let sentence = format!(
            "The table {} is filled from the start, beginning on line {}, and so is a forward \
             one: which path into a cell is best depends on what comes after it.",
            self.table.name, first.line
        );
        Finding::new(first.step, Mistake::Forward, sentence)
    }

    fn shared_rows(&self) -> Option<Finding> {
        let recording = &self.run.recording;
        let places = self.table.writes.iter().filter_map(|write| write.place.as_ref());
        let shared = places
            .map(|(container, _)| &recording.containers[*container])
            .find(|container| container.has_shared_rows)?;
        let sentence = format!(
            "In {}, the rows are one list, made on line {}, so a write to one row changes them all.",
            shared.name, recording.steps[shared.step].line
        );
        Finding::new(shared.step, Mistake::SharedRows, sentence)
    }

    fn shared_key(&self, wrong: &Write) -> Option<Finding> {
        let main = &self.scheme.parts[0];
        if main.layout.is_by_key() {
            return None;
        }
        let name = &self.table.name;
        let earlier = || self.table.writes.iter().rev().filter(|write| write.step < wrong.step);
        if wrong.place.is_none() && self.is_looked_up(wrong) {
            let is_source = |it: &&Write| it.place.is_some() && it.value == wrong.value;
            let owner = earlier().find(is_source).filter(|it| it.cell != wrong.cell)?;
            let sentence = format!(
                "In {name}, two cells share a key: on line {}, {} gets the {} that line {} stored \
                 for {}.",
                wrong.line, wrong.cell, wrong.value, owner.line, owner.cell
            );
            return Finding::new(wrong.step, Mistake::MemoKey, sentence);
        }
        if main.layout.is_rolling() {
            return None;
        }
        let exits = self.exits(wrong.cell).filter_map(|exit| self.table.shown(wrong.step, exit));
        for lost in exits.filter(|exit| exit.place.is_some()) {
            let latest = earlier().find(|write| write.place == lost.place)?;
            if latest.cell != lost.cell {
                let sentence = format!(
                    "In {name}, two cells share a key: line {} stores {} over {}, which {} still \
                     needs.",
                    latest.line, latest.cell, lost.cell, wrong.cell
                );
                return Finding::new(latest.step, Mistake::MemoKey, sentence);
            }
        }
        None
    }

    /// An exit of `wrong` that the memo has answered for, though nothing was ever stored for it.
    fn borrowed_exit(&self, wrong: &Write) -> Option<Finding> {
        let recording = &self.run.recording;
        let is_for = |call: &Call, cell: Pos| {
            let locals = recording.steps[call.first_step].locals.iter();
            let numbers: Vec<_> = locals.filter_map(|local| local.value.as_u64()).collect();
            numbers.windows(2).any(|pair| pair == [cell.row as u64, cell.column as u64])
        };
        let exit = self.exits(wrong.cell).find(|&exit| self.table.last_write(exit).is_none())?;
        let mut earlier = recording.calls.iter().filter(|call| call.last_step < wrong.step);
        let call = earlier.find(|call| is_for(call, exit) && self.asks_memo(call))?;
        let is_source = |it: &&Write| it.step < call.first_step && it.value == call.result;
        let owner = self.table.writes.iter().rfind(is_source)?;
        let sentence = format!(
            "In {}, two cells share a key: on line {}, {exit} gets the {} that line {} stored for {}.",
            self.table.name,
            recording.steps[call.last_step].line,
            call.result,
            owner.line,
            owner.cell
        );
        Finding::new(call.last_step, Mistake::MemoKey, sentence)
    }

    /// Whether `result` comes from a call that [`Self::asks_memo`].
    fn is_looked_up(&self, result: &Write) -> bool {
        let call = self.run.recording.calls.iter().find(|call| call.last_step == result.step);
        call.is_some_and(|call| self.asks_memo(call))
    }

    /// Whether a call ends by asking the memo, and makes no call of its own.
    fn asks_memo(&self, call: &Call) -> bool {
        let recording = &self.run.recording;
        let steps = &recording.steps[call.first_step..=call.last_step];
        let names_memo = |step| self.run.statements.at(step).mentions(&self.table.name);
        !call.is_recursive(&recording.steps) && steps.iter().rev().take(3).any(names_memo)
    }

    fn overwritten(&self, wrong: &Write) -> Option<Finding> {
        let steps = &self.run.recording.steps;
        let right = Value::Number(self.table.right_entry(wrong.cell)?);
        let earlier = self.table.writes_to(wrong.cell).rfind(|write| write.value == right)?;
        // The 1 that a rolling row starts with is meant to be replaced.
        let is_seed = self.scheme.parts[0].layout.is_rolling()
            && !self.run.statements.at(&steps[earlier.step]).computes();
        if is_seed || !self.run.statements.any_loop(&steps[earlier.step..=wrong.step]) {
            return None;
        }
        let sentence = format!(
            "In {}, a cell was overwritten: line {} gave {} the right value, {right}, and line {} \
             replaces it with {}.",
            self.table.name, earlier.line, wrong.cell, wrong.line, wrong.value
        );
        Finding::new(wrong.step, Mistake::Overwritten, sentence)
    }

    /// Whether a cell that `wrong` should follow from has yet to be written.
    fn unset_exit(&self, wrong: &Write) -> Option<Finding> {
        // A function asks for what it needs, so an exit without an entry was not read.
        if self.scheme.parts.iter().any(|part| part.holder.is_function()) {
            return None;
        }
        let exit = self.exits(wrong.cell).find(|&exit| self.is_unset(wrong.step, exit))?;
        let name = &self.table.name;
        let need = format!("line {} needs {exit} for {}", wrong.line, wrong.cell);
        let held = self.starting_value(exit).map(|value| format!(", and it still holds {value}"));
        let held = held.unwrap_or_default();
        match self.table.last_write(exit) {
            Some(later) => {
                let sentence = format!(
                    "In {name}, a cell was read before it was set: {need}{held}. Line {} sets it \
                     only later.",
                    later.line
                );
                Finding::new(wrong.step, Mistake::ReadBeforeSet, sentence)
            }
            None if self.run.recording.is_cut_short => None,
            None => {
                let sentence = format!("In {name}, a cell was never written: {need}{held}.");
                self.never_written(wrong.step, sentence)
            }
        }
    }

    fn wrong_write(&self, wrong: &Write) -> Option<Finding> {
        let right = number(self.table.right_entry(wrong.cell)?);
        let (verb, preposition) =
            if wrong.place.is_some() { ("writes", "to") } else { ("returns", "for") };
        let sentence = format!(
            "Line {} {verb} {} {preposition} {}, where {right} belongs.",
            wrong.line, wrong.value, wrong.cell
        );
        Some(Finding::new(wrong.step, None, sentence)?.because(self.cause(wrong)))
    }

    fn unset_start(&self) -> Option<Finding> {
        let last = self.run.recording.steps.len().checked_sub(1)?;
        if !self.is_unset(last, Pos::START) {
            return None;
        }
        let held = match self.starting_value(Pos::START) {
            Some(value) => format!("still holds {value}"),
            None => "has no entry".into(),
        };
        let sentence = format!(
            "In {}, a cell was never written: the start, {}, {held} when line {} returns.",
            self.table.name,
            Pos::START,
            self.run.recording.steps[last].line
        );
        self.never_written(last, sentence)
    }

    fn never_written(&self, step: usize, sentence: String) -> Option<Finding> {
        let cause = self.skipping_loop.map(|line| Cause {
            sentence: format!("Check where the loop on line {line} starts and ends."),
            lines: vec![line],
        });
        Some(Finding::new(step, Mistake::NeverWritten, sentence)?.because(cause))
    }

    fn wrong_return(&self) -> Option<Finding> {
        let last = self.run.recording.steps.len().checked_sub(1)?;
        let got = match &self.run.got {
            Reply::Answer(got) => number(*got),
            Reply::NoNumber(text) => format!("“{text}”"),
            Reply::Crash(_) | Reply::TooSlow(_) => return None,
        };
        let sentence = format!(
            "The table is right and the returned value isn't: the start's entry in {} is {}, \
             which means {} HP, and line {} returns {got}.",
            self.table.name,
            number(self.table.right_entry(Pos::START)?),
            self.run.expected,
            self.run.recording.steps[last].line
        );
        Finding::new(last, Mistake::WrongReturn, sentence)
    }

    pub(super) fn exits(&self, cell: Pos) -> impl Iterator<Item = Pos> {
        let size = self.run.grid.size();
        Direction::BOTH
            .into_iter()
            .map(move |way| cell.step(way))
            .filter(move |&it| size.contains(it))
    }

    /// Whether `cell` has no write up to `step`, and doesn't start with the right entry.
    fn is_unset(&self, step: usize, cell: Pos) -> bool {
        let right = self.table.right_entry(cell).map(Value::Number);
        self.table.shown(step, cell).is_none() && self.starting_value(cell) != right
    }

    /// What `cell` holds before it is written, if it has a place of its own.
    fn starting_value(&self, cell: Pos) -> Option<Value> {
        let main = &self.scheme.parts[0];
        if !main.layout.is_by_key() {
            return None;
        }
        let entries = main.holder.starting_values(self.run);
        let index =
            main.layout.cells(self.run, &entries).iter().rposition(|&it| it == Some(cell))?;
        Some(entries[index].value.clone())
    }
}

//! What a wrong write was worked out from.
//!
//! The line that stores a wrong value is often sound, and was handed a wrong one: by the line that
//! chose the exit, by a call for the wrong cell, or by the border.

use super::Step;
use super::expression::Element;
use super::finding::Inquiry;
use super::holder::Entry;
use super::scheme::Part;
use super::table::Write;
use super::value::Value;
use crate::dungeon::Pos;
use crate::lesson::convention::Quantity;
use crate::phrasing::{listed, number};

/// The most variables that a sentence lists.
const MOST_LISTED: usize = 3;

/// A sentence that can follow that of a wrong write, and the lines that it names.
pub(super) struct Cause {
    pub sentence: String,
    pub lines: Vec<usize>,
}

/// A value that a write takes from the table, or from a call.
struct Input {
    value: Value,
    /// The line that reads it, or makes the call.
    read_on: usize,
    /// The line that stored or returned it.
    given_on: usize,
    /// The cell that it is for, if it is known to be for one.
    cell: Option<Pos>,
}

/// An earlier step whose result goes into a write.
struct Feeder {
    step: usize,
    /// The variable that it sets, or `None` if it begins to fill the cell itself.
    variable: Option<String>,
    value: Value,
}

impl Inquiry<'_> {
    /// Where `wrong` gets its value from, if other lines have a part in it.
    pub(super) fn cause(&self, wrong: &Write) -> Option<Cause> {
        let steps = &self.run.recording.steps;
        let earlier = self.earlier_steps(wrong.step);
        let mut feeders = self.feeders(wrong, wrong.step, &earlier);
        let inputs = self.inputs(wrong, &feeders, &earlier);
        if let Some(cause) = self.wrong_input(wrong, &inputs) {
            return Some(cause);
        }
        if let Some(cause) = self.past_floor(wrong, &earlier) {
            return Some(cause);
        }
        if feeders.is_empty() && inputs.is_empty() {
            let condition = self.condition_before(wrong, &earlier)?;
            feeders = self.feeders(wrong, condition, &earlier);
            if feeders.is_empty() {
                return self.taken_for_base_case(wrong, &steps[condition]);
            }
        }
        let line = |feeder: &Feeder| steps[feeder.step].line;
        let doubtful: Vec<_> = feeders
            .iter()
            .filter(|it| {
                !self.is_right_so_far(it, wrong.cell) && !self.is_plain_exit(it, wrong.cell)
            })
            .filter(|it| line(it) != wrong.line)
            .take(MOST_LISTED)
            .collect();
        if doubtful.is_empty() {
            return None;
        }
        let results = listed(doubtful.iter().map(|&feeder| match &feeder.variable {
            Some(name) => format!("{name} = {} from line {}", feeder.value, line(feeder)),
            None => format!("the {} that line {} put there", feeder.value, line(feeder)),
        }));
        let lines = doubtful.into_iter().map(line).collect();
        Some(Cause { sentence: format!("It uses {results}."), lines })
    }

    /// Whether `wrong` is what the recurrence gives with no floor, or with one that is a step too low.
    fn past_floor(&self, wrong: &Write, earlier: &[usize]) -> Option<Cause> {
        let (steps, quantity) = (&self.run.recording.steps, self.scheme.quantity);
        let (entry, floor) = (wrong.value.number()?, quantity.entry(1, 0));
        let is_unfloored =
            Some(entry) == self.before_floor(wrong.cell) || entry.abs_diff(floor) == 1;
        if !is_unfloored
            || quantity.floored(entry) != floor
            || self.table.right_entry(wrong.cell) != Some(floor)
        {
            return None;
        }
        let side = if entry < floor { "below" } else { "above" };
        let mut sentence =
            format!("He must enter each cell alive, so no entry can be {side} {}.", number(floor));
        let tests_value = |&&step: &&usize| {
            let is_entry = |name: &str| {
                steps[step].local(name).is_some_and(|it| it.value.as_i64() == Some(entry))
            };
            let statement = self.run.statements.at(&steps[step]);
            statement.is_condition()
                && statement.mentions_any(&["<", "<=", ">", ">="])
                && statement.operands().any(is_entry)
        };
        let line = earlier.iter().take(2).find(tests_value).map(|&step| steps[step].line);
        if let Some(line) = line {
            sentence += &format!(" The condition on line {line} lets it through.");
        }
        Some(Cause { sentence, lines: line.into_iter().collect() })
    }

    /// The right entry of `cell` before the floor is applied.
    fn before_floor(&self, cell: Pos) -> Option<i64> {
        let (exit, value) = (self.best_exit_entry(cell)?, i64::from(self.run.grid.value(cell)?));
        Some(match self.scheme.quantity {
            Quantity::Shortfall | Quantity::Negated => exit + value,
            _ => exit - value,
        })
    }

    fn best_exit_entry(&self, cell: Pos) -> Option<i64> {
        let after = self.run.right.required_after(cell).finite()?;
        Some(self.scheme.quantity.entry(after.into(), 0))
    }

    /// Whether `feeder` has a value that the right recurrence passes through at `cell`: the best
    /// exit's entry, or the result before the floor. All that went into it is then beyond doubt.
    fn is_right_so_far(&self, feeder: &Feeder, cell: Pos) -> bool {
        let Some(value) = feeder.value.number() else { return false };
        let chooses = self.run.statements.at(&self.run.recording.steps[feeder.step]).compares();
        self.before_floor(cell) == Some(value)
            || chooses && self.best_exit_entry(cell) == Some(value)
    }

    /// Whether `feeder` merely fetches what an exit of `cell` holds, or ∞ for one that it lacks.
    fn is_plain_exit(&self, feeder: &Feeder, cell: Pos) -> bool {
        let is_held =
            |exit| self.table.right_entry(exit).map(Value::Number).as_ref() == Some(&feeder.value);
        let is_lacking = feeder.value.is_infinite() && self.exits(cell).count() < 2;
        !self.run.statements.at(&self.run.recording.steps[feeder.step]).compares()
            && (is_lacking || self.exits(cell).any(is_held))
    }

    /// The step of the condition under which `wrong` is written, if that is on a line of its own.
    fn condition_before(&self, wrong: &Write, earlier: &[usize]) -> Option<usize> {
        let steps = &self.run.recording.steps;
        let is_condition = |step: usize| self.run.statements.at(&steps[step]).is_condition();
        let before = *earlier.iter().find(|&&step| steps[step].line != wrong.line)?;
        let own = self.run.statements.at(&steps[wrong.step]);
        (is_condition(before) && !own.is_condition() && !own.accumulates()).then_some(before)
    }

    /// The steps before `step` of its own call, or of its own turn of a loop, the latest first.
    fn earlier_steps(&self, step: usize) -> Vec<usize> {
        let steps = &self.run.recording.steps;
        let depth = steps[step].depth;
        (0..step)
            .rev()
            .take_while(|&index| steps[index].depth >= depth)
            .filter(|&index| steps[index].depth == depth)
            .take_while(|&index| !self.run.statements.at(&steps[index]).is_loop())
            .collect()
    }

    /// Those of the `earlier` steps that set a variable which `last` uses, directly or not, or
    /// that began to fill the same cell.
    fn feeders(&self, wrong: &Write, last: usize, earlier: &[usize]) -> Vec<Feeder> {
        let (steps, statements) = (&self.run.recording.steps, self.run.statements);
        let variables = |index: usize| {
            let step = &steps[index];
            let locals = statements.at(step).operands().filter_map(|name| step.local(name));
            locals.filter(|local| local.container.is_none())
        };
        let mut wanted: Vec<_> = variables(last).collect();
        let is_own = |read: Element<'_>| wrong.place == Some((read.container, read.key));
        let statement = statements.at(&steps[last]);
        let builds_on_cell = statement.accumulates() || statement.reads(&steps[last]).any(is_own);
        let mut feeders = Vec::new();
        for &step in earlier.iter().filter(|&&step| step < last) {
            let statement = statements.at(&steps[step]);
            let draft = self.table.writes_of(step).iter().find(|it| it.cell == wrong.cell);
            let (variable, value) = match (wanted.iter().find(|it| statement.sets(&it.name)), draft)
            {
                _ if statement.measures() => continue,
                (Some(local), _) => (Some(local.name.clone()), Value::of(&local.value)),
                (None, Some(draft)) if builds_on_cell => (None, draft.value.clone()),
                (None, _) => continue,
            };
            // A line that makes calls has several steps.
            if feeders.iter().all(|it: &Feeder| steps[it.step].line != steps[step].line) {
                wanted.retain(|local| !statement.sets(&local.name));
                let feeder = Feeder { step, variable, value };
                if !self.is_right_so_far(&feeder, wrong.cell) {
                    wanted.extend(variables(step));
                }
                feeders.push(feeder);
            }
        }
        feeders
    }

    fn inputs(&self, wrong: &Write, feeders: &[Feeder], earlier: &[usize]) -> Vec<Input> {
        let mut inputs = self.calls_made(wrong.step, earlier);
        for step in feeders.iter().map(|feeder| feeder.step).chain([wrong.step]) {
            inputs.extend(self.entries_read(step, wrong.cell));
        }
        inputs
    }

    /// The recursive calls that `step` and the `earlier` ones have made.
    fn calls_made(&self, step: usize, earlier: &[usize]) -> Vec<Input> {
        let recording = &self.run.recording;
        let steps = &recording.steps;
        let part = self.scheme.parts.iter().find(|part| part.holder.is_function());
        let mut inputs = Vec::new();
        for call in &recording.calls {
            let Some(caller) = call.first_step.checked_sub(1) else { continue };
            if earlier.contains(&caller) && steps[call.first_step].function == steps[step].function
            {
                inputs.push(Input {
                    value: call.result.clone(),
                    read_on: steps[caller].line,
                    given_on: steps[call.last_step].line,
                    cell: part.and_then(|part| self.cell_of(part, Entry::of_call(call))),
                });
            }
        }
        inputs
    }

    /// The entries that a step reads, other than the value of `own` and what that holds already.
    fn entries_read(&self, index: usize, own: Pos) -> Vec<Input> {
        let recording = &self.run.recording;
        let (main, step) = (&self.scheme.parts[0], &recording.steps[index]);
        let mut inputs = Vec::new();
        for element in self.run.statements.at(step).reads(step) {
            let origin = recording.changes.iter().rfind(|change| {
                change.step < index
                    && change.container == element.container
                    && change.key == element.key
            });
            let Some(origin) = origin else { continue };
            let is_in_table = main.holder.is_called(&recording.containers[origin.container].name);
            let is_in_dungeon = self.run.dungeon() == Some(origin.container);
            let is_draft = self.table.writes_of(origin.step).iter().any(|it| it.cell == own);
            let mut cell = None;
            if is_in_table && main.layout.is_by_key() {
                cell = self.cell_of(main, Entry::of_change(origin));
            }
            let is_own_value = is_in_dungeon && cell.is_none_or(|cell| cell == own);
            if !is_draft && !is_own_value {
                let (read_on, given_on) = (step.line, recording.steps[origin.step].line);
                inputs.push(Input { value: origin.value.clone(), read_on, given_on, cell });
            }
        }
        inputs
    }

    fn cell_of(&self, part: &Part, entry: Entry<'_>) -> Option<Pos> {
        part.layout.cells(self.run, &[entry])[0]
    }

    /// The HP that an entry stands for, with `i64::MAX` for ∞.
    fn required(&self, entry: &Value) -> Option<i64> {
        let quantity = self.scheme.quantity;
        if entry.is_infinite() {
            return Some(i64::MAX);
        }
        let mut entry = entry.number()?;
        if self.scheme.floors_on_reading {
            entry = quantity.floored(entry);
        }
        // Such an entry means nothing without the value of its cell.
        (quantity != Quantity::OnLeaving).then(|| quantity.required(entry, 0))
    }

    /// Whether `wrong` is what its cell would need if it had to be left with `after` HP.
    fn follows_from(&self, wrong: &Write, after: i64) -> bool {
        if after == i64::MAX {
            return wrong.value.is_infinite();
        }
        let entry = self.run.grid.value(wrong.cell).map(|it| self.scheme.quantity.entry(after, it));
        entry.is_some() && wrong.value.number() == entry
    }

    /// The input to blame, if `wrong` is just what the recurrence makes of its inputs.
    fn wrong_input(&self, wrong: &Write, inputs: &[Input]) -> Option<Cause> {
        let needs = inputs.iter().map(|input| Some((self.required(&input.value)?, input)));
        let (after, best) = needs.collect::<Option<Vec<_>>>()?.into_iter().min_by_key(|it| it.0)?;
        if !self.follows_from(wrong, after) {
            return None;
        }
        let (cell, Input { value, read_on, given_on, .. }) = (wrong.cell, best);
        let exits: Vec<_> = self.exits(cell).collect();
        let is_stray = |input: &&Input| input.cell.is_none_or(|it| !exits.contains(&it));
        let is_used = |exit: Pos| {
            let entry = self.table.shown(wrong.step, exit);
            inputs.iter().any(|input| entry.is_some_and(|entry| entry.value == input.value))
        };
        let on_grid = inputs.iter().filter(is_stray).find_map(|it| Some((it.cell?, it.read_on)));
        let best_exit = exits.iter().min_by_key(|&&exit| self.run.right.required(exit));
        let (sentence, line) = match (on_grid, best_exit) {
            (Some((stray, line)), _) if stray == cell => {
                (format!("Line {line} reads {cell} itself, in place of an exit."), line)
            }
            (Some((stray, line)), _) => {
                (format!("Line {line} uses {stray}, which is no exit of {cell}."), line)
            }
            (None, None) => return Some(self.wrong_past_goal(best)),
            (None, Some(&exit)) if !is_used(exit) => {
                let line = inputs.iter().rfind(is_stray).map_or(*read_on, |input| input.read_on);
                (format!("Line {line} leaves out {exit}, the best exit of {cell}."), line)
            }
            _ if exits.len() == 1 && best.cell.is_none() => {
                let sentence = format!(
                    "Off the grid it finds the {value} from line {given_on}, which then looks like \
                     its best exit."
                );
                (sentence, *given_on)
            }
            _ => return None,
        };
        Some(Cause { sentence, lines: vec![line] })
    }

    /// What to say of the `best` input of the goal, which is not what lies past it.
    fn wrong_past_goal(&self, best: &Input) -> Cause {
        let right = Value::Number(self.scheme.quantity.entry(1, 0));
        let found =
            format!("Past the goal it finds the {} from line {}", best.value, best.given_on);
        let (steps, changes) = (&self.run.recording.steps, &self.run.recording.changes);
        let seed = changes.iter().find(|change| {
            change.value == right && self.run.statements.at(&steps[change.step]).stores_literal()
        });
        match seed.map(|seed| steps[seed.step].line) {
            Some(line) => Cause {
                sentence: format!("{found}, and not the {right} that line {line} stores."),
                lines: vec![line],
            },
            None => Cause {
                sentence: format!("{found}. It needs {right} there, or a case of its own."),
                lines: vec![best.given_on],
            },
        }
    }

    /// Whether a `condition` on the position has led to the goal's result, or the border's.
    fn taken_for_base_case(&self, wrong: &Write, condition: &Step) -> Option<Cause> {
        if self.run.statements.at(condition).reads(condition).next().is_some() {
            return None;
        }
        let place = if wrong.value.is_infinite() {
            "off the grid"
        } else if self.follows_from(wrong, 1) {
            "at the goal"
        } else {
            return None;
        };
        let line = condition.line;
        let sentence =
            format!("That would be right {place}, so check the condition on line {line}.");
        Some(Cause { sentence, lines: vec![line] })
    }
}

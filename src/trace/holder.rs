//! The variables and functions that may hold the table, and what each is given in a run.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::recording::{Call, Change, Key};
use super::value::Value;
use super::{Run, Step};

/// Something that may hold the table.
#[derive(Clone, Debug)]
pub(super) enum Holder {
    /// The containers that were first seen under one of these names. Rows that take turns have two.
    Variables {
        names: Vec<String>,
        /// The lines that only give it starting values.
        filling_lines: BTreeSet<usize>,
    },
    /// A function, by its results.
    Function(String),
}

/// A value that a holder is given, before it is known which cell it is for.
pub(super) struct Entry<'a> {
    pub step: usize,
    /// The step whose variables may tell the cell. For a result, it is the call's first.
    pub context: usize,
    /// `None` for a result.
    pub change: Option<&'a Change>,
    pub value: &'a Value,
}

impl<'a> Entry<'a> {
    pub fn of_call(call: &'a Call) -> Self {
        Self { step: call.last_step, context: call.first_step, change: None, value: &call.result }
    }

    pub fn of_change(change: &'a Change) -> Self {
        Self { step: change.step, context: change.step, change: Some(change), value: &change.value }
    }

    pub fn key(&self) -> &[i64] {
        self.change.map_or(&[], |change| &change.key)
    }
}

impl Holder {
    /// Every holder in `run`, with the variables first.
    pub fn all(run: &Run<'_>) -> Vec<Self> {
        let recording = &run.recording;
        let mut names = Vec::new();
        let mut rows = Vec::new();
        for change in recording.changes.iter().filter(|change| !change.is_initial) {
            let container = &recording.containers[change.container];
            if !names.contains(&container.name) {
                names.push(container.name.clone());
                if change.key.len() == 1 && !container.is_map {
                    rows.push(container.name.clone());
                }
            }
        }
        let mut groups: Vec<_> = names.into_iter().map(|name| vec![name]).collect();
        if rows.len() > 1 {
            groups.push(rows);
        }
        let functions: BTreeSet<_> =
            recording.calls.iter().map(|call| &recording.steps[call.first_step].function).collect();
        let variables = groups.into_iter().map(|names| {
            let filling_lines = filling_lines(run, &names);
            Self::Variables { names, filling_lines }
        });
        variables.chain(functions.into_iter().cloned().map(Self::Function)).collect()
    }

    pub fn name(&self) -> String {
        match self {
            Self::Variables { names, .. } => names.join(" and "),
            Self::Function(name) => name.clone(),
        }
    }

    /// Whether the container that was first seen as `name` is part of it.
    pub fn is_called(&self, name: &str) -> bool {
        matches!(self, Self::Variables { names, .. } if names.iter().any(|own| own == name))
    }

    pub fn is_function(&self) -> bool {
        matches!(self, Self::Function(_))
    }

    /// What it is given in `run`, in order, other than starting values.
    pub fn entries<'a>(&self, run: &'a Run<'_>) -> Vec<Entry<'a>> {
        let Self::Function(name) = self else { return self.stored(run, false) };
        let recording = &run.recording;
        let calls = recording.calls.iter();
        calls
            .filter(|call| recording.steps[call.first_step].function == *name)
            .map(Entry::of_call)
            .collect()
    }

    pub fn starting_values<'a>(&self, run: &'a Run<'_>) -> Vec<Entry<'a>> {
        self.stored(run, true)
    }

    fn stored<'a>(&self, run: &'a Run<'_>, are_starting: bool) -> Vec<Entry<'a>> {
        let Self::Variables { names, filling_lines } = self else { return Vec::new() };
        let is_starting = |change: &Change| {
            change.is_initial || filling_lines.contains(&run.recording.steps[change.step].line)
        };
        changes(run, names)
            .filter(|change| is_starting(change) == are_starting)
            .map(Entry::of_change)
            .collect()
    }
}

fn changes<'a>(run: &'a Run<'_>, names: &[String]) -> impl Iterator<Item = &'a Change> {
    let containers = &run.recording.containers;
    run.recording.changes.iter().filter(|it| names.contains(&containers[it.container].name))
}

fn filling_lines(run: &Run<'_>, names: &[String]) -> BTreeSet<usize> {
    let steps = &run.recording.steps;
    let mut by_line: BTreeMap<usize, Vec<&Change>> = BTreeMap::new();
    for change in changes(run, names).filter(|change| !change.is_initial) {
        by_line.entry(steps[change.step].line).or_default().push(change);
    }
    let mut lines = BTreeSet::new();
    for (line, own) in by_line {
        if is_filling(run, &steps[own[0].step], &own) || is_seed(run, names, &own) {
            lines.insert(line);
        }
    }
    lines
}

/// Whether `own`, all the changes by one line, store a literal once that is meant to be replaced,
/// as the 1 that a rolling row starts with is.
fn is_seed(run: &Run<'_>, names: &[String], own: &[&Change]) -> bool {
    let step = own[0].step;
    let is_replaced = |seed: &&Change| {
        changes(run, names).any(|later| later.step > step && later.key == seed.key)
    };
    run.statements.at(&run.recording.steps[step]).stores_literal()
        && own.iter().all(|change| change.step == step)
        && (own[0].key.len() == 1 || own.iter().any(is_replaced))
}

/// Whether `changes`, all of those by the line of `step`, are ∞, one value throughout, or a copy
/// of the dungeon.
fn is_filling(run: &Run<'_>, step: &Step, changes: &[&Change]) -> bool {
    let size = run.grid.size();
    let numbers = |change: &&Change| change.value.number();
    let mut written: Vec<_> = changes.iter().filter_map(numbers).filter(|&it| it != 0).collect();
    let mut cells: Vec<i64> =
        run.grid.rows().flatten().filter_map(|cell| cell.value()).map(i64::from).collect();
    written.sort_unstable();
    cells.sort_unstable();
    if written == cells {
        return true;
    }
    let first = changes[0];
    let statement = run.statements.at(step);
    if statement.computes() || changes.iter().any(|change| change.value != first.value) {
        return false;
    }
    let keys: HashSet<&Key> = changes.iter().map(|change| &change.key).collect();
    // A line that applies the floor gives one value too, and may do so in most of a rolling row.
    let is_floor = first.value.number().is_some_and(|number| (-1..=1).contains(&number));
    let whole = match first.key.len() {
        1 if is_floor => size.rows().max(size.columns()),
        1 => size.rows().min(size.columns()),
        _ => size.cells(),
    };
    first.value.is_infinite() || keys.len() >= whole
}

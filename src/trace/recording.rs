//! One run, as a tracer reports it: its steps, and what changed in each.
//!
//! A tracer prints each [`Event`] as JSON on a line of its own, after [`MARK`]. It knows nothing of
//! dungeons. A scalar is a whole number, `null`, `"inf"`, `"-inf"` or any other short text.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::value::{Value, short_text};
use super::{Local, Step};
use crate::phrasing::excerpt;

pub(super) const MARK: &str = "@trace:";
const LONGEST_NAME: usize = 60;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Event {
    /// A line is about to run. `depth` grows with each call. A local is a scalar, or `{"id": …}`.
    Line {
        number: usize,
        function: String,
        depth: usize,
        locals: Vec<(String, Json)>,
    },
    /// A list or a map is new, or has changed. It is an array or an object, at most two deep.
    Container {
        id: u64,
        name: String,
        contents: Json,
        /// Whether two of its rows are the same object.
        #[serde(default)]
        shared: bool,
    },
    Return {
        value: Json,
    },
    /// A function ends by an exception.
    Unwind {},
}

/// A place in a container: its indices, or the numbers in a map's key.
pub(super) type Key = Vec<i64>;

pub(super) struct Container {
    /// The variable that it was first seen in.
    pub name: String,
    /// The step that made it, or the first step if it was there before.
    pub step: usize,
    pub is_map: bool,
    pub has_shared_rows: bool,
    contents: Arc<Json>,
    text: Arc<str>,
}

/// A value that has been put in a container.
#[derive(Clone)]
pub(super) struct Change {
    pub step: usize,
    pub container: usize,
    pub key: Key,
    pub value: Value,
    /// Whether a list held it when it was first seen.
    pub is_initial: bool,
}

/// A call that has returned a value.
pub(super) struct Call {
    pub first_step: usize,
    pub last_step: usize,
    pub result: Value,
}

impl Call {
    /// Whether it calls its own function in turn.
    pub fn is_recursive(&self, steps: &[Step]) -> bool {
        let first = &steps[self.first_step];
        let is_inner = |step: &Step| step.depth > first.depth && step.function == first.function;
        steps[self.first_step..=self.last_step].iter().any(is_inner)
    }
}

/// A call that is under way.
struct Frame {
    /// The tracer's own measure of depth.
    depth: usize,
    first_step: usize,
    last_step: usize,
}

#[derive(Default)]
pub(super) struct Recording {
    pub steps: Vec<Step>,
    pub containers: Vec<Container>,
    /// In the order of their steps.
    pub changes: Vec<Change>,
    pub calls: Vec<Call>,
    /// Whether the run was stopped at a limit.
    pub is_cut_short: bool,
    frames: Vec<Frame>,
    by_id: HashMap<u64, usize>,
}

impl Recording {
    /// How many calls are under way.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    pub fn add(&mut self, event: Event) {
        match event {
            Event::Line { number, function, depth, locals } => {
                self.add_line(number, &function, depth, locals);
            }
            Event::Container { id, name, contents, shared } => {
                self.add_container(id, &name, contents, shared);
            }
            Event::Return { value } => self.add_return(&value),
            Event::Unwind {} => drop(self.frames.pop()),
        }
    }

    fn add_line(&mut self, line: usize, function: &str, depth: usize, locals: Vec<(String, Json)>) {
        let step = self.steps.len();
        self.frames.retain(|frame| frame.depth <= depth);
        match self.frames.last_mut() {
            Some(frame) if frame.depth == depth => frame.last_step = step,
            _ => self.frames.push(Frame { depth, first_step: step, last_step: step }),
        }
        let locals = locals.into_iter().map(|(name, value)| self.local(&name, value)).collect();
        let function = excerpt(function, LONGEST_NAME);
        self.steps.push(Step { line, function, depth: self.frames.len() - 1, locals });
    }

    fn local(&self, name: &str, value: Json) -> Local {
        let container = value["id"].as_u64().and_then(|id| self.by_id.get(&id)).copied();
        let (text, value) = match container.map(|index| &self.containers[index]) {
            Some(container) => (container.text.clone(), container.contents.clone()),
            None => (short_text(&value).into(), Arc::new(value)),
        };
        Local { name: excerpt(name, LONGEST_NAME), text, value, container }
    }

    fn add_container(&mut self, id: u64, name: &str, contents: Json, has_shared_rows: bool) {
        let step = self.steps.len().saturating_sub(1);
        let is_new = !self.by_id.contains_key(&id);
        let index = *self.by_id.entry(id).or_insert(self.containers.len());
        if is_new {
            self.containers.push(Container {
                name: excerpt(name, LONGEST_NAME),
                step,
                is_map: contents.is_object(),
                has_shared_rows,
                contents: Arc::default(),
                text: Arc::default(),
            });
        }
        let container = &mut self.containers[index];
        let is_initial = is_new && !container.is_map;
        let before = places(&container.contents);
        for (key, value) in places(&contents) {
            if before.get(&key) != Some(&value) {
                let value = Value::of(value);
                self.changes.push(Change { step, container: index, key, value, is_initial });
            }
        }
        container.has_shared_rows |= has_shared_rows;
        container.text = short_text(&contents).into();
        container.contents = Arc::new(contents);
    }

    /// Ends a call. The rest of the caller's line is a step of its own, since it may write too.
    fn add_return(&mut self, value: &Json) {
        let Some(Frame { first_step, last_step, .. }) = self.frames.pop() else { return };
        if !value.is_null() {
            self.calls.push(Call { first_step, last_step, result: Value::of(value) });
        }
        if let Some(caller) = self.frames.last_mut() {
            let mut resumed = self.steps[caller.last_step].clone();
            for local in &mut resumed.locals {
                if let Some(index) = local.container {
                    local.text = self.containers[index].text.clone();
                    local.value = self.containers[index].contents.clone();
                }
            }
            caller.last_step = self.steps.len();
            self.steps.push(resumed);
        }
    }
}

/// Every scalar in `contents`, by its key.
fn places(contents: &Json) -> BTreeMap<Key, &Json> {
    let mut places = BTreeMap::new();
    for (key, child) in children(contents) {
        if child.is_array() || child.is_object() {
            for (rest, value) in children(child) {
                places.insert([&key[..], &rest].concat(), value);
            }
        } else {
            places.insert(key, child);
        }
    }
    places
}

fn children(json: &Json) -> Vec<(Key, &Json)> {
    match json {
        Json::Array(items) => (0..).map(|index| vec![index]).zip(items).collect(),
        Json::Object(entries) => entries.iter().map(|(key, it)| (numbers_in(key), it)).collect(),
        _ => Vec::new(),
    }
}

/// The numbers in a map's key: 1 and 2 in `1-2`, and −1 and 0 in `(-1, 0)`.
fn numbers_in(key: &str) -> Key {
    let mut numbers = Vec::new();
    for word in key.split(|c: char| c != '-' && !c.is_ascii_digit()) {
        match word.parse() {
            Ok(number) => numbers.push(number),
            Err(_) => numbers.extend(word.split('-').filter_map(|part| part.parse::<i64>().ok())),
        }
    }
    numbers
}

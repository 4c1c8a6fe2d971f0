//! What a line of the source says about lists.
//!
//! A tracer sees only changes. The source tells the rest: that a line wrote a 0 over a 0, which of
//! several shared rows it meant, and which places it read.

use super::Step;
use super::expression::{Element, element, evaluate};
use super::recording::{Change, Recording};
use super::value::Value;
use crate::judge::{Language, Source};

const ASSIGNMENTS: [&str; 4] = ["=", "+=", "-=", "*="];
const PAIRS: [&str; 13] =
    ["==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "//", "++", "--", "->"];
/// The most lines that one statement is taken to have.
const MOST_LINES: usize = 8;

/// The statement that starts on each line of a source.
pub(super) struct Statements(Vec<Statement>);

#[derive(Default)]
pub(super) struct Statement {
    tokens: Vec<String>,
    last_line: usize,
    /// The conditions on the same line, under which it assigns.
    guards: Vec<Vec<String>>,
    /// The indices of the tokens that start the places that it assigns to.
    targets: Vec<usize>,
    /// The index of the first token of what is assigned.
    value: usize,
}

impl Statements {
    pub fn of(source: &Source) -> Self {
        let is_python = source.language == Language::Python;
        let lines: Vec<_> = source.text.lines().map(|line| tokens(line, is_python)).collect();
        let statement = |first: usize| {
            let mut statement = Statement::default();
            for (index, line) in lines.iter().enumerate().skip(first).take(MOST_LINES) {
                statement.tokens.extend_from_slice(line);
                statement.last_line = index + 1;
                if is_complete(&statement.tokens, is_python) {
                    break;
                }
            }
            let on_first_line = lines[first].len();
            statement.find_targets(is_python);
            statement.targets.retain(|&target| target < on_first_line);
            statement
        };
        Self((0..lines.len()).map(statement).collect())
    }

    pub fn at(&self, step: &Step) -> &Statement {
        static NONE: Statement = Statement {
            tokens: Vec::new(),
            last_line: 0,
            guards: Vec::new(),
            targets: Vec::new(),
            value: 0,
        };
        self.0.get(step.line.wrapping_sub(1)).unwrap_or(&NONE)
    }

    /// Whether one of `steps` is the head of a loop.
    pub fn any_loop(&self, steps: &[Step]) -> bool {
        steps.iter().any(|step| self.at(step).is_loop())
    }

    /// Adds the writes that changed nothing, and drops the changes that were no writes.
    pub fn correct(&self, recording: &mut Recording) {
        let Recording { steps, containers, changes, .. } = recording;
        changes.retain(|change| {
            let Some(step) = steps.get(change.step) else { return false };
            let statement = self.at(step);
            if containers[change.container].has_shared_rows && !change.is_initial {
                let targets = statement.assigned(step);
                return targets.is_empty() || targets.iter().any(|it| it.key == change.key);
            }
            !statement.mentions("delete") && !statement.mentions("free")
        });
        let mut unseen = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let Some(last) = self.finishing_step(steps, index) else { continue };
            let seen = &changes[changes.partition_point(|change| change.step < index)
                ..changes.partition_point(|change| change.step <= last)];
            for Element { container, key, value } in self.at(step).assigned(step) {
                let is_same = |change: &Change| change.container == container && change.key == key;
                if !seen.iter().any(|change| is_same(change) && !change.is_initial) {
                    let value = Value::of(value);
                    unseen.push(Change { step: index, container, key, value, is_initial: false });
                }
            }
        }
        changes.extend(unseen);
        changes.sort_by_key(|change| change.step);
    }

    /// The last step of the statement at step `first`. There is none if it is interrupted by a
    /// call or a crash, or comes back to its first line to finish.
    fn finishing_step(&self, steps: &[Step], first: usize) -> Option<usize> {
        let step = &steps[first];
        let rest = step.line + 1..=self.at(step).last_line;
        let is_inside = |other: &&Step| other.depth == step.depth && rest.contains(&other.line);
        let last = first + steps[first + 1..].iter().take_while(is_inside).count();
        let next = steps.get(last + 1)?;
        let comes_back = last > first && next.depth == step.depth && next.line == step.line;
        (next.depth <= step.depth && !comes_back).then_some(last)
    }
}

impl Statement {
    pub fn mentions(&self, word: &str) -> bool {
        self.tokens.iter().any(|token| token == word)
    }

    pub fn mentions_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.mentions(word))
    }

    pub fn is_loop(&self) -> bool {
        self.tokens.iter().take(2).any(|token| token == "for" || token == "while")
    }

    pub fn is_condition(&self) -> bool {
        self.tokens.iter().take(3).any(|token| token == "if" || token == "elif")
    }

    /// Whether it only takes the length of a list.
    pub fn measures(&self) -> bool {
        self.mentions_any(&["len", "length", "size"])
            && !self.mentions_any(&["min", "max", "if", "?"])
    }

    /// Whether it takes the smaller or the larger of two values.
    pub fn compares(&self) -> bool {
        self.mentions("min") || self.mentions("max")
    }

    /// Whether it assigns to the variable called `name`.
    pub fn sets(&self, name: &str) -> bool {
        // In Python, several may stand before one `=`.
        let after = |index: usize| self.tokens[index + 1..].chunks(2).find(|pair| pair[0] != ",");
        let places = self.tokens.iter().enumerate().filter(|(_, token)| *token == name);
        places.filter_map(|(index, _)| after(index)).any(|next| ASSIGNMENTS.contains(&&*next[0]))
    }

    /// Whether it adds to what a place holds, or takes from it.
    pub fn accumulates(&self) -> bool {
        self.mentions("+=") || self.mentions("-=")
    }

    /// The words whose values it may use, other than as indices.
    pub fn operands(&self) -> impl Iterator<Item = &str> {
        let mut depth = 0;
        self.tokens.iter().enumerate().filter_map(move |(index, token)| {
            depth += i32::from(token == "[") - i32::from(token == "]");
            let is_set = self.tokens.get(index + 1).is_some_and(|next| next == "=");
            (depth == 0 && !is_set).then_some(token.as_str())
        })
    }

    /// Whether it stores a number as it is written, such as the 1 beside the goal.
    pub fn stores_literal(&self) -> bool {
        let is_literal =
            |token: &String| token == "-" || token == ";" || token.parse::<u8>().is_ok();
        !self.targets.is_empty() && self.tokens[self.value..].iter().all(is_literal)
    }

    /// Whether it assigns to a place in a list something that depends on a list or on a choice.
    pub fn computes(&self) -> bool {
        let is_computing = |token: &String| ["[", "min", "max"].contains(&token.as_str());
        !self.targets.is_empty() && self.tokens[self.value..].iter().any(is_computing)
    }

    /// The places in lists that it names at `step`.
    pub fn elements<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = Element<'a>> {
        (0..self.tokens.len()).filter_map(|start| element(&self.tokens[start..], step))
    }

    /// Those of its elements that it doesn't assign to.
    pub fn reads<'a>(&'a self, step: &'a Step) -> impl Iterator<Item = Element<'a>> {
        let starts = (0..self.tokens.len()).filter(|start| !self.targets.contains(start));
        starts.filter_map(|start| element(&self.tokens[start..], step))
    }

    /// The places that it is sure to assign to at `step`.
    fn assigned<'a>(&'a self, step: &'a Step) -> Vec<Element<'a>> {
        let holds = |guard: &Vec<String>| evaluate(guard, step).is_some_and(|value| value != 0);
        if self.targets.is_empty() || !self.guards.iter().all(holds) {
            return Vec::new();
        }
        self.targets.iter().filter_map(|&start| element(&self.tokens[start..], step)).collect()
    }

    /// Reads any conditions, and then a chain of assignments such as `a[i] = b[j] = …`.
    fn find_targets(&mut self, is_python: bool) -> Option<()> {
        let tokens = &self.tokens;
        let mut at = 0;
        loop {
            match tokens.get(at)?.as_str() {
                "{" | "}" | "else" | ":" | "return" => at += 1,
                "if" | "elif" if is_python => {
                    let colon = at + tokens[at..].iter().position(|token| token == ":")?;
                    self.guards.push(tokens[at + 1..colon].to_vec());
                    at = colon;
                }
                keyword @ ("if" | "for") if !is_python => {
                    let end = closing(tokens, at + 1)?;
                    let mut clauses = tokens.get(at + 2..end)?.split(|token| token == ";");
                    self.guards.push(clauses.nth(usize::from(keyword == "for"))?.to_vec());
                    at = end + 1;
                }
                _ => break,
            }
        }
        loop {
            let mut end = at + 1;
            while tokens.get(end)? == "[" {
                end = closing(tokens, end)? + 1;
            }
            if !ASSIGNMENTS.contains(&tokens[end].as_str()) {
                return Some(());
            }
            if end > at + 1 {
                self.targets.push(at);
            }
            at = end + 1;
            self.value = at;
        }
    }
}

/// 1 for a token that opens a bracket, and −1 for one that closes it.
fn nesting(token: &str) -> i32 {
    match token {
        "(" | "[" => 1,
        ")" | "]" => -1,
        _ => 0,
    }
}

/// The index of the bracket that closes the one at `open`.
fn closing(tokens: &[String], open: usize) -> Option<usize> {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate().skip(open) {
        depth += nesting(token);
        if depth == 0 {
            return Some(index);
        }
    }
    None
}

fn is_complete(tokens: &[String], is_python: bool) -> bool {
    let Some(last) = tokens.last() else { return true };
    let is_balanced = tokens.iter().map(|token| nesting(token)).sum::<i32>() <= 0;
    let is_head = ["if", "else", "for", "while"].contains(&tokens[0].as_str()) && last == ")";
    let has_ended =
        if is_python { last != "\\" } else { is_head || [";", "{", "}"].contains(&last.as_str()) };
    is_balanced && has_ended
}

/// The words and operators of a line, up to any comment. A field has the name that its tracer gives
/// it: `self.dp` in Python, and otherwise `dp`.
fn tokens(line: &str, is_python: bool) -> Vec<String> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let comment = if is_python { "#" } else { "//" };
    let mut rest = line.split(comment).next().unwrap_or_default().trim();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some(field) = rest.strip_prefix("this.").or(rest.strip_prefix("this->")) {
            rest = field;
            continue;
        }
        let length = if is_word(first) {
            let owner = if rest.starts_with("self.") { "self.".len() } else { 0 };
            rest[owner..].find(|c| !is_word(c)).map_or(rest.len(), |length| owner + length)
        } else if PAIRS.iter().any(|pair| rest.starts_with(pair)) {
            2
        } else {
            first.len_utf8()
        };
        tokens.push(rest[..length].into());
        rest = rest[length..].trim_start();
    }
    tokens
}

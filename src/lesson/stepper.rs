//! Moving through a method's steps in both directions.
//!
//! The methods only run forwards, so going back means running again from the start. One bookmark a
//! little before the current step makes a series of single steps back cheap.

use super::{CallTree, Machine, Mark, Method, Regret, Step, TooLong};
use crate::dungeon::{Grid, Pos};
use crate::solver::{Required, Route, Table};

/// How many steps before the current one the bookmark lies. So few are repeated in no time.
const BOOKMARK_DISTANCE: u64 = 100_000;

/// A method's run on one dungeon, stopped at some step.
pub struct Stepper {
    method: Method,
    grid: Grid,
    state: State,
    bookmark: Option<State>,
    /// The number of steps in the whole run, once that is known.
    length: Option<Result<u64, TooLong>>,
}

struct State {
    machine: Box<dyn Machine>,
    taken: u64,
    last: Option<Step>,
}

impl State {
    fn start(method: Method, grid: &Grid) -> Self {
        Self { machine: method.start(grid), taken: 0, last: None }
    }

    fn duplicate(&self) -> Self {
        Self { machine: self.machine.duplicate(), ..*self }
    }
}

impl Stepper {
    pub fn new(method: Method, grid: &Grid) -> Self {
        Self {
            method,
            grid: grid.clone(),
            state: State::start(method, grid),
            bookmark: None,
            length: method.length(grid),
        }
    }

    pub fn method(&self) -> Method {
        self.method
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn taken(&self) -> u64 {
        self.state.taken
    }

    pub fn last(&self) -> Option<&Step> {
        self.state.last.as_ref()
    }

    pub fn length(&self) -> Option<Result<u64, TooLong>> {
        self.length
    }

    /// Takes the length from a run made elsewhere.
    pub fn learn_length(&mut self, length: Result<u64, TooLong>) {
        self.length = Some(length);
    }

    /// The furthest step that can be reached.
    pub fn horizon(&self) -> u64 {
        self.length.and_then(Result::ok).unwrap_or(TooLong::LIMIT)
    }

    pub fn is_finished(&self) -> bool {
        self.length == Some(Ok(self.taken()))
    }

    /// Moves towards step `target`, doing at most `budget` steps of work.
    pub fn seek(&mut self, target: u64, budget: u64) {
        let target = target.min(self.horizon());
        if target < self.taken() {
            self.bookmark = self.bookmark.take().filter(|bookmark| bookmark.taken <= target);
            self.state = self
                .bookmark
                .as_ref()
                .map_or_else(|| State::start(self.method, &self.grid), State::duplicate);
        }
        let stop = target.min(self.taken().saturating_add(budget));
        if stop == target && target - self.taken() > 2 * BOOKMARK_DISTANCE {
            self.run_to(target - BOOKMARK_DISTANCE);
            self.bookmark = Some(self.state.duplicate());
        }
        self.run_to(stop);
    }

    fn run_to(&mut self, stop: u64) {
        let (taken, last) = self.state.machine.run(&self.grid, stop - self.taken());
        self.state.taken += taken;
        self.state.last = last.or(self.state.last);
        if self.taken() < stop {
            self.length = Some(Ok(self.taken()));
        }
    }

    pub fn answer(&self) -> Required {
        self.state.machine.answer()
    }

    pub fn mark(&self, pos: Pos) -> Option<Mark> {
        self.state.machine.mark(pos)
    }

    pub fn stack(&self) -> Vec<Pos> {
        self.state.machine.stack()
    }

    pub fn call_tree(&self) -> Option<&CallTree> {
        self.state.machine.call_tree()
    }

    pub fn best_path(&self) -> &[Pos] {
        self.state.machine.best_path()
    }

    /// The method's own route, once it has finished.
    pub fn route(&self) -> Option<Route> {
        if self.is_finished() { self.state.machine.route(&self.grid) } else { None }
    }

    /// Where a finished `forward` went wrong, if it did.
    pub(super) fn regret(&self, table: &Table) -> Option<Regret> {
        let kept = |pos: Pos| match self.mark(pos)? {
            Mark::Pair(pair) => pair,
            _ => None,
        };
        if self.is_finished() { Regret::find(&self.grid, table, &kept) } else { None }
    }
}

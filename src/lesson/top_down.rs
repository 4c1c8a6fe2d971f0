//! `recursive` and `memo`: the recurrence from the start, on a stack of our own so that no dungeon
//! is too deep for it.

use std::collections::VecDeque;

use super::{Machine, Mark, Slots, Step, StepKind, Visits};
use crate::dungeon::{Direction, Grid, Pos};
use crate::solver::{Required, Route};

const EXITS: [Direction; 2] = [Direction::Right, Direction::Down];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cache {
    Off,
    On,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallKind {
    First,
    /// The cell has been solved before, and is solved again.
    Repeated,
    Cached,
}

/// One call in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MadeCall {
    pub pos: Pos,
    pub kind: CallKind,
    /// What it has returned, or `None` while it waits for its own calls.
    pub result: Option<Required>,
}

/// The calls made so far. A call's depth in the tree is its cell's number of moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CallTree {
    /// The last few calls, in the order that they were made.
    pub latest: VecDeque<MadeCall>,
    pub calls: u64,
    /// How many calls were repeated or cached.
    pub again: u64,
}

impl CallTree {
    const KEPT: usize = 40;

    fn note(&mut self, pos: Pos, kind: CallKind) {
        if self.latest.len() == Self::KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(MadeCall { pos, kind, result: None });
        self.calls += 1;
        self.again += u64::from(kind != CallKind::First);
    }

    fn note_result(&mut self, pos: Pos, result: Required) {
        if let Some(call) = self.latest.iter_mut().rfind(|call| call.pos == pos) {
            call.result = Some(result);
        }
    }
}

#[derive(Clone, Copy)]
struct Call {
    pos: Pos,
    value: i32,
    exits: [Required; 2],
    cached: [bool; 2],
    exits_known: usize,
}

impl Call {
    /// The call for `pos`. None is made for a wall or outside the grid.
    fn new(grid: &Grid, pos: Pos) -> Option<Self> {
        Some(Self {
            pos,
            value: grid.value(pos)?,
            exits: [Required::INFINITE; 2],
            cached: [false; 2],
            exits_known: 0,
        })
    }

    fn learn(&mut self, required: Required) {
        self.exits[self.exits_known] = required;
        self.exits_known += 1;
    }
}

#[derive(Clone)]
pub(super) struct TopDown {
    cache: Cache,
    calls: Vec<Call>,
    /// Each solved cell's result. With the cache off, only the display reads it.
    results: Slots,
    visits: Visits,
    tree: CallTree,
    deepest: usize,
    cached: usize,
}

impl TopDown {
    pub fn new(grid: &Grid, cache: Cache) -> Self {
        let calls: Vec<_> = Call::new(grid, Pos::START).into_iter().collect();
        let mut tree = CallTree::default();
        if let Some(call) = calls.first() {
            tree.note(call.pos, CallKind::First);
        }
        Self {
            cache,
            calls,
            results: Slots::like(grid.size()),
            visits: Visits::new(grid.size()),
            tree,
            deepest: 0,
            cached: 0,
        }
    }
}

impl Machine for TopDown {
    fn step(&mut self, grid: &Grid) -> Option<Step> {
        while let Some(call) = self.calls.last_mut()
            && let Some(&direction) = EXITS.get(call.exits_known)
        {
            let next = call.pos.step(direction);
            if call.pos == grid.size().goal() {
                call.learn(Required::ALIVE);
            } else if self.cache == Cache::On
                && let Some(known) = self.results.get(next)
            {
                call.cached[call.exits_known] = true;
                call.learn(known);
                self.tree.note(next, CallKind::Cached);
                self.tree.note_result(next, known);
            } else if let Some(inner) = Call::new(grid, next) {
                self.calls.push(inner);
                let is_solved = self.results.get(next).is_some();
                self.tree.note(next, if is_solved { CallKind::Repeated } else { CallKind::First });
            } else {
                call.learn(Required::INFINITE);
            }
        }

        self.deepest = self.deepest.max(self.calls.len());
        let Call { pos, value, exits: [right, down], cached, .. } = self.calls.pop()?;
        let required = right.min(down).before(value);
        if let Some(caller) = self.calls.last_mut() {
            caller.learn(required);
        }
        self.results.set(pos, required);
        self.tree.note_result(pos, required);
        match self.cache {
            Cache::On => self.cached += 1,
            Cache::Off => self.visits.add(pos),
        }
        Some(Step { pos, value, kind: StepKind::Backward { right, down, cached } })
    }

    fn answer(&self) -> Required {
        self.results.read(Pos::START)
    }

    fn mark(&self, pos: Pos) -> Option<Mark> {
        match self.cache {
            Cache::On => self.results.get(pos).map(Mark::Required),
            Cache::Off => Some(Mark::Solved {
                count: self.visits.get(pos)?,
                required: self.results.get(pos)?,
            }),
        }
    }

    fn memory(&self) -> usize {
        2 * self.deepest + self.cached
    }

    fn route(&self, grid: &Grid) -> Option<Route> {
        Route::through(grid.size(), |pos| self.results.read(pos))
    }

    fn duplicate(&self) -> Box<dyn Machine> {
        Box::new(self.clone())
    }

    fn stack(&self) -> Vec<Pos> {
        self.calls.iter().map(|call| call.pos).collect()
    }

    fn call_tree(&self) -> Option<&CallTree> {
        Some(&self.tree)
    }
}

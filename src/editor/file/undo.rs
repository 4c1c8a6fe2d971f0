//! Undo and redo.

use super::change::Change;
use super::history::UndoWay;
use super::{FileUpdate, OpenFile};
use crate::editor::Host;
use crate::editor::effect::Effect;
use crate::editor::jobs::{Job, Purpose};
use crate::editor::level::NewCells;

impl OpenFile {
    /// Takes the step now if it is quick, and otherwise starts a job that works out its cells.
    pub(super) fn undo_or_redo(&mut self, way: UndoWay, host: &Host) -> Effect {
        let changes = self.history.next(way).map_or(&[][..], |step| &step.changes);
        // After any other change, the index might stand for another level.
        let first = changes.iter().find(|change| !matches!(change, Change::Header(_)));
        if let Some(Change::Level(index, difference)) = first
            && let document = self.levels[*index].document()
            && let cost = difference.cells.cost(document.grid())
            && host.is_slow(cost)
        {
            let (snapshot, cells) = (document.snapshot(), difference.cells.clone());
            let job = Job::start(host, cost, move |progress| {
                let solved = snapshot.solve(cells.across(snapshot.grid()), progress);
                solved.map_or(Effect::None, |cells| FileUpdate::Step(way, cells).into())
            });
            let name = if way == UndoWay::Undo { "Undo" } else { "Redo" };
            return Effect::Wait(Purpose::Command(name), job);
        }
        self.take_step(way, None)
    }

    /// Undoes or redoes one step. `ready` has its cells, if they have been worked out already.
    pub(super) fn take_step(&mut self, way: UndoWay, ready: Option<NewCells>) -> Effect {
        let revision = self.level().document().revision();
        let mut history = std::mem::take(&mut self.history);
        let mut effect = Effect::None;
        if let Some(step) = history.step(way) {
            let (index, place) = if way == UndoWay::Undo { step.before } else { step.after };
            self.apply(&mut step.changes, index, ready);
            effect = self.levels[self.current].return_to(place, revision);
        }
        self.history = history;
        effect
    }
}

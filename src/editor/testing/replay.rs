//! Stepping through a trace.

use crate::editor::{LessonAction, Playback, Revision};
use crate::trace::{Step, Trace, Write};

/// A trace, and how far the user has stepped through it.
pub struct Replay {
    id: Revision,
    trace: Trace,
    mistake: Option<usize>,
    /// The number of steps that have run.
    taken: usize,
    playback: Playback,
}

impl Replay {
    /// A replay that has stopped at the mistake, or with none at the end.
    pub(super) fn new(trace: Trace) -> Self {
        let mistake = trace.stop();
        let taken = mistake.map_or(trace.steps.len(), |step| step + 1);
        Self { id: Revision::next(), trace, mistake, taken, playback: Playback::default() }
    }

    /// An id that tells it from any other.
    pub fn id(&self) -> Revision {
        self.id
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    /// The index of the step at which the solution goes wrong, if that is known.
    pub fn mistake(&self) -> Option<usize> {
        self.mistake
    }

    pub fn taken(&self) -> usize {
        self.taken
    }

    pub fn playback(&self) -> Playback {
        self.playback
    }

    /// The index of the step that has just run.
    pub fn index(&self) -> Option<usize> {
        self.taken.checked_sub(1)
    }

    /// The step that has just run.
    pub fn step(&self) -> Option<&Step> {
        self.trace.steps.get(self.index()?)
    }

    /// What that step wrote to the table.
    pub fn writes(&self) -> &[Write] {
        match (&self.trace.table, self.index()) {
            (Some(table), Some(index)) => table.writes_of(index),
            _ => &[],
        }
    }

    /// The number of steps after which `line` has next run, going round at the end.
    pub fn next_run_of(&self, line: usize) -> Option<usize> {
        let steps = &self.trace.steps;
        let mut indices = (self.taken..steps.len()).chain(0..self.taken);
        indices.find(|&index| steps[index].line == line).map(|index| index + 1)
    }

    pub(super) fn act(&mut self, action: &LessonAction) {
        let taken = self.taken as u64;
        match *action {
            LessonAction::GoTo(step) => self.go_to(step),
            LessonAction::StepBy(steps) => self.go_to(taken.saturating_add_signed(steps)),
            LessonAction::GoToEnd => self.go_to(u64::MAX),
            LessonAction::TogglePlayback if self.playback.is_playing() => self.pause(),
            LessonAction::TogglePlayback => {
                self.go_to(if self.is_at_end() { 1 } else { taken + 1 });
                self.playback.play();
            }
            LessonAction::SetSpeed(speed) => self.playback.set_speed(speed),
            LessonAction::Elapse(seconds) => self.elapse(seconds),
            _ => {}
        }
    }

    pub(super) fn pause(&mut self) {
        self.playback.pause();
    }

    fn is_at_end(&self) -> bool {
        self.taken == self.trace.steps.len()
    }

    fn go_to(&mut self, taken: u64) {
        self.pause();
        self.taken = taken.min(self.trace.steps.len() as u64) as usize;
    }

    /// Plays on, as far as the mistake if that is still to come, and otherwise to the end.
    fn elapse(&mut self, seconds: f64) {
        let mistake = self.mistake.filter(|&step| step >= self.taken);
        let limit = mistake.map_or(self.trace.steps.len(), |step| step + 1);
        self.taken = limit.min(self.taken + self.playback.elapse(seconds) as usize);
        if self.taken == limit {
            self.pause();
        }
    }
}

//! The handles by which the benchmarks and the tests drive the real app.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Pos2};

use super::App;
use crate::dungeon::{Cell, Contents, Details, Dungeon, Grid, Pack, Pos};
use crate::editor::{Command, FileAction, Host, Picked, Replacement, Status};
use crate::render::View;
use crate::solver::Required;
use crate::storage::recovery::RecoveryWriter;

impl App {
    /// An editor on `levels` that shows no file dialog, and stores only `recovery` files.
    pub fn detached(ctx: &Context, levels: Vec<Dungeon>, recovery: Option<PathBuf>) -> Self {
        let contents = match <[Dungeon; 1]>::try_from(levels) {
            Ok([dungeon]) => dungeon.into(),
            Err(levels) => Contents::Pack(Pack { details: Details::default(), levels }),
        };
        let waker = Self::waker(ctx);
        let writer =
            recovery.map(|folder| Arc::new(RecoveryWriter::new(Some(folder), waker.clone())));
        let host = Host::new(None, writer, Arc::new(|_| Picked::Unavailable), waker);
        let mut app = Self::new(ctx, host, Vec::new());
        app.workspace.open_untitled(contents);
        app
    }

    /// Changes a value in every level, as a kind's dialog does, and returns the last level's answer.
    pub fn rebalance(&mut self, from: Cell, to: Cell) -> Required {
        self.workspace.apply(FileAction::Replace(Replacement::of_value(from, to)));
        let levels = self.workspace.file().levels();
        levels[levels.len() - 1].document().answer()
    }

    /// Switches to the Survival view.
    pub fn show_survival(&mut self) {
        self.workspace.apply(Command::View(View::Survival));
    }

    /// What a click would make of the answer, once that is known.
    pub fn what_if(&self) -> Option<Required> {
        match self.workspace.level().design()?.analysis().what_if() {
            Status::Ready(Some(what_if)) => Some(what_if.answer),
            _ => None,
        }
    }

    /// The cells on show.
    pub fn grid(&self) -> &Grid {
        self.workspace.grid()
    }

    /// Where the middle of a cell is drawn.
    pub fn screen_from_cell(&self, pos: Pos) -> Pos2 {
        self.canvas.lens(&self.workspace).center(pos)
    }
}

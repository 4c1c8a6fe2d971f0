//! The handles by which the benchmarks and the tests drive the real app.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Pos2};

use super::App;
use crate::dungeon::{Cell, Contents, Details, Dungeon, Grid, Pack, Pos};
use crate::editor::{Action, Command, Host, Picked};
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
        let mut host = Host::detached(Arc::new(|_| Picked::Unavailable), Self::waker(ctx));
        if recovery.is_some() {
            host.recovery = Arc::new(RecoveryWriter::new(recovery, Self::waker(ctx)));
        }
        let mut app = Self::new(ctx, host, Vec::new());
        app.workspace.open_untitled(contents);
        app
    }

    /// Changes a value in every level, as a kind's dialog does, and returns the last level's answer.
    pub fn rebalance(&mut self, from: Cell, to: Cell) -> Required {
        self.workspace.replace_everywhere(from, to);
        let levels = self.workspace.file().levels();
        levels[levels.len() - 1].document.answer()
    }

    /// Switches to the Survival view.
    pub fn show_survival(&mut self) {
        self.workspace.apply(Action::Run(Command::View(View::Survival)));
    }

    /// What a click would make of the answer, once that is known.
    pub fn what_if(&self) -> Option<Required> {
        Some(self.workspace.level().answers.what_if.ready()?.as_ref()?.answer)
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

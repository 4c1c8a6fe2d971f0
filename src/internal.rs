//! What the binary and the benchmarks need. It is no part of the API, and may change at any time.

use std::process::ExitCode;

use crate::authoring::Fit;
use crate::dungeon::{Dungeon, Grid, Hp};
use crate::lesson::{Method, Stepper};
use crate::progress::Progress;
use crate::solver::{Rules, Table};

#[cfg(feature = "gui")]
pub use crate::ui::{App, open_window};

/// Runs the subcommand on the command line, or else the window.
pub fn main() -> ExitCode {
    #[cfg(not(feature = "gui"))]
    let open_window = |_| Err("this build has no window; see --help for the subcommands".into());
    crate::cli::main(open_window)
}

/// A table that is solved, now and later, with no wider instructions than AVX2.
pub fn held_to_avx2(grid: &Grid, max_hp: Option<Hp>) -> Table {
    Table::held_to_avx2(grid, Rules::new(max_hp))
}

/// Opens the `table` method on `grid`, and jumps to each of `steps` in turn. Returns the last reached.
pub fn scrub(grid: &Grid, steps: &[u64]) -> u64 {
    let mut stepper = Stepper::new(Method::Table, grid);
    for &step in steps {
        stepper.seek(step, u64::MAX);
    }
    stepper.taken()
}

/// The level's cells, fitted to its intent with its kinds, if that can be done.
pub fn fit(level: &Dungeon) -> Option<Grid> {
    Fit::of(level, false)?.apply(&level.grid, &Progress::default()).ok()
}

//! What the binary and the benchmarks need. It is no part of the API, and may change at any time.

use std::process::ExitCode;

use crate::authoring::{Recipe, generate};
use crate::dungeon::{Grid, Hp, Size};
use crate::lesson::{Method, Stepper};
use crate::progress::Progress;

pub use crate::ui::App;

/// Runs the subcommand on the command line, or else the window.
pub fn main() -> ExitCode {
    crate::cli::main(crate::ui::open_window)
}

/// Opens the `table` method on `grid`, and jumps to each of `steps` in turn. Returns the last reached.
pub fn scrub(grid: &Grid, steps: &[u64]) -> u64 {
    let mut stepper = Stepper::new(Method::Table, grid);
    steps.iter().for_each(|&step| stepper.seek(step, u64::MAX));
    stepper.taken()
}

/// Generates a dungeon that has one solution and defeats greedy play.
pub fn generate_puzzle(size: Size, hp: Hp, seed: u64) -> Option<Grid> {
    generate(
        Recipe { size, hp, wall_percent: 10, seed, unique: true, tricky: true },
        &Progress::default(),
    )
    .ok()
}

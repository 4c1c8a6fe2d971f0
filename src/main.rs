//! The window, or a subcommand.
//!
//! On Windows this stays a console program: a GUI one would lose the subcommands' output.

fn main() -> std::process::ExitCode {
    dungeonlab::internal::main()
}

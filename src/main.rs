//! The window, or a subcommand.
//!
//! On Windows this is a console program, since a script wouldn't wait for any other. Explorer and
//! the Start menu get `windowed.rs`.

fn main() -> std::process::ExitCode {
    dungeonlab::internal::main()
}

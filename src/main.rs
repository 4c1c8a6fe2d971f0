//! x
fn main() -> std::process::ExitCode {
    dungeonlab::cli::main(|_| Ok(()))
}

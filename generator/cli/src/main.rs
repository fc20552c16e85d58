//! The `faultbook` command.

fn main() -> std::process::ExitCode {
    faultbook_cli::main("faultbook")
}

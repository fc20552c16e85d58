//! Runs the `faultbook` command line from this checkout.

fn main() -> std::process::ExitCode {
    faultbook_cli::main("cargo run -p generator --")
}

//! The `faultbook` command.

/// A large catalog is millions of small strings, on which the system's allocator spends a quarter of
/// the run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    faultbook_cli::main("faultbook")
}

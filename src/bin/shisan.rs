//! The tools.

fn main() -> std::process::ExitCode {
    shisan::cli::main()
}

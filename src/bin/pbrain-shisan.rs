//! The engine, for Gomocup managers and GUIs.

fn main() -> std::process::ExitCode {
    shisan::protocol::main()
}

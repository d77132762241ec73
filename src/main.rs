//! The `beigebox` command, with the programs that ship with it.

fn main() -> std::process::ExitCode {
    beigebox::main([])
}

//! A real terminal, 80×24, in a private tmux server.

use std::process::Command;

use tempfile::TempDir;

use crate::support::eventually;

pub struct Tmux(pub TempDir);

impl Tmux {
    /// Runs a line of shell, in a new folder.
    pub fn shell(line: &str) -> Self {
        let tmux = Self(tempfile::tempdir().unwrap());
        tmux.call(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", line]);
        tmux
    }

    pub fn call(&self, args: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.current_dir(self.0.path()).env("HOME", self.0.path()).env("LC_ALL", "C.UTF-8");
        command.args(["-u", "-f", "/dev/null", "-S", "socket"]).args(args);
        let output = command.output().expect("tmux, which `make test` installs");
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    pub fn keys(&self, keys: &str) {
        self.call(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
    }

    #[track_caller]
    pub fn expect(&self, text: &str) -> String {
        eventually(|| {
            let screen = self.call(&["capture-pane", "-p"]);
            if screen.contains(text) { Ok(screen) } else { Err(screen) }
        })
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.call(&["kill-server"]);
    }
}

//! A caller at the far end of a real pipe or socket.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use tempfile::TempDir;

use crate::support::{Running, eventually, put};

pub struct Caller {
    keys: Option<Box<dyn Write + Send>>,
    seen: Arc<Mutex<Vec<u8>>>,
    /// How much of that has been expected already.
    passed: usize,
    reader: JoinHandle<()>,
    process: Option<Running>,
}

impl Caller {
    pub fn new(mut screen: impl Read + Send + 'static, keys: impl Write + Send + 'static) -> Self {
        let seen = Arc::<Mutex<Vec<u8>>>::default();
        let (shared, mut buffer) = (seen.clone(), [0; 4096]);
        let reader = std::thread::spawn(move || {
            while let Ok(count @ 1..) = screen.read(&mut buffer) {
                shared.lock().unwrap().extend(&buffer[..count]);
            }
        });
        Self { keys: Some(Box::new(keys)), seen, passed: 0, reader, process: None }
    }

    pub fn on(socket: TcpStream) -> Self {
        socket.set_nodelay(true).unwrap();
        Self::new(socket.try_clone().unwrap(), socket)
    }

    /// On the standard input and output of a command.
    pub fn of(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let caller = Self::new(child.stdout.take().unwrap(), child.stdin.take().unwrap());
        Self { process: Some(Running(child)), ..caller }
    }

    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.keys.as_mut().unwrap().write_all(keys.as_ref()).unwrap();
        self
    }

    pub fn close_input(&mut self) -> &mut Self {
        self.keys = None;
        self
    }

    /// Waits for bytes that come after those last expected.
    #[track_caller]
    pub fn expect(&mut self, wanted: impl AsRef<[u8]>) -> &mut Self {
        let wanted = wanted.as_ref();
        let found = eventually(|| {
            let (has_ended, seen) = (self.reader.is_finished(), self.bytes());
            let at = seen[self.passed..].windows(wanted.len()).position(|run| run == wanted);
            let failure = || format!("no {} in:\n{}", wanted.escape_ascii(), self.text());
            assert!(at.is_some() || !has_ended, "{}", failure());
            at.ok_or_else(failure)
        });
        self.passed += found + wanted.len();
        self
    }

    #[track_caller]
    pub fn expect_end(&mut self) -> &mut Self {
        eventually(|| if self.reader.is_finished() { Ok(()) } else { Err(self.text()) });
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.seen.lock().unwrap().clone()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes()).into()
    }

    pub fn process(&mut self) -> &mut Running {
        self.process.as_mut().unwrap()
    }

    #[track_caller]
    pub fn status(&mut self) -> i32 {
        self.expect_end().process().status()
    }

    /// In Wheel of Misfortune on a [`wheel_disk`], gets as far as guessing.
    pub fn spin(&mut self) -> &mut Self {
        self.expect("Your choice").send("3").expect("to spin").send("\r").expect("GUESS or QUIT?")
    }

    /// Waits to be told of a win, and returns how much.
    pub fn winnings(&mut self) -> u32 {
        let text = self.expect("You win $").expect(".").text();
        text.rsplit_once("You win $").unwrap().1.split('.').next().unwrap().parse().unwrap()
    }
}

impl Running {
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[track_caller]
    pub fn status(&mut self) -> i32 {
        let status = eventually(|| self.0.try_wait().unwrap().ok_or("it is still running".into()));
        status.code().expect("an exit, not a signal")
    }
}

/// A home whose drive C, `c`, has only GIRAFFE for Wheel of Misfortune's third topic.
pub fn wheel_disk() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    put(home.path(), "c/WHEEL/WORD3.LST", "GIRAFFE\n".repeat(60));
    home
}

pub fn door32(name: &str, link: &str, minutes: u32, ansi: bool) -> String {
    format!("{link}\n115200\nAny BBS\n1\n{name}\n\n20\n{minutes}\n{}\n1\n", u8::from(ansi))
}

pub fn read(home: &TempDir, name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(home.path().join(name)).unwrap()).into()
}

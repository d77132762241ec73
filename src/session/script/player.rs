//! Plays a script against a session, all at once or a slice of time at a go.

use std::io::Write;
use std::time::Duration;

use super::{Script, Step};
use crate::Problem;
use crate::session::Session;

pub(crate) struct Player {
    script: Script,
    next: usize,
    /// When the `wait` or `expect` under way runs out.
    deadline: Option<Duration>,
}

impl Player {
    pub fn new(script: Script) -> Self {
        Self { script, next: 0, deadline: None }
    }

    /// Plays until the script ends, which gives true, or the session's time reaches `until`.
    pub fn play(
        &mut self,
        session: &mut Session,
        until: Duration,
        out: &mut dyn Write,
    ) -> Result<bool, Problem> {
        while let Some((line, step)) = self.script.steps.get(self.next) {
            let failed = |cause| Problem::at(&self.script.name, *line, cause);
            match step {
                Step::Do(command) => {
                    if let Some(printed) = session.apply(command).map_err(failed)? {
                        let written = writeln!(out, "{printed}");
                        written.map_err(|error| failed(format!("cannot print: {error}")))?;
                    }
                }
                Step::Wait(time) => {
                    let deadline = *self.deadline.get_or_insert(session.elapsed() + *time);
                    session.advance_to(deadline.min(until));
                    if until < deadline {
                        return Ok(false);
                    }
                }
                Step::Offline(patience) => {
                    let deadline = *self.deadline.get_or_insert(session.elapsed() + *patience);
                    while !session.has_hung_up() && session.step(deadline.min(until)) {}
                    match session.has_hung_up() {
                        true => session.catch_up(deadline),
                        false if until < deadline => return Ok(false),
                        false => return Err(failed(format!("no call ended within {patience:?}"))),
                    }
                }
                Step::Expect(text, patience) => {
                    let deadline = *self.deadline.get_or_insert(session.elapsed() + *patience);
                    match watch_for(session, text, deadline.min(until)) {
                        true => session.catch_up(deadline),
                        false if until < deadline => return Ok(false),
                        false => {
                            let screen = session.screen();
                            let cause = format!("{text:?} did not appear within {patience:?}");
                            return Err(failed(format!("{cause}. The screen shows:\n{screen}")));
                        }
                    }
                }
            }
            (self.next, self.deadline) = (self.next + 1, None);
        }
        Ok(true)
    }
}

/// Looks after every event that changes the screen, so the moment found depends on nothing else.
fn watch_for(session: &mut Session, text: &str, limit: Duration) -> bool {
    let mut seen = None;
    loop {
        let revision = Some(session.revision());
        if std::mem::replace(&mut seen, revision) != revision && session.shows(text) {
            return true;
        }
        if !session.step(limit) {
            return false;
        }
    }
}

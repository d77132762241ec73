//! The two questions that every door asks. Their wording and colours are the door's own.

use super::{Door, Field};
use crate::Result;

/// How a caller gives a yes or a no, and sees it given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// One key, which is echoed as `Yes` or `No` and a new line.
    Word,
    /// One key, which is echoed as `Y` or `N`; Enter shows nothing.
    Key,
    /// One key, and no echo.
    Silent,
    /// A line, so that an Enter typed from habit never lands on the next question.
    Line,
}

impl Door {
    /// Waits for yes or no. Enter alone means `usual`.
    ///
    /// ```
    /// use beigebox::kit::door::{Door, Reply};
    /// use beigebox::{Pc, Result};
    ///
    /// async fn play(door: &mut Door) -> Result<()> {
    ///     door.out().text("Read the rules (y/N)? ");
    ///     if door.confirm(false, Reply::Word).await? {
    ///         door.out().line("There are none.").text("Press any key...");
    ///         door.read_on().await?;
    ///     }
    ///     Ok(())
    /// }
    /// # let main = async |pc: Pc| Door::run(&pc, "Door", play).await;
    /// # let mut pc = beigebox::Harness::with([beigebox::Program::new("it", main).door(&[])], "run it");
    /// # pc.expect("(y/N)?").key("Y").expect("(y/N)? Yes").expect("any key...").key("Space");
    /// # assert_eq!(pc.expect("NO CARRIER").ending(), Some(Ok(())));
    /// ```
    pub async fn confirm(&mut self, usual: bool, reply: Reply) -> Result<bool> {
        let key = match reply {
            Reply::Line => self.read_line(Field::new(8)).await?.trim().chars().next(),
            _ => Some(self.key_among("\nYN").await?).filter(|&key| key != '\n'),
        };
        let is_yes = key.map_or(usual, |key| key.eq_ignore_ascii_case(&'Y'));
        match reply {
            Reply::Word => _ = self.out.line(if is_yes { "Yes" } else { "No" }),
            Reply::Key => _ = self.out.text(&String::from_iter(key)),
            Reply::Silent | Reply::Line => {}
        }
        Ok(is_yes)
    }

    /// Waits for any key, and starts a new line.
    pub async fn any_key(&mut self) -> Result<()> {
        self.key().await?;
        self.out.text("\n");
        Ok(())
    }

    /// [Shows](Door::show) what has been written, which should end in a prompt, and then waits for
    /// [any key](Door::any_key). A key that comes sooner cuts it short, and no other is needed.
    pub async fn read_on(&mut self) -> Result<()> {
        if self.show(|_| true).await?.is_some() { Ok(()) } else { self.any_key().await }
    }
}

//! Dates as GAMEDATA has them.

use std::fmt;

use beigebox::DateTime;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Day {
    /// Days from a fixed day long ago, for telling how far apart two are.
    pub fn ordinal(self) -> i64 {
        // Years start in March, which puts the leap day last.
        let year = i64::from(self.year) - i64::from(self.month < 3);
        let month = (i64::from(self.month) + 9) % 12;
        year * 365 + year / 4 - year / 100
            + year / 400
            + (153 * month + 2) / 5
            + i64::from(self.day)
    }
}

impl From<DateTime> for Day {
    fn from(date: DateTime) -> Self {
        Self { year: date.year, month: date.month, day: date.day }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(' ');
        let month = months.nth(usize::from(self.month.saturating_sub(1))).unwrap_or("?");
        f.pad(&format!("{} {month} {:02}", self.day, self.year % 100))
    }
}

//! Dates as WHEEL.DAT has them.

use std::fmt;

use beigebox::DateTime;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    year: u16,
    month: u8,
    day: u8,
}

impl Day {
    /// Month first, or year first if that has four digits. Two-digit years start at 1980.
    pub fn parse(text: &str) -> Option<Self> {
        let parts: Vec<_> = text.trim().split(['-', '/']).collect();
        let (year, month, day) = match parts[..] {
            [year, month, day] if year.len() == 4 => (year, month, day),
            [month, day, year] => (year, month, day),
            _ => return None,
        };
        let year = match (year.len(), year.parse().ok()?) {
            (2, short @ 80..) => 1900 + short,
            (2, short) => 2000 + short,
            (4, year) => year,
            _ => return None,
        };
        let (month, day) = (month.parse().ok()?, day.parse().ok()?);
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(Self { year, month, day })
    }

    pub fn first_of_month(self) -> Self {
        Self { day: 1, ..self }
    }

    /// Negative if `other` is in a later month.
    pub fn months_since(self, other: Self) -> i32 {
        let count = |day: Self| i32::from(day.year) * 12 + i32::from(day.month);
        count(self) - count(other)
    }

    /// Such as "April 1990".
    pub fn month_name(self) -> String {
        format!("{} {}", MONTHS[usize::from(self.month) - 1], self.year)
    }
}

impl From<DateTime> for Day {
    fn from(DateTime { year, month, day, .. }: DateTime) -> Self {
        Self { year, month, day }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}-{:02}-{:04}", self.month, self.day, self.year)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_may_be_spelt_in_several_ways_but_not_day_first() {
        for text in ["11-03-1988", "11/3/88", " 1988-11-03"] {
            assert_eq!(Day::parse(text).unwrap().to_string(), "11-03-1988");
        }
        assert_eq!(Day::parse("1-2-26").unwrap().month_name(), "January 2026");
        assert_eq!(["23-11-1988", "11.03.1988", "11-00-1988", ""].map(Day::parse), [None; 4]);
    }
}

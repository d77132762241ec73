//! The calendar.

use chrono::{Datelike, NaiveDateTime, Timelike};

/// A local date and time on the machine's calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct DateTime {
    /// In full, such as 1990.
    pub year: u16,
    /// 1 to 12.
    pub month: u8,
    /// 1 to 31.
    pub day: u8,
    /// 0 to 23.
    pub hour: u8,
    /// 0 to 59.
    pub minute: u8,
    /// 0 to 59.
    pub second: u8,
}

impl DateTime {
    pub(super) fn new(moment: NaiveDateTime) -> Self {
        Self {
            year: moment.year().clamp(0, 9999) as u16,
            month: moment.month() as u8,
            day: moment.day() as u8,
            hour: moment.hour() as u8,
            minute: moment.minute() as u8,
            second: moment.second() as u8,
        }
    }
}

//! Sticks in the launcher, and the mouse as a stick.

mod launcher;

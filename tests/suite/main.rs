//! The tests that go through the public API and the command, as one program to link.

mod adventure;
mod bios;
mod board;
mod door_kit;
mod front;
mod hardware;
mod machine;
mod pads;
mod sound;
mod support;
mod wheel;

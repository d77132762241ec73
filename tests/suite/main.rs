//! The tests that go through the public API and the command, as one program to link.

mod adventure;
mod bios;
mod board;
#[cfg(unix)]
mod door;
mod calls;
mod door_kit;
mod front;
mod hardware;
mod machine;
mod pads;
#[cfg(unix)]
mod serve;
mod scripts;
mod sound;
mod support;
#[cfg(unix)]
mod tmux;
mod wheel;

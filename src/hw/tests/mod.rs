//! The devices alone, to the clock. `tests/suite/hardware` has them on the board.

pub(crate) mod crtc;
mod keyboard;
mod pic;
mod pit;
mod uart;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::clock::Ticks;
use super::gameport::{Gameport, Stick};
use super::keyboard::Keyboard;
use super::pic::Pic;
use super::pit::Pit;
use super::ppi::Ppi;
use super::speaker::Speaker;
use super::uart::Uart;
use super::video::cga::Cga;
use super::video::mda::Mda;
use crate::Chance;

/// Uses a new device at random, stores and restores it, and then uses both copies alike.
fn survives_storage<T>(mut device: T, touch: impl Fn(&mut T, Ticks, u16, u8))
where
    T: Serialize + DeserializeOwned + Clone + PartialEq + Debug,
{
    let mut chance = Chance::new(1);
    let mut traffic = (0..).map(|n| (Ticks(n * 3001), chance.below(16), chance.below(256)));
    let new = device.clone();
    for (now, port, value) in traffic.by_ref().take(200) {
        touch(&mut device, now, port as u16, value as u8);
    }
    assert_ne!(device, new);
    let config = bincode::config::standard();
    let stored = bincode::serde::encode_to_vec(&device, config).unwrap();
    let (mut restored, _) = bincode::serde::decode_from_slice::<T, _>(&stored, config).unwrap();
    for (now, port, value) in traffic.take(20) {
        assert_eq!(restored, device);
        touch(&mut device, now, port as u16, value as u8);
        touch(&mut restored, now, port as u16, value as u8);
    }
}

#[test]
fn every_device_is_plain_data_that_can_be_stored_at_any_moment() {
    survives_storage(Pic::new(), |pic, _, port, value| pic.write(port, value));
    survives_storage(Pit::default(), Pit::write);
    survives_storage(Ppi::new(0x6D, 18), |ppi, _, port, value| ppi.write(port, value));
    survives_storage(Uart::default(), Uart::write);
    survives_storage(Keyboard::default(), |keyboard, now, _, key| keyboard.press(now, key));
    survives_storage(Speaker::default(), |speaker, now, port, _| {
        speaker.listen();
        speaker.drive(now, port % 2 == 0);
    });
    survives_storage(Gameport::default(), |card, now, port, value| {
        let stick = Stick { ohms: [value.into(); 2], pressed: [true, false] };
        card.sticks[usize::from(port % 2)] = Some(stick);
        card.write(now);
    });
    survives_storage(Cga::default(), |cga, now, port, value| {
        cga.scanner.watch(now);
        cga.write(now, port, value);
        cga.write_memory(now, port.into(), &[value]);
    });
    survives_storage(Mda::default(), |mda, now, port, value| {
        mda.scanner.watch(now);
        mda.write(now, port, value);
        mda.scanner.write(now, port.into(), &[value]);
    });
}

//! `INT 09h`: from scan codes to the words in the key ring.

use super::layout::{self, *};
use super::{CAPS_LOCK_ON, NUM_LOCK_ON, from_keyboard, push};
use crate::Pc;
use crate::bios::{PPI_PORT_A, PPI_PORT_B, bda, end_interrupt, timer};
use crate::hw::keyboard::{BREAK, OVERFLOW};

const SHIFT_DOWN: u8 = 0x03;
const CTRL_DOWN: u8 = 0x04;
const ALT_DOWN: u8 = 0x08;
const INSERT_ON: u8 = 0x80;
const INSERT: u8 = 0x52;
const CLEAR_KEYBOARD: u8 = 0x80;

/// Reads the waiting scan code, and lets the keyboard send the next.
///
/// For a program that hooks vector 9 to follow keys going down and up. It must still end the
/// interrupt at the PIC.
pub fn take_scan_code(pc: &Pc) -> u8 {
    let code = pc.port_in(PPI_PORT_A);
    let control = pc.port_in(PPI_PORT_B);
    pc.port_out(PPI_PORT_B, control | CLEAR_KEYBOARD);
    pc.port_out(PPI_PORT_B, control);
    code
}

pub(crate) fn on_interrupt(pc: &Pc) {
    match take_scan_code(pc) {
        OVERFLOW => timer::beep(pc),
        code => act_on(pc, from_keyboard(pc, code)),
    }
    end_interrupt(pc);
}

fn act_on(pc: &Pc, code: u8) {
    let (key, down) = (code & !BREAK, code & BREAK == 0);
    let flags = pc.peek(bda::SHIFT_FLAGS);
    let hold = |bit: u8| pc.poke(bda::SHIFT_FLAGS, if down { flags | bit } else { flags & !bit });
    let lock = |bit: u8| {
        // A lock key that repeats while held must not toggle again.
        let held = pc.peek(bda::LOCKS_HELD);
        pc.poke(bda::LOCKS_HELD, if down { held | bit } else { held & !bit });
        if down && held & bit == 0 {
            pc.poke(bda::SHIFT_FLAGS, flags ^ bit);
        }
    };
    match key {
        RIGHT_SHIFT => hold(0x01),
        LEFT_SHIFT => hold(0x02),
        CTRL => hold(CTRL_DOWN),
        ALT => {
            hold(ALT_DOWN);
            let typed = pc.peek(bda::ALT_ENTRY);
            if !down && typed != 0 {
                pc.poke(bda::ALT_ENTRY, 0);
                push(pc, [typed, 0]);
            }
        }
        SCROLL_LOCK if down && flags & CTRL_DOWN != 0 => pc.poke(bda::BREAK, 0x80),
        SCROLL_LOCK => lock(0x10),
        NUM_LOCK => lock(NUM_LOCK_ON),
        CAPS_LOCK => lock(CAPS_LOCK_ON),
        _ => {
            let Some(cap) = layout::cap(key) else { return };
            let digit = cap.shifted.filter(|shifted| key >= KEYPAD && shifted.is_ascii_digit());
            if let Some(digit) = digit.filter(|_| down && flags & ALT_DOWN != 0) {
                let so_far = pc.peek(bda::ALT_ENTRY);
                return pc.poke(bda::ALT_ENTRY, so_far.wrapping_mul(10).wrapping_add(digit - b'0'));
            }
            let word = translate(cap, flags);
            if key == INSERT && (!down || word == Some([0, INSERT])) {
                lock(INSERT_ON);
            }
            if let Some(word) = word.filter(|_| down) {
                push(pc, word);
            }
        }
    }
}

/// The character and scan code for a key, under the shift flags.
fn translate(cap: &Cap, flags: u8) -> Option<[u8; 2]> {
    let is_set = |bits: u8| flags & bits != 0;
    let is_letter = cap.plain.is_some_and(|plain| plain.is_ascii_alphabetic());
    if (F1..=F10).contains(&cap.code) {
        let banks = [(ALT_DOWN, 0x68), (CTRL_DOWN, 0x5E), (SHIFT_DOWN, 0x54)];
        let first = banks.iter().find(|(bits, _)| is_set(*bits)).map_or(F1, |bank| bank.1);
        return Some([0, first + cap.code - F1]);
    }
    if is_set(ALT_DOWN) {
        return match cap.code {
            0x02..=0x0D => Some([0, cap.code + 0x76]),
            _ => is_letter.then_some([0, cap.code]),
        };
    }
    let lock =
        if cap.code >= KEYPAD { is_set(NUM_LOCK_ON) } else { is_letter && is_set(CAPS_LOCK_ON) };
    let character = match (is_set(CTRL_DOWN), is_set(SHIFT_DOWN) != lock) {
        (true, _) => cap.control,
        (false, true) => cap.shifted,
        (false, false) => cap.plain,
    };
    Some([character?, cap.code])
}

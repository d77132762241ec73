//! The 8259, set up as the BIOS sets it.

use crate::hw::pic::Pic;

fn pic(icw4: u8) -> Pic {
    let mut pic = Pic::new();
    pic.write(0x20, 0x13);
    pic.write(0x21, 0x08);
    pic.write(0x21, icw4);
    pic
}

fn pulse(pic: &mut Pic, lines: u8) {
    pic.set_lines(lines);
    pic.set_lines(0);
}

/// The requests, then the levels in service.
fn registers(pic: &mut Pic) -> [u8; 2] {
    [0x0A, 0x0B].map(|command| {
        pic.write(0x20, command);
        pic.read(0x20)
    })
}

#[test]
fn requests_are_served_from_irq0_down_at_vector_8_plus_n() {
    let mut pic = pic(0x09);
    pulse(&mut pic, 0xFF);
    for vector in 8..16 {
        assert_eq!(pic.acknowledge(), Some(vector));
        pic.write(0x20, 0x20);
    }
    assert_eq!(pic.acknowledge(), None);
}

#[test]
fn a_level_in_service_blocks_itself_and_lower_ones_until_its_eoi() {
    let mut pic = pic(0x09);
    pulse(&mut pic, 0x08);
    assert_eq!(pic.acknowledge(), Some(11));
    pulse(&mut pic, 0x18);
    assert_eq!((registers(&mut pic), pic.requesting()), ([0x18, 0x08], false));
    pulse(&mut pic, 0x02);
    assert_eq!(pic.acknowledge(), Some(9));
    pic.write(0x20, 0x20);
    assert_eq!((registers(&mut pic), pic.requesting()), ([0x18, 0x08], false));
    pic.write(0x20, 0x20);
    assert_eq!(pic.acknowledge(), Some(11));
}

#[test]
fn a_specific_eoi_ends_only_its_own_level() {
    let mut pic = pic(0x09);
    for lines in [0x10, 0x01] {
        pulse(&mut pic, lines);
        pic.acknowledge();
    }
    pic.write(0x20, 0x64);
    assert_eq!(registers(&mut pic), [0x00, 0x01]);
}

#[test]
fn a_masked_request_waits_until_it_is_unmasked() {
    let mut pic = pic(0x09);
    pic.write(0x21, 0x10);
    pulse(&mut pic, 0x10);
    assert_eq!((pic.read(0x21), pic.acknowledge()), (0x10, None));
    pic.write(0x21, 0x00);
    assert_eq!(pic.acknowledge(), Some(12));
}

#[test]
fn a_line_that_stays_high_interrupts_once() {
    let mut pic = pic(0x09);
    pic.set_lines(0x10);
    assert_eq!(pic.acknowledge(), Some(12));
    pic.write(0x20, 0x20);
    pic.set_lines(0x10);
    assert_eq!(pic.acknowledge(), None);
}

#[test]
fn with_automatic_eoi_nothing_stays_in_service() {
    let mut pic = pic(0x0B);
    pulse(&mut pic, 0x03);
    assert_eq!([pic.acknowledge(), pic.acknowledge()], [Some(8), Some(9)]);
}

//! `INT 10h`.

use beigebox::bios::video::{self, Adapter, Mode};
use beigebox::kit::Colour;
use beigebox::{Harness, Pc};

use crate::machine::rig::{ask, ms, run};

fn after(options: &str, act: impl Fn(&Pc) + Copy + Send + Sync + 'static) -> Harness {
    run(options, move |pc| async move {
        act(&pc);
        Ok(())
    })
}

#[test]
fn a_mode_set_clears_the_screen_and_fills_in_the_data_area() {
    // Mode, columns and page size; then the 6845's port and the copies of its card's registers.
    for (mode, area, blank) in [
        (Mode::Grey40, "00 28 00 00 08 D4 03 2C 30", "20 07"),
        (Mode::Text40, "01 28 00 00 08 D4 03 28 30", "20 07"),
        (Mode::Grey80, "02 50 00 00 10 D4 03 2D 30", "20 07"),
        (Mode::Text80, "03 50 00 00 10 D4 03 29 30", "20 07"),
        (Mode::Graphics320, "04 28 00 00 40 D4 03 2A 30", "00 00"),
        (Mode::Grey320, "05 28 00 00 40 D4 03 2E 30", "00 00"),
        (Mode::Graphics640, "06 50 00 00 40 D4 03 1E 3F", "00 00"),
    ] {
        let mut pc = after("", move |pc| {
            video::show_page(pc, 3);
            video::print(pc, "old");
            video::set_mode(pc, mode);
            assert_eq!((video::mode(pc), video::cursor(pc)), (mode, (0, 0)));
        });
        assert_eq!(ask(&mut pc, "peek 449 5; peek 463 4"), area);
        assert_eq!(ask(&mut pc, "peek BB000 2; peek 460 3"), format!("{blank} 07 06 00"));
    }
}

#[test]
fn on_the_mda_every_mode_is_7() {
    let mut pc = after("--display mda", |pc| video::set_mode(pc, Mode::Graphics320));
    assert_eq!(ask(&mut pc, "peek 449 3; peek 460 6"), "07 50 00 0C 0B 00 B4 03 29");
}

#[test]
fn a_guest_moves_between_two_cards_through_the_equipment_word() {
    let mut pc = after("--display both", |pc| {
        video::print(pc, "colour");
        assert!(video::switch_to(pc, Adapter::Mda));
        assert_eq!(pc.peek(0x410) & 0x30, 0x30);
        video::print(pc, "mono");
    });
    assert_eq!([ask(&mut pc, "screen"), ask(&mut pc, "focus cga; screen")], ["mono", "colour"]);
    after("--display cga", |pc| {
        assert!(!video::switch_to(pc, Adapter::Mda));
        assert_eq!(video::adapter(pc), Adapter::Cga);
    });
}

#[test]
fn each_page_has_its_own_text_and_cursor() {
    for (mode, last, offset) in [(Mode::Text80, 3, "00 30"), (Mode::Text40, 7, "00 38")] {
        let mut pc = after("", move |pc| {
            video::set_mode(pc, mode);
            video::print(pc, "first");
            video::show_page(pc, last);
            video::print(pc, "\nlast");
            video::show_page(pc, 0);
            assert_eq!(video::cursor(pc), (5, 0));
            video::show_page(pc, last);
            video::show_page(pc, last + 1);
            assert_eq!(video::cursor(pc), (4, 1));
        });
        assert_eq!(ask(&mut pc, "peek 44E 2"), offset);
        assert_eq!(pc.screen().trim(), "last");
    }
}

#[test]
fn the_cursor_reaches_the_6845_and_stays_on_the_screen() {
    let address = "out 3D4 E; in 3D5; out 3D4 F; in 3D5; peek 450 2";
    assert_eq!(ask(&mut after("", |pc| video::move_cursor(pc, 10, 5)), address), "01 9A 0A 05");
    assert_eq!(ask(&mut after("", |pc| video::move_cursor(pc, 99, 99)), address), "07 CF 4F 18");
}

#[test]
fn the_teletype_leaves_a_cell_its_attribute_and_gives_that_to_a_new_row() {
    let mut pc = after("", |pc| {
        pc.write(0xB8F00, b"A\x1E \x4F");
        video::move_cursor(pc, 0, 24);
        video::print(pc, "B\n");
    });
    assert_eq!(ask(&mut pc, "peek B8E60 2; peek B8F00 2"), "42 1E 20 4F");
}

#[test]
fn the_teletype_obeys_controls_wraps_and_scrolls_in_every_mode() {
    for (mode, columns) in
        [(Mode::Text80, 80), (Mode::Text40, 40), (Mode::Graphics320, 40), (Mode::Graphics640, 80)]
    {
        let mut pc = after("", move |pc| {
            video::set_mode(pc, mode);
            video::print(pc, "gone\nxop\rt\nab\x08c");
            video::move_cursor(pc, columns - 2, 24);
            video::print(pc, "wrap");
        });
        let screen = pc.screen();
        let rows: Vec<_> = screen.lines().collect();
        assert_eq!([rows[0], rows[1], rows[24]], ["top", "ac", "ap"], "{mode:?}");
        assert_eq!(rows[23], format!("{:>columns$}", "wr"));
    }
}

#[test]
fn the_bell_beeps() {
    let mut pc = run("", async |pc| {
        video::print(&pc, "\x07");
        pc.sleep(ms(500)).await
    });
    assert_eq!((pc.take_tones().len(), pc.screen().trim()), (1, ""));
}

#[test]
fn a_window_scrolls_either_way_or_clears_and_leaves_the_rest() {
    for (by, expected, filled) in [
        (1, "abcd ejkh inol m  p", "B81E2"),
        (-1, "abcd e  h ifgl mjkp", "B80A2"),
        (0, "abcd e  h i  l m  p", "B8142"),
        (9, "abcd e  h i  l m  p", "B8142"),
    ] {
        let mut pc = after("", move |pc| {
            video::print(pc, "abcd\nefgh\nijkl\nmnop");
            video::scroll(pc, 1..3, 1..4, by, 0x1E);
        });
        assert_eq!(ask(&mut pc, "screen"), expected);
        assert_eq!(ask(&mut pc, &format!("peek {filled} 2")), "20 1E");
    }
}

#[test]
fn pixels_are_set_xored_and_read_where_the_card_looks_for_them() {
    after("", |pc| {
        video::set_mode(pc, Mode::Graphics320);
        for (x, value) in [(4, 3), (5, 2), (4, 0x81), (320, 3)] {
            video::set_pixel(pc, x, 3, value);
        }
        assert_eq!([pc.peek(0xBA051), pc.peek(0xBA0A0)], [0xA0, 0]);
        assert_eq!([video::pixel(pc, 4, 3), video::pixel(pc, 0, 200)], [Some(2), None]);
        video::set_mode(pc, Mode::Graphics640);
        video::set_pixel(pc, 639, 199, 1);
        assert_eq!((pc.peek(0xBBF3F), video::pixel(pc, 639, 199)), (0x01, Some(1)));
    });
}

#[test]
fn the_background_and_the_palette_are_set_apart() {
    let mut pc = after("", |pc| {
        video::set_mode(pc, Mode::Graphics320);
        video::set_border(pc, Colour::Blue);
        video::set_palette(pc, 0, false);
        video::set_pixel(pc, 1, 0, 3);
    });
    assert_eq!(pc.wait(ms(40)).picture().dots[..4], [1, 1, 6, 6]);
    assert_eq!(ask(&mut pc, "peek 466"), "01");
}

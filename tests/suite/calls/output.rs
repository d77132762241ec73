//! Long screens: holding, cutting and paging them, and the sysop's view of them.

use beigebox::bios::keyboard::Key;
use beigebox::kit::Colour;
use beigebox::kit::door::Door;
use beigebox::{Harness, Result};

use super::{call, rows, text};
use crate::machine::rig::{ask, assert_near, ms};

const FIFO: usize = 16;
const MORE: &str = "More? [Y,n,=]";

/// Sixty coloured lines, which Space cuts short.
async fn list(door: &mut Door) -> Result<()> {
    for number in 1..=60 {
        let ink = [Colour::Yellow, Colour::Cyan][number % 2];
        door.out().ink(ink).line(&format!("Line {number:02} of the list"));
    }
    let cut = door.show(|key| key == Key::Char(' ')).await?;
    door.out().text(&format!("<{cut:?}>"));
    door.key().await.map(drop)
}

/// What reached the caller after the caller's last byte reached the door.
fn after_last_key(pc: &Harness) -> String {
    let (pressed, received) = (pc.sent().last().unwrap().0, pc.received());
    text(&received[received.partition_point(|byte| byte.0 <= pressed)..])
}

fn control(pc: &mut Harness, letter: char) {
    ask(pc, &format!("down Ctrl; key {letter}; up Ctrl"));
}

#[test]
fn ctrl_s_holds_the_output_within_one_fifo_and_ctrl_q_lets_all_of_it_go() {
    let whole = text(&call("--rows 0 --baud 115200", list).expect("<None>").received());
    for baud in [300, 14_400] {
        let mut pc = call(&format!("--rows 0 --baud {baud}"), list);
        control(pc.expect("Line 05"), 'S');
        assert!(after_last_key(pc.wait(ms(10_000))).len() <= FIFO);
        control(&mut pc, 'Q');
        assert_eq!(text(&pc.wait(ms(60_000)).received()), whole);
    }
}

#[test]
fn held_output_goes_on_after_45_seconds_or_at_any_key_which_does_nothing_else() {
    let mut pc = call("--rows 0", list);
    control(pc.expect("Line 05"), 'S');
    let held = pc.sent()[0].0;
    assert_near((pc.expect("Line 07").elapsed() - held).as_secs_f64(), 45.2, 0.2);
    control(&mut pc, 'S');
    pc.wait(ms(1000)).key("Space").script("expect <None> within 10s");
}

#[test]
fn a_key_cuts_a_screen_within_one_fifo_at_any_moment_and_never_inside_a_sequence() {
    for (baud, delay) in
        [300, 2400, 14_400].into_iter().flat_map(|baud| (0..9).map(move |n| (baud, n)))
    {
        let mut pc = call(&format!("--rows 0 --baud {baud}"), list);
        pc.expect("Line 02")
            .wait(ms(delay * 30_000 / baud))
            .key("Space")
            .expect("<Some(Char(' '))>");
        let late = after_last_key(&pc);
        let (of_the_list, _) = late.rsplit_once("\x1B[0m\r\n<").unwrap();
        assert!(of_the_list.len() <= FIFO, "{late:?} at {baud}");
        let all = text(&pc.received());
        let is_whole =
            |rest: &str| rest.trim_start_matches(|c| "[0123456789;".contains(c)).starts_with('m');
        assert!(all.split('\x1B').skip(1).all(is_whole), "{all:?}");
    }
}

#[test]
fn other_keys_neither_cut_a_screen_nor_wait_behind_it() {
    let mut pc = call("--rows 0", list);
    assert_eq!(pc.expect("Line 02").type_text("xyz").expect("<None>").wait(ms(500)).ending(), None);
}

#[test]
fn paging_stops_at_the_foot_of_the_callers_screen_and_leaves_no_trace() {
    for (options, page) in [("", 23), ("--rows 10", 9), ("local", 23)] {
        let mut pc = call(options, list);
        let shown = rows(pc.expect(MORE));
        assert_eq!(shown[page - 1..=page], [format!("Line {page:02} of the list"), MORE.into()]);
        assert_eq!(shown[0], "Line 01 of the list");
        let last = format!("Line {} of the list", 2 * page);
        let shown = rows(pc.key("Enter").expect(&last).wait(ms(500)));
        let foot = shown.iter().position(|row| row == MORE).unwrap();
        assert_eq!(
            [&shown[foot - page], &shown[foot - 1]],
            [&format!("Line {} of the list", page + 1), &last]
        );
    }
}

#[test]
fn at_the_foot_of_a_page_the_caller_can_stop_or_go_on_without_stopping() {
    for (key, result) in [("N", "<Some(Esc)>"), ("=", "<None>")] {
        let mut pc = call("--baud 14400", list);
        let screen = pc.expect(MORE).key(key).expect(result).screen();
        assert_eq!((screen.contains("Line 60"), screen.contains("More")), (key == "=", false));
    }
}

#[test]
fn the_sysop_sees_what_the_caller_sees_above_a_status_line() {
    let mut pc = call("--rows 0 --user Pat --baud 1200 --minutes 30", list);
    pc.expect("Line 03").script("focus sysop");
    assert!(!pc.screen().contains("Line 05"), "the mirror runs ahead of the line");
    let status = rows(pc.expect("<None>").wait(ms(500))).remove(24);
    assert!(
        status.starts_with(" Pat │ Test Door") && status.contains("1200 baud │ ANSI │ 30 min"),
        "{status}"
    );
    assert_eq!(ask(&mut pc, "peek B8000 3840"), ask(&mut pc, "focus caller; peek B8000 3840"));
}

#[test]
fn scrolling_at_either_end_never_holds_up_the_line_or_loses_a_byte() {
    let short_lines = async |door: &mut Door| {
        (0..300)
            .for_each(|number| _ = door.out().line(&format!("{number}{}", "=".repeat(number % 9))));
        door.key().await.map(drop)
    };
    for baud in [14_400, 115_200] {
        let mut pc = call(&format!("--baud {baud}"), short_lines);
        let (shown, bytes) = (pc.expect("299==").elapsed(), pc.wait(ms(100)).received());
        let (first, last) = (bytes[0].0, bytes[bytes.len() - 1].0);
        assert_near(
            (last - first).as_secs_f64(),
            (bytes.len() - 1) as f64 * 10. / f64::from(baud),
            1e-6,
        );
        assert!(shown < last + ms(40));
        assert_eq!(rows(&mut pc)[..2], ["277=======", "278========"]);
    }
}

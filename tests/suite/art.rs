//! A sysop's own screens, as a caller gets them.

use beigebox::Harness;

use crate::machine::rig::ms;
use crate::support::{put, transcript};

const GAME: &str = "\\Q\\Well?\n\\A\\Yes\n\\W\\Good\n";

fn board(options: &str, welcome: &[u8]) -> Harness {
    let mut pc = Harness::new(&format!("run board --baud 115200 {options}"));
    put(pc.disk(), "BBS/WELCOME.ANS", welcome);
    pc.expect("Your name");
    pc
}

fn adventure(intro: &[u8]) -> Harness {
    let pc = Harness::new("run adventure 1 --baud 9600");
    for (name, bytes) in [("MENU.DAT", &b"A"[..]), ("GAME.1", GAME.as_bytes()), ("INTRO.1", intro)]
    {
        put(&pc.disk().join("ADVENT"), name, bytes);
    }
    pc
}

fn with_sauce(body: &[u8], flags: u8) -> Vec<u8> {
    let mut record = b"\x1ASAUCE00".to_vec();
    record.resize(129, 0);
    [record[95], record[96], record[97], record[106]] = [1, 1, 80, flags];
    [body, &record].concat()
}

#[test]
fn the_welcome_screen_arrives_byte_for_byte() {
    let file = b"\x01\x03\x10\x11\x1B[1;36m\xFE\x1B[0m Menu \x1B[30m\xFA\xFA \xDB\xB2";
    let mut pc = board("", file);
    assert!(transcript(&pc).windows(file.len()).any(|run| run == file));
    assert!(pc.screen().starts_with("☺♥►◄■ Menu"));
}

#[test]
fn a_glyph_cannot_stop_a_line_that_uses_xon_and_xoff() {
    let mut pc = board("--flow xon", b"a\x13b");
    assert!(pc.type_text("Zed").expect("Zed").screen().starts_with("a!b"));
}

#[cfg(unix)]
#[test]
fn a_served_caller_gets_the_low_glyphs_in_their_own_charset() {
    let home = tempfile::tempdir().unwrap();
    put(home.path(), "c/BBS/WELCOME.TXT", b"[\x01\x03\x10\x11]");
    put(home.path(), "c/BBS/WELCOME.ANS", "[☺♥►◄]");
    for (charset, glyphs) in [("cp437", "[\x01\x03\x10\x11]"), ("utf8", "[☺♥►◄]")] {
        let server = crate::serve::Server::start(&home, &format!("--raw --charset {charset}"));
        server.dial().expect(glyphs);
    }
}

#[test]
fn an_intro_from_notepad_is_prose_and_wraps_at_words() {
    let intro = [&b"It\x92s a caf\xE9."[..], &b" Welcome".repeat(9)].concat();
    let screen = adventure(&intro).expect("Press any key").screen();
    assert!(screen.starts_with(&format!("It's a café.{}\nWelcome\n", " Welcome".repeat(8))));
}

#[test]
fn an_intro_s_ice_colours_last_until_the_screen_is_cleared() {
    let mut pc = adventure(&with_sauce(b"\x1B[5;44m ", 1));
    assert_eq!(pc.expect("Press any key").picture().dots[0], 9);
    pc.key("X").expect("Your choice");
    assert!(String::from_utf8_lossy(&transcript(&pc)).contains("\x1B[?33l"));
}

#[test]
fn a_picture_that_is_cut_short_gives_the_caller_their_wrap_back() {
    // The first is cut on its way, and the second at the foot of the screen.
    for (rows, wait) in [(20, 500), (40, 4000)] {
        let mut pc = adventure(&with_sauce(&vec![b'#'; 80 * rows], 0));
        pc.wait(ms(wait)).key("Esc").expect("Your choice");
        let sent = String::from_utf8_lossy(&transcript(&pc)).into_owned();
        assert!(sent.matches('#').count() < 80 * rows);
        assert!(sent.rsplit_once("\x1B[?7l").unwrap().1.contains("\x1B[?7h"));
    }
}

//! Keys and lines, from the caller and from the sysop.

use beigebox::Result;
use beigebox::kit::door::{Door, Field};

use super::{call, name_keys, rows, text};
use crate::machine::rig::{ask, ms};

async fn echo(door: &mut Door) -> Result<()> {
    door.out().text("> ");
    let line = door.read_line(Field::new(12)).await?;
    door.out().text(&format!("[{line}]"));
    door.key().await.map(drop)
}

#[test]
fn a_line_is_edited_alike_on_the_screen_and_in_the_door_in_a_call_or_locally() {
    let control = |letter| format!("down Ctrl; key {letter}; up Ctrl");
    for (keys, line) in [
        ("key Backspace; type cot; key Backspace; key Delete; type afé".into(), "café"),
        (format!("type \"one two  \"; {}; type 2", control('W')), "one 2"),
        (format!("type \"one two\"; {}; type 1", control('U')), "1"),
        (format!("type \"one two\"; {}; type 1", control('X')), "1"),
        ("type one; key Esc; wait 200ms; type 1".into(), "1"),
        ("type a; key Left; key F1; key Tab; type b".into(), "ab"),
        ("type 123456789012345".into(), "123456789012"),
    ] {
        for options in ["", "local"] {
            let mut pc = call(options, echo);
            ask(pc.expect(">"), &format!("{keys}; key Enter; wait 200ms"));
            assert_eq!(rows(&mut pc)[..2], [format!("> {line}"), format!("[{line}]")]);
        }
    }
}

#[test]
fn a_field_can_filter_hide_or_start_with_its_text() {
    let mut pc = call("", async |door| {
        let field = Field::new(9).filter(|c| c.is_alphabetic().then(|| c.to_ascii_uppercase()));
        let line = door.read_line(field.secret().starting_with("a")).await?;
        door.out().line(&format!("{}", line == "ABC"));
        Ok(())
    });
    let sent = text(&pc.type_text("b1c\n").expect("true").received());
    assert!(sent.starts_with("***\r\n"), "{sent:?}");
}

#[test]
fn every_key_that_a_terminal_can_send_reaches_the_door_by_name() {
    let keys = [
        "Up",
        "Down",
        "Left",
        "Right",
        "Home",
        "End",
        "PageUp",
        "PageDown",
        "Insert",
        "Tab",
        "Enter",
        "Backspace",
        "Esc",
    ];
    for options in ["--baud 300", "--baud 115200"] {
        let mut pc = call(options, name_keys);
        keys.iter().for_each(|key| _ = pc.key(key).expect(&format!("Key? {key}")));
        assert_eq!(pc.screen().matches("Key? ").count(), keys.len());
    }
}

#[test]
fn the_sysops_keyboard_types_into_the_door_too() {
    let mut pc = call("", echo);
    ask(pc.expect(">"), "type a; focus sysop; type b; focus caller; key Enter");
    pc.expect("[ab]");
}

#[test]
fn keys_typed_ahead_wait_unless_they_are_discarded() {
    let mut pc = call("", async |door| {
        door.pause(ms(1000)).await?;
        let first = door.key().await?;
        door.discard_keys();
        let second = door.key_within(ms(500)).await?;
        door.out().line(&format!("{first:?} {second:?}"));
        Ok(())
    });
    pc.type_text("abc").expect("Char('a') None");
}

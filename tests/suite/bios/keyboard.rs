//! `INT 09h` and `INT 16h`.

use beigebox::bios::keyboard::{self, Key};

use crate::machine::rig::{ask, assert_near, bare, ending, ms, start};

/// The first words in the ring after some keys.
fn ring(keys: &str, words: usize) -> String {
    ask(&mut bare("", keys), &format!("peek 41E {}", 2 * words))
}

#[test]
fn the_ring_holds_each_keys_character_and_scan_code() {
    assert_eq!(ring(r#"type "aA!\n"; key F1; key Up"#, 6), "61 1E 41 1E 21 02 0D 1C 00 3B 00 48");
}

#[test]
fn ctrl_alt_and_shift_change_the_word() {
    assert_eq!(ring("down Ctrl; key C; key Enter; key F1", 3), "03 2E 0A 1C 00 5E");
    assert_eq!(ring("down Alt; key X; key 1; key F10", 3), "00 2D 00 78 00 71");
    assert_eq!(ring("down RightShift; key F1; key Tab; key Up", 3), "00 54 00 0F 38 48");
}

#[test]
fn caps_lock_acts_on_letters_and_num_lock_on_the_keypad_and_shift_undoes_both() {
    let keys = "key A; key 1; key End";
    let both = format!("key CapsLock; key NumLock; {keys}; down Shift; {keys}");
    assert_eq!(ring(&both, 6), "41 1E 31 02 31 4F 61 1E 21 02 00 4F");
}

#[test]
fn alt_and_the_keypad_type_a_character_by_its_number() {
    assert_eq!(ring("down Alt; key End; key PageDown; key Insert; up Alt; wait 5ms", 1), "82 00");
}

#[test]
fn each_shift_and_lock_has_its_bit_and_a_held_lock_toggles_once() {
    let keys =
        ["RightShift", "Shift", "Ctrl", "Alt", "ScrollLock", "NumLock", "CapsLock", "Insert"];
    for (bit, key) in keys.into_iter().enumerate() {
        let mut pc = bare("", &format!("down {key}; wait 550ms"));
        let (set, kept) = (1 << bit, 1 << bit & 0xF0);
        let seen =
            ask(&mut pc, &format!("peek 417; up {key}; wait 5ms; peek 417; key {key}; peek 417"));
        assert_eq!(seen, format!("{set:02X} {kept:02X} 00"), "{key}");
    }
}

#[test]
fn ctrl_break_sets_its_flag() {
    assert_eq!(ask(&mut bare("", "down Ctrl; key ScrollLock"), "peek 471; peek 417"), "80 04");
}

#[test]
fn the_sixteenth_key_is_dropped_with_a_beep_and_the_ring_then_wraps() {
    let mut pc = start("", async |pc| {
        pc.sleep(ms(2000)).await?;
        let mut typed = String::new();
        while let Key::Char(character) = keyboard::read(&pc).await? {
            typed.push(character);
        }
        assert_eq!(typed, "abcdefghijklmnoxyz");
        Ok(())
    });
    assert_eq!(pc.type_text("abcdefghijklmno").take_tones(), []);
    assert_near(pc.type_text("p").wait(ms(500)).take_tones()[0].hertz, 896.5, 0.1);
    assert_eq!(ending(pc.type_text("xyz\n")), Ok(()));
}

#[test]
fn a_program_gets_keys_by_name_and_can_peek_discard_or_give_up() {
    let mut pc = start("", async |pc| {
        assert_eq!(keyboard::read_within(&pc, ms(100)).await?, None);
        pc.sleep(ms(2000)).await?;
        assert_eq!([keyboard::peek(&pc); 2], [Some(Key::Char('é')); 2]);
        use Key::*;
        for key in [Char('é'), Esc, Backspace, F(10), PageDown, Ctrl('S'), Alt('X')] {
            assert_eq!(keyboard::take(&pc), Some(key));
        }
        assert_eq!(keyboard::peek(&pc), Some(Alt('Y')));
        keyboard::discard(&pc);
        assert_eq!(keyboard::take(&pc), None);
        Ok(())
    });
    ask(&mut pc, "wait 200ms; type é; key Esc; key Backspace; key F10; key PageDown");
    ask(&mut pc, "down Ctrl; key S; up Ctrl; down Alt; key X; key Y; key Z");
    assert_eq!(ending(&mut pc), Ok(()));
}

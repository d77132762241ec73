//! The firmware: what the self test leaves behind, and its services.

mod keyboard;
mod video;

use beigebox::Harness;

use beigebox::bios::timer;

use crate::machine::rig::{ask, assert_near, bare, ms, run};

#[test]
fn the_data_area_lists_the_ports_the_memory_and_an_empty_key_ring() {
    let mut pc = bare("", "");
    assert_eq!(ask(&mut pc, "peek 400 8"), "F8 03 F8 02 E8 03 E8 02");
    assert_eq!(ask(&mut pc, "peek 413 2; peek 41A 4; peek 480 4"), "80 02 1E 00 1E 00 1E 00 3E 00");
}

#[test]
fn the_equipment_word_says_what_is_fitted_and_misses_a_lone_stick() {
    // Two floppy drives, a full board and four serial ports.
    for (options, word) in [
        ("--display cga", 0x086D),
        ("--display mda", 0x087D),
        ("--joysticks 1", 0x086D),
        ("--joysticks 2", 0x186D),
    ] {
        let [low, high] = u16::to_le_bytes(word);
        assert_eq!(ask(&mut bare(options, ""), "peek 410 2"), format!("{low:02X} {high:02X}"));
    }
}

#[test]
fn the_self_test_counts_the_memory_lists_the_cards_and_beeps() {
    let mut pc = Harness::new("--display both");
    pc.expect(" 64 KB OK").expect("640 KB OK").expect("83 keys").expect("Starting from drive C");
    let screen = pc.screen();
    assert!(screen.contains("Color/Graphics Adapter, Monochrome Display Adapter"), "{screen}");
    assert!(screen.contains("COM1 COM2 COM3 COM4"), "{screen}");
    let [beep] = pc.wait(ms(500)).take_tones()[..] else { panic!("there should be one beep") };
    assert_near(beep.hertz, 896.5, 0.1);
    assert_near(beep.length.as_secs_f64(), 0.14, 0.03);
}

#[test]
fn space_hurries_the_self_test() {
    let time_to_launcher = |keys| {
        let mut pc = Harness::new("");
        pc.expect("KB OK").type_text(keys).expect("Multi-Adventure Door").elapsed()
    };
    assert!(time_to_launcher(" ") < ms(700) && time_to_launcher("") > ms(2000));
}

#[test]
fn an_hour_is_65543_ticks_and_each_calls_vector_1c() {
    run("", async |pc| {
        pc.halt().await?;
        pc.halt().await?;
        pc.write(0x46C, &[0; 4]);
        let hook = pc.hook(0x1C, |pc| pc.poke(0x500, pc.peek(0x500) + 1));
        pc.sleep(ms(10_000)).await?;
        drop(hook);
        assert_eq!((timer::ticks(&pc), pc.peek(0x500)), (182, 182));
        pc.sleep(ms(3_590_000)).await?;
        assert_eq!(timer::ticks(&pc), 65_543);
        Ok(())
    });
}

#[test]
fn the_tick_count_wraps_at_midnight_and_says_so() {
    // 1,573,039 is 1800AF.
    let mut pc = bare("", "wait 1ms; poke 46C AE 00 18 00");
    assert_eq!(ask(&mut pc, "wait 55ms; peek 46C 5"), "AF 00 18 00 00");
    assert_eq!(ask(&mut pc, "wait 55ms; peek 46C 5"), "00 00 00 00 01");
}

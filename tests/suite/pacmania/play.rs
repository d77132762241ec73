//! A game in progress.

use super::*;

/// Whether dots, and then the siren, are heard in the first two seconds of play.
fn dots_and_siren(pc: &mut Harness) -> (bool, bool) {
    let dots = heard(pc).contains(&660);
    pc.script("wait 800ms");
    pc.take_tones();
    (dots, !heard(pc).is_empty())
}

#[test]
fn each_sound_setting_leaves_out_what_it_says() {
    let settings = [
        ("All sounds on", true, (true, true)),
        ("All sounds off", false, (false, false)),
        ("Dot sounds off", true, (false, false)),
        ("Siren off", true, (true, false)),
    ];
    for (presses, (name, tunes, in_play)) in settings.into_iter().enumerate() {
        let mut pc = at_menu("");
        for _ in 0..presses {
            assert_eq!(heard(pc.key("F10")), [POLITE]);
        }
        begin(pc.expect(name), "F1");
        assert_eq!(dots_and_siren(&mut pc), in_play, "{name}");
        pc.key("Esc").key("Esc").expect(MENU).script("wait 2s");
        pc.take_tones();
        assert_eq!(heard(pc.key("F1")).starts_with(&[392, 523, 659]), tunes, "{name}");
    }
}

#[test]
fn f10_in_a_game_mutes_and_brings_back_the_menus_setting_or_everything() {
    for (presses, in_game, expected) in
        [(0, 1, (false, false)), (3, 2, (true, false)), (1, 1, (true, true))]
    {
        let mut pc = at_menu("");
        pc.script(&format!(
            "{}key F1\n{}",
            "key F10\n".repeat(presses),
            "key F10\n".repeat(in_game)
        ));
        pc.script("wait 2s");
        while pc.screen().contains("GET READY") {
            pc.script("wait 30ms");
        }
        pc.take_tones();
        assert_eq!(dots_and_siren(&mut pc), expected);
    }
}

#[test]
fn alt_pauses_in_silence_and_only_alt_or_esc_works_then() {
    let mut pc = at_menu("");
    begin(&mut pc, "F1");
    // Held long enough to repeat.
    pc.script("down Alt\nwait 900ms\nup Alt\nexpect \"PAUSED\" within 0s");
    pc.take_tones();
    let paused = pc.screen();
    pc.script("key Up\nkey F10\nkey F1\nwait 5s");
    assert_eq!((heard(&mut pc), pc.screen()), (SILENCE.to_vec(), paused));
    pc.key("Alt").script("wait 1500ms");
    assert_eq!(figure(&mut pc, "PLAYER 1"), 50);
    assert_ne!(heard(&mut pc), SILENCE);
    pc.key("Alt").key("Esc").script("expect \"YOUR NAME\" within 200ms");
}

#[test]
fn he_moves_one_pixel_in_every_frame_and_is_always_whole() {
    let mut pc = at_menu("");
    begin(&mut pc, "F1");
    let backs = [(); 20].map(|()| {
        let picture = pc.wait(std::time::Duration::from_micros(16_688)).picture();
        // Through his corridor, just below the dots.
        let line = &picture.dots[166 * picture.width..][160..2 * 140];
        line.iter().rposition(|&dot| dot == YELLOW).unwrap() / 2
    });
    assert!(backs.windows(2).all(|pair| pair[1] + 1 == pair[0]), "{backs:?}");
}

#[test]
fn a_large_dot_scores_a_hundred_and_turns_the_maze_blue_for_a_while() {
    let mut pc = at_menu("");
    begin(&mut pc, "F1");
    let paper = |pc: &mut Harness| pc.picture().dots[199 * 640];
    pc.script("key Down\nwait 700ms\nkey Left\nwait 1600ms");
    assert_eq!((figure(&mut pc, "PLAYER 1"), paper(&mut pc)), (170, 0));
    pc.script("key Up\nwait 300ms");
    assert_eq!(figure(&mut pc, "PLAYER 1"), 290);
    assert_eq!(paper(&mut pc), BLUE);
    pc.script("wait 7s");
    assert_eq!(paper(&mut pc), 0);
}

#[test]
fn two_players_take_turns_with_their_own_keys_until_the_game_is_over() {
    let mut pc = at_menu("");
    begin(pc.key("F4"), "F2");
    pc.key("0x29").expect("PLAYER 2!").expect("GET READY").key("0x29").expect("PLAYER 1!");
    assert_eq!(figure(&mut pc, "PLAYER 1"), 50);
    assert!(figure(&mut pc, "PLAYER 2") > 50);
    assert_eq!(figure(&mut pc, "HIGH"), figure(&mut pc, "PLAYER 2"));
    for banner in ["PLAYER 2!", "PLAYER 1!", "GAME OVER", "PLAYER 2!", "GAME OVER"] {
        pc.expect(banner);
    }
    pc.expect("PLAYER 2, ENTER").type_text("Two\n").expect("PLAYER 1, ENTER").type_text("One\n");
    pc.expect(MENU).key("F8");
    assert_eq!(row(&mut pc, "One"), "2 One 50 1");
}

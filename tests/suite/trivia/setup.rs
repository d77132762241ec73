//! The configuration menu, and what it decides.

use super::*;

#[test]
fn the_first_run_asks_and_later_runs_remember() {
    let disk = tempfile::tempdir().unwrap();
    put(disk.path(), "FLOPPY.B/CATEGORY.S", sums("On drive B", 20));
    let mut pc = start(disk.path(), "--display mda");
    assert!(!pc.expect("Configuration").screen().contains("Display"));
    pc.type_text("skaA").expect("That key is taken").key("Space").expect("cannot be used");
    pc.key("F10").key("Left").type_text(";p").key("Down").key("Left").key("Enter");
    pc.expect(TITLE_PAGE);
    drop(pc);
    for display in DISPLAYS {
        let mut pc = start(disk.path(), &format!("--display {display}"));
        pc.expect(TITLE_PAGE).key("Space").expect("On drive B").type_text("se");
        for (number, key) in (1..).zip(["A", "F10", "Left", "0x27"]) {
            pc.expect(&format!("Question {number} of")).key("1").expect("Time 99");
            let is_right = key_for(&mut pc, "Yes") == ["A", "F10", "←", ";"][number - 1];
            pc.key(key).expect(if is_right { "Right, with" } else { "Wrong." }).key("Space");
        }
        assert_eq!(pc.take_tones(), []);
        let menu = words(pc.key("Esc").key("Esc").key("R").expect("Configuration"));
        assert!(menu.contains("On [Off]") && menu.contains("[A] [F10] [←] [;]"), "{menu}");
        assert!(menu.contains("files on [A:] B: C:") && menu.contains("Questions on A: [B:] C:"));
    }
}

#[test]
fn esc_saves_nothing() {
    let mut pc = Harness::new("run trivia");
    assert_eq!(pc.expect("Configuration").key("Esc").ending(), Some(Ok(())));
    assert!(!pc.disk().join("TRIVIA/TM.DAT").exists());
    let mut pc = Harness::new("run trivia --display mda");
    pc.key("Enter").type_text("rskx").key("Esc").expect("[1]").key("Esc").expect(TITLE_PAGE);
    assert!(pc.script("wait 3s").is_empty() && pc.take_tones().len() > 10);
    pc.key("R").expect("[On]");
}

#[test]
fn with_both_fitted_the_game_moves_between_the_monitors() {
    let disk = tempfile::tempdir().unwrap();
    let mut pc = start(disk.path(), "--display both");
    for (keys, used, idle) in [("\n", "cga", "mda"), ("rd\n", "mda", "cga"), ("rd\n", "cga", "mda")]
    {
        pc.type_text(keys).script(&format!("focus {idle}\nexpect \"on the other monitor\""));
        pc.script(&format!("focus {used}\nexpect \"{TITLE_PAGE}\""));
    }
    drop(pc);
    start(disk.path(), "--display mda").expect(TITLE_PAGE);
}

#[test]
fn every_choice_of_drives_works_at_once() {
    let mut pc = Harness::new("run trivia --display mda");
    for keys in ["q", "q", "pq", "q", "q", "pq", "q", "q", "pq"] {
        pc.expect("Configuration").type_text(keys).key("Enter").expect(TITLE_PAGE).key("Space");
        pc.expect("Mixed Bag").key("Esc").key("R");
    }
}

#[test]
fn what_is_missing_is_named_with_a_way_back_to_the_menu() {
    let empty = tempfile::tempdir().unwrap();
    let mut pc = Harness::new(&format!("run trivia --drive \"B={}\"", empty.path().display()));
    pc.expect("Configuration");
    for name in ["TRIVIA/TM.FNT", "FLOPPY.A/CATEGORY.C"] {
        std::fs::remove_file(pc.disk().join(name)).unwrap();
    }
    pc.key("Enter").expect(r"C:\TRIVIA\TM.FNT: the file is missing").key("R");
    pc.type_text("pqq\n")
        .expect(TITLE_PAGE)
        .key("Space")
        .expect(r"B:\CATEGORY.A: the file is missing");
    drop(empty);
    pc.key("Enter").key("Enter").key("Space").expect("drive B: is missing").key("Enter");
    pc.type_text("qq\n").expect(TITLE_PAGE).key("Space").expect(r"Missing from A:\: CATEGORY.C");
    assert!(!pc.screen().contains("Science"));
}

//! The sysop, and the editor of users.

use super::*;

#[test]
fn the_sysop_is_made_at_the_console_even_after_others_have_joined() {
    let home = tempfile::tempdir().unwrap();
    start(&home, "").type_text("Ann\ny\nabcd\nabcd\n\n").expect("wof(panel) Ann 2 1 false false");
    let mut pc = start(&home, "local");
    pc.expect("no sysop yet").type_text("Sysop\nsesame\nsesame\n\n").expect("Sysop 1 31 true true");
    drop(pc);
    let mut pc = start(&home, "");
    pc.type_text("sysop\n\n")
        .expect("not the password")
        .type_text("sesame\n")
        .expect("Sysop 1 31 true true");
}

#[test]
fn the_sysop_s_changes_reach_a_user_who_is_on_line() {
    let home = disk();
    let mut bob = log_on(&home, "", "Bob\nsecret\n");
    let mut sysop = log_on(&home, "local", "\n");
    sysop.type_text("u\n").expect("3  Bob                           1      2  1990-04-22  New");
    sysop
        .type_text("9\n")
        .expect("no such user")
        .type_text("bob\nv\ns\na\n32\n")
        .expect("The most is 31");
    sysop.type_text("23\nt\n2\nm\n").expect("That user is on line");
    sysop
        .type_text("n\nAnn\n")
        .expect("Somebody has that name")
        .type_text("n\nRob\n")
        .expect("User 3: Rob");
    bob.type_text("wof\n").expect("wof() Rob 3 23 true true Ansi");
}

#[test]
fn the_sysop_gives_a_new_password_and_deletes_a_user() {
    let home = disk();
    let mut sysop = log_on(&home, "local", "\n");
    sysop.type_text("u\n2\np\nfresh\nfresh\nd\n\n\n3\nd\ny\n3\n").expect("no such user");
    log_on(&home, "", "Ann\nfresh\n");
    start(&home, "").type_text("Bob\n").expect("Nobody here is called Bob");
}

#[test]
fn nobody_can_take_the_board_from_id_1() {
    let home = disk();
    let mut sysop = log_on(&home, "local", "\n");
    sysop.type_text("u\n2\ns\n\n1\ns\nv\nd\ny\n").expect("ID 1 is always the sysop");
    let mut ann = log_on(&home, "", "Ann\nsecret\n");
    ann.type_text("u\n1\np\nmine\nmine\n").expect("You may not edit that user");
    ann.type_text("\n3\ns\n").expect("Only ID 1 gives or takes that flag");
    drop(sysop);
    start(&home, "").type_text("Sy Sop\nsesame\n").expect("Sy Sop 1 31 true true");
}

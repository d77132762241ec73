//! A logon belongs to one account for good, whatever becomes of the user file.

use std::fs;
use std::path::PathBuf;

use super::*;

const RUBBISH: &[u8] = b"BBSU and then rubbish";
const SIGN_UP: &str = "y\nabcd\nabcd\n\n";

fn file(home: &TempDir, name: &str) -> PathBuf {
    home.path().join("c/BBS").join(name)
}

fn sign_up(home: &TempDir, name: &str) -> Harness {
    log_on(home, "", &format!("{name}\n{SIGN_UP}"))
}

fn assert_closed(home: &TempDir) {
    for name in ["Ann", "Sy Sop", "new"] {
        let mut pc = start(home, "");
        pc.type_text(&format!("{name}\n")).expect("USERS.DAT: it is damaged").expect("NO CARRIER");
        assert!(pc.screen().contains("sign-up is closed") && !pc.screen().contains("Sign up"));
    }
    assert!(!file(home, "USERS.DAT").exists());
}

#[test]
fn damage_ends_the_calls_and_closes_sign_up_even_for_one_under_way() {
    let home = disk();
    let mut ann = log_on(&home, "", "Ann\nsecret\n");
    let mut stranger = start(&home, "");
    stranger.type_text("Cy\ny\nabcd\nabcd\n").expect("Terminal [");
    fs::write(file(&home, "USERS.DAT"), RUBBISH).unwrap();
    stranger.type_text("\n").expect("Sign-up is closed");
    ann.type_text("a\n").expect("it is damaged").expect("NO CARRIER");
    assert_closed(&home);
    assert_eq!(fs::read(file(&home, "USERS.DAT.BAD")).unwrap(), RUBBISH);
}

#[test]
fn the_sysop_opens_a_damaged_board_with_a_good_copy_or_by_starting_afresh() {
    let home = disk();
    let good = fs::read(file(&home, "USERS.DAT")).unwrap();
    fs::write(file(&home, "USERS.DAT"), RUBBISH).unwrap();
    assert_closed(&home);
    fs::write(file(&home, "USERS.DAT"), good).unwrap();
    sign_up(&home, "Cy").expect("You are user 4");

    fs::write(file(&home, "USERS.DAT"), "").unwrap();
    assert_closed(&home);
    let mut sysop = start(&home, "local");
    sysop.expect("USERS.DAT.BAD2").type_text("Sy\nsesame\nsesame\n\n").expect("You are user 1");
    sign_up(&home, "Di");
}

#[test]
fn an_id_that_was_used_is_not_given_again_after_the_file_is_deleted_or_put_back() {
    let home = tempfile::tempdir().unwrap();
    sign_up(&home, "Ann").expect("You are user 2");
    let older = fs::read(file(&home, "USERS.DAT")).unwrap();
    let mut bob = sign_up(&home, "Bob");
    fs::write(file(&home, "USERS.DAT"), older).unwrap();
    sign_up(&home, "Cy").expect("You are user 4");
    bob.type_text("a\n").expect("user 3 is no longer in it").expect("NO CARRIER");
    fs::remove_file(file(&home, "USERS.DAT")).unwrap();
    sign_up(&home, "Di").expect("You are user 5");
}

#[test]
fn nothing_that_a_caller_was_doing_reaches_another_account_with_their_id_and_name() {
    for (begun, prompt, finished) in [
        ("", COMMAND, "a\n"),
        ("wof\n", "wof() Ann", "  "),
        ("t\n", "Terminal [", "1\n"),
        ("p\n", "present password", "abcd\nmine\nmine\n"),
        ("p\nabcd\nmine\n", "Type it again", "mine\n"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut first = sign_up(&home, "Ann");
        first.type_text(begun).expect(prompt);
        fs::remove_dir_all(file(&home, "")).unwrap();
        sign_up(&home, "Ann").expect("You are user 2");
        let seconds = fs::read(file(&home, "USERS.DAT")).unwrap();
        first.type_text(finished).expect("user 2 is no longer in it");
        first.type_text(" ").expect("NO CARRIER");
        assert!(fs::read(file(&home, "USERS.DAT")).unwrap() == seconds, "{begun:?}");
    }
}

#[test]
fn the_sysop_of_a_lost_file_cannot_edit_the_users_of_the_next() {
    let home = disk();
    let mut old = log_on(&home, "", "Sy Sop\nsesame\n");
    old.type_text("u\n2\n").expect("Change which");
    fs::remove_dir_all(file(&home, "")).unwrap();
    log_on(&home, "local", "Sy Sop\nsesame\nsesame\n\n");
    sign_up(&home, "Cy").expect("You are user 2");
    let new = fs::read(file(&home, "USERS.DAT")).unwrap();
    old.type_text("s\n").expect("user 1 is no longer in it").expect("NO CARRIER");
    assert!(fs::read(file(&home, "USERS.DAT")).unwrap() == new);
}

#[test]
fn a_new_name_and_password_leave_a_caller_in_their_account() {
    let home = disk();
    let mut bob = log_on(&home, "", "Bob\nsecret\n");
    log_on(&home, "local", "\n").type_text("u\n3\np\nfresh\nfresh\nn\nRob\n").expect("User 3: Rob");
    bob.type_text("p\nfresh\nmine\nmine\na\n").expect("has been changed").expect("User 3: Rob");
}

#[cfg(unix)]
#[test]
fn the_user_file_and_its_damaged_copies_are_their_owner_s_alone() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempfile::tempdir().unwrap();
    let mode = |name| file(&home, name).metadata().unwrap().permissions().mode() & 0o777;
    let share = |name| fs::set_permissions(file(&home, name), PermissionsExt::from_mode(0o644));
    let mut ann = sign_up(&home, "Ann");
    assert_eq!(mode("USERS.DAT"), 0o600);
    share("USERS.DAT").unwrap();
    start(&home, "");
    assert_eq!(mode("USERS.DAT"), 0o600);

    fs::write(file(&home, "USERS.DAT"), RUBBISH).unwrap();
    share("USERS.DAT").unwrap();
    ann.type_text("a\n").expect("NO CARRIER");
    assert_eq!(mode("USERS.DAT.BAD"), 0o600);
}

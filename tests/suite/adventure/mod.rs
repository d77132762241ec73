//! The Multi-Adventure Door, through the keyboard, the screen and the line.

use crate::support::{beigebox, put};

#[test]
fn check_names_the_file_and_line_of_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "game.1", "\n\\Q\\q\n\\A\\a\n\\Y\\y\n");
    let ran = beigebox(folder.path(), "check game.1", "");
    assert_eq!((ran.status, ran.err.as_str()), (1, ""));
    assert!(ran.out.contains(r"game.1, line 2: the last question has no \W\"), "{}", ran.out);
}

//! The mouse as stick 0, in the real window.

use crate::front::window::Desktop;
use crate::support::beigebox;
use crate::support::eventually;

/// Does something with xdotool, and waits for it to be the last thing recorded.
#[track_caller]
fn act(desktop: &Desktop, action: &str, command: &str) {
    desktop.x(&format!("xdotool {action}"));
    eventually(|| {
        let recording = desktop.read("played");
        if recording.lines().last() == Some(command) { Ok(()) } else { Err(recording) }
    });
}

#[test]
fn the_pointer_and_two_buttons_are_a_stick_that_is_remembered_and_replayed() {
    let desktop = Desktop::new("us");
    let window = desktop.open("run bare", None);
    desktop.x("xdotool key F12 j Right q Return");
    window.expect_normal_end();

    let window = desktop.open("run bare --record played", None);
    act(&desktop, "mousemove 160 360", "stick 0 -0.5 0.5");
    act(&desktop, "mousedown 1", "button 0 1 down");
    act(&desktop, "mouseup 1", "button 0 1 up");
    act(&desktop, "mousedown 3", "button 0 2 down");
    act(&desktop, "mousemove 790 0", "stick 0 1 -1");
    desktop.x("xdotool key F12 q Return");
    window.expect_normal_end();

    let recording = desktop.read("played");
    assert!(!recording.contains("mouse-stick"), "{recording}");
    let reading = "out 201 00\nwait 100us\nin 201\nwait 1100us\nin 201";
    let args = "run bare --disk c --ui none --script -";
    assert_eq!(beigebox(desktop.home.path(), args, &(recording + reading)).out, "DD\nDC\n");
}

#[test]
fn without_the_focus_the_stick_is_let_go() {
    let desktop = Desktop::new("us");
    let _window = desktop.open("run bare --mouse-stick --record played", None);
    act(&desktop, "mousemove 0 0", "stick 0 -1 -1");
    let root = desktop.x("xdotool search --maxdepth 0 --name .*");
    act(&desktop, &format!("mousemove 799 479 windowfocus {root}"), "stick 0 0 0");
}

//! Rounds, their timer and their score.

use std::collections::HashSet;
use std::time::Duration;

use super::*;

const TICK: f64 = 65536.0 * 12.0 * 22.0 / 315e6;

/// Plays a shipped category without fault, by finding each question on the screen in its file.
fn play_perfectly(pc: &mut Harness, letter: &str, level: &str) {
    let file =
        std::fs::read_to_string(pc.disk().join(format!("TRIVIA/CATEGORY.{letter}"))).unwrap();
    let entries = file.split("\nQ: ").skip(1).map(|entry| entry.split_once("\nA: ").unwrap());
    let answers: Vec<_> =
        entries.map(|(text, rest)| (text, rest.lines().next().unwrap())).collect();
    pc.expect("Choose a category").key(letter).expect("Choose a level").key(level);
    let mut asked = HashSet::new();
    for number in 1..=20 {
        let shown = words(pc.expect(&format!("Question {number} of 20")));
        let (text, answer) = answers.iter().find(|(text, _)| shown.contains(text)).expect(&shown);
        assert!(asked.insert(text), "{text} came twice");
        assert!(shown.contains("High score"));
        choose(pc, answer).expect("Right, with 99").key("Space");
    }
}

fn each_level_gives_its_best_and_it_is_kept(display: &str, setup: &str, letters: [&str; 3]) {
    let disk = tempfile::tempdir().unwrap();
    let mut pc = start(disk.path(), &format!("--display {display}"));
    pc.expect("Configuration").type_text(setup).expect(TITLE_PAGE).key("Space");
    for (letter, (level, best)) in letters.into_iter().zip([("N", 80), ("I", 90), ("E", 99)]) {
        play_perfectly(&mut pc, letter, level);
        pc.expect(&format!("Final score {best}")).expect("a new high score");
        pc.expect(&format!("High score {best}")).key("Space");
    }
    drop(pc);
    start(disk.path(), &format!("--display {display}")).expect("High score 99: Expert, ");
}

#[test]
fn the_best_scores_on_the_mda() {
    each_level_gives_its_best_and_it_is_kept("mda", "\n", ["A", "B", "C"]);
}

#[test]
fn the_best_scores_on_the_cga() {
    each_level_gives_its_best_and_it_is_kept("cga", "\n", ["B", "C", "D"]);
}

#[test]
fn the_best_scores_in_colour_with_both_fitted() {
    each_level_gives_its_best_and_it_is_kept("both", "\n", ["D", "A", "A"]);
}

#[test]
fn the_best_scores_in_mono_with_both_fitted() {
    each_level_gives_its_best_and_it_is_kept("both", "d\n", ["C", "D", "B"]);
}

#[test]
fn the_timer_holds_and_then_runs_out_at_each_levels_pace() {
    for (display, level, ticks) in
        [("cga", "E", 2.0), ("mda", "E", 2.0), ("mda", "I", 3.0), ("mda", "N", 4.0)]
    {
        let mut pc = playing(display, &sums("Sums", 20), level);
        let asked = pc.elapsed();
        let first = (pc.expect("Time 98").elapsed() - asked).as_secs_f64();
        let hold = 1.0 + 0.03 * "Is 10 a number?".len() as f64;
        assert!((first - hold - (ticks - 0.5) * TICK).abs() < TICK, "{level}: {first}");
        let rest = (pc.expect("Time 1 ").elapsed() - asked).as_secs_f64() - first;
        assert!((rest / TICK - 97.0 * ticks).abs() < 0.5, "{level}: {rest}");
        let key = key_for(&mut pc, "Yes");
        pc.expect(&format!("Out of time. It was choice {key}")).expect("Question 2 of 20");
        pc.expect("Score 0 ");
    }
}

#[test]
fn the_score_is_the_average_and_a_lower_one_leaves_the_high_score() {
    let mut pc = playing("mda", &sums("Sums", 20), "E");
    for (right, ending) in [(12, "Final score 57"), (2, "Final score 7 ")] {
        choose(pc.expect("Time 59"), "Yes").expect("Right, with 59").expect("Score 59");
        for number in 2..=20 {
            assert_eq!(key_for(pc.expect(&format!("Question {number} of")), "None of these"), "4");
            choose(&mut pc, if number <= right { "Yes" } else { "No" });
        }
        pc.expect(ending).expect(&format!("{right} of 20 right")).expect("High score 57");
        assert_eq!(pc.screen().contains("new high score"), right == 12);
        pc.key("Space").key("Enter").key("Enter");
    }
}

#[test]
fn a_key_pressed_too_soon_answers_nothing_and_esc_gives_up() {
    let mut pc = playing("mda", &sums("Sums", 20), "E");
    choose(&mut pc, "No").type_text("1234").expect("Question 2 of 20").type_text("x5 \n");
    pc.expect("Time 90").key("Esc").expect("Choose a category").key("Esc").expect(TITLE_PAGE);
    assert!(!pc.disk().join("TRIVIA/HISCORE.DAT").exists());
    assert_eq!(pc.key("Esc").ending(), Some(Ok(())));
}

#[test]
fn a_round_counts_if_the_power_fails_at_its_last_answer() {
    let disk = tempfile::tempdir().unwrap();
    put(disk.path(), "TRIVIA/CATEGORY.S", sums("Sums", 20));
    let mut pc = start(disk.path(), "--display mda");
    to_categories(&mut pc).type_text("si");
    for number in 1..=20 {
        choose(pc.expect(&format!("Question {number} of")), "Yes");
    }
    drop(pc);
    start(disk.path(), "").expect("High score 90: Intermediate, Sums");
}

#[test]
fn the_longest_questions_and_answers_are_shown_whole() {
    let prose = |count: usize| (0..count).map(|n| format!("café{n}")).collect::<Vec<_>>().join(" ");
    for (question, answer) in [(prose(62), prose(1)), (prose(27), prose(15))] {
        let entry = |n| {
            format!(
                "Q: {question} ({n})\nA: {answer} a\nW: {answer} b\nW: {answer} c\nW: {answer} d\n"
            )
        };
        for display in DISPLAYS {
            let shown = words(&mut playing(display, &String::from_iter((10..30).map(entry)), "N"));
            assert!(shown.contains(&question), "{shown}");
            assert!(
                ["a", "b", "c", "d"].iter().all(|end| shown.contains(&format!("{answer} {end}"))),
                "{shown}"
            );
        }
    }
}

#[test]
fn each_title_page_moves_and_the_colour_one_is_in_graphics() {
    for (display, colours) in [("mda", vec![0, 7, 15]), ("cga", vec![1, 10, 12, 14])] {
        let mut pc = Harness::new(&format!("run trivia --display {display}"));
        pc.key("Enter").expect(TITLE_PAGE).wait(Duration::from_millis(100));
        let (first, second) = (pc.picture(), pc.wait(Duration::from_millis(250)).picture());
        assert!(first != second);
        assert!((0..16).filter(|colour| first.dots.contains(colour)).eq(colours));
    }
}

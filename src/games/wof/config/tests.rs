use beigebox::Chance;
use beigebox::kit::Colour;

use super::*;

fn parse(text: &str) -> (Config, Vec<String>) {
    let (config, problems) =
        Config::parse(&TextFile::decode(FILE, text.as_bytes(), SIZE_LIMIT).unwrap());
    (config, problems.iter().map(ToString::to_string).collect())
}

#[test]
fn labels_and_choices_match_in_any_case_and_spacing() {
    let (config, problems) =
        parse("; note\n  bonus timer LIMIT=250\nWho Has Maint Access = group 23\n");
    let expected =
        Config { bonus_timer: 250, maint_access: MaintAccess::Group23, ..Config::default() };
    assert_eq!(
        (config.bonus_time(), &config, problems),
        (Duration::from_millis(18_750), &expected, vec![])
    );
}

#[test]
fn each_mistake_has_its_line_and_cause() {
    let text = "Bonus Length = 9\nColour = red\nASC Key1 = ░\nIBM Hide Character = -\nANS Text Colour = Dark Grey\nrubbish";
    let (config, problems) = parse(text);
    assert_eq!(config, Config::default());
    let causes = [
        "line 1: Bonus Length: it must be a number from 10 to 50",
        "line 2: there is no setting called Colour",
        "line 3: ASC Key1: it cannot hold IBM characters",
        "line 4: IBM Hide Character: it must be one character that no puzzle can hold",
        "line 5: ANS Text Colour: it must be one of Red,",
        "line 6: a line is a setting, = and a value",
    ];
    assert_eq!(problems.len(), causes.len());
    problems
        .iter()
        .zip(causes)
        .for_each(|(problem, cause)| assert!(problem.contains(cause), "{problem}"));
}

#[test]
fn any_values_that_the_fields_accept_survive_the_file() {
    let pieces =
        ["1", "20", " ", "=", "#", ";", r"\c", "f", "░", "é", "D:", "*", "Yes", "\t", "\"", "-"];
    let mut chance = Chance::new(2);
    for _ in 0..40 {
        let mut config = Config::default();
        for field in &mut config.all_fields() {
            let typed: String =
                (0..chance.below(4)).map(|_| *chance.pick(&pieces).unwrap()).collect();
            let option = chance.pick(&field.options()).copied();
            if field.set(option.unwrap_or(&typed)).is_ok() {
                assert!(option.is_none_or(|option| field.get() == option), "{}", field.label);
            }
        }
        assert_ne!(config, Config::default());
        assert_eq!(parse(&config.to_text()), (config, vec![]));
    }
}

#[test]
fn colour_codes_are_told_from_other_backslashes() {
    let spans = palette::spans(r"a\cBb\cz\c");
    assert_eq!(spans, [(None, "a".into()), (Some(Colour::Yellow), r"b\cz\c".into())]);
}

//! `beigebox import`.

use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::support::{Ran, beigebox, put};
use crate::trivia::{start, to_categories};

const HEADER: &str = "question,answer,wrong1,wrong2,wrong3\n";

fn run(folder: &Path, options: &str) -> Ran {
    beigebox(folder, &format!("import in --disk c --title Mine {options}"), "")
}

/// The run, and the question lines of the category that it made.
fn import(source: impl AsRef<[u8]>) -> (Ran, String) {
    let folder = tempdir().unwrap();
    put(folder.path(), "in", source);
    let ran = run(folder.path(), "--category e");
    let file =
        std::fs::read_to_string(folder.path().join("c/TRIVIA/CATEGORY.E")).unwrap_or_default();
    (ran, file.lines().skip(2).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("|"))
}

#[test]
fn a_lone_sign_in_excel_s_plain_csv_is_read_as_windows_wrote_it() {
    for (cell, meant) in [
        (&b"Rock \x92n\x92 roll"[..], "Rock 'n' roll"),
        (b"\xE0 la carte", "à la carte"),
        (b"Wait\x85", "Wait..."),
        (b"\xC9", "É"),
        (b"Pok\xE9mon\x99", "Pokémon(TM)"),
        (b"caf\x82", "café"),
    ] {
        let folder = tempdir().unwrap();
        put(folder.path(), "q.csv", [HEADER.as_bytes(), b"Which?,", cell, b",b,c,d"].concat());
        beigebox(folder.path(), "import q.csv --disk c --title Mine --category e", "");
        let file = std::fs::read_to_string(folder.path().join("c/TRIVIA/CATEGORY.E")).unwrap();
        assert!(file.contains(meant), "{file}");
    }
}

fn with_twenty_questions() -> TempDir {
    let folder = tempdir().unwrap();
    let rows = (0..20).map(|n| format!("Number {n}?,a,b,c,d\n"));
    put(folder.path(), "in", HEADER.to_owned() + &String::from_iter(rows));
    folder
}

fn assert_reports(ran: &Ran, lines: &[&str]) {
    assert!(ran.status == 0 && lines.iter().all(|line| ran.out.contains(line)), "{ran:?}");
}

#[test]
fn open_trivia_db_has_its_entities_decoded_and_its_true_or_false_skipped() {
    let (ran, questions) = import(
        r#"{"response_code": 0, "results": [
        {"type": "multiple", "question": "Who wrote &quot;Rusalka&quot; &amp;lt;&#039;01&hellip;",
         "correct_answer": "Dvo&#345;&aacute;k", "incorrect_answers": ["Jan&aacute;ček", "Suk", 7]},
        {"type": "boolean", "question": "Is it?", "correct_answer": "True", "incorrect_answers": ["False"]}]}
        {"results": [{"question": "Is%20it%3F", "correct_answer": "a", "incorrect_answers": ["b", "c", "d"]}]}"#,
    );
    assert_eq!(
        questions,
        "Q: Who wrote \"Rusalka\" &lt;'01...|A: Dvorák|W: Janácek|W: Suk|W: 7|Q: Is it?|A: a|W: b|W: c|W: d"
    );
    assert_reports(
        &ran,
        &[
            "in, line 4: it is a true/false",
            "(question 2: \"Is it?\")",
            "Wrote 2 questions to",
            "skipped 1",
            "a round needs 20",
        ],
    );
}

#[test]
fn open_trivia_db_is_read_in_each_of_its_encodings() {
    for [question, right, b, c, d] in [
        ["Caf&eacute; 1+1", "C++", "5%", "a b", "Nile"],
        ["Caf%C3%A9+1%2B1", "C%2B%2B", "5%25", "a+b", "Nile"],
        ["Caf%C3%A9%201%2B1", "C%2B%2B", "5%25", "a%20b", "Nile"],
        ["Q2Fmw6kgMSsx", "Qysr", "NSU=", "YSBi", "TmlsZQ=="],
    ] {
        let (ran, questions) = import(format!(
            r#"[{{"question":"{question}","correct_answer":"{right}","incorrect_answers":["{b}","{c}","{d}"]}}]"#
        ));
        assert_eq!(questions, "Q: Café 1+1|A: C++|W: 5%|W: a b|W: Nile", "{ran:?}");
    }
    for (written, read) in [("Name+a+river", "Name a river"), ("2+2", "2+2")] {
        let (_, questions) = import(format!(
            r#"[{{"question":"{written}","correct_answer":"4","incorrect_answers":["1","2","3"]}}]"#
        ));
        assert_eq!(questions, format!("Q: {read}|A: 4|W: 1|W: 2|W: 3"));
    }
}

#[test]
fn skips_in_json_of_one_line_go_by_number_and_text_and_stop_at_a_hundred() {
    let result = r#"{"question":"Is it?","correct_answer":"a","incorrect_answers":["b","c","d"]}"#;
    let folder = tempdir().unwrap();
    put(folder.path(), "in", format!("{{\"results\":[{}]}}\n", [result; 151].join(",")));
    let ran = run(folder.path(), "--category E");
    let first = "Skipped in: it repeats question 1 (question 2: \"Is it?\")\n";
    assert_reports(&ran, &[first, "And 50 more", "skipped 150."]);
    assert_eq!(ran.out.matches("Skipped").count(), 100);
    assert_eq!(run(folder.path(), "--category F --list-all").out.matches("Skipped").count(), 150);
}

#[test]
fn a_question_keeps_its_sense_or_is_skipped() {
    let rows = format!("{HEADER}Montréal’s?,2 ≠ 3,2 = 3,1¾,€5\nWhich?,a ⊗ b,b,c,d\nWhen?,1914");
    let (ran, questions) = import([rows.as_bytes(), b"\x9618,b,c,d\nTotal,1,2,3,4\n"].concat());
    assert_eq!(
        questions,
        "Q: Montréal's?|A: 2 <> 3|W: 2 = 3|W: 1 3/4|W: EUR 5|Q: When?|A: 1914-18|W: b|W: c|W: d"
    );
    assert_reports(
        &ran,
        &["Warning: in, line 4: the file mixes", "line 3: the PC cannot show ⊗", "skipped 1."],
    );
    let (_, questions) = import([HEADER.as_bytes(), b"Boils at?,100\xB0C,b,c,d"].concat());
    assert_eq!(questions, "Q: Boils at?|A: 100°C|W: b|W: c|W: d");
}

#[test]
fn open_trivia_qa_joins_lines_and_reports_each_question_left_out() {
    let (ran, questions) = import(format!(
        "\n#Q A riddle:\r\n\r\nA cat or not?\n^ Cat\nA Dog\nB Cat\nC Big\nbird\nD Fish\n\n\
        #Q a riddle: a cat or NOT\n^ Cat\nA Cat\nB b\nC c\nD d\n\
        #Q Two?\n^ No\nA Yes\nB No\n\
        #Q Lost?\n^ e\nA a\nB b\nC c\nD d\n\
        #Q Letters?\n^ x\nA x\nB y\nC Both A and B\nD z\n\
        #Q {}\n^ a\nA a\nB b\nC c\nD d\n",
        "long ".repeat(120)
    ));
    assert_eq!(questions, "Q: A riddle: A cat or not?|A: Cat|W: Dog|W: Big bird|W: Fish");
    assert_reports(
        &ran,
        &[
            "line 12: it repeats the question on line 2",
            "line 18: the question has 2 choices",
            "line 22: the right answer is not among",
            "line 28: a choice names others",
            "line 34: the question is too long",
        ],
    );
}

#[test]
fn csv_is_read_however_a_spreadsheet_saved_it() {
    let tabs = "question\tanswer\twrong1\twrong2\twrong3\r\nIs “café”, 1;2?\ta\tb\tc\td\r\n";
    let utf16: Vec<_> =
        [0xFEFF].into_iter().chain(tabs.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for source in [
        format!("\u{FEFF}{HEADER}\"Is \"\"café\"\",\n1;2?\",a,b,c,d").as_bytes(),
        b"sep=;\r\n[Quiz];;\r\n;;\r\nNo;Wrong 3;WRONG_2;wrong1; Answer ;Question\r\n1;d;c;b;a;\"Is \x93caf\xE9\x94, 1;2?\"\r\n;;;;;\r\n",
        &utf16,
    ] {
        let (ran, questions) = import(source);
        assert_eq!(questions, "Q: Is \"café\", 1;2?|A: a|W: b|W: c|W: d");
        assert_reports(&ran, &["skipped 0"]);
    }
}

#[test]
fn a_bad_row_is_skipped_with_its_line() {
    let (ran, questions) = import(format!(
        "{HEADER}\n\"Two\nlines\",a,b,c,d\n\nOne, two,a,b,c,d\nQ,a,b,,d\n\"Open,a,b,c,d\nR,a,b,c,d\n"
    ));
    assert_eq!(questions, "Q: Two lines|A: a|W: b|W: c|W: d");
    assert_reports(
        &ran,
        &[
            "line 6: the row has more cells",
            "line 7: the question has 3 choices",
            "line 8: a quote is not closed",
        ],
    );
}

#[test]
fn a_file_with_nothing_usable_is_refused_with_the_cause() {
    for (source, cause) in [
        ("", "in: the file is empty"),
        ("Dear diary", "in: it is not Open Trivia DB JSON"),
        ("{\n\"results\": [", "in, line 2: the JSON is broken"),
        (r#"{"response_code": 1, "results": []}"#, "response code 1: no results"),
        ("question,answer,wrong1,wrong2\n", "in, line 1: the header has no column called wrong3"),
        (HEADER, "in: no question can be used"),
        ("#Q Is it?\n^ True\nA True\nB False", "because it is a true/false question"),
    ] {
        let (ran, questions) = import(source);
        assert!(ran.status == 1 && ran.err.contains(cause) && questions.is_empty(), "{ran:?}");
    }
}

#[test]
fn no_category_is_replaced_unasked_even_one_not_yet_installed() {
    let folder = with_twenty_questions();
    put(folder.path(), "c/TRIVIA/category.fq", "squeezed");
    let first_line = || {
        std::fs::read_to_string(folder.path().join("c/TRIVIA/CATEGORY.A")).unwrap()[..11].to_owned()
    };
    for (letter, name) in [("A", "CATEGORY.A"), ("F", "CATEGORY.FQ")] {
        let ran = run(folder.path(), &format!("--category {letter}"));
        assert!(
            ran.status == 1 && ran.err.contains(&format!("{name}: it exists already")),
            "{ran:?}"
        );
    }
    assert_eq!(first_line(), "Title: Ente");
    assert_eq!(run(folder.path(), "--category A --force").status, 0);
    assert_eq!(first_line(), "Title: Mine");
    assert_eq!(run(folder.path(), "--category AB").status, 2);
}

#[test]
fn it_goes_to_the_drive_that_the_game_plays_from() {
    let folder = with_twenty_questions();
    assert_reports(&run(folder.path(), "--category E"), &[r"20 questions to C:\TRIVIA\CATEGORY.E"]);
    let mut pc = start(&folder.path().join("c"), "");
    to_categories(&mut pc).expect("Entertainment").type_text("ee").expect("Number ");
    pc.key("Esc").key("Esc").type_text("rq\n");
    assert_reports(&run(folder.path(), "--category F"), &[r"to A:\CATEGORY.F"]);
    pc.key("Space").key("F").expect("level for Mine");
    assert_reports(
        &run(folder.path(), "--category F --to b:"),
        &[r"to B:\CATEGORY.F", "questions from A:"],
    );
}

//! Hunch, a door: guess the number, in fewer tries than every other caller.

use beigebox::kit::door::{Door, Field};
use beigebox::kit::{Art, Colour};
use beigebox::{Pc, Problem, Program, Result};

const WELCOME: &str = r"C:\HUNCH\WELCOME.TXT";
const RECORD: &str = r"C:\HUNCH\RECORD.TXT";
const SIZE_LIMIT: usize = 64 << 10;

/// What the launcher and the command line need to know.
pub fn program() -> Program {
    Program::new("hunch", async |pc| {
        Door::run(&pc, "Hunch", async |door| play(&pc, door).await).await
    })
    .title("Hunch")
    .about("Guess the number. A door: it comes down the line.")
    .door(&[])
    .content("HUNCH", &[("WELCOME.TXT", include_bytes!("content/WELCOME.TXT"))])
}

fn main() -> std::process::ExitCode {
    beigebox::main([program()])
}

/// A lost carrier, or the end of the caller's time, leaves by way of any `?`.
async fn play(pc: &Pc, door: &mut Door) -> Result<()> {
    door.out().clear().ink(Colour::Yellow).line("Hunch").ink(Colour::Cyan);
    if let Some(art) = pc.files(|files| Art::read(files, WELCOME, SIZE_LIMIT)).await? {
        door.out().picture(&art);
    }
    let name = door.ask_name().await?;
    let (secret, mut tries) = (1 + pc.chance().below(100), 0);
    loop {
        door.out().ink(Colour::Grey).text("Your guess, or Enter to leave: ").ink(Colour::White);
        let digits = Field::new(3).filter(|key| key.is_ascii_digit().then_some(key));
        let Ok(guess) = door.read_line(digits).await?.parse::<usize>() else { return Ok(()) };
        tries += 1;
        if guess == secret {
            break;
        }
        door.out().ink(Colour::LightRed).line(if guess < secret { "Higher." } else { "Lower." });
    }
    door.out().ink(Colour::LightGreen).line(&format!("Yes, on try {tries}!"));
    let record = keep_record(pc, tries, name).await?;
    door.out().line(&format!("Fewest tries: {record}")).ink(Colour::Grey).text("Press a key.");
    door.key().await.map(drop)
}

/// Other nodes may be doing the same, so the file is read and written under its lock.
async fn keep_record(pc: &Pc, tries: u32, name: String) -> Result<String, Problem> {
    let change = move |bytes: &mut Vec<u8>| {
        let best = String::from_utf8_lossy(bytes).split(',').next().and_then(|n| n.parse().ok());
        if best.is_none_or(|best| tries < best) {
            *bytes = format!("{tries}, by {name}\r\n").into();
        }
        Ok(String::from_utf8_lossy(bytes).trim().to_owned())
    };
    pc.files(|files| files.update(RECORD, SIZE_LIMIT, change)).await
}

#[test]
fn a_caller_who_halves_the_range_sets_the_record() {
    let mut pc = beigebox::Harness::with([program()], "run hunch --baud 9600 --user Ada");
    pc.expect("from 1 to 100").expect("Your guess");
    let (mut low, mut high) = (1, 100);
    for tries in 1..=7 {
        let guess = (low + high) / 2;
        let screen = pc.type_text(&format!("{guess}\n")).screen();
        match screen.lines().rfind(|line| line.ends_with("er.")) {
            _ if screen.contains("Yes") => {
                pc.expect(&format!("Fewest tries: {tries}, by Ada")).key("Space");
                break;
            }
            Some("Higher.") => low = guess + 1,
            _ => high = guess - 1,
        }
    }
    assert_eq!(pc.expect("NO CARRIER").ending(), Some(Ok(())));
}

#[test]
fn hanging_up_ends_the_door() {
    let mut pc = beigebox::Harness::with([program()], "run hunch");
    pc.expect("What is your name?").script("hangup\nwait 1s");
    assert_eq!(pc.ending(), Some(Err(beigebox::Error::NoCarrier)));
}

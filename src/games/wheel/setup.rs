//! `wheel setup`: the questions whose answers make WHEEL.CFG and BOARD.TXT.

use beigebox::kit::Colour::*;
use beigebox::kit::door::{Door, DoorConfig, Field, Reply};
use beigebox::kit::{bbs, text};
use beigebox::{Error, Files, Pc, Problem, Result};

use super::config::{self, Config};
use super::folder::{self, BOARD_FILE, CONFIG_FILE, PORT_FILE};
use super::hookup::{self, PACKAGES, Package};

/// Leaves room for the `>` before it.
const ANSWER_LIMIT: usize = 74;

struct Answers {
    config: Config,
    package: Package,
    /// A line of PORT.CFG, if a port is to be moved.
    port: Option<String>,
}

pub async fn run(pc: &Pc, door: &mut Door, file: Option<String>) -> Result<()> {
    if !bbs::account(pc, door).await?.sysop {
        return Err(Error::Other("setup is for the sysop: beigebox run wheel setup".into()));
    }
    let name = file.unwrap_or(CONFIG_FILE.into());
    let (wanted, path) = (name.clone(), folder::path(&name));
    let (config, package, [exists, has_ports]) = pc
        .files(move |files| {
            let file = folder::read(files, &wanted);
            let config = file.and_then(|file| {
                file.map_or_else(|| folder::config(files, None), |file| Config::parse(&file))
            });
            let found = [&wanted, PORT_FILE].map(|name| files.exists(&folder::path(name)));
            (config, folder::package(files), found)
        })
        .await;
    if config.is_err() && exists && !folder::is_config_name(&name) {
        return Err(Problem::new(path, "it is no configuration, so it is left as it is").into());
    }

    let page = door.out();
    page.clear().ink(Yellow).line("WHEEL OF MISFORTUNE SETUP");
    page.ink(Grey).line("Enter keeps the answer in brackets, and a lone - empties it.");
    for problem in [config.as_ref().err(), package.as_ref().err()].into_iter().flatten() {
        page.ink(LightRed).line(&text::wrap(&format!("{problem}."), 79).join("\n"));
    }
    let old = Answers {
        config: config.unwrap_or_default(),
        package: package.unwrap_or(PACKAGES[0]),
        port: None,
    };
    let answers = interview(pc, door, old, has_ports).await?;

    door.out().ink(Yellow).text(&format!("\nWrite {path} (Y/n)? ")).ink(White);
    if door.confirm(true, Reply::Word).await? {
        pc.files(move |files| write(files, &path, &answers)).await?;
        let argument = if name == CONFIG_FILE { "" } else { &name };
        door.out()
            .ink(LightGreen)
            .line(&format!("Done. Try it with: beigebox run wheel local {argument}"));
    } else {
        door.out().ink(Grey).line("Nothing was written.");
    }
    door.out().ink(Grey).text("Press any key...");
    door.key().await.map(drop)
}

async fn interview(pc: &Pc, door: &mut Door, old: Answers, has_ports: bool) -> Result<Answers> {
    let any = |text: &str| Ok(text.to_owned());
    let mut new = old.config;
    new.bbs = ask(door, "Name of the BBS", &new.bbs, any).await?;
    new.sysop[0] = ask(door, "Sysop's first name", &new.sysop[0], any).await?;
    new.sysop[1] = ask(door, "Sysop's last name", &new.sysop[1], any).await?;
    let package = ask_package(door, old.package).await?;
    let question = format!("Path of {} (none: the working directory)", package.drop_file);
    new.drop_file = ask(door, &question, &new.drop_file, any).await?;
    new.colour_bulletin = ask_bulletin(pc, door, "colour", &new.colour_bulletin, "").await?;
    new.mono_bulletin =
        ask_bulletin(pc, door, "mono", &new.mono_bulletin, &new.colour_bulletin).await?;
    new.locked_baud =
        ask(door, "Locked port rate, or NO", &new.locked_text(), config::locked_baud).await?;
    new.plays =
        ask(door, "Plays: U for unlimited, O for once a day", &new.plays_text(), config::plays)
            .await?;
    for (number, topic) in (1..).zip(&mut new.topics) {
        *topic = ask(door, &format!("Topic of WORD{number}.LST"), topic, config::topic).await?;
    }
    // An existing PORT.CFG may move both ports, and serves the other nodes too.
    let port = if has_ports { None } else { ask_port(door).await? };
    Ok(Answers { config: new, package, port })
}

async fn ask_bulletin(
    pc: &Pc,
    door: &mut Door,
    kind: &str,
    old: &str,
    other: &str,
) -> Result<String> {
    let check = async |name: &str| {
        let (name, other) = (name.to_owned(), other.to_owned());
        pc.files(move |files| folder::check_bulletin(files, &name, &other)).await
    };
    ask_until(door, &format!("Path of the {kind} bulletin"), old, check).await
}

async fn ask_package(door: &mut Door, old: Package) -> Result<Package> {
    door.out().line("");
    for (number, Package { title, drop_file, .. }) in (1..).zip(PACKAGES) {
        door.out().ink(Yellow).text(&format!("{number:3}  "));
        door.out().ink(Grey).line(&format!("{title:<32}{drop_file}"));
    }
    let number = 1 + PACKAGES.iter().position(|package| *package == old).unwrap_or(0);
    ask(door, "BBS software", &number.to_string(), |text| {
        let is_named = |(number, package): &(usize, Package)| {
            text.parse() == Ok(*number) || package.word.eq_ignore_ascii_case(text)
        };
        let named = (1..).zip(PACKAGES).find(is_named);
        named.map(|(_, package)| package).ok_or(format!("choose from 1 to {}", PACKAGES.len()))
    })
    .await
}

async fn ask_port(door: &mut Door) -> Result<Option<String>> {
    ask(door, "COM3 or COM4 at another address or IRQ, as COM3 3E8 5, or NO", "NO", |text| {
        if ["NO", "N", ""].contains(&text.to_ascii_uppercase().as_str()) {
            return Ok(None);
        }
        hookup::set_port(text, &mut DoorConfig::default()).map(|()| Some(text.into()))
    })
    .await
}

/// Asks until `read` accepts the answer.
async fn ask<T>(
    door: &mut Door,
    question: &str,
    old: &str,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<T> {
    ask_until(door, question, old, async |answer| read(answer)).await
}

/// The same, where reading it takes a look at the drives.
async fn ask_until<T>(
    door: &mut Door,
    question: &str,
    old: &str,
    read: impl AsyncFn(&str) -> Result<T, String>,
) -> Result<T> {
    door.out().ink(LightCyan).text(&format!("\n{question} ")).ink(Grey).line(&format!("[{old}]"));
    loop {
        door.out().ink(Yellow).text("> ").ink(White);
        let typed = door.read_line(Field::new(ANSWER_LIMIT)).await?;
        let answer = match config::value(&typed) {
            "" => old,
            "-" => "",
            answer => answer,
        };
        match read(answer).await {
            Ok(value) => return Ok(value),
            Err(cause) => _ = door.out().ink(LightRed).line(&format!("No: {cause}.")),
        }
    }
}

fn write(files: &Files, path: &str, answers: &Answers) -> Result<(), Problem> {
    files.write(path, &folder::encode(&answers.config.text()))?;
    let board = folder::path(BOARD_FILE);
    if answers.package != PACKAGES[0] {
        files.write(&board, &folder::encode(&[answers.package.word.into()]))?;
    } else if files.exists(&board) {
        // Wildcat is told by there being no such file.
        files.rename(&board, &folder::path("BOARD.BAK"))?;
    }
    match &answers.port {
        Some(line) => {
            files.write(&folder::path(PORT_FILE), &folder::encode(std::slice::from_ref(line)))
        }
        None => Ok(()),
    }
}

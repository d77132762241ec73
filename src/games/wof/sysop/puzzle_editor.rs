//! The puzzle editor: PUZDATA, the winners' NewPuz, and plain text in and out.

use std::collections::HashSet;

use beigebox::kit::text::TextFile;
use beigebox::kit::text::counted;
use beigebox::{Problem, Result};

use super::super::check::is_mostly_puzzles;
use super::super::config::palette::Role::{Bad, Strong};
use super::super::rules::deck::{Deck, MOST_PUZZLES, TEXT_LIMIT};
use super::super::rules::puzzle::{CATEGORY_LIMIT, LENGTHS, Puzzle, tidy_category, tidy_text};
use super::super::visit::Visit;
use super::setup::save_deck;

const MENU: [(char, &str); 8] = [
    ('L', "List or find"),
    ('A', "Add"),
    ('E', "Edit"),
    ('D', "Delete"),
    ('N', "Review NewPuz"),
    ('I', "Import text"),
    ('X', "Export text"),
    ('Q', "Quit"),
];
const PROBLEMS_SHOWN: usize = 10;

pub async fn run(visit: &mut Visit<'_>) -> Result<()> {
    visit.set_status("WOF 6.0 PuzEDIT");
    loop {
        let title = format!("Puzzle editor: {}", counted(visit.deck.puzzles.len(), "puzzle"));
        visit.write(|page, look| look.menu(page, &title, &MENU));
        match visit.choose("Puzzles: ", &String::from_iter(MENU.map(|item| item.0))).await? {
            'L' => list(visit).await?,
            'A' => add(visit).await?,
            'E' => edit(visit).await?,
            'D' => delete(visit).await?,
            'N' => review(visit).await?,
            'I' => import(visit).await?,
            'X' => export(visit).await?,
            _ => return Ok(()),
        }
        visit.read_on().await?;
    }
}

/// Asks until the answers make a puzzle. An empty one gives up.
pub async fn ask_puzzle(visit: &mut Visit<'_>, old: Option<&Puzzle>) -> Result<Option<Puzzle>> {
    let mut puzzle = old.cloned().unwrap_or_default();
    let tidy: [fn(&str) -> _; 2] = [tidy_category, tidy_text];
    let questions = [
        ("Category: ", CATEGORY_LIMIT, &mut puzzle.category),
        ("  Puzzle: ", *LENGTHS.end(), &mut puzzle.text),
    ];
    for ((question, limit, value), tidy) in questions.into_iter().zip(tidy) {
        loop {
            *value = visit.ask(question, limit, value).await?;
            match tidy(value) {
                _ if value.is_empty() => return Ok(None),
                Ok(tidied) => break *value = tidied,
                Err(cause) => visit.line(&Bad.on(format!("No: {cause}."))),
            }
        }
    }
    Ok(visit.confirm("Is the spelling right?", true).await?.then_some(puzzle))
}

fn row(puzzle: &Puzzle) -> String {
    format!("{:CATEGORY_LIMIT$} {}", puzzle.category, Strong.on(&puzzle.text))
}

async fn list(visit: &mut Visit<'_>) -> Result<()> {
    let wanted = visit.ask("Find what? Enter alone lists all: ", 30, "").await?.to_uppercase();
    let deck = visit.deck.clone();
    let rows =
        (1..).zip(&deck.puzzles).map(|(number, puzzle)| format!("{number:5} {}", row(puzzle)));
    let found: Vec<_> = rows.filter(|row| row.to_uppercase().contains(&wanted)).collect();
    found.iter().for_each(|row| visit.line(row));
    visit.line(&format!("Found {}.", counted(found.len(), "puzzle")));
    Ok(())
}

async fn add(visit: &mut Visit<'_>) -> Result<()> {
    match ask_puzzle(visit, None).await? {
        Some(puzzle) => append(visit, vec![puzzle]).await,
        None => Ok(()),
    }
}

/// Adds those that the deck lacks and has room for.
async fn append(visit: &mut Visit<'_>, mut puzzles: Vec<Puzzle>) -> Result<()> {
    let (mut deck, offered) = (Deck::clone(&visit.deck), puzzles.len());
    let known: HashSet<_> = deck.puzzles.iter().map(|puzzle| &puzzle.text).collect();
    puzzles.retain(|puzzle| !known.contains(&puzzle.text));
    if deck.puzzles.len() + puzzles.len() > MOST_PUZZLES {
        visit.line(&Bad.on(format!("Nothing added: there can be {MOST_PUZZLES} puzzles at most.")));
        return Ok(());
    }
    let (added, repeats) = (counted(puzzles.len(), "puzzle"), offered - puzzles.len());
    deck.puzzles.extend(puzzles);
    save_deck(visit, deck).await?;
    visit.line(&format!("Added {added}; {repeats} already there."));
    Ok(())
}

async fn ask_index(visit: &mut Visit<'_>) -> Result<Option<usize>> {
    let count = visit.deck.puzzles.len();
    let number = visit.ask(&format!("Which number, 1 to {count}? "), 5, "").await?.parse().ok();
    Ok(number.filter(|number| (1..=count).contains(number)).map(|number| number - 1))
}

async fn edit(visit: &mut Visit<'_>) -> Result<()> {
    let Some(index) = ask_index(visit).await? else { return Ok(()) };
    let mut deck = Deck::clone(&visit.deck);
    if let Some(puzzle) = ask_puzzle(visit, Some(&deck.puzzles[index])).await? {
        deck.puzzles[index] = puzzle;
        save_deck(visit, deck).await?;
        visit.line("Changed.");
    }
    Ok(())
}

async fn delete(visit: &mut Visit<'_>) -> Result<()> {
    let Some(index) = ask_index(visit).await? else { return Ok(()) };
    let mut deck = Deck::clone(&visit.deck);
    visit.line(&row(&deck.puzzles.remove(index)));
    if deck.puzzles.is_empty() {
        visit.line(&Bad.on("The game needs one puzzle at least."));
    } else if visit.confirm("Delete it?", false).await? {
        let from_back = deck.puzzles.len() - index;
        save_deck(visit, deck).await?;
        // The puzzles behind it have moved up, and none of them is to be skipped.
        let close_up = visit.commit(move |game, _| {
            game.dealt -= usize::from(index < game.dealt);
            game.bonuses_dealt -= usize::from(from_back < game.bonuses_dealt);
        });
        close_up.await?;
        visit.line("Deleted.");
    }
    Ok(())
}

async fn review(visit: &mut Visit<'_>) -> Result<()> {
    for puzzle in visit.game.new_puzzles.clone() {
        visit.line(&format!("From {}:", puzzle.author.as_deref().unwrap_or_default()));
        visit.line(&row(&puzzle));
        let question = "[K]eep it waiting, [M]ove it to the deck, or [D]iscard it? ";
        match visit.choose(question, "MD\nK").await? {
            'M' => append(visit, vec![puzzle.clone()]).await?,
            'D' => {}
            _ => continue,
        }
        visit.commit(move |game, _| game.new_puzzles.retain(|waiting| *waiting != puzzle)).await?;
    }
    visit.line(&format!("{} waiting.", counted(visit.game.new_puzzles.len(), "puzzle")));
    Ok(())
}

/// A maintainer down the line can reach only text files in the game's folder.
async fn ask_path(visit: &mut Visit<'_>) -> Result<Option<String>> {
    let name = visit.ask("Which file? ", 64, "PUZZLES.TXT").await?;
    let is_path = name.contains(['\\', '/', ':']);
    if !visit.door.is_local() && (is_path || !name.to_ascii_uppercase().ends_with(".TXT")) {
        visit.line(&Bad.on("It must be a .TXT file in the game's folder."));
        return Ok(None);
    }
    Ok((!name.is_empty()).then(|| if is_path { name } else { visit.folder().file(&name) }))
}

async fn import(visit: &mut Visit<'_>) -> Result<()> {
    let Some(path) = ask_path(visit).await? else { return Ok(()) };
    let read = visit.pc.files(move |files| {
        let file = TextFile::read(files, &path, TEXT_LIMIT)?;
        file.as_ref().map(Deck::parse).ok_or(Problem::new(path, "there is no such file"))
    });
    let (deck, problems) =
        read.await.unwrap_or_else(|problem| (Deck::default(), [problem].into_iter().collect()));
    for problem in problems.listed().iter().take(PROBLEMS_SHOWN) {
        visit.line(&Bad.on(format!("{problem}.")));
    }
    let (good, bad) =
        (counted(deck.puzzles.len(), "good puzzle"), counted(problems.count(), "problem"));
    visit.line(&format!("{good}, {bad}."));
    if deck.puzzles.is_empty() {
        return Ok(());
    }
    match visit
        .choose("[A]dd them, [R]eplace all the puzzles with them, or [Q]uit? ", "ARQ")
        .await?
    {
        'A' => append(visit, deck.puzzles).await?,
        'R' => {
            save_deck(visit, deck).await?;
            visit.commit(|game, _| (game.dealt, game.bonuses_dealt) = (0, 0)).await?;
            visit.line("Replaced. They come in the file's order until SetUp mixes them.");
        }
        _ => {}
    }
    Ok(())
}

async fn export(visit: &mut Visit<'_>) -> Result<()> {
    let Some(path) = ask_path(visit).await? else { return Ok(()) };
    let (target, text) = (path.clone(), visit.deck.to_text());
    let old = visit.pc.files(move |files| files.read(&target, TEXT_LIMIT)).await;
    let written = match old {
        Err(problem) => Err(problem),
        Ok(Some(old)) if !old.trim_ascii().is_empty() && !is_mostly_puzzles(&old) => {
            Err(Problem::new(&path, "it is no list of puzzles, so it is left as it is"))
        }
        Ok(Some(_)) if !visit.confirm("It exists. Write over it?", false).await? => return Ok(()),
        Ok(_) => {
            let target = path.clone();
            visit.pc.files(move |files| files.write(&target, text.as_bytes())).await
        }
    };
    visit.line(&match written {
        Ok(()) => format!("Wrote {} to {path}.", counted(visit.deck.puzzles.len(), "puzzle")),
        Err(problem) => Bad.on(format!("{problem}.")),
    });
    Ok(())
}

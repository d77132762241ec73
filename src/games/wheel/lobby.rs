//! The course of a call: the menu, the instructions and the top ten.

use beigebox::kit::bbs::{self, Terminal};
use beigebox::kit::door::Door;
use beigebox::kit::{Colour, Screen, text};
use beigebox::{Pc, Result};

use super::config::{Config, TOPICS};
use super::table::Table;
use super::view::{self, Tone};
use super::{TITLE, bulletin, folder};

pub async fn run(pc: &Pc, door: &mut Door, config: Config) -> Result<()> {
    let terminal = bbs::account(pc, door).await?.terminal;
    // Under `run`, the caller's PC has the same display as this one.
    let is_mono = bbs::is_alone(pc) && Screen::current(pc).is_mono();
    let view = view::choose(terminal, door.caller(), is_mono);
    let mut table = Table::open(pc, door, config, view).await?;
    bbs::set_status(pc, table.door, TITLE);
    table.draw_backdrop();
    show_menu(&mut table);
    table.greet();
    loop {
        match choose(&mut table).await? {
            'Q' => break,
            'I' => show_instructions(&mut table).await?,
            'T' => show_top_ten(&mut table).await?,
            '?' => {
                table.draw_backdrop();
                show_menu(&mut table);
            }
            digit => {
                if table.play(digit as usize - '1' as usize).await? {
                    show_menu(&mut table);
                }
            }
        }
    }
    table.say(Tone::Plain, "Thanks for playing, and better luck to come.");
    Ok(())
}

/// The bulletin alone, for a BBS's menu.
pub async fn bulletin(pc: &Pc, door: &mut Door, config: Config) -> Result<()> {
    let ibm = bbs::account(pc, door).await?.terminal == Terminal::Ibm;
    let ((), ledger) = folder::change_scores(pc, &config, |_| ()).await?;
    bulletin::draw(door.out().clear(), ibm, &config.bbs, &ledger.scores, pc.date().into());
    read_on(door).await
}

async fn read_on(door: &mut Door) -> Result<()> {
    door.out().ink(Colour::Grey).text("\nPress any key...");
    door.read_on().await
}

fn show_menu(table: &mut Table) {
    let topics: [_; TOPICS] = std::array::from_fn(|topic| table.topic(topic));
    table.view.menu(table.door.out(), &topics, &table.scores);
    table.show_standing();
}

async fn choose(table: &mut Table<'_>) -> Result<char> {
    table.prompt(&format!("Your choice (1-{TOPICS}, I, T, Q)?"));
    let choice = table.door.key_among("12345IT?Q").await?;
    table.door.out().line(&choice.to_string());
    Ok(choice)
}

async fn show_top_ten(table: &mut Table<'_>) -> Result<()> {
    table.change_scores(|_| ()).await?;
    let today = table.pc.date().into();
    table.view.top_ten(table.door.out(), &table.config.bbs, &table.scores, today);
    table.wait_for_key().await?;
    show_menu(table);
    Ok(())
}

async fn show_instructions(table: &mut Table<'_>) -> Result<()> {
    let sheets = match table.pc.files(folder::instructions).await {
        Ok(sheets) => sheets,
        Err(problem) => {
            table.report("The instructions cannot be read.", &[problem]);
            return Ok(());
        }
    };
    for sheet in sheets {
        let page = table.door.out().clear();
        for (colour, line) in sheet {
            page.ink(colour).line(&text::wrap(&line, view::WIDTH).join("\n"));
        }
        read_on(table.door).await?;
    }
    table.draw_backdrop();
    show_menu(table);
    Ok(())
}

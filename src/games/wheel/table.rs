//! A player at the wheel: the play of a word, from the spin to the guess.
//!
//! Whatever costs the player anything is saved before they see what it bought, so hanging up
//! escapes nothing.

use std::time::Duration;

use beigebox::bios::keyboard::Key;
use beigebox::kit::door::{Door, Field, Reply};
use beigebox::{Chance, Pc, Problem, Problems, Result};

use super::command::Command;
use super::config::{Config, Plays, TOPICS};
use super::day::Day;
use super::folder::{self, Ledger};
use super::rules::{Dollars, Refusal, Round, Spin, VOWEL_PRICE, WEDGES, is_vowel};
use super::scores::Scores;
use super::view::{Tone, View};
use super::words::{self, LENGTHS, List, Word};

/// What the sysop sees in place of each topic.
const HIDDEN_TOPIC: &str = "WORDS RELATED TO VARIOUS TOPICS";
const COME_BACK: &str = "You have had today's word. The wheel will be ready for you tomorrow.";
const HELP: &str = "Type a consonant, BUY for a vowel, GUESS for the word, or QUIT; then Enter.";
const COMMAND_LIMIT: usize = "GUESS ".len() + *LENGTHS.end();

pub struct Table<'a> {
    pub pc: &'a Pc,
    pub door: &'a mut Door,
    pub config: Config,
    pub view: Box<dyn View>,
    /// As they were at the last change.
    pub scores: Scores,
    problems: Vec<Problem>,
    name: String,
    chance: Chance,
    /// The words of this call, none of which comes twice while its list has another.
    seen: [Vec<Word>; TOPICS],
}

enum Ending {
    Solved,
    Missed,
    GaveUp,
}

impl<'a> Table<'a> {
    pub async fn open(
        pc: &'a Pc,
        door: &'a mut Door,
        config: Config,
        view: Box<dyn View>,
    ) -> Result<Self> {
        let ((), Ledger { scores, problems }) = folder::change_scores(pc, &config, |_| ()).await?;
        let former = door.sign_in(folder::FOLDER, scores.names()).await?;
        let (name, chance, seen) = (door.caller().name.clone(), pc.chance(), Default::default());
        let mut table = Self { pc, door, config, view, scores, problems, name, chance, seen };
        for old in former {
            let new = table.name.clone();
            table.change_scores(move |scores| scores.rename(&old, &new)).await?;
        }
        Ok(table)
    }

    pub fn topic(&self, topic: usize) -> String {
        if self.door.is_local() { HIDDEN_TOPIC.into() } else { self.config.topics[topic].clone() }
    }

    pub fn draw_backdrop(&mut self) {
        self.view.backdrop(self.door.out(), &self.config.bbs);
    }

    pub fn greet(&mut self) {
        if !self.problems.is_empty() {
            self.report("Something is amiss with the scores.", &self.problems.clone());
        } else if self.is_spent() {
            self.say(Tone::Plain, COME_BACK);
        } else {
            let once =
                if self.config.plays == Plays::OnceADay { " You get one word a day." } else { "" };
            self.say(Tone::Plain, &format!("Welcome, {}.{once}", self.name));
        }
    }

    pub fn show_standing(&mut self) {
        let standing = self.scores.standing(&self.name);
        let score = standing.map_or(Dollars(0), |(_, entry)| entry.score);
        let players = self.scores.ranking().len();
        let place = standing.map(|(place, _)| format!("Place {place} of {players}"));
        self.view.standing(self.door.out(), &self.name, score, &place.unwrap_or_default());
    }

    pub fn say(&mut self, tone: Tone, text: &str) {
        self.view.say(self.door.out(), tone, text);
    }

    pub fn prompt(&mut self, text: &str) {
        self.view.prompt(self.door.out(), text);
    }

    pub async fn wait_for_key(&mut self) -> Result<()> {
        self.prompt("Press any key...");
        self.door.any_key().await
    }

    /// Shows the first of some problems, for the player to pass on.
    pub fn report(&mut self, lead: &str, problems: &[Problem]) {
        self.report_all(lead, &problems.iter().cloned().collect());
    }

    fn report_all(&mut self, lead: &str, problems: &Problems) {
        let Some(first) = problems.listed().first() else { return };
        let more = match problems.count() - 1 {
            0 => String::new(),
            rest => format!(" (and {rest} more)"),
        };
        let sysop = self.config.sysop_title();
        self.say(Tone::Bad, &format!("{lead} Please tell {sysop}:\n{first}{more}."));
    }

    pub async fn change_scores<T: Send + 'static>(
        &mut self,
        change: impl FnOnce(&mut Scores) -> T + Send + 'static,
    ) -> Result<T> {
        let (result, Ledger { scores, problems }) =
            folder::change_scores(self.pc, &self.config, change).await?;
        (self.scores, self.problems) = (scores, problems);
        Ok(result)
    }

    /// Plays a word of a topic. Says false if the menu is still there, with the reason below it.
    pub async fn play(&mut self, topic: usize) -> Result<bool> {
        self.change_scores(|_| ()).await?;
        if self.is_spent() {
            self.say(Tone::Bad, COME_BACK);
            return Ok(false);
        }
        let Some(list) = self.load(topic).await else { return Ok(false) };
        let title = self.topic(topic);
        self.view.topic(self.door.out(), &title);
        self.report_all("An improper word was passed over.", &list.improper);
        self.prompt("Press Enter to spin the wheel, or Q to go back.");
        let key = self.door.key().await?;
        self.door.out().line("");
        if key == Key::Esc || key.upper() == Some('Q') {
            return Ok(true);
        }
        let today = self.pc.date().into();
        if !self.begin(today).await? {
            self.say(Tone::Bad, COME_BACK);
            return Ok(true);
        }
        let Some(word) = self.draw_word(topic, &list.words) else { return Ok(true) };
        let spin = Spin::new(&mut self.chance);
        self.animate(spin).await?;
        let mut round = Round::new(word, WEDGES[spin.wedge()]);
        let ending = self.call_letters(&title, &mut round, today).await?;
        self.finish(&round, ending, today).await?;
        Ok(true)
    }

    fn is_spent(&self) -> bool {
        self.config.plays == Plays::OnceADay
            && self.scores.has_played(&self.name, self.pc.date().into())
    }

    async fn load(&mut self, topic: usize) -> Option<List> {
        let (lead, problem) = match self.pc.files(move |files| folder::list(files, topic)).await {
            Ok(List { shortage: Some(problem), .. }) => {
                ("That list is short; pick another topic.", problem)
            }
            Ok(list) => return Some(list),
            Err(problem) => ("That list cannot be read; pick another topic.", problem),
        };
        self.report(lead, &[problem]);
        None
    }

    /// Takes the day's play, unless the same player has just taken it on another node.
    async fn begin(&mut self, today: Day) -> Result<bool> {
        let (name, plays) = (self.name.clone(), self.config.plays);
        self.change_scores(move |scores| {
            let allowed = plays == Plays::Unlimited || !scores.has_played(&name, today);
            scores.begin(&name, today);
            allowed
        })
        .await
    }

    fn draw_word(&mut self, topic: usize, words: &[Word]) -> Option<Word> {
        let seen = &mut self.seen[topic];
        if words.iter().all(|word| seen.contains(word)) {
            seen.clear();
        }
        let fresh: Vec<_> = words.iter().filter(|word| !seen.contains(word)).collect();
        seen.push((*self.chance.pick(&fresh)?).clone());
        seen.last().cloned()
    }

    /// A spin takes the same time at any speed: a slow line is sent fewer of its clicks.
    async fn animate(&mut self, spin: Spin) -> Result<()> {
        self.view.start_spin(self.door.out());
        self.door.drain().await?;
        let (start, baud) = (self.pc.uptime(), self.door.caller().baud);
        let mut line_free = Duration::ZERO;
        for (due, wedge) in spin.clicks() {
            if due < line_free {
                continue;
            }
            self.door.drain().await?;
            self.door.pause((start + due).saturating_sub(self.pc.uptime())).await?;
            self.view.point_at(self.door.out(), wedge);
            let bits = 10 * self.door.out().bytes().len() as u32;
            line_free = due + (Duration::from_secs(1) * bits).checked_div(baud).unwrap_or_default();
        }
        self.view.stop_at(self.door.out(), spin.wedge());
        Ok(())
    }

    async fn call_letters(&mut self, topic: &str, round: &mut Round, day: Day) -> Result<Ending> {
        self.view.round(self.door.out(), round);
        self.say(Tone::Plain, HELP);
        let solves = |round: &Round, guess: &str| {
            if guess == round.word() { Ending::Solved } else { Ending::Missed }
        };
        while !round.is_uncovered() {
            let consonant = if round.consonants_left() > 0 { "Consonant, " } else { "" };
            self.prompt(&format!("{consonant}BUY, GUESS or QUIT?"));
            let field = Field::new(COMMAND_LIMIT)
                .filter(|c| words::capital(c).or(" ?".contains(c).then_some(c)));
            let letter = match Command::parse(&self.door.read_line(field).await?) {
                Command::Consonant(letter) | Command::Buy(Some(letter)) => Some(letter),
                Command::Vowel(letter) if round.allows(letter).is_err() => Some(letter),
                Command::Vowel(letter) => self
                    .asks(&format!("Buy the {letter} for {VOWEL_PRICE}"))
                    .await?
                    .then_some(letter),
                Command::Buy(None) => self.ask_vowel().await?,
                Command::Guess(guess) => match self.settle_guess(round, guess).await? {
                    Some(guess) => return Ok(solves(round, &guess)),
                    None => None,
                },
                Command::Word(guess) if guess.len() == round.word().len() => {
                    if self.asks(&format!("Is {guess} your one guess")).await? {
                        return Ok(solves(round, &guess));
                    }
                    None
                }
                Command::Quit => return Ok(Ending::GaveUp),
                Command::Redraw => {
                    self.draw_backdrop();
                    self.view.topic(self.door.out(), topic);
                    self.view.round(self.door.out(), round);
                    self.show_standing();
                    None
                }
                Command::Word(_) => {
                    self.say(Tone::Plain, &format!("The word has {} letters.", round.word().len()));
                    None
                }
                Command::Unknown => {
                    self.say(Tone::Plain, HELP);
                    None
                }
            };
            if let Some(letter) = letter {
                self.call(round, letter, day).await?;
            }
        }
        Ok(Ending::Solved)
    }

    async fn call(&mut self, round: &mut Round, letter: char, day: Day) -> Result<()> {
        let found = round.call(letter);
        let bought = found.is_ok() && is_vowel(letter);
        if bought {
            self.credit(Dollars(-VOWEL_PRICE.0), day).await?;
        }
        let (tone, mut news) = match found {
            Err(Refusal::Repeated) => (Tone::Plain, format!("You have had the {letter} already.")),
            Err(Refusal::NoConsonantsLeft) => (Tone::Bad, "You have no consonants left.".into()),
            Ok(0) => (Tone::Bad, format!("There is no {letter}.")),
            Ok(1) => (Tone::Good, format!("Yes, there is one {letter}.")),
            Ok(count) => (Tone::Good, format!("Yes, there are {count} {letter}'s.")),
        };
        if found.is_ok() && !round.is_uncovered() {
            self.view.update(self.door.out(), round);
        }
        if bought {
            self.show_standing();
            news += &format!(" That cost you {VOWEL_PRICE}.");
        } else if found.is_ok() && round.consonants_left() == 0 {
            news += " That was your last consonant.";
        }
        self.say(tone, &news);
        Ok(())
    }

    async fn finish(&mut self, round: &Round, ending: Ending, day: Day) -> Result<()> {
        let (word, value, solved) = (round.word(), round.value(), matches!(ending, Ending::Solved));
        if solved {
            self.credit(value, day).await?;
        }
        self.view.reveal(self.door.out(), round, solved);
        self.show_standing();
        let (tone, mut news) = match ending {
            Ending::Solved => (Tone::Good, format!("{word} is right! You win {value}.")),
            Ending::Missed => (Tone::Bad, format!("What misfortune! The word was {word}.")),
            Ending::GaveUp => (Tone::Bad, format!("The word was {word}.")),
        };
        if round.spent() > Dollars(0) {
            news += &format!(" Vowels cost you {}.", round.spent());
        }
        self.say(tone, &news);
        self.wait_for_key().await
    }

    async fn credit(&mut self, amount: Dollars, day: Day) -> Result<()> {
        let name = self.name.clone();
        self.change_scores(move |scores| scores.credit(&name, day, amount)).await
    }

    async fn ask_vowel(&mut self) -> Result<Option<char>> {
        self.prompt(&format!("Which vowel, for {VOWEL_PRICE} (Enter for none)?"));
        let field = Field::new(1).filter(|c| words::capital(c).filter(|&c| is_vowel(c)));
        Ok(self.door.read_line(field).await?.chars().next())
    }

    /// The guess, which is asked for if it was not given. `None` if the player holds it back.
    async fn settle_guess(
        &mut self,
        round: &Round,
        given: Option<String>,
    ) -> Result<Option<String>> {
        let length = round.word().len();
        let guess = match given {
            Some(guess) => guess,
            None => {
                self.prompt(&format!("Your one guess ({length} letters; Enter to wait)?"));
                self.door.read_line(Field::new(*LENGTHS.end() + 1).filter(words::capital)).await?
            }
        };
        if guess.is_empty() || guess.len() == length {
            return Ok(Some(guess).filter(|guess| !guess.is_empty()));
        }
        // It cannot be right, so it is most likely a slip.
        self.prompt(&format!(
            "The word has {length} letters. Spend your one guess on {guess} (y/N)?"
        ));
        Ok(self.door.confirm(false, Reply::Word).await?.then_some(guess))
    }

    async fn asks(&mut self, question: &str) -> Result<bool> {
        self.prompt(&format!("{question} (Y/n)?"));
        self.door.confirm(true, Reply::Word).await
    }
}

//! A session in real time, with somebody in front of it.

mod dialog;
mod doze;
mod inspector;
mod memory;
mod menu;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use self::doze::Doze;
use self::inspector::{Inspector, Request};
pub(crate) use self::memory::Memory;
use self::menu::{Choice, Menu};
use super::audio::Loudspeaker;
use super::front::{Front, Input, Typist};
use super::monitor::FRAME_PERIOD;
use super::pads::Sticks;
use super::script::{Command, Focus, Player};
use super::session::Session;
use super::settings::Switch;
use super::signals;

/// A host that falls further behind than this gives the time up, and does not race to make it good.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(200);
const NOTICE_TIME: Duration = Duration::from_secs(4);
const SHOTS_FOLDER: &str = "SHOTS";

pub(crate) struct Desk<'a> {
    session: &'a mut Session,
    front: Box<dyn Front>,
    typist: Typist,
    sticks: Sticks,
    loudspeaker: Loudspeaker,
    player: Option<Player>,
    /// What a script prints while the terminal is taken over waits here.
    printed: Vec<u8>,
    memory: Option<Memory>,
    /// While it is open, the machine is paused.
    menu: Option<Menu>,
    /// So it is while this is, but for the frames that are asked for.
    inspector: Option<Inspector>,
    notice: Option<(String, Instant)>,
    /// Whether it was F11 that put the sysop's console in view.
    peeking: bool,
    /// The line speed as it was last noticed, since the launcher can change it too.
    baud: u32,
    disk: PathBuf,
    quitting: bool,
}

impl<'a> Desk<'a> {
    pub fn new(
        session: &'a mut Session,
        front: Box<dyn Front>,
        sticks: Sticks,
        player: Option<Player>,
        memory: Option<Memory>,
        disk: &Path,
    ) -> Self {
        Self {
            baud: session.settings().baud,
            session,
            front,
            typist: Typist::default(),
            sticks,
            loudspeaker: Loudspeaker::open(),
            player,
            printed: Vec::new(),
            memory,
            menu: None,
            inspector: None,
            notice: None,
            peeking: false,
            disk: disk.into(),
            quitting: false,
        }
    }

    /// Runs until the program ends or the user quits.
    pub fn run(mut self) -> Result<(), String> {
        if let Some(trouble) = self.memory.as_ref().and_then(Memory::trouble) {
            self.tell(trouble);
        }
        let result = self.keep_time();
        drop(self.front);
        _ = io::stdout().write_all(&self.printed);
        result
    }

    /// Virtual time moves in whole frames of the CGA, so that each picture is one frame newer.
    fn keep_time(&mut self) -> Result<(), String> {
        let (start, mut doze, mut is_resting) = (Instant::now(), Doze::default(), false);
        let mut due = start;
        while !self.quitting && !signals::stop_requested() {
            for input in if is_resting { Vec::new() } else { self.front.poll() } {
                doze.stir(start.elapsed());
                self.handle(input)?;
            }
            self.work_sticks()?;
            let late = due.elapsed();
            let frames = 1 + late.min(LONGEST_CATCH_UP).div_duration_f32(FRAME_PERIOD) as u32;
            due =
                if late > LONGEST_CATCH_UP { Instant::now() } else { due + FRAME_PERIOD * frames };
            if self.menu.is_none() && self.inspector.is_none() {
                self.advance(self.session.elapsed() + FRAME_PERIOD * frames)?;
            }
            self.sound((Instant::now() + FRAME_PERIOD).saturating_duration_since(due));
            is_resting = doze.may_rest(start.elapsed(), self.session.revision().1);
            if !is_resting {
                self.show()?;
            }
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
        }
        Ok(())
    }

    fn advance(&mut self, until: Duration) -> Result<(), String> {
        while let Some((at, key, down)) = self.typist.take(until) {
            self.play_to(at)?;
            self.session.apply(&Command::Key(key, down))?;
        }
        self.play_to(until)?;
        if self.peeking && !self.session.is_in_call() {
            self.look_at(Focus::Caller)?;
        }
        // On a terminal they would spoil the picture, so there they wait for the end.
        if !self.front.is_terminal() {
            self.session.take_summaries().iter().for_each(super::notify);
        }
        let baud = self.session.settings().baud;
        if std::mem::replace(&mut self.baud, baud) != baud {
            self.remember("baud", &baud.to_string());
        }
        self.quitting |= self.session.ending().is_some() && self.player.is_none();
        Ok(())
    }

    /// When a script ends, the user carries on from there.
    fn play_to(&mut self, time: Duration) -> Result<(), String> {
        if let Some(player) = &mut self.player {
            let out: &mut dyn Write =
                if self.front.is_terminal() { &mut self.printed } else { &mut io::stdout() };
            if !player.play(self.session, time, out).map_err(|problem| problem.to_string())? {
                return Ok(());
            }
            self.player = None;
        }
        self.session.advance_to(time);
        Ok(())
    }

    fn work_sticks(&mut self) -> Result<(), String> {
        let wanted = self.session.settings().mouse_stick == Switch::On;
        self.sticks.work(self.session, self.front.mouse().filter(|_| wanted))
    }

    fn sound(&mut self, late: Duration) {
        self.loudspeaker.play(self.session, late);
        // It waits its turn behind any other notice.
        match self.notice.is_none().then(|| self.loudspeaker.take_notice()).flatten() {
            Some(notice) if self.front.is_terminal() => self.tell(notice),
            Some(notice) => super::notify(notice),
            None => {}
        }
    }

    fn show(&mut self) -> Result<(), String> {
        let mut scene = self.session.scene();
        if self.front.is_terminal() {
            scene.captions = self.session.rows();
        }
        scene.menu = self.menu.as_ref().map(|menu| menu.panel(&self.session.settings()));
        self.notice.take_if(|(_, since)| since.elapsed() > NOTICE_TIME);
        scene.notice = self.notice.as_ref().map(|(text, _)| text.clone());
        if let Some(inspector) = &self.inspector {
            inspector.show(self.session, &mut scene);
        }
        self.front.show(&scene)
    }

    fn handle(&mut self, input: Input) -> Result<(), String> {
        match self.inspector.as_mut().map(|inspector| inspector.handle(input, self.session)) {
            Some(Request::Nothing) => return Ok(()),
            Some(Request::Run(time)) => return self.advance(self.session.elapsed() + time),
            Some(Request::Close) => {
                self.inspector = None;
                return Ok(());
            }
            Some(Request::PassOn) | None => {}
        }
        match (input, &mut self.menu) {
            (Input::Quit, _) => self.quitting = true,
            (_, Some(menu)) => {
                for choice in menu.handle(input, &self.session.settings()) {
                    self.carry_out(choice)?;
                }
            }
            (Input::Menu, None) => {
                self.release_keys()?;
                self.menu = Some(Menu::default());
            }
            (Input::SwitchScreen, None) if self.session.is_at_sysop() => {
                self.look_at(Focus::Caller)?
            }
            (Input::SwitchScreen, None) if self.session.is_in_call() => {
                self.look_at(Focus::Sysop)?
            }
            (Input::SwitchScreen, None) => {
                self.tell("F11 shows the sysop's console during a call.")
            }
            (_, None) => {
                let flags = self.session.shift_flags();
                self.typist.accept(input, self.session.elapsed(), flags);
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, choice: Choice) -> Result<(), String> {
        match choice {
            Choice::Set(name, value) => {
                self.remember(name, &value);
                self.session.apply(&Command::Set(name.into(), value))?;
            }
            Choice::Screenshot => {
                let saved = self.save_screenshot();
                self.tell(
                    saved.unwrap_or_else(|error| format!("The picture was not saved: {error}")),
                );
            }
            Choice::Inspect => self.inspector = Some(Inspector::on_registers()),
            Choice::Step => self.inspector = Some(Inspector::on_picture()),
            Choice::Reset => _ = self.session.apply(&Command::Reset)?,
            Choice::Close => self.menu = None,
            Choice::Quit => self.quitting = true,
        }
        Ok(())
    }

    fn look_at(&mut self, focus: Focus) -> Result<(), String> {
        self.release_keys()?;
        self.session.apply(&Command::Focus(focus))?;
        self.peeking = focus == Focus::Sysop;
        self.notice = None;
        if self.peeking {
            self.tell("The sysop's console. F11 goes back to the caller's screen.");
        }
        Ok(())
    }

    /// Lifts every key at once, on the PC that saw it go down.
    fn release_keys(&mut self) -> Result<(), String> {
        for key in self.typist.abandon() {
            self.session.apply(&Command::Key(key, false))?;
        }
        Ok(())
    }

    fn save_screenshot(&mut self) -> io::Result<String> {
        let folder = self.disk.join(SHOTS_FOLDER);
        std::fs::create_dir_all(&folder)?;
        let mut names = (1..10_000).map(|number| folder.join(format!("SHOT{number:04}.PNG")));
        let path =
            names.find(|path| !path.exists()).ok_or(io::Error::other("the folder is full"))?;
        self.session.photo().save(&path)?;
        Ok(format!("Saved {}", path.display()))
    }

    fn remember(&mut self, name: &str, value: &str) {
        if let Some(Err(problem)) = self.memory.as_mut().map(|memory| memory.keep(name, value)) {
            self.tell(problem);
        }
    }

    /// Shows a line over the picture for a few seconds.
    fn tell(&mut self, text: impl ToString) {
        self.notice = Some((text.to_string(), Instant::now()));
    }
}

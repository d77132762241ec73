//! A session with somebody in front of it: their keys and sticks, the F12 menu and the notices.
//!
//! The host calls [`Interactive::frame`] with the time, about sixty times a second.

mod dialog;
mod doze;
mod inspector;
mod menu;

use std::time::Duration;

use self::doze::Doze;
use self::inspector::{Inspector, Request};
use self::menu::{Choice, Menu};
use super::command::{Command, Focus};
use super::input::{Input, Sticks, Typist};
use super::monitor::{FRAME_PERIOD, Scene};
use super::script::Player;
use super::settings::{SettingsFile, Switch};
use super::{Grip, Session};
use crate::Files;

/// A host that falls further behind than this gives the time up, and does not race to make it good.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(200);
const NOTICE_TIME: Duration = Duration::from_secs(4);
const SHOTS_FOLDER: &str = "SHOTS";

pub(crate) struct Interactive<'a> {
    pub session: &'a mut Session,
    typist: Typist,
    pub sticks: Sticks,
    player: Option<Player>,
    /// What a script has printed, for the host to take.
    pub printed: Vec<u8>,
    /// Where screenshots and settings go.
    disk: Files,
    settings_file: Option<SettingsFile>,
    /// While it is open, the machine is paused.
    menu: Option<Menu>,
    /// So it is while this is, but for the frames that are asked for.
    inspector: Option<Inspector>,
    /// With the host's time at which it was first shown.
    notice: Option<(String, Duration)>,
    /// Whether it was F11 that put the sysop's console in view.
    peeking: bool,
    /// The line speed as it was last noticed, since the launcher can change it too.
    baud: u32,
    /// The host's time at the last frame, and when the next is due.
    now: Duration,
    due: Duration,
    doze: Doze,
    quitting: bool,
}

impl<'a> Interactive<'a> {
    pub fn new(
        session: &'a mut Session,
        sticks: Sticks,
        player: Option<Player>,
        disk: Files,
        settings_file: Option<SettingsFile>,
    ) -> Self {
        let trouble = settings_file.as_ref().and_then(SettingsFile::trouble);
        Self {
            baud: session.settings().baud,
            session,
            typist: Typist::default(),
            sticks,
            player,
            printed: Vec::new(),
            disk,
            settings_file,
            menu: None,
            inspector: None,
            notice: trouble.map(|trouble| (trouble.to_string(), Duration::ZERO)),
            peeking: false,
            now: Duration::ZERO,
            due: Duration::ZERO,
            doze: Doze::default(),
            quitting: false,
        }
    }

    /// Takes what the user has done, and runs up to `now`, the host's time since the first frame.
    ///
    /// Virtual time moves in whole frames of the CGA, so that each picture is one frame newer.
    pub fn frame(
        &mut self,
        now: Duration,
        inputs: Vec<Input>,
        mouse: Option<Grip>,
    ) -> Result<(), String> {
        self.now = now;
        self.notice.take_if(|(_, since)| now > *since + NOTICE_TIME);
        for input in inputs {
            self.doze.stir(now);
            self.handle(input)?;
        }
        let is_mouse_a_stick = self.session.settings().mouse_stick == Switch::On;
        self.sticks.work(self.session, mouse.filter(|_| is_mouse_a_stick))?;

        let late = now.saturating_sub(self.due);
        let frames = 1 + late.min(LONGEST_CATCH_UP).div_duration_f32(FRAME_PERIOD) as u32;
        self.due = if late > LONGEST_CATCH_UP { now } else { self.due + FRAME_PERIOD * frames };
        if self.menu.is_none() && self.inspector.is_none() {
            self.advance(self.session.elapsed() + FRAME_PERIOD * frames)?;
        }
        self.doze.may_rest(now, self.session.revision().1);
        Ok(())
    }

    /// The host's time at which it should call again.
    pub fn next_frame(&self) -> Duration {
        self.due
    }

    /// How long before `now` the last frame was due.
    #[cfg(feature = "sound")]
    pub fn lateness(&self, now: Duration) -> Duration {
        (now + FRAME_PERIOD).saturating_sub(self.due)
    }

    /// Whether the host may leave this frame's picture, and the next one's keys, for later.
    pub fn is_resting(&self) -> bool {
        self.doze.is_resting
    }

    /// Whether the program has ended, or the user has quit.
    pub fn is_over(&self) -> bool {
        self.quitting
    }

    /// What there is to see. A front end that shows characters in place of dots wants `captions`.
    pub fn scene(&mut self, captions: bool) -> Scene {
        let mut scene = self.session.scene();
        if captions {
            scene.captions = self.session.rows();
        }
        scene.menu = self.menu.as_ref().map(|menu| menu.panel(&self.session.settings()));
        scene.notice = self.notice.as_ref().map(|(text, _)| text.clone());
        if let Some(inspector) = &self.inspector {
            inspector.show(self.session, &mut scene);
        }
        scene
    }

    /// Shows a line over the picture for a few seconds.
    pub fn tell(&mut self, text: impl ToString) {
        self.notice = Some((text.to_string(), self.now));
    }

    #[cfg(feature = "sound")]
    pub fn has_notice(&self) -> bool {
        self.notice.is_some()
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
            let played = player.play(self.session, time, &mut self.printed);
            if !played.map_err(|problem| problem.to_string())? {
                return Ok(());
            }
            self.player = None;
        }
        self.session.advance_to(time);
        Ok(())
    }

    fn handle(&mut self, input: Input) -> Result<(), String> {
        // Quitting and F11 mean what they do while the PC runs.
        if let Some(inspector) = &mut self.inspector
            && !matches!(input, Input::Quit | Input::SwitchScreen)
        {
            match inspector.handle(input, self.session) {
                Request::Nothing => {}
                Request::Run(time) => self.advance(self.session.elapsed() + time)?,
                Request::Close => self.inspector = None,
            }
            return Ok(());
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
            (Input::SwitchScreen, None) => self.switch_screen()?,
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
                let failed = |error| format!("The picture was not saved: {error}");
                let notice = self.save_screenshot().unwrap_or_else(failed);
                self.tell(notice);
            }
            Choice::Inspect => self.inspector = Some(Inspector::default()),
            Choice::Step => self.inspector = Some(Inspector::on_picture()),
            Choice::Reset => _ = self.session.apply(&Command::Reset)?,
            Choice::Close => self.menu = None,
            Choice::Quit => self.quitting = true,
        }
        Ok(())
    }

    /// Goes between the caller's screen and the sysop's console.
    fn switch_screen(&mut self) -> Result<(), String> {
        if !self.session.is_at_sysop() && !self.session.is_in_call() {
            self.tell("F11 shows the sysop's console during a call.");
            return Ok(());
        }
        self.look_at(if self.session.is_at_sysop() { Focus::Caller } else { Focus::Sysop })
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

    fn save_screenshot(&mut self) -> Result<String, String> {
        let mut names = (1..10_000).map(|number| format!(r"{SHOTS_FOLDER}\SHOT{number:04}.PNG"));
        let path = names.find(|path| !self.disk.exists(path)).ok_or("the folder is full")?;
        let png = self.session.photo().to_png().map_err(|error| error.to_string())?;
        self.disk.write(&path, &png).map_err(|problem| problem.message)?;
        Ok(format!("Saved {}", self.disk.locate(&path)))
    }

    fn remember(&mut self, name: &str, value: &str) {
        let kept = self.settings_file.as_mut().map(|file| file.keep(&self.disk, name, value));
        if let Some(Err(problem)) = kept {
            self.tell(problem);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::disk::{Drives, MemoryVolume};
    use crate::kit::bbs::nodes::Deployment;
    use crate::session::input::{Modifiers, Stroke};
    use crate::session::power::Blueprint;
    use crate::session::{Settings, Setup};

    #[test]
    fn it_keeps_to_the_time_that_it_is_told_and_needs_no_host() {
        let drives = Drives::new(MemoryVolume::default());
        let (disk, programs) = (Files::new(drives.clone()), crate::programs::all().into());
        let blueprint = Blueprint::new(programs, drives, Deployment::Desktop, |_| unreachable!());
        let mut session = Session::new(Setup::new(blueprint, None), Settings::default(), None);
        let mut ui = Interactive::new(&mut session, Sticks::new(true), None, disk, None);
        let mut frames_run = |millis, inputs| {
            ui.frame(Duration::from_millis(millis), inputs, None).unwrap();
            ui.session.elapsed().div_duration_f64(FRAME_PERIOD).round()
        };
        // A little lateness is made good, and a long stall is given up.
        assert_eq!([0, 17, 70, 5000].map(|millis| frames_run(millis, vec![])), [1., 2., 5., 17.]);
        let [up, enter] = ["Up", "Enter"].map(|key| Stroke::named(key).unwrap());
        let taps = [up, up, up, enter].map(|key| Input::Tap(key, Modifiers::default()));
        assert_eq!(frames_run(5017, vec![Input::Menu]), 17.);
        assert_eq!(frames_run(5018, taps.into()), 18.);
        assert_eq!(ui.disk.list(SHOTS_FOLDER).unwrap(), ["SHOT0001.PNG"]);
    }
}

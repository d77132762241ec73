//! Switching on, and `run`: one PC on the user's own desk.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use chrono::Timelike;
use rand::TryRng;

use super::Failure;
use super::options::DeskOptions;
use crate::host::audio::Wav;
use crate::host::desk::{Desk, Memory};
use crate::host::front::restore_terminal;
use crate::host::pads::Sticks;
use crate::host::script::{Player, Recorder, Script, quote};
use crate::host::session::{Session, Setup};
use crate::host::settings::Settings;
use crate::host::{signals, watchdog};
use crate::machine::{Launch, read_to_limit};
use crate::{Problem, Program};

const NOWHERE_TO_PLAY: &str = "there is neither a display nor a terminal to play on. Start it \
    from a desktop or a terminal (over ssh, with -t), or give it a script: --ui none --script FILE";

pub(super) fn run(
    programs: Arc<[Program]>,
    launch: Option<Launch>,
    options: &DeskOptions,
) -> Result<(), Failure> {
    let script = options.script.as_deref().map(read_script).transpose()?;
    let root = options.disk.root()?;
    let mut settings = fresh_settings();
    // A script must mean the same on every desk, so it takes no notice of what is remembered.
    let memory = script.is_none().then(|| Memory::recall(&root, &mut settings));
    let mut preamble = script.iter().flat_map(|script| &script.preamble);
    preamble.try_for_each(|(name, value)| settings.set(name, value))?;
    options.apply(&mut settings)?;
    let sticks_are_chosen = options.joysticks.is_some()
        || settings.joysticks > 0
        || script.iter().flat_map(|script| &script.preamble).any(|set| set.0 == "joysticks");

    let mut setup = setup(programs, launch, options, &root)?;
    let front = options.front.open(&settings)?;
    if front.is_none() && script.is_none() {
        return Err(match options.front.ui {
            Some(_) => Failure::Usage("--ui none needs a --script to play".into()),
            None => Failure::Input(NOWHERE_TO_PLAY.into()),
        });
    }
    if front.is_some() {
        signals::catch(restore_terminal);
    }
    setup.watched = front.is_some() || script.as_ref().is_some_and(Script::takes_pictures);
    watchdog::watch(&setup.pulse);
    let mut session = start(setup, settings, options)?;

    let player = script.map(Player::new);
    let played = match (front, player) {
        (Some(front), player) => {
            let sticks = Sticks::open(!sticks_are_chosen);
            Desk::new(&mut session, front, sticks, player, memory, &root).run()
        }
        (None, player) => player.map_or(Ok(()), |mut player| {
            let played = player.play(&mut session, Duration::MAX, &mut io::stdout().lock());
            played.map(drop).map_err(|problem| problem.to_string())
        }),
    };
    session.switch_off()?;
    let causes =
        session.failure().map(|failure| failure.to_string()).into_iter().chain(played.err());
    causes
        .reduce(|first, second| format!("{first}\n{second}"))
        .map_or(Ok(()), |all| Err(all.into()))
}

/// A setup that nobody watches or taps.
pub(super) fn setup(
    programs: Arc<[Program]>,
    launch: Option<Launch>,
    options: &DeskOptions,
    root: &Path,
) -> Result<Setup, String> {
    let (drives, char_rom) = (options.disk.mount(root)?, options.machine.char_rom()?);
    Ok(Setup {
        programs,
        drives,
        char_rom,
        launch,
        watched: false,
        tap: None,
        pulse: Arc::default(),
    })
}

/// Switches on, recording if that was asked for.
pub(super) fn start(
    setup: Setup,
    settings: Settings,
    options: &DeskOptions,
) -> Result<Session, String> {
    let mut command = String::from("beigebox");
    if let Some(Launch { program, args, .. }) = &setup.launch {
        command = args
            .iter()
            .fold(format!("{command} run {program}"), |all, arg| all + " " + &quote(arg));
    }
    let recorder = options.record.as_ref().map(|path| Recorder::create(path, &command, &settings));
    let mut session = Session::new(setup, settings, recorder.transpose()?);
    if let Some(path) = &options.wav {
        session.write_sound_to(Wav::create(path)?);
    }
    Ok(session)
}

/// The defaults, with a random seed and the host's date.
pub(super) fn fresh_settings() -> Settings {
    let now = chrono::Local::now();
    let mut settings = Settings::default();
    let fallback = now.timestamp_subsec_nanos().into();
    settings.seed = rand::rngs::SysRng.try_next_u32().map_or(fallback, u64::from);
    settings.date = now.naive_local().with_nanosecond(0).unwrap_or(settings.date);
    settings
}

fn read_script(path: &Path) -> Result<Script, Problem> {
    let (name, bytes) = if path == Path::new("-") {
        ("standard input".into(), read_to_limit(io::stdin(), Script::SIZE_LIMIT))
    } else {
        let file = std::fs::File::open(path);
        (path.display().to_string(), file.and_then(|file| read_to_limit(file, Script::SIZE_LIMIT)))
    };
    Script::parse(&name, &bytes.map_err(|error| Problem::new(&name, error))?)
}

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
use crate::host::script::{Player, Recorder, Script, quote};
use crate::host::session::{Session, Setup};
use crate::host::settings::Settings;
use crate::host::watchdog;
use crate::machine::{Launch, read_to_limit};
use crate::{Problem, Program};

pub(super) fn run(
    programs: Arc<[Program]>,
    launch: Option<Launch>,
    options: &DeskOptions,
) -> Result<(), Failure> {
    let script = options.script.as_deref().map(read_script).transpose()?;
    let script = script.ok_or(Failure::Usage("--ui none needs a --script to play".into()))?;
    let root = options.disk.root()?;
    let mut settings = fresh_settings();
    for (name, value) in &script.preamble {
        settings.set(name, value)?;
    }
    let setup =
        Setup { watched: script.takes_pictures(), ..setup(programs, launch, options, &root)? };
    watchdog::watch(&setup.pulse);
    let mut session = start(setup, settings, options)?;

    let played = Player::new(script).play(&mut session, Duration::MAX, &mut io::stdout().lock());
    session.switch_off()?;
    let failure = session.failure();
    if let (Some(failure), Err(_)) = (&failure, &played) {
        crate::host::notify(failure);
    }
    played?;
    failure.map_or(Ok(()), |failure| Err(failure.to_string().into()))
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

/// Switches on. The options have the last word on the settings.
pub(super) fn start(
    setup: Setup,
    mut settings: Settings,
    options: &DeskOptions,
) -> Result<Session, String> {
    options.choices().try_for_each(|(name, value)| settings.set(name, value))?;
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

//! The Loader: the way in, which shows how the game stands and decides who may go further.

use std::time::Duration;

use beigebox::kit::door::Door;
use beigebox::{Error, Pc, Result};

use super::config::Version;
use super::config::palette::Role::Bad;
use super::sysop::{self, Tool};
use super::view::{TITLE, panel};
use super::visit::Visit;
use super::{play, store};

const READING_TIME: Duration = Duration::from_secs(3);

/// What the arguments ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Errand {
    /// At logon: the panel, and a game only if the caller wants one.
    Panel,
    Loader,
    /// A Game module by itself, which does not look at whether it is closed.
    Game(Version),
    Sysop(Tool),
}

pub async fn main(pc: Pc) -> Result<()> {
    Door::run(&pc, TITLE, async |door| {
        let errand = errand(pc.args())?;
        let (config, problems) = pc.files(store::load_config).await;
        let mut visit = Visit::new(&pc, door, config).await?;
        // Wrong settings might open what the sysop meant to close, so only Config gets past them.
        let is_mending = errand == Errand::Sysop(Tool::Config) && visit.door.is_local();
        let result = match problems.into_iter().next().filter(|_| !is_mending) {
            Some(problem) => Err(problem.into()),
            None => run(&mut visit, errand).await,
        };
        if let Err(failure @ (Error::File(_) | Error::Other(_))) = &result {
            visit.log_error(failure.to_string()).await;
        }
        result
    })
    .await
}

fn errand(args: &[String]) -> Result<Errand> {
    let words: Vec<_> = args.iter().map(|arg| arg.to_ascii_lowercase()).collect();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    Ok(match words[..] {
        [] => Errand::Loader,
        ["panel"] => Errand::Panel,
        ["asc"] => Errand::Game(Version::Asc),
        ["ans"] => Errand::Game(Version::Ans),
        ["ibm"] => Errand::Game(Version::Ibm),
        ["config"] => Errand::Sysop(Tool::Config),
        ["setup"] => Errand::Sysop(Tool::SetUp),
        ["maint"] => Errand::Sysop(Tool::Maint),
        _ => {
            let known = "panel, asc, ans, ibm, config, setup or maint";
            return Err(Error::Other(format!("wof takes {known}, not \"{}\"", args.join(" "))));
        }
    })
}

async fn run(visit: &mut Visit<'_>, errand: Errand) -> Result<()> {
    let version = match errand {
        Errand::Sysop(tool) => return run_tool(visit, tool).await,
        Errand::Game(version) => {
            visit.use_version(version);
            admit(visit).await?.then_some(version)
        }
        Errand::Panel | Errand::Loader => load(visit, errand == Errand::Panel).await?,
    };
    match version {
        Some(version) => play::play(visit, version).await,
        None => Ok(()),
    }
}

async fn run_tool(visit: &mut Visit<'_>, tool: Tool) -> Result<()> {
    if !visit.door.is_local() && !visit.is_maintainer() {
        visit.line(&Bad.on("That is only for those with maint access."));
        return Ok(());
    }
    if !sysop::run(visit, tool).await? || tool == Tool::SetUp {
        // The console's screen goes with the program, so there must be time to read it.
        visit.read_on().await?;
    }
    Ok(())
}

/// The version to play, if there is to be a game.
async fn load(visit: &mut Visit<'_>, at_logon: bool) -> Result<Option<Version>> {
    visit.set_status("WOF, v6.0 LDR!");
    visit.load_game().await?;
    panel::panel(visit.door.out(), &visit.look, &visit.game, visit.config.loader_info);
    let is_open = |version: &Version| !visit.config.module(*version).closed;
    let open: Vec<_> = Version::ALL.into_iter().filter(is_open).collect();
    if open.is_empty() {
        visit.line("The sysop has closed the game for now.");
        return Ok(None);
    }
    if at_logon && !(is_welcome(visit) && visit.confirm("Play now?", false).await?) {
        return Ok(None);
    }
    if !admit(visit).await? {
        return Ok(None);
    }
    let default = visit.look.version;
    if visit.config.ask_default
        && open.contains(&default)
        && visit.confirm(&format!("Load the {default} version?"), true).await?
    {
        return Ok(Some(default));
    }
    choose_version(visit, &open).await
}

fn is_welcome(visit: &mut Visit<'_>) -> bool {
    let is_welcome = visit.config.allow_guests || visit.account.validated;
    if !is_welcome {
        visit.line("You can play once the sysop has validated you.");
    }
    is_welcome
}

async fn admit(visit: &mut Visit<'_>) -> Result<bool> {
    if !is_welcome(visit) {
        return Ok(false);
    }
    let is_seated = visit.sign_in().await?;
    if !is_seated {
        // A BBS will clear the screen as soon as it has its caller back.
        visit.door.pause(READING_TIME).await?;
    }
    Ok(is_seated)
}

async fn choose_version(visit: &mut Visit<'_>, open: &[Version]) -> Result<Option<Version>> {
    let offers = [
        ('1', Version::Asc, "plain text, and the quickest"),
        ('2', Version::Ans, "colour"),
        ('3', Version::Ibm, "colour and IBM graphics"),
    ];
    let mut keys = String::new();
    for (key, version, about) in offers {
        let about = if open.contains(&version) { about.into() } else { Bad.on("closed") };
        visit.line(&visit.look.key(&key.to_string(), &format!("{version}: {about}")));
        keys.extend(open.contains(&version).then_some(key));
    }
    visit.line(&visit.look.key("Q", "Quit"));
    let key = visit.choose("Which version? ", &(keys + "Q")).await?;
    Ok(offers.iter().find(|offer| offer.0 == key).map(|offer| offer.1))
}

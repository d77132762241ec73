//! Binary saves that survive crashes, damage and later releases.
//!
//! A file is four bytes of magic, a 16-bit version, the CRC-32 of all the rest (both
//! little-endian), and then the value in bincode's standard encoding.
//!
//! ```
//! use beigebox::kit::save::{self, Saved};
//! use beigebox::{Pc, Result};
//!
//! #[derive(Default, serde::Serialize, serde::Deserialize)]
//! struct Best(u32);
//!
//! impl Saved for Best {
//!     const MAGIC: [u8; 4] = *b"BEST";
//!     const VERSION: u16 = 1;
//! }
//!
//! async fn guest(pc: Pc) -> Result<()> {
//!     const PATH: &str = r"C:\MAZE\BEST.SAV";
//!     pc.files(|files| save::update(files, PATH, |best: &mut Best| best.0 += 70)).await?;
//!     let loaded = pc.files(|files| save::load::<Best>(files, PATH)).await?;
//!     assert_eq!(loaded.value.map(|best| best.0), Some(70));
//!     Ok(())
//! }
//! # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
//! # pc.script("wait 1s");
//! # assert_eq!(pc.ending(), Some(Ok(())));
//! ```

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::disk::within;
use crate::{Files, Problem};

pub(crate) const SIZE_LIMIT: usize = 16 << 20;
const HEADER: usize = 10;

/// A value that is kept in a file of its own.
///
/// ```
/// use beigebox::kit::save::{self, Saved};
///
/// #[derive(Default, serde::Serialize, serde::Deserialize)]
/// struct Best {
///     score: u32,
///     name: String,
/// }
///
/// impl Saved for Best {
///     const MAGIC: [u8; 4] = *b"TEST";
///     const VERSION: u16 = 2;
///
///     /// Version 1 had only the score.
///     fn migrate(_version: u16, payload: &[u8]) -> Option<Self> {
///         Some(Self { score: save::decode_payload(payload)?, name: "Nobody".into() })
///     }
/// }
///
/// let best: Best = save::decode("BEST.SAV", b"TEST\x01\x00\xA4\x19\xE5\x0C\xFB\x2C\x01")?;
/// assert_eq!((best.score, best.name.as_str()), (300, "Nobody"));
/// # Ok::<(), beigebox::Problem>(())
/// ```
pub trait Saved: Serialize + DeserializeOwned + Default {
    /// What its files start with.
    const MAGIC: [u8; 4];
    /// Raise this at any change to the type, and teach [`Saved::migrate`] the old one.
    const VERSION: u16;

    /// Reads a file of an earlier version; [`decode_payload`] gives that version's type.
    fn migrate(_version: u16, _payload: &[u8]) -> Option<Self> {
        None
    }

    /// Whether the value is one that the program could have written. If not, it counts as damage.
    fn is_sound(&self) -> bool {
        true
    }
}

/// What came of opening a save.
///
/// ```
/// use beigebox::kit::save::{self, Outcome};
/// use beigebox::{Pc, Result};
/// # #[derive(Default, serde::Serialize, serde::Deserialize)]
/// # struct Best(u32);
/// # impl save::Saved for Best { const MAGIC: [u8; 4] = *b"BEST"; const VERSION: u16 = 1; }
///
/// async fn guest(pc: Pc) -> Result<()> {
///     pc.files(|files| files.write("BEST.SAV", b"rubbish")).await?;
///     let Outcome { value, damage, .. } =
///         pc.files(|files| save::load::<Best>(files, "BEST.SAV")).await?;
///     assert!(value.is_none() && damage.is_some());
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.script("wait 1s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome<T> {
    /// What was asked for.
    pub value: T,
    /// The file was damaged and has been set aside. Show this to the user.
    pub damage: Option<Problem>,
}

/// Reads a save; `None` if it is missing or was damaged.
///
/// A file from a newer release is an error, and is left as it is.
pub fn load<T: Saved>(files: &Files, path: &str) -> Result<Outcome<Option<T>>, Problem> {
    let Some(bytes) = files.read(path, SIZE_LIMIT)? else {
        return Ok(Outcome { value: None, damage: None });
    };
    if let Some(value) = parse(path, &bytes)? {
        return Ok(Outcome { value: Some(value), damage: None });
    }
    // Look again under the lock, lest another node's fresh file be the one set aside.
    let _lock = files.lock(path)?;
    load_locked(files, path)
}

/// Changes a save under its lock, starting from the default if it is missing or was damaged.
pub fn update<T: Saved, R>(
    files: &Files,
    path: &str,
    change: impl FnOnce(&mut T) -> R,
) -> Result<Outcome<R>, Problem> {
    let _lock = files.lock(path)?;
    let Outcome { value, damage } = load_locked(files, path)?;
    let mut saved = value.unwrap_or_default();
    let value = change(&mut saved);
    files.write(path, &encode(path, &saved)?)?;
    Ok(Outcome { value, damage })
}

/// The bytes of a save's file.
pub(crate) fn encode<T: Saved>(path: &str, value: &T) -> Result<Vec<u8>, Problem> {
    let payload = bincode::serde::encode_to_vec(value, bincode::config::standard())
        .map_err(|error| Problem::new(path, error))?;
    if HEADER + payload.len() > SIZE_LIMIT {
        return Err(Problem::new(path, crate::disk::too_large(SIZE_LIMIT)));
    }
    let version = T::VERSION.to_le_bytes();
    Ok([&T::MAGIC[..], &version, &checksum(&version, &payload), &payload].concat())
}

/// Reads a save that is already in hand, as for a [`Format`](crate::Format). `name` is for
/// messages.
pub fn decode<T: Saved>(name: &str, bytes: &[u8]) -> Result<T, Problem> {
    within(name, bytes, SIZE_LIMIT)?;
    parse(name, bytes)?.ok_or_else(|| Problem::new(name, "it is damaged"))
}

/// The value in a save's payload, for [`Saved::migrate`].
pub fn decode_payload<T: DeserializeOwned>(payload: &[u8]) -> Option<T> {
    // The limit counts bytes as decoded, of which a one-byte integer can make eight.
    let config = bincode::config::standard().with_limit::<{ 8 * SIZE_LIMIT }>();
    let (value, length) = bincode::serde::decode_from_slice(payload, config).ok()?;
    (length == payload.len()).then_some(value)
}

/// [`load`], for one who holds the file's lock.
pub(crate) fn load_locked<T: Saved>(
    files: &Files,
    path: &str,
) -> Result<Outcome<Option<T>>, Problem> {
    let Some(bytes) = files.read(path, SIZE_LIMIT)? else {
        return Ok(Outcome { value: None, damage: None });
    };
    let value = parse(path, &bytes)?;
    let damage = if value.is_none() { Some(set_aside(files, path)?) } else { None };
    Ok(Outcome { value, damage })
}

/// `None` if it is damaged.
fn parse<T: Saved>(path: &str, bytes: &[u8]) -> Result<Option<T>, Problem> {
    let Some((header, payload)) = bytes.split_at_checked(HEADER) else { return Ok(None) };
    if header[..4] != T::MAGIC || header[6..] != checksum(&header[4..6], payload) {
        return Ok(None);
    }
    let value = match u16::from_le_bytes([header[4], header[5]]) {
        version if version > T::VERSION => {
            return Err(Problem::new(path, "a newer release wrote it, so it is left as it is"));
        }
        version if version < T::VERSION => T::migrate(version, payload),
        _ => decode_payload(payload),
    };
    Ok(value.filter(T::is_sound))
}

fn checksum(version: &[u8], payload: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(version);
    hasher.update(payload);
    hasher.finalize().to_le_bytes()
}

fn set_aside(files: &Files, path: &str) -> Result<Problem, Problem> {
    let mut aside = format!("{path}.BAD");
    for number in 2.. {
        if !files.exists(&aside) {
            break;
        }
        aside = format!("{path}.BAD{number}");
    }
    files.rename(path, &aside)?;
    let name = aside.rsplit(['\\', ':']).next().unwrap_or(&aside);
    let damage = Problem::new(path, format!("it is damaged, and has been set aside as {name}"));
    files.log(&damage);
    Ok(damage)
}

//! Passwords, which are kept only as salted Argon2id hashes.
//!
//! Hashing is slow on purpose, so it is the machine's slow work and holds up no other caller.

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};

use crate::{Error, Pc, Result};

pub(super) const SHORTEST: usize = 4;
pub(super) const LONGEST: usize = 60;

/// The salt comes from the host, since one that followed from the machine's seed could be foreseen.
pub(super) async fn hash(pc: &Pc, password: String) -> Result<String> {
    let hash = pc.work(move || Argon2::default().hash_password(password.as_bytes())).await;
    let failed = |error| Error::Other(format!("the password could not be hashed: {error}"));
    hash.map(|hash| hash.to_string()).map_err(failed)
}

pub(super) async fn matches(pc: &Pc, password: String, hash: String) -> bool {
    let verify = move |hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok();
    pc.work(move || PasswordHash::new(&hash).is_ok_and(verify)).await
}

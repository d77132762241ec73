//! `dial`: the terminal, on a call to a telnet host.

use std::sync::Arc;

use super::options::DeskOptions;
use super::{Failure, run};
use crate::Program;
use crate::host::dialler;
use crate::line::host_address;
use crate::machine::Launch;
use crate::programs::term;

/// It connects before it switches on, so that a failure is told plainly and at once.
pub(super) fn dial(
    programs: Arc<[Program]>,
    address: &str,
    options: &DeskOptions,
) -> Result<(), Failure> {
    let stream = dialler::connect(address);
    let stream = stream.map_err(|error| format!("cannot connect to {address}: {error}"))?;
    run::run_connected(
        programs,
        Some(Launch::new(term::ID, &[address.into()])),
        options,
        Some(stream),
    )
}

pub(super) fn address(text: &str) -> Result<String, String> {
    let bare = text.strip_prefix("telnet://").unwrap_or(text).trim_end_matches('/');
    let address = host_address(bare).or_else(|| host_address(&format!("{bare}:23")));
    address.ok_or("it must be a host and a port, such as 127.0.0.1:2323".into())
}

//! `dial`: the terminal, on a call to a telnet host.

use std::sync::Arc;

use super::options::RunOptions;
use super::{Failure, run};
use crate::Program;
use crate::line::host_address;
use crate::programs::term;
use crate::system::Launch;

pub(super) fn dial(
    programs: Arc<[Program]>,
    address: &str,
    options: &RunOptions,
) -> Result<(), Failure> {
    run::run_calling(
        programs,
        Some(Launch::new(term::ID, &[address.into()])),
        options,
        Some(address),
    )
}

pub(super) fn address(text: &str) -> Result<String, String> {
    let bare = text.strip_prefix("telnet://").unwrap_or(text).trim_end_matches('/');
    let address = host_address(bare).or_else(|| host_address(&format!("{bare}:23")));
    address.ok_or("it must be a host and a port, such as 127.0.0.1:2323".into())
}

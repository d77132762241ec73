//! Whether a peer's program has closed its socket, while its host is still sending what it wrote.
//!
//! TCP cannot tell, because the close waits behind the data. For a peer on this computer Linux
//! can, through sock_diag(7).

use mio::net::TcpStream;

#[cfg(not(target_os = "linux"))]
pub(super) fn is_peer_of(_: &TcpStream) -> bool {
    false
}

/// False if there is no way to know.
#[cfg(target_os = "linux")]
pub(super) fn is_peer_of(stream: &TcpStream) -> bool {
    linux::ask(stream).unwrap_or(false)
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::{self, Read};
    use std::net::{IpAddr, SocketAddr};

    use socket2::{Domain, Protocol, Socket, Type};

    use super::TcpStream;

    const AF_NETLINK: i32 = 16;
    const NETLINK_SOCK_DIAG: i32 = 4;
    const SOCK_DIAG_BY_FAMILY: [u8; 2] = 20_u16.to_ne_bytes();
    const NLM_F_REQUEST: [u8; 2] = 1_u16.to_ne_bytes();
    const IPPROTO_TCP: u8 = 6;
    const REQUEST_SIZE: u32 = 72;
    /// Places in the answer.
    const NLMSG_TYPE: usize = 4;
    const IDIAG_STATE: usize = 17;
    const IDIAG_INODE: usize = 84;
    /// FIN_WAIT1, LAST_ACK and CLOSING: those in which a close has yet to be acknowledged.
    const CLOSED_STATES: [u8; 3] = [4, 9, 11];

    pub fn ask(stream: &TcpStream) -> io::Result<bool> {
        let (theirs, ours) = (stream.peer_addr()?, stream.local_addr()?);
        let family = i32::from(Domain::for_address(theirs)) as u8;
        let request = [
            // nlmsghdr
            &REQUEST_SIZE.to_ne_bytes()[..],
            &SOCK_DIAG_BY_FAMILY,
            &NLM_F_REQUEST,
            &[0; 8],
            // inet_diag_req_v2, for any state
            &[family, IPPROTO_TCP, 0, 0],
            &[0xFF; 4],
            // inet_diag_sockid, for any interface and with no cookie
            &theirs.port().to_be_bytes(),
            &ours.port().to_be_bytes(),
            &padded(theirs),
            &padded(ours),
            &[0; 4],
            &[0xFF; 8],
        ];
        let protocol = Protocol::from(NETLINK_SOCK_DIAG);
        let mut kernel = Socket::new(AF_NETLINK.into(), Type::DGRAM, Some(protocol))?;
        kernel.set_nonblocking(true)?;
        kernel.send(&request.concat())?;
        let mut answer = [0; IDIAG_INODE + 4];
        let is_found = kernel.read(&mut answer)? == answer.len()
            && answer[NLMSG_TYPE..].starts_with(&SOCK_DIAG_BY_FAMILY);
        // One that has only been shut down still has a file, and may be waiting for an answer.
        let has_file = answer[IDIAG_INODE..] != [0; 4];
        Ok(is_found && !has_file && CLOSED_STATES.contains(&answer[IDIAG_STATE]))
    }

    fn padded(address: SocketAddr) -> [u8; 16] {
        match address.ip() {
            IpAddr::V4(short) => (u128::from(short.to_bits()) << 96).to_be_bytes(),
            IpAddr::V6(long) => long.octets(),
        }
    }
}

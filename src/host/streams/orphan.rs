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
    use netlink_bindings::inet_diag::TcpState::{Closing, FinWait1, LastAck};

    // One that has only been shut down still has a file, and may be waiting for an answer.
    let peer = describe_peer(stream).filter(|peer| peer.inode == 0);
    // In these, a close has yet to be acknowledged.
    peer.is_some_and(|peer| [FinWait1, LastAck, Closing].map(|it| it as u8).contains(&peer.state))
}

#[cfg(target_os = "linux")]
fn describe_peer(stream: &TcpStream) -> Option<netlink_bindings::inet_diag::Msg> {
    use std::io::Read;
    use std::net::{IpAddr, SocketAddr};

    use netlink_bindings::builtin::Nlmsghdr;
    use netlink_bindings::consts::{NETLINK_SOCK_DIAG, NLM_F_REQUEST};
    use netlink_bindings::inet_diag::{Msg, ReqV2, Sockid};
    use socket2::{Domain, Protocol, Socket, Type};

    const AF_NETLINK: i32 = 16;
    const SOCK_DIAG_BY_FAMILY: u16 = 20;
    const NO_COOKIE: [u8; 8] = [0xFF; 8];

    let (theirs, ours) = (stream.peer_addr().ok()?, stream.local_addr().ok()?);
    let [src, dst] = [theirs, ours].map(|address: SocketAddr| match address.ip() {
        IpAddr::V4(short) => (u128::from(short.to_bits()) << 96).to_be_bytes(),
        IpAddr::V6(long) => long.octets(),
    });
    let mut sockid = Sockid { src, dst, cookie: NO_COOKIE, ..Sockid::new() };
    sockid.set_sport(theirs.port());
    sockid.set_dport(ours.port());
    let (family, protocol) = (i32::from(Domain::for_address(theirs)), i32::from(Protocol::TCP));
    let request = ReqV2 { family: family as u8, protocol: protocol as u8, sockid, ..ReqV2::new() };
    let (len, flags) = ((Nlmsghdr::len() + ReqV2::len()) as u32, NLM_F_REQUEST as u16);
    let header = Nlmsghdr { len, r#type: SOCK_DIAG_BY_FAMILY, flags, ..Nlmsghdr::new() };

    let kernel =
        Socket::new(AF_NETLINK.into(), Type::DGRAM, Some(NETLINK_SOCK_DIAG.into())).ok()?;
    kernel.set_nonblocking(true).ok()?;
    kernel.send(&[header.as_slice(), request.as_slice()].concat()).ok()?;
    let mut answer = [0; Nlmsghdr::len() + Msg::len()];
    let length = (&kernel).read(&mut answer).ok()?;
    let (header, peer) = answer[..length].split_at_checked(Nlmsghdr::len())?;
    let is_found = Nlmsghdr::new_from_slice(header)?.r#type == SOCK_DIAG_BY_FAMILY;
    Msg::new_from_slice(peer).filter(|_| is_found)
}

//! Telnet (RFC 854), as much as a BBS needs: a character at a time, echoed by the server, in eight
//! bits. Left out: line mode, and discarding data for a Synch or an Abort Output.

#[cfg(test)]
mod tests;

use crate::bios::video::ROWS;
use crate::kit::ansi::COLUMNS;

pub(super) const IAC: u8 = 0xFF;
const DONT: u8 = 0xFE;
const DO: u8 = 0xFD;
const WONT: u8 = 0xFC;
const WILL: u8 = 0xFB;
const SB: u8 = 0xFA;
const EL: u8 = 0xF8;
const EC: u8 = 0xF7;
const AYT: u8 = 0xF6;
const IP: u8 = 0xF4;
const NOP: u8 = 0xF1;
const SE: u8 = 0xF0;

const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SGA: u8 = 3;
/// RFC 1091, with its two verbs.
const TERMINAL_TYPE: u8 = 24;
const IS: u8 = 0;
const SEND: u8 = 1;
/// RFC 1073.
const WINDOW_SIZE: u8 = 31;

/// All that a server agrees to, each as the verb with which it asks for it.
const SERVER: [(u8, u8); 5] = [(WILL, ECHO), (WILL, SGA), (DO, SGA), (WILL, BINARY), (DO, BINARY)];
/// The same for a client, which leaves echoing to the server...
const CLIENT: [(u8, u8); 5] = [(DO, ECHO), SERVER[1], SERVER[2], SERVER[3], SERVER[4]];
/// ...and for one that knows what its terminal is.
const TERMINAL: [(u8, u8); 7] = {
    let [a, b, c, d, e] = CLIENT;
    [a, b, c, d, e, (WILL, TERMINAL_TYPE), (WILL, WINDOW_SIZE)]
};

const OUR_TYPE: [u8; 10] = [IAC, SB, TERMINAL_TYPE, IS, b'A', b'N', b'S', b'I', IAC, SE];
/// The terminal keeps the screen's last row for its status.
const OUR_SIZE: [u8; 9] = [IAC, SB, WINDOW_SIZE, 0, COLUMNS as u8, 0, ROWS as u8 - 1, IAC, SE];

/// A subnegotiation longer than this was never one, and must not swallow the rest of the call.
const LONGEST_SUBNEGOTIATION: u16 = 512;
/// A yes and a no that cross can chase each other for ever (RFC 1143). So after this many changes
/// with no data between, nothing more is agreed to.
const MOST_CHANGES: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Agreement {
    Asked,
    On,
    Off,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Data,
    Command,
    /// After this verb.
    Option(u8),
    /// With its length so far.
    Subnegotiation(u16),
    SubnegotiationCommand(u16),
}

#[derive(Clone, Debug)]
pub(crate) struct Telnet {
    state: State,
    wanted: &'static [(u8, u8)],
    agreements: [Agreement; TERMINAL.len()],
    changes: u8,
    /// The last two bytes of a subnegotiation.
    request: [u8; 2],
    /// Whether the peer has ever named an option. One that has not may know no telnet.
    peer_negotiates: bool,
    received_cr: bool,
    /// A CR has been sent outside binary mode, where LF or NUL must follow it.
    owes_nul: bool,
}

impl Telnet {
    /// A server's answer to Are You There.
    pub const PRESENT: &[u8] = b"\r\n[Yes]\r\n";

    /// For a new connection. The opening requests are added to `wire`.
    pub fn server(wire: &mut Vec<u8>) -> Self {
        Self::open(&SERVER, wire)
    }

    /// The same, for a connection that we have made.
    pub fn client(wire: &mut Vec<u8>) -> Self {
        Self::open(&CLIENT, wire)
    }

    /// A client that asks for nothing, so that a host with no telnet hears no commands. It gives
    /// our terminal's type and size when it is asked.
    pub fn terminal() -> Self {
        Self::new(&TERMINAL, Agreement::Off)
    }

    /// For a connection that a BBS has already set up.
    pub fn negotiated() -> Self {
        Self::new(&SERVER, Agreement::On)
    }

    fn open(wanted: &'static [(u8, u8)], wire: &mut Vec<u8>) -> Self {
        wire.extend(wanted.iter().flat_map(|&(verb, option)| [IAC, verb, option]));
        Self::new(wanted, Agreement::Asked)
    }

    fn new(wanted: &'static [(u8, u8)], agreement: Agreement) -> Self {
        Self {
            state: State::Data,
            wanted,
            agreements: [agreement; _],
            changes: 0,
            request: [0; 2],
            peer_negotiates: false,
            received_cr: false,
            owes_nul: false,
        }
    }

    /// Takes a byte from the peer, and returns it if it is data. Any answer is added to `wire`.
    pub fn decode(&mut self, byte: u8, wire: &mut Vec<u8>) -> Option<u8> {
        use State::*;
        let data;
        (self.state, data) = match (self.state, byte) {
            (Data, IAC) => (Command, None),
            (Data, _) | (Command, IAC) | (Subnegotiation(LONGEST_SUBNEGOTIATION..), ..IAC) => {
                self.changes = 0;
                let after_cr = std::mem::replace(&mut self.received_cr, byte == b'\r');
                let is_padding = after_cr && byte == 0 && !self.receives_binary();
                (Data, (!is_padding).then_some(byte))
            }
            (Subnegotiation(length), IAC) => (SubnegotiationCommand(length), None),
            (Subnegotiation(length), _) | (SubnegotiationCommand(length), IAC) => {
                self.request = [self.request[1], byte];
                (Subnegotiation(length.saturating_add(1)), None)
            }
            (Command | SubnegotiationCommand(_), WILL..=DONT) => (Option(byte), None),
            (SubnegotiationCommand(2), SE) if self.is_asked_for_type() => {
                wire.extend(OUR_TYPE);
                (Data, None)
            }
            (Command | SubnegotiationCommand(_), SB) => (Subnegotiation(0), None),
            (Command | SubnegotiationCommand(_), _) => (Data, self.obey(byte, wire)),
            (Option(verb), option) => {
                self.negotiate(verb, option, wire);
                (Data, None)
            }
        };
        data
    }

    /// Adds a data byte to `wire`.
    pub fn encode(&mut self, byte: u8, wire: &mut Vec<u8>) {
        self.finish_cr(|| Some(byte), wire);
        self.owes_nul = byte == b'\r' && self.agreement(WILL, BINARY) == Agreement::Off;
        wire.extend(std::iter::repeat_n(byte, if byte == IAC { 2 } else { 1 }));
    }

    /// Adds the NUL that a CR needs, unless the `next` byte is on its way already and is LF.
    pub fn finish_cr(&mut self, next: impl FnOnce() -> Option<u8>, wire: &mut Vec<u8>) {
        if self.owes_nul && next() != Some(b'\n') {
            self.owes_nul = false;
            wire.push(0);
        }
    }

    /// Returns the key that a command stands for, if a client in line mode sends it for one.
    fn obey(&self, command: u8, wire: &mut Vec<u8>) -> Option<u8> {
        match (command, self.wanted == SERVER) {
            (IP, true) => return Some(0x03),
            (EC, true) => return Some(0x08),
            (EL, true) => return Some(0x15),
            (AYT, true) => wire.extend(Self::PRESENT),
            // A host would take words for typing.
            (AYT, false) => wire.extend([IAC, NOP]),
            _ => {}
        }
        None
    }

    /// Only a change that we did not ask for is answered.
    fn negotiate(&mut self, verb: u8, option: u8, wire: &mut Vec<u8>) {
        self.peer_negotiates = true;
        let (yes, no) = if matches!(verb, DO | DONT) { (WILL, WONT) } else { (DO, DONT) };
        let (enables, old) = (matches!(verb, DO | WILL), self.agreement(yes, option));
        let may_change = old != Agreement::Off || self.changes < MOST_CHANGES;
        let Some(index) = self.index(yes, option).filter(|_| may_change) else {
            return wire.extend(enables.then_some([IAC, no, option]).iter().flatten());
        };
        let new = if enables { Agreement::On } else { Agreement::Off };
        self.agreements[index] = new;
        self.changes = self.changes.saturating_add((old != new).into());
        if old != Agreement::Asked && old != new {
            wire.extend([IAC, if enables { yes } else { no }, option]);
            if (verb, option) == (DO, WINDOW_SIZE) {
                wire.extend(OUR_SIZE);
            }
        }
    }

    fn receives_binary(&self) -> bool {
        match self.agreement(DO, BINARY) {
            Agreement::Asked => !self.peer_negotiates,
            agreement => agreement == Agreement::On,
        }
    }

    fn is_asked_for_type(&self) -> bool {
        self.request == [TERMINAL_TYPE, SEND]
            && self.agreement(WILL, TERMINAL_TYPE) == Agreement::On
    }

    fn agreement(&self, verb: u8, option: u8) -> Agreement {
        self.index(verb, option).map_or(Agreement::Off, |index| self.agreements[index])
    }

    fn index(&self, verb: u8, option: u8) -> Option<usize> {
        self.wanted.iter().position(|&wanted| wanted == (verb, option))
    }
}

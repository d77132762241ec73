//! Telnet (RFC 854), as much as a BBS needs: a character at a time, echoed by us, in eight bits.

pub(super) const IAC: u8 = 0xFF;
const DONT: u8 = 0xFE;
const DO: u8 = 0xFD;
const WONT: u8 = 0xFC;
const WILL: u8 = 0xFB;
const SB: u8 = 0xFA;
const EC: u8 = 0xF7;
const IP: u8 = 0xF4;

const BINARY: u8 = 0;
const ECHO: u8 = 1;
const SGA: u8 = 3;

/// All that is ever agreed to, each as the verb with which we ask for it.
const WANTED: [(u8, u8); 5] = [(WILL, ECHO), (WILL, SGA), (DO, SGA), (WILL, BINARY), (DO, BINARY)];
/// The same for a client, which leaves echoing to the server.
const CLIENT_WANTED: [(u8, u8); 5] = [(DO, ECHO), WANTED[1], WANTED[2], WANTED[3], WANTED[4]];
/// Where `WANTED` has our own sending in binary.
const SENDING_BINARY: usize = 3;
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
    wanted: [(u8, u8); WANTED.len()],
    agreements: [Agreement; WANTED.len()],
    changes: u8,
    sent_cr: bool,
}

impl Telnet {
    /// For a new connection. The opening requests are added to `wire`.
    pub fn server(wire: &mut Vec<u8>) -> Self {
        Self::open(WANTED, wire)
    }

    /// The same, for a connection that we have made.
    pub fn client(wire: &mut Vec<u8>) -> Self {
        Self::open(CLIENT_WANTED, wire)
    }

    /// A client that asks for nothing, so that a host with no telnet hears only data.
    pub fn passive_client() -> Self {
        Self { wanted: CLIENT_WANTED, agreements: [Agreement::Off; _], ..Self::negotiated() }
    }

    fn open(wanted: [(u8, u8); WANTED.len()], wire: &mut Vec<u8>) -> Self {
        wire.extend(wanted.into_iter().flat_map(|(verb, option)| [IAC, verb, option]));
        Self { wanted, agreements: [Agreement::Asked; _], ..Self::negotiated() }
    }

    /// For a connection that a BBS has already set up.
    pub fn negotiated() -> Self {
        Self {
            state: State::Data,
            wanted: WANTED,
            agreements: [Agreement::On; _],
            changes: 0,
            sent_cr: false,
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
                (Data, Some(byte))
            }
            (Subnegotiation(length), IAC) => (SubnegotiationCommand(length), None),
            (Subnegotiation(length), _) | (SubnegotiationCommand(length), IAC) => {
                (Subnegotiation(length.saturating_add(1)), None)
            }
            (Command | SubnegotiationCommand(_), WILL..=DONT) => (Option(byte), None),
            (Command, SB) => (Subnegotiation(0), None),
            // A client in line mode sends these for Ctrl-C and Backspace.
            (Command, IP) => (Data, Some(0x03)),
            (Command, EC) => (Data, Some(0x08)),
            (Command | SubnegotiationCommand(_), _) => (Data, None),
            (Option(verb), option) => {
                wire.extend(self.answer(verb, option).into_iter().flat_map(|v| [IAC, v, option]));
                (Data, None)
            }
        };
        data
    }

    /// Adds a data byte to `wire`.
    pub fn encode(&mut self, byte: u8, wire: &mut Vec<u8>) {
        let after_cr = std::mem::replace(&mut self.sent_cr, byte == b'\r');
        if after_cr && byte != b'\n' && self.agreements[SENDING_BINARY] == Agreement::Off {
            wire.push(0);
        }
        wire.extend(std::iter::repeat_n(byte, if byte == IAC { 2 } else { 1 }));
    }

    /// Only a change that we did not ask for is answered.
    fn answer(&mut self, verb: u8, option: u8) -> Option<u8> {
        let (yes, no) = if matches!(verb, DO | DONT) { (WILL, WONT) } else { (DO, DONT) };
        let enables = matches!(verb, DO | WILL);
        let Some(index) = self.wanted.iter().position(|&wanted| wanted == (yes, option)) else {
            return enables.then_some(no);
        };
        let old = self.agreements[index];
        if enables && old == Agreement::Off && self.changes >= MOST_CHANGES {
            return Some(no);
        }
        let new = if enables { Agreement::On } else { Agreement::Off };
        self.agreements[index] = new;
        self.changes = self.changes.saturating_add((old != new).into());
        (old != Agreement::Asked && old != new).then_some(if enables { yes } else { no })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const SE: u8 = 0xF0;

    /// The data in `bytes`, and the answers to them.
    fn decode(telnet: &mut Telnet, bytes: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let mut wire = Vec::new();
        (bytes.iter().filter_map(|&byte| telnet.decode(byte, &mut wire)).collect(), wire)
    }

    fn encode(telnet: &mut Telnet, bytes: &[u8]) -> Vec<u8> {
        let mut wire = Vec::new();
        bytes.iter().for_each(|&byte| telnet.encode(byte, &mut wire));
        wire
    }

    fn noise() -> impl Strategy<Value = Vec<u8>> {
        prop::collection::vec(prop_oneof![Just(IAC), SE..=IAC, 0..4_u8, any::<u8>()], 0..200)
    }

    #[test]
    fn a_server_asks_for_character_mode_and_refuses_the_rest() {
        let mut opening = Vec::new();
        let mut telnet = Telnet::server(&mut opening);
        assert_eq!(opening, b"\xFF\xFB\x01\xFF\xFB\x03\xFF\xFD\x03\xFF\xFB\x00\xFF\xFD\x00");
        let client = [IAC, DO, ECHO, b'a', IAC, WILL, 31, IAC, DO, 5, IAC, WONT, 24, IAC, DO, ECHO];
        assert_eq!(decode(&mut telnet, &client), (b"a".into(), vec![IAC, DONT, 31, IAC, WONT, 5]));
        assert_eq!(decode(&mut telnet, &[IAC, DONT, ECHO].repeat(2)).1, [IAC, WONT, ECHO]);
    }

    #[test]
    fn a_client_and_a_server_agree_at_once_that_only_the_server_echoes() {
        let (mut asked, mut offered) = (Vec::new(), Vec::new());
        let (mut client, mut server) = (Telnet::client(&mut asked), Telnet::server(&mut offered));
        assert_eq!(decode(&mut client, &offered), (vec![], vec![]));
        assert_eq!(decode(&mut server, &asked), (vec![], vec![]));
        assert_eq!(decode(&mut client, &[IAC, DO, ECHO]).1, [IAC, WONT, ECHO]);
    }

    #[test]
    fn a_no_and_a_yes_that_cross_die_away_but_data_between_them_allows_any_number() {
        let change_of_mind = [IAC, DONT, SGA, IAC, DO, SGA];
        let mut ends = [Telnet::negotiated(), Telnet::negotiated()];
        let turn = |wire: Vec<u8>, turn: usize| decode(&mut ends[turn % 2], &wire).1;
        assert_eq!((0..30).fold(change_of_mind.into(), turn), [0_u8; 0]);

        let prompts = [&change_of_mind[..], b"?"].concat().repeat(50);
        let agreed = [IAC, WONT, SGA, IAC, WILL, SGA].repeat(50);
        assert_eq!(decode(&mut Telnet::negotiated(), &prompts).1, agreed);
    }

    #[test]
    fn commands_and_subnegotiations_are_not_data() {
        let bytes = [b'a', IAC, 0xF1, IAC, SB, 31, 0, IAC, IAC, 0, 24, IAC, SE, b'b', IAC, IP];
        assert_eq!(decode(&mut Telnet::negotiated(), &bytes), (b"ab\x03".into(), vec![]));
        let endless = [&[IAC, SB][..], &[b'x'; 512], b"back"].concat();
        assert_eq!(decode(&mut Telnet::negotiated(), &endless).0, b"back");
    }

    #[test]
    fn a_lone_cr_gets_its_nul_only_once_binary_is_refused() {
        let mut telnet = Telnet::negotiated();
        assert_eq!(encode(&mut telnet, b"\ra\xFF"), b"\ra\xFF\xFF");
        decode(&mut telnet, &[IAC, DONT, BINARY]);
        assert_eq!(encode(&mut telnet, b"\ra\r\n"), b"\r\0a\r\n");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_data_crosses_whole(data in noise()) {
            let wire = encode(&mut Telnet::negotiated(), &data);
            prop_assert_eq!(decode(&mut Telnet::negotiated(), &wire), (data, vec![]));
        }

        #[test]
        fn after_any_noise_two_ends_fall_silent_and_data_flows_again(noise in noise()) {
            let mut ends = [Telnet::server(&mut Vec::new()), Telnet::negotiated()];
            let (data, mut wire) = decode(&mut ends[0], &noise);
            prop_assert!(data.len() + wire.len() <= noise.len());
            wire.extend(decode(&mut ends[0], &[0, IAC, SE]).1);
            for turn in 1..=6 {
                wire = decode(&mut ends[turn % 2], &wire).1;
            }
            prop_assert!(wire.is_empty());
            prop_assert_eq!(decode(&mut ends[0], b"ok").0, b"ok");
        }
    }
}

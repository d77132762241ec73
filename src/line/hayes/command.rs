//! The text between `AT` and Enter.

/// A setting that is one letter and a small number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Switch {
    Echo,
    Quiet,
    Verbose,
    Detail,
    Speaker,
    Dcd,
    Dtr,
    Flow,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Answer,
    /// With the rest of the line.
    Dial(String),
    /// A number that ends in `;`. The modem stays off hook, and takes commands.
    DialAndWait(String),
    Redial,
    HangUp,
    Resume,
    Identify,
    ListNumbers,
    Reset,
    FactoryDefaults,
    Store,
    Set(Switch, u8),
    Write(u8, u8),
    Read(u8),
    /// A register, one of its bits, and that bit's new value.
    WriteBit(u8, u8, bool),
    ReadBit(u8, u8),
    /// Whether it is a fax, and whether it could be.
    ReadClass,
    /// It means nothing to this modem, but initialisation strings have it.
    Accepted,
    /// The line ends here, with an error.
    Invalid,
}

/// Settings with names, from V.250 and Rockwell: modulation, error correction, compression, the
/// port, the country, call waiting and caller ID.
const NAMED_SETTINGS: [&str; 31] = [
    "+MS", "+MA", "+MR", "+A8E", "+ES", "+ESR", "+EB", "+EFCS", "+ER", "+ETBM", "+DS", "+DS44",
    "+DR", "+IFC", "+IPR", "+ICF", "+ILRR", "+GCI", "+PCW", "+PMH", "+PIG", "+PQC", "+PSS", "+FAA",
    "+FAE", "+VCID", "+VDR", "#CID", "-SDR", "-SSE", "-STE",
];
/// These choose between data, which is 0, and fax or voice.
const CLASSES: [&str; 2] = ["+FCLASS", "#CLS"];

/// Spaces mean nothing, and a number that is left out is 0.
pub(super) fn parse(line: &str) -> Vec<Command> {
    let line = line.replace(' ', "");
    let (mut rest, mut commands) = (Rest(&line), Vec::new());
    while !rest.0.is_empty() {
        let Some(command) = rest.command() else {
            commands.push(Command::Invalid);
            break;
        };
        commands.push(command);
    }
    commands
}

struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    fn command(&mut self) -> Option<Command> {
        use Command::*;
        Some(match self.letter()? {
            'D' => match (self.take_while(|byte| byte != b';'), self.skip(';')) {
                ("L" | "l", false) => Redial,
                (number, false) => Dial(number.into()),
                (number, true) => DialAndWait(number.into()),
            },
            'S' => self.register()?,
            '&' => match (self.letter()?, self.number()?) {
                ('F', 0..=9) => FactoryDefaults,
                ('W', 0..=3) => Store,
                ('C', value @ 0..=2) => Set(Switch::Dcd, value),
                ('D', value @ 0..=3) => Set(Switch::Dtr, value),
                ('K', value @ (0 | 3 | 4)) => Set(Switch::Flow, value),
                // Self tests and stored numbers would have to do something.
                ('C' | 'D' | 'F' | 'W' | 'Z', _) | ('K', 7..) | ('T', 1..=3 | 6..) => return None,
                ('A'..='Z', _) => Accepted,
                _ => return None,
            },
            mark @ ('+' | '#' | '-') if mark == '+' || self.has_name() => self.named(mark)?,
            // Each maker had its own marks and letters, for what this line does not do.
            mark @ ('\\' | '%' | '*' | '"' | '-' | '#' | ')' | ':' | '^' | '$' | '@') => {
                self.letter().filter(char::is_ascii_alphabetic)?;
                // Multi-Tech's have two.
                self.take_while(|byte| mark == '$' && byte.is_ascii_alphabetic());
                self.skip('=');
                self.take_while(|byte| byte.is_ascii_digit());
                Accepted
            }
            ';' => Accepted,
            letter => match (letter, self.number()?) {
                ('A', 0) => Answer,
                ('H', 0) => HangUp,
                ('O', 0..=1) => Resume,
                ('I', 4) => ListNumbers,
                ('I', 0..=19) => Identify,
                ('Z', 0..=5) => Reset,
                ('E', value @ 0..=1) => Set(Switch::Echo, value),
                ('Q', value @ 0..=1) => Set(Switch::Quiet, value),
                // Quiet only when answering.
                ('Q', 2) => Set(Switch::Quiet, 0),
                ('V', value @ 0..=1) => Set(Switch::Verbose, value),
                ('X', value @ 0..=7) => Set(Switch::Detail, value.min(4)),
                ('M', value @ 0..=3) => Set(Switch::Speaker, value),
                ('L' | 'N' | 'W' | 'Y', 0..=9) | ('B' | 'F', _) => Accepted,
                ('C' | 'H', 1) | ('T' | 'P', 0) => Accepted,
                _ => return None,
            },
        })
    }

    /// `Sn=v` and `Sn?`, with US Robotics's and ZyXEL's `Sn.bit` for `Sn`.
    fn register(&mut self) -> Option<Command> {
        let register = self.number()?;
        let bit = if self.skip('.') { Some(self.number().filter(|&bit| bit < 8)?) } else { None };
        Some(match (self.letter()?, bit) {
            ('=', None) => Command::Write(register, self.number()?),
            ('=', Some(bit)) => {
                Command::WriteBit(register, bit, self.number().filter(|&value| value < 2)? == 1)
            }
            ('?', None) => Command::Read(register),
            ('?', Some(bit)) => Command::ReadBit(register, bit),
            _ => return None,
        })
    }

    /// Whether three letters and `=` or `?` come next, as in `#CID=1` and not in `-K0`.
    fn has_name(&self) -> bool {
        matches!(self.0.as_bytes(), [a, b, c, b'=' | b'?', ..] if [a, b, c].iter().all(|letter| letter.is_ascii_alphabetic()))
    }

    fn named(&mut self, mark: char) -> Option<Command> {
        let name = self.take_while(|byte| byte.is_ascii_alphanumeric()).to_ascii_uppercase();
        let (name, is_set) = (&*format!("{mark}{name}"), self.skip('='));
        if CLASSES.contains(&name) {
            let is_data = |rest: &mut Self| is_set && rest.number() == Some(0);
            return match self.skip('?') {
                true => Some(Command::ReadClass),
                false => is_data(self).then_some(Command::Accepted),
            };
        }
        // Only a modulation or a country has letters, so other commands can follow with no `;`.
        if matches!(name, "+MS" | "+MA" | "+GCI") {
            self.take_while(|byte| byte.is_ascii_alphanumeric());
        }
        self.take_while(|byte| byte.is_ascii_digit() || byte == b',');
        (is_set && NAMED_SETTINGS.contains(&name)).then_some(Command::Accepted)
    }

    fn skip(&mut self, mark: char) -> bool {
        self.0.strip_prefix(mark).inspect(|rest| self.0 = rest).is_some()
    }

    /// `is_wanted` must treat all bytes above 127 alike.
    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.bytes().take_while(|&b| is_wanted(b)).count());
        taken
    }

    fn letter(&mut self) -> Option<char> {
        let mut characters = self.0.chars();
        let letter = characters.next()?;
        self.0 = characters.as_str();
        Some(letter.to_ascii_uppercase())
    }

    fn number(&mut self) -> Option<u8> {
        let digits = self.take_while(|byte| byte.is_ascii_digit());
        if digits.is_empty() { Some(0) } else { digits.parse().ok() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::Command::*;
    use super::*;

    #[test]
    fn commands_chain_and_dialling_takes_the_rest() {
        assert_eq!(
            parse("e &c1 S7=45s0?hDT Example.org:23"),
            [
                Set(Switch::Echo, 0),
                Set(Switch::Dcd, 1),
                Write(7, 45),
                Read(0),
                HangUp,
                Dial("TExample.org:23".into())
            ]
        );
    }

    #[test]
    fn a_line_stops_at_its_first_mistake() {
        let others = ["S1.8=1", "S1.0=2", "&T1", "&Z0=1", "%1", "+FCLASS=1", "+NONE=1", "+MS?"];
        for mistake in
            ["E2", "S0=256", "S256?", "S7", "&K7", "&!", "J", "é"].into_iter().chain(others)
        {
            assert_eq!(parse(&format!("Z{mistake}H")), [Reset, Invalid], "{mistake}");
        }
    }

    #[test]
    fn commands_follow_a_named_setting_and_a_number_that_ends_in_a_semicolon() {
        for line in ["+MS=V34,1,300,33600;Z", "+ms=11,1Z", "+IFC=2,2Z", "#CID=1Z", "-K0Z"] {
            assert_eq!(parse(line).pop(), Some(Reset), "{line}");
        }
        assert_eq!(parse("DT9,;H"), [DialAndWait("T9,".into()), HangUp]);
        assert_eq!(parse("&"), [Invalid]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn only_the_last_command_can_be_a_mistake(line in r"([-+#&%\\;=?.,é0-9DSZ]|MS|CID|FCLASS)*") {
            prop_assert!(!parse(&line).iter().rev().skip(1).any(|command| *command == Invalid));
        }

        #[test]
        fn case_and_spaces_mean_nothing(line in "([AEHIQVXZ][0-2]?|&[CFK][0-4]|S[0-9]{1,3}[=?]|[!é])*") {
            let spaced: String = line.chars().flat_map(|c| [c.to_ascii_lowercase(), ' ']).collect();
            let commands = parse(&line);
            prop_assert!(!commands.iter().rev().skip(1).any(|command| *command == Invalid));
            prop_assert_eq!(parse(&spaced), commands);
        }
    }
}

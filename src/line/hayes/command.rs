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
    /// It means nothing to this modem, but initialisation strings have it.
    Accepted,
    /// The line ends here, with an error.
    Invalid,
}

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

impl Rest<'_> {
    fn command(&mut self) -> Option<Command> {
        use Command::*;
        Some(match self.letter()? {
            'D' => match std::mem::take(&mut self.0) {
                "L" | "l" => Redial,
                number => Dial(number.into()),
            },
            'S' => match (self.number()?, self.letter()?) {
                (register, '=') => Write(register, self.number()?),
                (register, '?') => Read(register),
                _ => return None,
            },
            '&' => match (self.letter()?, self.number()?) {
                ('F', 0..=2) => FactoryDefaults,
                ('W', 0) => Store,
                ('C', value @ 0..=1) => Set(Switch::Dcd, value),
                ('D', value @ 0..=3) => Set(Switch::Dtr, value),
                ('K', value @ (0 | 3 | 4)) => Set(Switch::Flow, value),
                ('Q', 0..=9) | ('S', 0) => Accepted,
                _ => return None,
            },
            letter => match (letter, self.number()?) {
                ('A', 0) => Answer,
                ('H', 0) => HangUp,
                ('O', 0..=1) => Resume,
                ('I', 4) => ListNumbers,
                ('I', 0..=9) => Identify,
                ('Z', 0..=1) => Reset,
                ('E', value @ 0..=1) => Set(Switch::Echo, value),
                ('Q', value @ 0..=1) => Set(Switch::Quiet, value),
                ('V', value @ 0..=1) => Set(Switch::Verbose, value),
                ('X', value @ 0..=4) => Set(Switch::Detail, value),
                ('M', value @ 0..=3) => Set(Switch::Speaker, value),
                ('L', 0..=3) | ('B' | 'N', 0..=1) | ('W', 0..=2) | ('H', 1) | ('T' | 'P', 0) => {
                    Accepted
                }
                _ => return None,
            },
        })
    }

    fn letter(&mut self) -> Option<char> {
        let mut characters = self.0.chars();
        let letter = characters.next()?;
        self.0 = characters.as_str();
        Some(letter.to_ascii_uppercase())
    }

    fn number(&mut self) -> Option<u8> {
        let digits;
        (digits, self.0) = self.0.split_at(self.0.bytes().take_while(u8::is_ascii_digit).count());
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
        for mistake in ["E2", "S0=256", "S256?", "S7", "&K1", "&", "J", "é"] {
            assert_eq!(parse(&format!("Z{mistake}H")), [Reset, Invalid], "{mistake}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn case_and_spaces_mean_nothing(line in "([AEHIQVXZ][0-2]?|&[CFK][0-4]|S[0-9]{1,3}[=?]|[!é])*") {
            let spaced: String = line.chars().flat_map(|c| [c.to_ascii_lowercase(), ' ']).collect();
            let commands = parse(&line);
            prop_assert!(!commands.iter().rev().skip(1).any(|command| *command == Invalid));
            prop_assert_eq!(parse(&spaced), commands);
        }
    }
}

//! The two code pages that text files come in, and how to tell which was meant.
//!
//! Nothing in a file says. So it is read both ways, and each character is judged by its
//! neighbours: `100°C` is likelier than `100░C` or `100øC`.

use std::sync::LazyLock;

use crate::bios::cp437;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CodePage {
    Dos,
    /// Notepad's "ANSI", and Excel's plain CSV.
    Windows,
}

impl CodePage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dos => "code page 437",
            Self::Windows => "Windows-1252",
        }
    }

    pub fn character(self, byte: u8) -> char {
        static FROM_80: LazyLock<Vec<char>> =
            LazyLock::new(|| "€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ".chars().collect());
        match (self, byte) {
            (Self::Dos, 0x80..) => cp437::to_char(byte),
            (Self::Windows, 0x80..0xA0) => FROM_80[usize::from(byte - 0x80)],
            _ => byte.into(),
        }
    }
}

/// What stands around a character. Beyond the line there are spaces.
struct Context {
    before: char,
    after: char,
    /// The next ones out.
    earlier: char,
    later: char,
}

/// How well a character sits where it is: from -2, as nobody would write it, to 3, as is usual.
pub(super) fn likelihood(line: &[char], at: usize) -> i8 {
    let near = |step| at.checked_add_signed(step).and_then(|at| line.get(at)).map_or(' ', |&c| c);
    let context = Context { earlier: near(-2), before: near(-1), after: near(1), later: near(2) };
    match line[at] {
        char::REPLACEMENT_CHARACTER => -6,
        character if is_box(character) => context.drawing(character),
        character if is_letter(character) => context.letter(character),
        character => context.sign(character),
    }
}

fn is_box(character: char) -> bool {
    matches!(character, '─'..='■')
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() && matches!(character, 'A'..='z' | 'À'..='ž')
}

impl Context {
    /// Accented letters do not count, or a row of `─` would vouch for itself as a row of `Ä`.
    fn letters(&self) -> usize {
        [self.before, self.after].iter().filter(|c| c.is_ascii_alphabetic()).count()
    }

    fn touches_digit(&self) -> bool {
        self.before.is_ascii_digit() || self.after.is_ascii_digit()
    }

    /// Whether there is a digit before, and after, with a space between or not.
    fn figures(&self) -> (bool, bool) {
        let is_figure =
            |near: char, far: char| if near == ' ' { far } else { near }.is_ascii_digit();
        (is_figure(self.before, self.earlier), is_figure(self.after, self.later))
    }

    /// For what stands apart from words, and is worth `alone` when it does.
    fn apart(&self, alone: i8) -> i8 {
        [alone, -1, -2][self.letters()]
    }

    fn drawing(&self, character: char) -> i8 {
        let is_joined = is_box(self.before) || is_box(self.after);
        let touches = self.letters() + usize::from(self.touches_digit());
        match (is_joined, touches, "│║─═█▄▀▌▐░▒▓■".contains(character)) {
            (true, 0, _) => 3,
            (true, ..) | (false, 0, true) => 1,
            (false, _, true) if "│║".contains(character) => i8::from(self.letters() == 1),
            (false, 1, true) if !self.touches_digit() => 0,
            (false, 0 | 1, _) => -1,
            _ => -2,
        }
    }

    fn letter(&self, letter: char) -> i8 {
        let Self { before, after, .. } = *self;
        let stands_alone = !is_letter(before) && !is_letter(after);
        let leads_small = letter.is_uppercase() && after.is_ascii_lowercase();
        match self.letters() {
            0 if "àèé".contains(letter) && !before.is_alphanumeric() && after == ' ' => 2,
            0 if self.touches_digit() => -2,
            0 if stands_alone => -1,
            0 => 0,
            _ if before.is_ascii_digit() => -2,
            _ if letter.is_uppercase() && before.is_ascii_lowercase() => -2,
            _ if leads_small && is_letter(before) => 0,
            _ if leads_small && "ÂÃÊËÌÏÐÒÔÕÙÛÝÞŸ".contains(letter) => 1,
            _ if leads_small => 3,
            _ if letter.is_uppercase() => 2,
            // A BBS that puts a name in capitals leaves its accents small, as in MüLLER.
            _ if after.is_ascii_uppercase() && before.is_ascii_uppercase() => 1,
            _ if after.is_ascii_uppercase() => -2,
            letters => self.small_letter(letter).unwrap_or(1 + letters as i8),
        }
    }

    /// For a letter that is choosy about its place in a word, when it is out of it.
    fn small_letter(&self, letter: char) -> Option<i8> {
        let (before, after) = (self.before.to_ascii_lowercase(), self.after);
        let (starts, ends) = (!is_letter(before), !is_letter(after));
        Some(match letter {
            'ß' if before == 'i' && self.earlier != 'e' => 1,
            'ß' if "aeiouäöü".contains(before) && !"cmnrs".contains(after) => 3,
            'ß' => -2,
            'á' if "aeou".contains(before) => 1,
            'à' if !ends || !"jltçr".contains(before) => 0,
            'ù' if !ends => -1,
            'ù' if !"oi".contains(before) => 1,
            'û' if !"clmnrt".contains(after) => 0,
            'ã' | 'õ' | 'ò' | 'ì' | 'ô' | 'ë' | 'ï' if starts => 0,
            'ý' | 'ÿ' | 'ð' | 'þ' | 'ò' | 'ì' => 1,
            _ => return None,
        })
    }

    fn sign(&self, sign: char) -> i8 {
        let Self { before, after, later, .. } = *self;
        let (figure_before, figure_after) = self.figures();
        let (follows, leads) = (before.is_alphanumeric(), after.is_alphanumeric());
        let is_spaced = before == ' ' && after == ' ';
        match sign {
            '°' if figure_before || "CF".contains(after) && !later.is_alphabetic() => 3,
            '°' | 'º' if "Nn".contains(before) && figure_after => 3,
            'º' if figure_before && "CF".contains(after) => 3,
            'º' | 'ª' if before.is_ascii_digit() => 2,
            '£' | '¥' | '€' if figure_after || figure_before && !leads => 3,
            '¢' | '½' | '¼' | '¾' | '‰' if figure_before && !leads => 3,
            '½' | '¼' | '¾' if before.is_ascii_digit() => 2,
            '½' | '¼' | '¾' | '©' => self.apart(2),
            '²' | '³' | '¹' | 'ⁿ' if (follows || before == ')') && !leads => 3,
            'µ' if !before.is_alphabetic() && leads && !later.is_alphabetic() => 3,
            // The same byte is ≈, which is the rarer between two numbers.
            '÷' | '×' if figure_before && figure_after => 4,
            '±' | '×' | '÷' | '≈' | '≥' | '≤' | '√' | '§' if figure_after => 3,
            '™' | '®' if follows && !leads => 2,
            '’' if follows && leads => 3,
            '’' if leads => 2,
            '´' if follows && leads => 2,
            '“' if !follows && after != ' ' => 3,
            '‘' | '„' | '«' if !follows && leads => 2,
            '¿' | '¡' if !follows && leads => 1 + 2 * i8::from(after.is_uppercase()),
            '”' | '’' | '»' | '…' if before.is_alphabetic() && !leads => 1,
            '”' | '’' | '»' | '…' if before != ' ' && !leads => 3,
            '–' | '—' if is_spaced || self.touches_digit() => 3,
            '–' | '—' | '…' => i8::from(follows && leads) * (1 + i8::from(sign == '—')),
            '\u{A0}' => 1 + 2 * i8::from(self.touches_digit()),
            'α'..='ω' | 'Α'..='Ω' if figure_before && !leads => 2,
            'Ω' if "kM".contains(before) && self.earlier.is_ascii_digit() => 3,
            'α'..='ω' | 'Α'..='Ω' if before.is_ascii_lowercase() => -2,
            'π' if !follows && after == 'r' && !later.is_ascii_alphabetic() => 3,
            'α'..='ω' | 'Α'..='Ω' | '∞' | '≡' | '∩' | '√' | '≈' | '≥' | '≤' => {
                self.apart(1)
            }
            '£' | '¥' | '€' | '¢' | '÷' | '·' | '∙' | '•' | '«' | '»' => self.apart(1),
            '°' | '±' | '×' | '§' | 'µ' | '®' | '™' | '’' => self.apart(0),
            _ => -2,
        }
    }
}

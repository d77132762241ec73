//! What the PC writes for characters whose nearest likeness would mean something else.

use std::collections::HashMap;
use std::sync::LazyLock;

type Table = LazyLock<HashMap<char, &'static str>>;

pub(super) static SIGNS: Table = LazyLock::new(|| table(SIGN_ENTRIES));
/// Greek letters that stand as symbols.
pub(super) static GREEK: Table = LazyLock::new(|| table(GREEK_ENTRIES));

/// Characters, a space, and their spelling.
const SIGN_ENTRIES: &str = "\
    –—―‒−‐‑⁃ -|≠ <>|≦⩽ ≤|≧⩾ ≥|≪ <<|≫ >>|≃≅ ~=|∼ ~|∓ -/+|≔ :=|⋅・ ·|∗ *|∕⁄ /|∖ \\|∶ :|\
    ∑ Σ|∏ product|∫ integral|∂ partial|∆ Delta|∇ nabla|∛ cube root of|∜ fourth root of|\
    ∈ in|∋ contains|⊂ subset of|⊃ superset of|⊆ subset of or equal to|∪ union|⋂ ∩|∅ {}|\
    ⊇ superset of or equal to|∀ for all|∃ exists|∧ and|∨ or|⊕ xor|∴ therefore|∵ because|\
    ∝ proportional to|∠ angle|⊥⟂ perpendicular to|∥ parallel to|ℵ aleph|ℏ h-bar|⟨〈 <|⟩〉 >|\
    ⇒⟹ =>|⇔⟺⇌⇄ <=>|⟶➔➜➝➞➡ →|⟵⬅ ←|⬆ ↑|⬇ ↓|⟷ ↔|⋯ ...|◦●‣ •|❤ ♥|\
    ‰ per mille|‱ per ten thousand|℃ °C|℉ °F|˚ °|′ '|″ \"|‴ '''|№ No.|™ (TM)|♯ #|♭ flat|♮ natural|\
    ㎜ mm|㎝ cm|㎞ km|㎎ mg|㎏ kg|㎠ cm²|㎡ m²|㎢ km²|㎤ cm^3|㎥ m^3|\
    € EUR|₤ £|￡ £|￥ ¥|₹ INR|₨ Rs|₽ RUB|₩ KRW|₪ ILS|₫ VND|₺ TRY|₴ UAH|₦ NGN|₱ PHP|฿ THB|\
    ₿ BTC|₡ CRC|₲ PYG|₵ GHS|₸ KZT|₮ MNT|₭ LAK|₼ AZN|₾ GEL|₣ franc";

/// The alphabet, small and then capital. A letter that the PC has, or has the twin of, is that.
const GREEK_ENTRIES: &str = "\
    α α|βϐ beta|γ gamma|δ δ|εϵ ε|ζ zeta|η eta|θϑ theta|ι iota|κ kappa|λ lambda|μ µ|ν nu|ξ xi|\
    ο omicron|π π|ρ rho|σς σ|τ τ|υ upsilon|φϕ φ|χ chi|ψ psi|ω omega|\
    Α A|Β B|Γ Γ|Δ Delta|Ε E|Ζ Z|Η H|Θ Θ|Ι I|Κ K|Λ Lambda|Μ M|Ν N|Ξ Xi|Ο O|Π Pi|Ρ P|Σ Σ|Τ T|\
    Υ Y|Φ Φ|Χ X|Ψ Psi|Ω Ω";

fn table(entries: &'static str) -> HashMap<char, &'static str> {
    let entries = entries.split('|').filter_map(|entry| entry.split_once(' '));
    entries.flat_map(|(signs, spelling)| signs.chars().map(move |sign| (sign, spelling))).collect()
}

/// The letter that a Cyrillic one looks like, and so was typed for in a Latin word.
pub(super) fn latin_twin(letter: char) -> Option<char> {
    let mut twins = "АВЕКМНОРСТХаеорсухі".chars().zip("ABEKMHOPCTXaeopcyxi".chars());
    twins.find(|twin| twin.0 == letter).map(|twin| twin.1)
}

/// Whether its nearest letters still say what it said.
pub(super) fn survives(character: char) -> bool {
    match character {
        '¤' | '†' | '‡' => false,
        // A bar or dot that no letter takes as its accent marks a mean, or a recurring digit.
        '\u{304}' | '\u{305}' | '\u{307}' | '\u{338}' => false,
        // Latin and Cyrillic, with their accents and punctuation.
        '\u{A0}'..='\u{36F}' | 'Ѐ'..='ԯ' | 'Ḁ'..='ỿ' | '\u{2000}'..='\u{205F}' => true,
        // Letters and numbers in other shapes, and lines for boxes.
        '℀'..='ⅿ' | '─'..='▟' | '\u{3000}'..='。' | 'ﬀ'..='ﬆ' | '！'..='～' | '𝐀'..='𝟿' => {
            true
        }
        _ => false,
    }
}

/// Money, arrows and mathematics, where a likeness would be taken for some other sign.
pub(super) fn is_notation(character: char) -> bool {
    matches!(character, '¤' | '\u{338}' | '₠'..='\u{20FF}' | '←'..='⏿' | '⟀'..='⟿' | '⤀'..='⫿' | '\u{FFFD}')
}

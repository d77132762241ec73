//! Reads a font from the text in which it is drawn.

use super::{Font, Glyph};
use crate::Problem;
use crate::bios::cp437;
use crate::kit::text::TextFile;

const SIZE_LIMIT: usize = 256 << 10;
const MOST_DOTS: usize = 16;

type Line<'a> = (usize, &'a str);

pub(super) fn parse(name: &str, bytes: &[u8]) -> Result<Font, Problem> {
    let file = TextFile::decode(name, bytes, SIZE_LIMIT)?;
    let lines = file.lines().map(|(number, line)| (number, line.trim()));
    let lines: Vec<_> =
        lines.filter(|(_, line)| !line.is_empty() && !line.starts_with(';')).collect();
    let mut font = Font { height: 0, glyphs: vec![Glyph::new(); 256] };
    for block in lines.chunk_by(|_, next| !next.1.starts_with('=')) {
        add(&mut font, block[0], &block[1..]).map_err(|(line, cause)| file.problem(line, cause))?;
    }
    if lines.is_empty() { Err(Problem::new(name, "the font has no characters")) } else { Ok(font) }
}

fn add(font: &mut Font, (line, heading): Line, rows: &[Line]) -> Result<(), (usize, String)> {
    let Some(names) = heading.strip_prefix('=') else {
        return Err((line, "a font starts with = and the characters drawn below it".into()));
    };
    if font.height == 0 {
        font.height = rows.len().clamp(1, MOST_DOTS);
    }
    if rows.len() != font.height {
        return Err((line, format!("{} rows follow, where {} should", rows.len(), font.height)));
    }
    let names: Vec<_> = names.split_whitespace().collect();
    let mut glyphs = vec![Glyph::new(); names.len()];
    for (y, &(line, row)) in rows.iter().enumerate() {
        let count = row.split_whitespace().count();
        if count != names.len() {
            return Err((line, format!("the row draws {count} characters, not {}", names.len())));
        }
        for ((name, glyph), dots) in names.iter().zip(&mut glyphs).zip(row.split_whitespace()) {
            draw(glyph, y, dots).map_err(|cause| (line, format!("{name} {cause}")))?;
        }
    }
    for (name, glyph) in names.into_iter().zip(glyphs) {
        let character = if name.eq_ignore_ascii_case("space") { Ok(' ') } else { name.parse() };
        let code = character.ok().and_then(cp437::from_char);
        let code = code.ok_or((line, format!("{name:?} is not one character of the PC's")))?;
        if !std::mem::replace(&mut font.glyphs[usize::from(code)], glyph).is_empty() {
            return Err((line, format!("{name} is drawn twice")));
        }
    }
    Ok(())
}

fn draw(glyph: &mut Glyph, y: usize, dots: &str) -> Result<(), &'static str> {
    if dots.contains(|dot| dot != '#' && dot != '.') {
        return Err("is drawn with something other than # and .");
    }
    if dots.len() > MOST_DOTS {
        return Err("is more than 16 dots wide");
    }
    if y > 0 && dots.len() != glyph.len() {
        return Err("is not as wide here as in its first row");
    }
    glyph.resize(dots.len(), 0);
    for (column, dot) in glyph.iter_mut().zip(dots.bytes()) {
        *column |= u16::from(dot == b'#') << y;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (sheet, message) in [
            ("; nothing", "F: the font has no characters"),
            ("##", "F, line 1: a font starts with = and the characters drawn below it"),
            ("= a\n#\n= b\n#\n#", "F, line 3: 2 rows follow, where 1 should"),
            ("= a b\n#", "F, line 2: the row draws 1 characters, not 2"),
            ("= a\n#\n##", "F, line 3: a is not as wide here as in its first row"),
            ("= a\nx", "F, line 2: a is drawn with something other than # and ."),
            ("= a\n#################", "F, line 2: a is more than 16 dots wide"),
            ("= ab\n#", "F, line 1: \"ab\" is not one character of the PC's"),
            ("= a a\n# #", "F, line 1: a is drawn twice"),
        ] {
            assert_eq!(parse("F", sheet.as_bytes()).unwrap_err().to_string(), message);
        }
    }

    #[test]
    fn what_the_face_lacks_is_drawn_as_its_likeness() {
        let font = parse("F", b"= e ?\n## ###").unwrap();
        assert_eq!(["e", "é", "x", ""].map(|text| font.width(text)), [2, 2, 3, 0]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn any_sheet_is_refused_or_draws_within_its_measure(
            sheet in "(= [aé?]( [b=])?\n([#.]{1,2}( [#.é])?\n){0,3}){0,2}",
        ) {
            if let Ok(font) = parse("F", sheet.as_bytes()) {
                let (width, height) = (font.width("abé="), font.height());
                prop_assert!(font.dots("abé=").all(|(x, y)| x < width && y < height));
            }
        }
    }
}

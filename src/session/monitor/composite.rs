//! An NTSC monitor on the CGA's composite output.
//!
//! The card makes each colour as a square wave at the colour carrier, four dots to a cycle. The
//! monitor cannot tell those from dots that go on and off at the same rate, so a pattern of white
//! and black comes out as a colour too. Nothing here knows of that: it only decodes the signal.

use std::sync::LazyLock;

use super::span::Span;
use super::tube::levels;

/// The phase of each of the colours 1 to 6, in degrees from the blue axis.
const HUES: [f32; 6] = [0.0, 225.0, 270.0, 90.0, 45.0, 180.0];
/// The shares of the signal that come from the colour's wave, and from its blue, green, red and
/// intensity bits. This is IBM's later card; on the first, blue was as bright as brown.
const WAVE_SHARE: f32 = 0.29;
const BIT_SHARES: [f32; 4] = [0.07, 0.22, 0.10, 0.32];
const SATURATION: f32 = 1.15;

/// Each spans whole carrier cycles, so that the one removes the carrier and the other luma.
const LUMA_FILTER: [f32; 7] = [0.0, 0.125, 0.25, 0.25, 0.25, 0.125, 0.0];
const CHROMA_FILTER: [f32; 7] = [0.0625, 0.125, 0.1875, 0.25, 0.1875, 0.125, 0.0625];

/// What a dot of some colour, at some place in the cycle, adds to the red, green and blue of each
/// of the seven pixels round it. Decoding is linear, so a pixel is the sum of these.
type Response = [[i16; 4]; 7];
/// Responses are in 32nds of a level.
const FRACTION_BITS: u32 = 5;
/// How far to each side a dot's light is spread.
const REACH: usize = 3;

static RESPONSES: LazyLock<[[Response; 4]; 16]> = LazyLock::new(|| {
    std::array::from_fn(|colour| {
        std::array::from_fn(|place| {
            let phase = 180.0 - 90.0 * place as f32;
            let (level, (sin, cos)) = (signal(colour, phase), phase.to_radians().sin_cos());
            std::array::from_fn(|tap| {
                let chroma = 2.0 * SATURATION * level * CHROMA_FILTER[tap];
                let (y, u, v) = (level * LUMA_FILTER[tap], chroma * cos, chroma * sin);
                [y + 1.140 * v, y - 0.395 * u - 0.581 * v, y + 2.032 * u, 0.0]
                    .map(|part| (part * f32::from(255_i16 << FRACTION_BITS)).round() as i16)
            })
        })
    })
});

/// The mean level, from 0 to 1, over the quarter of a cycle round `phase`.
fn signal(colour: usize, phase: f32) -> f32 {
    let wave = match colour & 7 {
        0 => 0.0,
        7 => 1.0,
        hue => {
            let distance = ((phase - HUES[hue - 1] + 180.0).rem_euclid(360.0) - 180.0).abs();
            ((135.0 - distance) / 90.0).clamp(0.0, 1.0)
        }
    };
    WAVE_SHARE * wave
        + (0..4).filter(|bit| colour >> bit & 1 != 0).map(|bit| BIT_SHARES[bit]).sum::<f32>()
}

/// Decodes a scan line again where a span of it has changed, and returns the pixels that that
/// reaches. With no burst to lock to, the monitor shows greys.
pub(super) fn decode(dots: &[u8], changed: Span, burst: bool, pixels: &mut [u32]) -> Span {
    let span = changed.start.saturating_sub(REACH)..(changed.end + REACH).min(dots.len());
    // The dots at the ends go on past them.
    let dot = |x: usize| usize::from(dots[x.saturating_sub(REACH).min(dots.len() - 1)]);
    let around = span.start..span.end + 2 * REACH;
    if burst {
        let responses: Vec<_> = around.map(|x| &RESPONSES[dot(x)][(x + 1) % 4]).collect();
        for (pixel, near) in pixels[span.clone()].iter_mut().zip(responses.windows(7)) {
            let mut rgb = [1 << (FRACTION_BITS - 1); 4];
            for (tap, response) in near.iter().enumerate() {
                rgb = std::array::from_fn(|channel| rgb[channel] + response[tap][channel]);
            }
            let [red, green, blue, _] = rgb.map(|part| (part >> FRACTION_BITS).clamp(0, 255) as u8);
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
    } else {
        let levels = levels();
        let levels: Vec<_> = around.map(|x| u32::from(levels[dot(x)])).collect();
        for (pixel, near) in pixels[span.clone()].iter_mut().zip(levels.windows(7)) {
            *pixel = (near[2] + 6 * near[3] + near[4]) / 8 * 0x01_0101;
        }
    }
    span
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The colour of an area filled with four dots over and over.
    fn seen(pattern: [u8; 4], burst: bool) -> [u8; 3] {
        let mut pixels = [0; 32];
        decode(&pattern.repeat(8), 0..32, burst, &mut pixels);
        let [_, rgb @ ..] = pixels[16].to_be_bytes();
        let steady =
            |pixel: &u32| pixel.to_be_bytes()[1..].iter().zip(rgb).all(|(a, b)| a.abs_diff(b) < 2);
        assert!(!burst || pixels[8..24].iter().all(steady), "{pattern:?} ripples");
        rgb
    }

    fn white_dots(nibble: u8) -> [u8; 4] {
        [8, 4, 2, 1].map(|bit| if nibble & bit != 0 { 15 } else { 0 })
    }

    #[test]
    fn black_and_white_patterns_give_the_artefact_colours() {
        let order = |nibble| {
            let (rgb, mut names) = (seen(white_dots(nibble), true), [0, 1, 2]);
            names.sort_by_key(|&channel| std::cmp::Reverse(rgb[channel]));
            names.map(|channel| ['r', 'g', 'b'][channel]).iter().collect::<String>()
        };
        // Green, blue, crimson, sky blue and orange.
        assert_eq!([1, 2, 4, 3, 12].map(order), ["gbr", "brg", "rbg", "bgr", "rgb"]);
        assert_eq!(
            [0, 5, 10, 15].map(|nibble| seen(white_dots(nibble), true)[0] / 5),
            [0, 25, 25, 51]
        );
    }

    #[test]
    fn a_solid_colour_keeps_its_hue() {
        for colour in 1..7 {
            let rgb = seen([colour; 4], true);
            let part =
                |on: bool| (0..3).filter(move |at| (colour & 4 >> at != 0) == on).map(|at| rgb[at]);
            assert!(part(true).min() > part(false).max(), "colour {colour} is {rgb:?}");
        }
    }

    #[test]
    fn without_the_burst_all_is_grey() {
        let [red, green, blue] = seen([4, 4, 9, 9], false);
        assert!(red > 0 && red == green && green == blue);
    }
}

//! Scales a picture so that every dot covers the same area, at any size.
//!
//! A pixel that straddles dots gets their light in proportion. Mixing light, and not the numbers
//! that encode it, keeps a thin line equally bright wherever it falls, so nothing shimmers as it
//! moves.

use std::sync::LazyLock;

use crate::host::picture::Image;

const GAMMA: f32 = 2.2;
/// Light is 12 bits a channel and weights are out of 256, so three channels' sums fit in a `u64`.
const BRIGHTEST: usize = 0xFFF;
const WHOLE: f32 = 256.0;
const CHANNEL_BITS: usize = 21;
const CHANNELS: u64 = 0xFFF << 42 | 0xFFF << 21 | 0xFFF;
/// The share of the light that is lost in the gap between two scan lines.
const GAP_DEPTH: f32 = 0.8;

struct Gamma {
    light: [u64; 256],
    code: [u8; BRIGHTEST + 1],
}

static CURVES: LazyLock<Gamma> = LazyLock::new(|| {
    let curve = |value: usize, most: usize, power: f32| (value as f32 / most as f32).powf(power);
    Gamma {
        light: std::array::from_fn(|code| {
            (curve(code, 255, GAMMA) * BRIGHTEST as f32).round() as u64
        }),
        code: std::array::from_fn(|light| {
            (curve(light, BRIGHTEST, 1.0 / GAMMA) * 255.0).round() as u8
        }),
    }
});

/// A rectangle of the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

/// The run of dots under one pixel, and how much of each it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Taps {
    first: usize,
    weights: Vec<u64>,
}

pub(super) struct Scaler {
    place: Place,
    columns: Vec<Taps>,
    rows: Vec<Taps>,
    /// The source's rows as light, already at the output's width.
    stretched: Vec<Vec<u64>>,
}

impl Scaler {
    pub fn new(source: &Image, place: Place, scan_lines: bool) -> Self {
        // Gaps need two pixels to a line at the least; with fewer they would beat against them.
        let room = (place.height as f32 / source.height as f32 - 2.0).clamp(0.0, 1.0);
        let depth = if scan_lines { GAP_DEPTH * room.sqrt() } else { 0.0 };
        Self {
            place,
            columns: taps(source.width, place.width, 0.0),
            rows: taps(source.height, place.height, depth),
            stretched: vec![vec![0; place.width]; source.height],
        }
    }

    /// Paints the part of `output` that the source's `changed` rows fall on.
    pub fn scale(&mut self, source: &Image, changed: &[bool], output: &mut Image) {
        let Gamma { light, code } = &*CURVES;
        let mut lights = Vec::new();
        for (y, row) in
            source.pixels.chunks_exact(source.width).enumerate().filter(|row| changed[row.0])
        {
            lights.clear();
            lights.extend(row.iter().map(|rgb| {
                let [_, red, green, blue] = rgb.to_be_bytes().map(|part| light[usize::from(part)]);
                (red << CHANNEL_BITS | green) << CHANNEL_BITS | blue
            }));
            for (mixed, Taps { first, weights }) in self.stretched[y].iter_mut().zip(&self.columns)
            {
                let sum: u64 = lights[*first..]
                    .iter()
                    .zip(weights)
                    .map(|(light, weight)| light * weight)
                    .sum();
                *mixed = sum >> 8 & CHANNELS;
            }
        }

        let Place { x, y: top, width, .. } = self.place;
        let mut sums = vec![0; width];
        for (y, taps) in self.rows.iter().enumerate() {
            let start = (top + y) * output.width + x;
            if !changed[taps.first..][..taps.weights.len()].contains(&true) {
                continue;
            }
            if y > 0 && self.rows[y - 1] == *taps {
                output
                    .pixels
                    .copy_within(start - output.width..start - output.width + width, start);
                continue;
            }
            sums.fill(0);
            for (row, weight) in self.stretched[taps.first..].iter().zip(&taps.weights) {
                sums.iter_mut().zip(row).for_each(|(sum, light)| *sum += light * weight);
            }
            for (pixel, sum) in output.pixels[start..][..width].iter_mut().zip(&sums) {
                let part =
                    |place: usize| code[(sum >> (8 + place * CHANNEL_BITS)) as usize & BRIGHTEST];
                *pixel = u32::from_be_bytes([0, part(2), part(1), part(0)]);
            }
        }
    }
}

/// `depth` darkens the edges of each dot, on a cosine, which has no harmonics to make moiré of.
fn taps(dots: usize, pixels: usize, depth: f32) -> Vec<Taps> {
    let pixel = |index: usize| {
        // In units of which a dot is `pixels` long and a pixel `dots`.
        let (start, end) = (index * dots, (index + 1) * dots);
        let middle = ((start + end) % (2 * pixels)) as f32 / (2 * pixels) as f32;
        let gain = WHOLE * (1.0 - depth * (0.5 + 0.5 * (middle * std::f32::consts::TAU).cos()));
        let up_to = |edge: usize| {
            (gain * (edge.clamp(start, end) - start) as f32 / dots as f32).round() as u64
        };
        let covered = start / pixels..end.div_ceil(pixels);
        let weight = |dot: usize| up_to((dot + 1) * pixels) - up_to(dot * pixels);
        Taps { first: covered.start, weights: covered.map(weight).collect() }
    };
    (0..pixels).map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scaled(dots: Vec<u32>, width: usize) -> Vec<u32> {
        let source = Image { width: dots.len(), height: 1, pixels: dots };
        let mut output = Image { width, height: 1, pixels: vec![0; width] };
        let place = Place { x: 0, y: 0, width, height: 1 };
        Scaler::new(&source, place, false).scale(&source, &[true], &mut output);
        output.pixels
    }

    #[test]
    fn a_dot_gives_the_same_light_wherever_it_is() {
        for width in [37, 87, 100, 133] {
            for lit in 0..64 {
                let dots = (0..64).map(|x| if x == lit { 0xFF } else { 0 }).collect();
                let light: f32 =
                    scaled(dots, width).iter().map(|&p| (p as f32 / 255.0).powf(GAMMA)).sum();
                assert!((light * 64.0 / width as f32 - 1.0).abs() < 0.02, "dot {lit} in {width}");
            }
        }
    }

    #[test]
    fn flat_areas_keep_their_exact_colours() {
        for colour in crate::host::picture::RGBI {
            assert_eq!(scaled(vec![colour; 7], 10), [colour; 10]);
        }
    }
}

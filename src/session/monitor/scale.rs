//! Scales a picture so that every dot covers the same area, at any size.
//!
//! A pixel that straddles dots gets their light in proportion. Mixing light, and not the numbers
//! that encode it, keeps a thin line equally bright wherever it falls, so nothing shimmers as it
//! moves.

use std::sync::LazyLock;

use super::span::{Span, union};
use crate::session::picture::{Area, Image};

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
    /// What a code is multiplied by, out of 256, for its light to be multiplied by a weight.
    gain: [u16; 257],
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
        gain: std::array::from_fn(|weight| {
            (curve(weight, 256, 1.0 / GAMMA) * WHOLE).round() as u16
        }),
    }
});

/// The run of dots under one pixel, and how much of each it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Taps {
    first: usize,
    weights: Vec<u64>,
}

pub(super) struct Scaler {
    place: Area,
    columns: Vec<Taps>,
    rows: Vec<Taps>,
    /// The source's rows, already at the output's width: as light, and as pixels.
    lights: Vec<Vec<u64>>,
    pixels: Vec<Vec<u32>>,
}

impl Scaler {
    pub fn new(source: &Image, place: Area, scan_lines: bool) -> Self {
        // Gaps need two pixels to a line at the least; with fewer they would beat against them.
        let room = (place.height as f32 / source.height as f32 - 2.0).clamp(0.0, 1.0);
        let depth = if scan_lines { GAP_DEPTH * room.sqrt() } else { 0.0 };
        Self {
            place,
            columns: taps(source.width, place.width, 0.0),
            rows: taps(source.height, place.height, depth),
            lights: vec![vec![0; place.width]; source.height],
            pixels: vec![vec![0; place.width]; source.height],
        }
    }

    /// Paints the parts of `output` that the `changed` span of each row of the source falls on, and
    /// returns them.
    pub fn scale(&mut self, source: &Image, changed: &[Span], output: &mut Image) -> Vec<Area> {
        let rows = source.pixels.chunks_exact(source.width).zip(changed).enumerate();
        let spans: Vec<_> = rows.map(|(y, (dots, span))| self.stretch(y, dots, span)).collect();

        let (mut areas, mut sums) = (Vec::<Area>::new(), Vec::new());
        for (taps, y) in self.rows.iter().zip(self.place.y..) {
            let span = spans[taps.first..][..taps.weights.len()].iter().cloned().fold(0..0, union);
            if span.is_empty() {
                continue;
            }
            let row = Area { x: self.place.x + span.start, y, width: span.len(), height: 1 };
            let pixels = &mut output.pixels[y * output.width + row.x..][..row.width];
            self.blend(taps, span, pixels, &mut sums);
            match areas.last_mut().filter(|last| last.y + last.height == y) {
                Some(last) => {
                    let both = union(last.x..last.x + last.width, row.x..row.x + row.width);
                    (last.x, last.width, last.height) = (both.start, both.len(), last.height + 1);
                }
                None => areas.push(row),
            }
        }
        areas
    }

    /// Brings a `span` of row `y` to the output's width, and returns the pixels that it covers.
    fn stretch(&mut self, y: usize, dots: &[u32], span: &Span) -> Span {
        let width = self.place.width;
        let covered = span.start * width / dots.len()..(span.end * width).div_ceil(dots.len());
        if span.is_empty() {
            return 0..0;
        }
        let curves = &*CURVES;
        let outputs = self.lights[y][covered.clone()].iter_mut();
        let outputs = outputs.zip(&mut self.pixels[y][covered.clone()]);
        // Most pixels lie within a run of one colour, and are the same as the one before.
        let mut run = (0, 0);
        for ((light, pixel), Taps { first, weights }) in outputs.zip(&self.columns[covered.clone()])
        {
            let under = &dots[*first..][..weights.len()];
            if under.iter().all(|&dot| dot == under[0]) {
                if run.1 != under[0] {
                    run = (curves.light_of(under[0]), under[0]);
                }
                (*light, *pixel) = run;
            } else {
                let parts = under.iter().zip(weights);
                let sum = parts.map(|(&dot, weight)| curves.light_of(dot) * weight).sum();
                (*light, *pixel) = (sum >> 8 & CHANNELS, curves.pixel_of(sum));
            }
        }
        covered
    }

    /// Makes a span of one row of the output from the stretched rows under it.
    fn blend(&self, taps: &Taps, span: Span, pixels: &mut [u32], sums: &mut Vec<u64>) {
        let curves = &*CURVES;
        // With nothing to mix, dimming is a multiplication of the codes, many at a time.
        if let [weight] = taps.weights[..] {
            let gain = curves.gain[weight as usize];
            let codes: &[u8] = bytemuck::cast_slice(&self.pixels[taps.first][span]);
            for (dimmed, &code) in bytemuck::cast_slice_mut(pixels).iter_mut().zip(codes) {
                *dimmed = ((u16::from(code) * gain + 128) >> 8) as u8;
            }
            return;
        }
        sums.clear();
        sums.resize(span.len(), 0);
        for (row, weight) in self.lights[taps.first..].iter().zip(&taps.weights) {
            sums.iter_mut().zip(&row[span.clone()]).for_each(|(sum, light)| *sum += light * weight);
        }
        pixels.iter_mut().zip(sums).for_each(|(pixel, sum)| *pixel = curves.pixel_of(*sum));
    }
}

impl Gamma {
    fn light_of(&self, pixel: u32) -> u64 {
        let [_, red, green, blue] = pixel.to_be_bytes().map(|code| self.light[usize::from(code)]);
        (red << CHANNEL_BITS | green) << CHANNEL_BITS | blue
    }

    /// `sum` is of lights times weights.
    fn pixel_of(&self, sum: u64) -> u32 {
        let code = |place| self.code[(sum >> (8 + place * CHANNEL_BITS)) as usize & BRIGHTEST];
        u32::from_be_bytes([0, code(2), code(1), code(0)])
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
        let all = 0..source.width;
        Scaler::new(&source, output.area(), false).scale(&source, &[all], &mut output);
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
        for colour in crate::bios::colour::RGBI {
            assert_eq!(scaled(vec![colour; 7], 10), [colour; 10]);
        }
    }
}

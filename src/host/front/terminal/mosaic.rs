//! Graphics as a terminal's block characters, four pixels to a cell, with any text as text.

use super::grid::{Cell, Grid};
use crate::hw::video::frame::Raster;

/// By which quarters are ink: 1 upper left, 2 upper right, 4 lower left, 8 lower right.
const QUADRANTS: [char; 16] =
    [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

/// `captions` has a line for each row of text, each as wide as the picture.
pub(super) fn of(
    raster: &Raster,
    captions: &str,
    palette: &[u32; 16],
    room: (usize, usize),
) -> Grid {
    // A cell is about twice as tall as it is wide. At 80×24 every column is worth having.
    let rows = room.1.min(room.0 * 3 / 8).max(1);
    let columns = room.0.min((rows * 8 / 3).max(80));
    let paper = commonest(raster.dots.iter().copied(), None).unwrap_or(0);
    let area = |x: usize, y: usize, across: usize, down: usize| {
        let span =
            |at: usize, parts: usize, whole: usize| at * whole / parts..(at + 1) * whole / parts;
        let lines = span(y, down, raster.height).map(|line| &raster.dots[line * raster.width..]);
        lines.flat_map(move |line| line[span(x, across, raster.width)].iter().copied())
    };
    let cell = |x: usize, y: usize| {
        // Any ink outvotes the background, so that thin walls and small dots survive.
        let quarters = [0, 1, 2, 3].map(|quarter| {
            commonest(
                area(2 * x + quarter % 2, 2 * y + quarter / 2, 2 * columns, 2 * rows),
                Some(paper),
            )
        });
        let ink = commonest(quarters.into_iter().flatten(), None).unwrap_or(paper);
        let second = commonest(quarters.into_iter().flatten(), Some(ink));
        let second = second.filter(|_| !quarters.contains(&None));
        let inked =
            (0..4).filter(|&quarter| quarters[quarter].is_some() && quarters[quarter] != second);
        let [ink, paper] =
            [ink, second.unwrap_or(paper)].map(|colour| palette[usize::from(colour)]);
        Cell {
            character: QUADRANTS[inked.map(|quarter| 1 << quarter).sum::<usize>()],
            ink,
            paper,
            underlined: false,
        }
    };
    let mut grid = Grid {
        rows: (0..rows).map(|y| (0..columns).map(|x| cell(x, y)).collect()).collect(),
        cursor: None,
    };

    let lines: Vec<Vec<char>> = captions.split('\n').map(|line| line.chars().collect()).collect();
    let mut free_row = 0;
    for (number, line) in lines.iter().enumerate() {
        let phrases = phrases(line);
        let y = ((2 * number + 1) * rows / (2 * lines.len())).max(free_row);
        let Some(row) = grid.rows.get_mut(y).filter(|_| !phrases.is_empty()) else { continue };
        free_row = y + 1;
        for phrase in phrases {
            let dots = || phrase.clone().flat_map(|x| area(x, number, line.len(), lines.len()));
            let paper = commonest(dots(), None).unwrap_or(paper);
            let ink = commonest(dots(), Some(paper)).unwrap_or(paper);
            let [ink, paper] = [ink, paper].map(|colour| palette[usize::from(colour)]);
            let cells =
                phrase.start * columns / line.len()..(phrase.end * columns).div_ceil(line.len());
            let width = cells.len();
            let text = format!("{:^width$}", String::from_iter(&line[phrase]));
            for (cell, character) in row.iter_mut().skip(cells.start).zip(text.chars()) {
                *cell = Cell { character, ink, paper, underlined: false };
            }
        }
    }
    grid
}

/// The runs of words in a line. What has no letter or digit in it is likely to be a picture.
fn phrases(line: &[char]) -> Vec<std::ops::Range<usize>> {
    let mut phrases: Vec<std::ops::Range<usize>> = Vec::new();
    for x in (0..line.len()).filter(|&x| line[x] != ' ') {
        match phrases.last_mut() {
            Some(phrase) if x <= phrase.end + 1 => phrase.end = x + 1,
            _ => phrases.push(x..x + 1),
        }
    }
    phrases.retain(|phrase| line[phrase.clone()].iter().any(char::is_ascii_alphanumeric));
    phrases
}

fn commonest(colours: impl Iterator<Item = u8>, except: Option<u8>) -> Option<u8> {
    let mut counts = [0_u32; 16];
    colours.for_each(|colour| counts[usize::from(colour)] += 1);
    let present =
        (0..16).filter(|&colour| counts[usize::from(colour)] > 0 && Some(colour) != except);
    present.max_by_key(|&colour| counts[usize::from(colour)])
}

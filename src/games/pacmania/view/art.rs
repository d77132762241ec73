//! The sprites, from the sheets in `fonts/`.

use beigebox::Result;
use beigebox::kit::graphics::{Bitmap, Ink, Sheet};

use super::super::rules::{Character, Direction, Prize};

pub const DEATH_POSES: usize = 12;
/// Shut, half open, wide open and half open again.
const BITE: [usize; 4] = [0, 1, 2, 1];
const DIGIT_PITCH: usize = 4;

pub struct Art {
    pub(super) title: Vec<Bitmap>,
    pub(super) death: Vec<Bitmap>,
    pub(super) large_dot: Bitmap,
    pub(super) life: Bitmap,
    /// By direction, then by how far his mouth is open.
    pacmaniac: [Vec<Bitmap>; 4],
    /// By character, then pose, then direction.
    ghosts: Vec<Bitmap>,
    eyes: Vec<Bitmap>,
    /// Two poses plain, then two flashing.
    weak: Vec<Bitmap>,
    prizes: Vec<Bitmap>,
    digits: Vec<Bitmap>,
}

impl Art {
    pub fn load() -> Result<Self> {
        let sheet =
            Sheet::decode("pacmania.txt", include_bytes!("../../../../fonts/pacmania.txt"))?;
        let title = include_bytes!("../../../../fonts/pacmania-title.txt");
        let title = Sheet::decode("pacmania-title.txt", title)?;
        let series = |stem: &str, count| pick(&sheet, (0..count).map(|n| format!("{stem}-{n}")));
        let eyes = pick(&sheet, ["eyes-up", "eyes-down", "eyes-left", "eyes-right"])?;
        let mut ghosts = Vec::new();
        for character in Character::ALL {
            for body in series(&character.name().to_lowercase(), 2)? {
                ghosts.extend(
                    eyes.iter()
                        .map(|eyes| redraw(&body, |x, y| eyes.pixel(x, y).or(body.pixel(x, y)))),
                );
            }
        }
        let (up, right) = (series("up", 3)?, series("right", 3)?);
        let down = up.iter().map(|up| redraw(up, |x, y| up.pixel(x, up.height() - 1 - y)));
        let left = right.iter().map(|it| redraw(it, |x, y| it.pixel(it.width() - 1 - x, y)));
        let (down, left) = (down.collect(), left.collect());
        Ok(Self {
            title: pick(&title, "PACMANIA".chars().map(String::from))?,
            death: series("death", DEATH_POSES)?,
            large_dot: sheet.get("large-dot")?,
            life: sheet.get("life")?,
            pacmaniac: [up, down, left, right],
            ghosts,
            eyes,
            weak: [series("weak", 2)?, series("flash", 2)?].concat(),
            prizes: pick(&sheet, Prize::ALL.map(|prize| prize.name().to_lowercase()))?,
            digits: series("digit", 10)?,
        })
    }

    /// `stride` is how many pixels he has come.
    pub(super) fn pacmaniac(&self, heading: Direction, stride: usize) -> &Bitmap {
        &self.pacmaniac[heading as usize][BITE[(stride / 3 + 1) % BITE.len()]]
    }

    pub(super) fn ghost(&self, character: Character, heading: Direction, frame: usize) -> &Bitmap {
        &self.ghosts[(character as usize * 2 + pose(frame)) * self.eyes.len() + heading as usize]
    }

    pub(super) fn weak_ghost(&self, flashing: bool, frame: usize) -> &Bitmap {
        &self.weak[2 * usize::from(flashing) + pose(frame)]
    }

    pub(super) fn eyes(&self, heading: Direction) -> &Bitmap {
        &self.eyes[heading as usize]
    }

    pub(super) fn prize(&self, prize: Prize) -> &Bitmap {
        &self.prizes[prize as usize]
    }

    /// A number in figures small enough for a corridor.
    pub(super) fn points(&self, points: u32) -> Bitmap {
        let figures = points.to_string().into_bytes();
        Bitmap::from_fn(figures.len() * DIGIT_PITCH, self.digits[0].height(), |x, y| {
            let digit = &self.digits[usize::from(figures[x / DIGIT_PITCH] - b'0')];
            digit.pixel(x % DIGIT_PITCH, y).or(Some(super::BLACK))
        })
    }
}

fn pose(frame: usize) -> usize {
    frame / 8 % 2
}

fn pick(sheet: &Sheet, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Vec<Bitmap>> {
    names.into_iter().map(|name| Ok(sheet.get(name.as_ref())?)).collect()
}

/// Another bitmap of the same size.
fn redraw(model: &Bitmap, pixel: impl FnMut(usize, usize) -> Option<Ink>) -> Bitmap {
    Bitmap::from_fn(model.width(), model.height(), pixel)
}

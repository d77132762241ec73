//! The host's pads, through gilrs, which also supplies their dead zones.

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder};

use crate::session::input::{Arrow, PadEvent, PadId};

pub(super) struct Pads {
    gilrs: Gilrs,
    /// gilrs has no event for a pad that was there from the start.
    unannounced: std::vec::IntoIter<PadId>,
}

impl Pads {
    /// `None` on a host that cannot have pads, which is no different from one that has none.
    pub fn open() -> Option<Self> {
        let gilrs = GilrsBuilder::new().with_force_feedback(false).build().ok()?;
        let present: Vec<_> = gilrs.gamepads().map(|(id, _)| PadId(id.into())).collect();
        Some(Self { gilrs, unannounced: present.into_iter() })
    }
}

/// What has happened so far. It does not wait.
impl Iterator for Pads {
    type Item = (PadId, PadEvent);

    fn next(&mut self) -> Option<Self::Item> {
        self.unannounced.next().map(|id| (id, PadEvent::Connected)).or_else(|| {
            std::iter::from_fn(|| self.gilrs.next_event())
                .find_map(|event| Some((PadId(event.id.into()), translate(event.event)?)))
        })
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::Connected => Some(PadEvent::Connected),
        EventType::Disconnected => Some(PadEvent::Disconnected),
        EventType::AxisChanged(axis, value, _) => moved(axis, value),
        EventType::ButtonPressed(button, _) => pressed(button, true),
        EventType::ButtonReleased(button, _) => pressed(button, false),
        _ => None,
    }
}

fn moved(axis: Axis, value: f32) -> Option<PadEvent> {
    match axis {
        Axis::LeftStickX => Some(PadEvent::Axis(0, value)),
        // To gilrs, up is positive.
        Axis::LeftStickY => Some(PadEvent::Axis(1, -value)),
        _ => None,
    }
}

fn pressed(button: Button, down: bool) -> Option<PadEvent> {
    Some(match button {
        Button::DPadLeft => PadEvent::Arrow(Arrow::Left, down),
        Button::DPadRight => PadEvent::Arrow(Arrow::Right, down),
        Button::DPadUp => PadEvent::Arrow(Arrow::Up, down),
        Button::DPadDown => PadEvent::Arrow(Arrow::Down, down),
        Button::South => PadEvent::Button(0, down),
        Button::East => PadEvent::Button(1, down),
        Button::West => PadEvent::Button(2, down),
        Button::North => PadEvent::Button(3, down),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::input::Pad;

    #[test]
    fn up_is_the_low_end_by_stick_and_by_d_pad() {
        for up in [moved(Axis::LeftStickY, 1.0), pressed(Button::DPadUp, true)] {
            let mut pad = Pad::default();
            pad.note(up.unwrap());
            assert_eq!(pad.take_grip().position, [0.0, -1.0]);
        }
        assert_eq!([moved(Axis::RightStickX, 1.0), pressed(Button::Start, true)], [None; 2]);
    }
}

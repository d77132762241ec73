//! The 8253 against its data sheet's waveforms.

use proptest::prelude::*;

use crate::hw::clock::Ticks;
use crate::hw::pit::Pit;

/// Counter 0 on a bench, with a clock that is turned by hand.
#[derive(Clone, Default)]
struct Bench {
    pit: Pit,
    clock: u64,
}

impl Bench {
    fn new(mode: u8, count: u16) -> Self {
        let mut bench = Self::default();
        bench.write(0x43, 0x30 | mode << 1);
        bench.load(count);
        bench
    }

    fn now(&self) -> Ticks {
        Ticks(12 * self.clock)
    }

    fn write(&mut self, port: u16, value: u8) {
        self.pit.write(self.now(), port, value);
    }

    fn load(&mut self, count: u16) {
        count.to_le_bytes().into_iter().for_each(|byte| self.write(0x40, byte));
    }

    fn gate(&mut self, high: bool) {
        self.pit.set_gate(self.now(), 0, high);
    }

    fn trigger(&mut self) {
        self.gate(false);
        self.gate(true);
    }

    fn read(&mut self) -> u8 {
        self.pit.read(self.now(), 0x40)
    }

    fn count_after(&mut self, clocks: u64) -> u16 {
        self.clock += clocks;
        u16::from_le_bytes([self.read(), self.read()])
    }

    fn out(&mut self) -> bool {
        self.pit.out(self.now(), 0)
    }

    /// OUT after each of the next clocks.
    fn wave(&mut self, clocks: usize) -> String {
        let mut level = |_| {
            self.clock += 1;
            if self.out() { '#' } else { '_' }
        };
        (0..clocks).map(&mut level).collect()
    }
}

#[test]
fn mode_0_rises_after_n_plus_one_clocks_and_wraps_on() {
    let mut pit = Bench::new(0, 4);
    assert!(!pit.out());
    assert_eq!(pit.wave(7), "____###");
    assert_eq!(pit.count_after(0), 0xFFFE);
    assert_eq!(pit.pit.next_event(0), Ticks::NEVER);
}

#[test]
fn mode_0_halts_at_a_counts_first_byte_and_restarts_at_its_last() {
    let mut pit = Bench::new(0, 2);
    assert_eq!(pit.wave(4), "__##");
    pit.write(0x40, 3);
    assert_eq!(pit.wave(9), "_________");
    pit.write(0x40, 0);
    assert_eq!(pit.wave(5), "___##");
}

#[test]
fn a_low_gate_pauses_modes_0_and_4() {
    for (mode, rest) in [(0, "___##"), (4, "###_#")] {
        let mut pit = Bench::new(mode, 5);
        assert_eq!(pit.count_after(2), 4);
        pit.gate(false);
        assert_eq!(pit.count_after(100), 4);
        pit.gate(true);
        assert_eq!(pit.wave(5), rest);
    }
}

#[test]
fn mode_1_is_low_for_n_clocks_from_the_latest_trigger() {
    let mut pit = Bench::new(1, 3);
    assert_eq!(pit.wave(5), "#####");
    pit.trigger();
    assert_eq!(pit.wave(5), "___##");
    pit.trigger();
    assert_eq!(pit.wave(2), "__");
    pit.trigger();
    pit.gate(false);
    assert_eq!(pit.wave(5), "___##");
}

#[test]
fn mode_2_is_low_for_one_clock_in_n_and_takes_a_new_count_at_the_reload() {
    let mut pit = Bench::new(2, 4);
    assert_eq!(pit.wave(9), "###_###_#");
    pit.load(2);
    assert_eq!(pit.wave(7), "##_#_#_");
}

#[test]
fn mode_3_gives_an_odd_counts_extra_clock_to_the_high_half() {
    assert_eq!(Bench::new(3, 4).wave(9), "##__##__#");
    assert_eq!(Bench::new(3, 5).wave(11), "###__###__#");
    assert_eq!(Bench::new(3, 3).wave(7), "##_##_#");
}

#[test]
fn mode_3_counts_by_two_and_takes_a_new_count_at_the_half_period() {
    let mut pit = Bench::new(3, 8);
    assert_eq!([1, 1].map(|clocks| pit.count_after(clocks)), [8, 6]);
    pit.load(4);
    assert_eq!(pit.wave(8), "##__##__");
}

#[test]
fn a_low_gate_holds_modes_2_and_3_high_and_a_rising_one_reloads_them() {
    for (mode, period) in [(2, "###_"), (3, "##__")] {
        let mut pit = Bench::new(mode, 4);
        assert_eq!(pit.wave(4), period);
        pit.gate(false);
        assert!(pit.out());
        assert_eq!(pit.wave(7), "#######");
        pit.gate(true);
        assert_eq!(pit.wave(8), period.repeat(2));
    }
}

#[test]
fn mode_4_strobes_once_after_n_plus_one_clocks() {
    let mut pit = Bench::new(4, 3);
    assert_eq!(pit.wave(7), "###_###");
    assert_eq!(pit.pit.next_event(0), Ticks::NEVER);
}

#[test]
fn mode_5_strobes_n_plus_one_clocks_after_each_trigger() {
    let mut pit = Bench::new(5, 3);
    assert_eq!(pit.wave(7), "#######");
    for _ in 0..2 {
        pit.trigger();
        assert_eq!(pit.wave(7), "###_###");
    }
}

#[test]
fn modes_6_and_7_are_2_and_3() {
    assert_eq!([6, 7].map(|mode| Bench::new(mode, 4).wave(4)), ["###_", "##__"]);
}

#[test]
fn a_count_of_0_is_65536_or_in_bcd_10000() {
    assert_eq!(Bench::new(0, 0).pit.next_event(0), Ticks(12 * 65_537));
    let mut pit = Bench::default();
    pit.write(0x43, 0x31);
    pit.load(0);
    assert_eq!(pit.pit.next_event(0), Ticks(12 * 10_001));
    assert_eq!(pit.count_after(2), 0x9999);
    pit.load(0x0100);
    assert_eq!(pit.count_after(2), 0x0099);
}

#[test]
fn a_latch_holds_until_it_is_read_and_a_second_is_ignored() {
    let mut pit = Bench::new(2, 0x1234);
    pit.clock += 1;
    pit.write(0x43, 0x00);
    pit.clock += 0x100;
    pit.write(0x43, 0x00);
    assert_eq!(pit.read(), 0x34);
    pit.clock += 0x100;
    assert_eq!(pit.read(), 0x12);
    assert_eq!(pit.count_after(0), 0x1034);
}

#[test]
fn a_counter_can_be_given_and_read_by_one_byte_alone() {
    for (control, clocks, after_ten) in [(0x10, 0x20, 0x17), (0x20, 0x2000, 0x1F)] {
        let mut pit = Bench::default();
        pit.write(0x43, control);
        pit.write(0x40, 0x20);
        assert_eq!(pit.pit.next_event(0), Ticks(12 * (clocks + 1)));
        pit.clock += 10;
        assert_eq!([pit.read(), pit.read()], [after_ten; 2]);
    }
}

#[test]
fn the_8254s_read_back_command_does_nothing() {
    let mut pit = Bench::new(2, 1000);
    pit.write(0x43, 0xC2);
    assert_eq!(pit.count_after(11), 990);
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn skipping_is_the_same_as_stepping_and_edges_come_when_foretold(
        acts in prop::collection::vec((0..7, 0..0x40_u8, 0..60_u64), 1..25),
    ) {
        let (mut lazy, mut stepped) = (Bench::default(), Bench::default());
        for (act, value, clocks) in acts {
            for pit in [&mut lazy, &mut stepped] {
                match act {
                    0 | 1 => pit.write(0x43, value),
                    2 => pit.write(0x40, value % 12),
                    3 | 4 => pit.load((value % 12).into()),
                    5 => pit.gate(value % 4 != 0),
                    _ => pit.trigger(),
                }
            }
            for _ in 0..clocks {
                let (before, edge) = (stepped.out(), stepped.pit.next_event(0));
                stepped.clock += 1;
                prop_assert!(edge >= stepped.now());
                prop_assert_eq!(stepped.out() != before, edge == stepped.now());
            }
            lazy.clock += clocks;
            prop_assert_eq!(lazy.out(), stepped.out());
            prop_assert_eq!(&lazy.pit, &stepped.pit);
        }
    }
}

#[test]
fn the_next_rise_is_the_one_that_watching_each_clock_finds() {
    for (mode, start) in (0..6).flat_map(|mode| (0..12).map(move |start| (mode, start))) {
        let mut bench = Bench::new(mode, 7);
        bench.trigger();
        bench.clock = start;
        let foretold = bench.pit.next_rise(bench.now(), 0);
        let mut was_high = true;
        let mut rises = (start..40).map(|clock| Ticks(12 * clock)).filter(|&now| {
            let is_high = bench.pit.out(now, 0);
            !std::mem::replace(&mut was_high, is_high) && is_high
        });
        assert_eq!(foretold, rises.next().unwrap_or(Ticks::NEVER), "mode {mode} from {start}");
    }
}

//! SQ files, through the kit and through `unsqueeze`.

use beigebox::Chance;
use beigebox::kit::squeeze::expand;

use crate::support::{beigebox, put};

const END: usize = 256;
const RUN: usize = 0x90;

/// The tree and the codes for some symbols. The tree is a heap, with symbol *n* at 256 + *n*.
fn coded(symbols: &[usize]) -> Vec<u8> {
    let branch = |place: u16| if place < 256 { place } else { !(place - 256) };
    let mut bytes: Vec<_> =
        [256].into_iter().chain((1..=512).map(branch)).flat_map(u16::to_le_bytes).collect();
    let mut bits = Vec::new();
    for symbol in symbols {
        let path = 256 + symbol + 1;
        bits.extend((0..path.ilog2()).rev().map(|bit| (path >> bit & 1) as u8));
    }
    bytes.extend(bits.chunks(8).map(|eight| eight.iter().rfold(0, |byte, bit| byte << 1 | bit)));
    bytes
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    (bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() as u16).to_le_bytes()
}

fn symbols(bytes: &[u8]) -> Vec<usize> {
    let runs = bytes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255));
    let coded = runs.flat_map(|run| match (usize::from(run[0]), run.len()) {
        (RUN, count) => [RUN, 0].repeat(count),
        (byte, count @ ..3) => vec![byte; count],
        (byte, count) => vec![byte, RUN, count],
    });
    coded.chain([END]).collect()
}

pub fn squeezed(name: &str, bytes: &[u8]) -> Vec<u8> {
    [&[0x76, 0xFF], &checksum(bytes), name.as_bytes(), &[0], &coded(&symbols(bytes))].concat()
}

#[test]
fn any_bytes_come_back_whatever_follows_the_end() {
    let mut chance = Chance::new(1);
    for _ in 0..60 {
        let runs = (0..chance.below(12)).map(|_| {
            let (other, long) = (chance.below(256) as u8, chance.below(600));
            vec![[0x90, 0, other][chance.below(3)]; [1, 2, 3, long][chance.below(4)]]
        });
        let bytes = runs.collect::<Vec<_>>().concat();
        let file = [squeezed("X", &bytes), b"\x77\xFFjunk".to_vec()].concat();
        assert_eq!(expand("F", &file, bytes.len()).unwrap(), bytes);
    }
}

#[test]
fn a_damaged_file_is_refused_or_is_as_it_was() {
    let (text, mut chance) = (b"Bookkeeeeeper \x90 of the year", Chance::new(2));
    let whole = squeezed("X", text);
    for length in 2..whole.len() {
        assert!(expand("F", &whole[..length], 999).unwrap_err().message.contains("cut short"));
    }
    for _ in 0..2000 {
        let mut file = whole.clone();
        file[2 + chance.below(whole.len() - 2)] ^= 1 << chance.below(8);
        // A 16-bit sum cannot see every change, but the limit always holds.
        if let Ok(bytes) = expand("F", &file, 99) {
            assert!(bytes.len() <= 99 && checksum(&bytes) == checksum(text));
        }
    }
}

#[test]
fn each_fault_is_refused_by_name() {
    let with = |body: &[u8]| [b"\x76\xFF\0\0X\0", body].concat();
    let bomb = [&[65][..], &[RUN, 255].repeat(50), &[END]].concat();
    for (file, cause) in [
        (with(&coded(&[65, END])), "bad checksum: the squeezed file says 0000, not 0041"),
        (with(b"\x02\0\x01\0\x01\0\0\0\0\0\xAA"), "the decoding tree loops"),
        (with(b"\x01\0\x05\0\xFF\xFE\0"), "the decoding tree has a branch that leads nowhere"),
        (with(b"\x01\0\xFE\xFE\xFF\xFE\0"), "the decoding tree has a branch that leads nowhere"),
        (with(b"\x01\x01"), "the decoding tree has 257 nodes, and 256 is the most"),
        (with(&coded(&[RUN, 4, END])), "the squeezed file starts with a run of nothing"),
        (with(&coded(&[65, RUN, END])), "the squeezed file is cut short"),
        (with(&coded(&bomb)), "it expands past the limit of 4 KiB"),
        (b"\x76\xFEX\0".to_vec(), "it is packed with Crunch, not squeezed with SQ"),
    ] {
        assert_eq!(expand("F", &file, 4096).unwrap_err().to_string(), format!("F: {cause}"));
    }
}

#[test]
fn an_empty_file_and_the_sq2_header_are_read() {
    assert_eq!(*expand("F", b"\x76\xFF\0\0X\0\0\0", 9).unwrap(), *b"");
    let header = b"\xFA\xFFX.DOC\x0001/02/85\0\0\x1A";
    let file = [&header[..], &checksum(b"Two"), b"dddd", &coded(&symbols(b"Two"))].concat();
    assert_eq!(*expand("F", &file, 9).unwrap(), *b"Two");
}

#[test]
fn unsqueeze_writes_where_it_is_told_and_never_to_the_stored_name() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    put(&inner, "A.TQT", squeezed("../\x1BOUTSIDE", b"Hello\r\n\x1A\x1A\x1A"));
    let ran = beigebox(&inner, "unsqueeze A.TQT -o a.txt", "");
    assert_eq!(
        (ran.status, ran.out.trim()),
        (0, "A.TQT -> a.txt: 10 bytes, squeezed as \"../OUTSIDE\"")
    );
    assert_eq!(std::fs::read(inner.join("a.txt")).unwrap(), b"Hello\r\n\x1A\x1A\x1A");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert_eq!(beigebox(&inner, "unsqueeze A.TQT -o -", "").out, "Hello\r\n\x1A\x1A\x1A");
}

#[test]
fn unsqueeze_leaves_its_output_alone_when_it_refuses() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "out", "Precious");
    put(folder.path(), "plain", "Not squeezed");
    put(folder.path(), "short", &squeezed("X", b"Hello")[..1034]);
    for (name, cause) in
        [("plain", "it is not squeezed"), ("short", "the squeezed file is cut short"), ("none", "")]
    {
        let ran = beigebox(folder.path(), &format!("unsqueeze {name} -o out"), "");
        assert!(ran.status == 1 && ran.err.contains(&format!("{name}: {cause}")), "{ran:?}");
    }
    assert_eq!(std::fs::read(folder.path().join("out")).unwrap(), b"Precious");
}

#[test]
fn unsqueeze_replaces_a_file_only_when_forced_and_never_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "in", squeezed("X", b"Hello"));
    put(folder.path(), "out", "Precious");
    for (args, status, said, left) in [
        ("out", 1, "out: it exists already", "Precious"),
        ("./in --force", 1, "the squeezed file itself", "Precious"),
        ("out --force", 0, "", "Hello"),
    ] {
        let ran = beigebox(folder.path(), &format!("unsqueeze in -o {args}"), "");
        assert!(ran.status == status && ran.err.contains(said), "{ran:?}");
        assert_eq!(std::fs::read_to_string(folder.path().join("out")).unwrap(), left);
    }
}

//! Files squeezed by SQ, as bulletin boards kept them: runs counted, then Huffman coded.
//!
//! A file is its magic, the 16-bit sum of the original's bytes, the original's name, a decoding
//! tree and the codes, low bit first. SQ2 differs only in its header.
//!
//! ```
//! use beigebox::kit::squeeze;
//!
//! let squeezed = b"\x76\xFF\xC3\x00A.TXT\0\x01\x00\xBE\xFF\xFF\xFE\x08";
//! assert_eq!(*squeeze::expand("A.TQT", squeezed, 1024)?, *b"AAA");
//! assert_eq!(*squeeze::expand("A.TXT", b"AAA", 1024)?, *b"AAA");
//! # Ok::<(), beigebox::Problem>(())
//! ```

use std::borrow::Cow;

use crate::Problem;

const SQ: [u8; 2] = [0x76, 0xFF];
const SQ2: [u8; 2] = [0xFA, 0xFF];
/// What else came off a bulletin board, so that it can be refused by name.
const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"\x76\xFE", "Crunch"),
    (b"\x76\xFD", "CP/M LZH"),
    (b"PK\x03\x04", "ZIP"),
    (b"\x1F\x8B", "gzip"),
    (b"\x1F\x9D", "Unix compress"),
];

const MOST_NODES: usize = 256;
const END: u16 = 256;
const RUN: u8 = 0x90;
const TRUNCATED: &str = "the squeezed file is cut short";

/// A file's bytes as they were before it was squeezed; if it was not, just as they are.
///
/// Only the magic decides. A damaged file is refused, and so is one that would expand to more than
/// `limit` bytes or that another archiver made. `name` is for messages.
pub fn expand<'a>(name: &str, bytes: &'a [u8], limit: usize) -> Result<Cow<'a, [u8]>, Problem> {
    let original = unsqueeze(bytes, limit).map_err(|cause| Problem::new(name, cause))?;
    Ok(original.map_or(bytes.into(), |original| original.bytes.into()))
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Original {
    /// Fit to show, but anyone may have written it: it is never a path.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// `None` if the bytes are not packed in any way that is known.
pub(crate) fn unsqueeze(bytes: &[u8], limit: usize) -> Result<Option<Original>, String> {
    let mut input = Input(bytes.get(2..).unwrap_or_default());
    let (checksum, name) = if bytes.starts_with(&SQ) {
        (input.word()?, input.until(0)?)
    } else if bytes.starts_with(&SQ2) {
        let (name, _notes) = (input.until(0)?, input.until(0x1A)?);
        let (checksum, _date, _time) = (input.word()?, input.word()?, input.word()?);
        (checksum, name)
    } else {
        return match OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            Some((_, format)) => Err(format!("it is packed with {format}, not squeezed with SQ")),
            None => Ok(None),
        };
    };
    let bytes = decode(&read_tree(&mut input)?, input.0, limit)?;
    let sum = bytes.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into()));
    if sum != checksum {
        return Err(format!("bad checksum: the squeezed file says {checksum:04X}, not {sum:04X}"));
    }
    // CP/M kept a file's attributes in the top bits of its name.
    let shown = name.iter().take(64).map(|byte| char::from(byte & 0x7F));
    Ok(Some(Original { name: shown.filter(|c| !c.is_control()).collect(), bytes }))
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn word(&mut self) -> Result<u16, &'static str> {
        let (word, rest) = self.0.split_first_chunk().ok_or(TRUNCATED)?;
        self.0 = rest;
        Ok(u16::from_le_bytes(*word))
    }

    fn until(&mut self, end: u8) -> Result<&'a [u8], &'static str> {
        let length = self.0.iter().position(|&byte| byte == end).ok_or(TRUNCATED)?;
        let field = &self.0[..length];
        self.0 = &self.0[length + 1..];
        Ok(field)
    }
}

#[derive(Clone, Copy)]
enum Branch {
    Node(usize),
    Symbol(u16),
}

/// Each node's branches for a 0 and for a 1. The root comes first.
fn read_tree(input: &mut Input) -> Result<Vec<[Branch; 2]>, String> {
    let count = usize::from(input.word()?);
    if count > MOST_NODES {
        return Err(format!("the decoding tree has {count} nodes, and {MOST_NODES} is the most"));
    }
    let mut branch = || match input.word()? {
        node if usize::from(node) < count => Ok(Branch::Node(node.into())),
        leaf if !leaf <= END => Ok(Branch::Symbol(!leaf)),
        _ => Err("the decoding tree has a branch that leads nowhere"),
    };
    let nodes = (0..count).map(|_| Ok([branch()?, branch()?]));
    let tree = nodes.collect::<Result<Vec<_>, &str>>()?;
    if loops(&tree) { Err("the decoding tree loops".into()) } else { Ok(tree) }
}

fn loops(tree: &[[Branch; 2]]) -> bool {
    let (mut seen, mut waiting) = ([false; MOST_NODES], vec![0]);
    while let Some(node) = waiting.pop() {
        if std::mem::replace(&mut seen[node], true) {
            return true;
        }
        for branch in tree.get(node).into_iter().flatten() {
            if let Branch::Node(next) = branch {
                waiting.push(*next);
            }
        }
    }
    false
}

fn decode(tree: &[[Branch; 2]], codes: &[u8], limit: usize) -> Result<Vec<u8>, String> {
    let (mut bytes, mut node, mut counting) = (Vec::new(), 0, false);
    if tree.is_empty() {
        return Ok(bytes);
    }
    for bit in codes.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1)) {
        let byte = match tree[node][usize::from(bit)] {
            Branch::Node(next) => {
                node = next;
                continue;
            }
            Branch::Symbol(END) if counting => break,
            Branch::Symbol(END) => return Ok(bytes),
            Branch::Symbol(symbol) => symbol as u8,
        };
        node = 0;
        match (std::mem::take(&mut counting), byte) {
            (false, RUN) => counting = true,
            (false, _) => bytes.push(byte),
            (true, 0) => bytes.push(RUN),
            (true, times) => {
                let last = *bytes.last().ok_or("the squeezed file starts with a run of nothing")?;
                bytes.extend_from_slice(&[last; 255][1..times.into()]);
            }
        }
        if bytes.len() > limit {
            return Err(format!("it expands past the limit of {} KiB", limit.div_ceil(1024)));
        }
    }
    Err(TRUNCATED.into())
}

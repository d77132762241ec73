//! `api-check RUSTDOC.json` lists a crate's public API, an item to a line.
//! `api-check RUSTDOC.json LISTING` fails if a line of an earlier listing no longer holds.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::process::ExitCode;

use rustdoc_types::{Attribute, Crate, Id, Item, ItemEnum, StructKind, VariantKind};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let outcome = match &args[..] {
        [json] => list(json).map(|lines| lines.iter().for_each(|line| println!("{line}"))),
        [json, listing] => list(json).and_then(|lines| check(&lines, listing)),
        _ => Err("usage: api-check RUSTDOC.json [LISTING]".into()),
    };
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

fn read(path: &str) -> Result<String> {
    Ok(fs::read_to_string(path).map_err(|error| format!("cannot read {path}: {error}"))?)
}

fn check(today: &BTreeSet<String>, path: &str) -> Result<()> {
    let listing = read(path)?;
    let promised: Vec<_> =
        (1..).zip(listing.lines()).filter(|(_, line)| !line.starts_with("//")).collect();
    let today: BTreeSet<_> = today.iter().map(|line| without_alias(line)).collect();
    // Becoming `const` breaks no caller.
    let holds = |line: &str| {
        let line = without_alias(line);
        today.contains(&line) || today.contains(&line.replacen("pub fn", "pub const fn", 1))
    };
    let broken: Vec<_> = (promised.iter().filter(|(_, line)| !holds(line)))
        .map(|(number, line)| format!("{path}, line {number}: gone or changed: {line}"))
        .collect();
    if promised.is_empty() {
        return Err(format!("{path} lists nothing").into());
    }
    if !broken.is_empty() {
        return Err(broken.join("\n").into());
    }
    println!("All {} lines of {path} hold.", promised.len());
    Ok(())
}

/// `beigebox::Result` is another name for the standard one, with `beigebox::Error` by default.
fn without_alias(line: &str) -> String {
    if line.starts_with("pub type") {
        return line.into();
    }
    line.replace("core::result::Result<", "beigebox::Result<").replace(", beigebox::Error>", ">")
}

fn list(json: &str) -> Result<BTreeSet<String>> {
    let docs: Crate = serde_json::from_str(&read(json)?)?;
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let mut lines = BTreeSet::new();
    for item in api.items() {
        lines.insert(item.to_string());
        if let Some(parts) = docs.index.get(&item.id()).and_then(|item| parts(&docs, item)) {
            let names = parts.iter().filter_map(|id| docs.index.get(id)?.name.as_deref());
            lines.insert(format!("{item} has exactly: {}", names.collect::<Vec<_>>().join(", ")));
        }
    }
    // Stable Rust cannot name these traits.
    lines.retain(|line| !line.contains("::Freeze for ") && !line.contains("::UnsafeUnpin for "));
    // To lack a trait is no promise.
    lines.retain(|line| !(line.starts_with("impl") && line.contains(" !")));
    Ok(lines)
}

/// The parts that a user may have written out in full, so that even one more would break them.
fn parts(docs: &Crate, item: &Item) -> Option<Vec<Id>> {
    if item.attrs.contains(&Attribute::NonExhaustive) {
        return None;
    }
    match &item.inner {
        ItemEnum::Enum(choice) => Some(choice.variants.clone()),
        ItemEnum::Variant(variant) => match &variant.kind {
            VariantKind::Struct { fields, has_stripped_fields: false } => Some(fields.clone()),
            _ => None,
        },
        ItemEnum::Struct(record) => match &record.kind {
            StructKind::Plain { fields, has_stripped_fields: false } => Some(fields.clone()),
            StructKind::Unit => Some(Vec::new()),
            _ => None,
        },
        ItemEnum::Trait(methods) => {
            Some(methods.items.iter().copied().filter(|id| is_required(&docs.index[id])).collect())
        }
        _ => None,
    }
}

fn is_required(item: &Item) -> bool {
    match &item.inner {
        ItemEnum::Function(function) => !function.has_body,
        ItemEnum::AssocConst { value, .. } => value.is_none(),
        _ => true,
    }
}

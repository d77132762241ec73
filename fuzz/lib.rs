//! Makes a fuzzer of each target in `src/fuzzing/`.

use std::path::Path;
use std::{env, fs};

use beigebox::fuzzing::Target;

/// Defines the fuzzer for the target of this name.
#[macro_export]
macro_rules! fuzz {
    ($target:ident) => {
        use beigebox::fuzzing::$target as TARGET;

        libfuzzer_sys::fuzz_target!(init: $crate::sow(&TARGET), |input: &[u8]| (TARGET.run)(input));
    };
}

/// Writes a target's seeds to the folder that `CORPUS` names, before libFuzzer reads it.
pub fn sow(target: &Target) {
    let Some(corpus) = env::var_os("CORPUS") else { return };
    for (number, seed) in (target.seeds)().iter().enumerate() {
        let path = Path::new(&corpus).join(format!("seed-{number}"));
        fs::write(path, seed).expect("CORPUS is a folder that can be written");
    }
}

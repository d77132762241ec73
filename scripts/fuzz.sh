#!/bin/sh
# Usage: scripts/fuzz.sh SECONDS [TARGET...]
# Runs each fuzzer, or those named, for that long. It stops at the first finding.
set -eu
cd "$(dirname "$0")/.."
seconds=${1:?give the seconds for each target}
shift
targets=${*:-$(cargo fuzz list)}
for target in $targets; do
    export CORPUS="${TMPDIR:-/tmp}/beigebox-corpus/$target"
    mkdir -p "$CORPUS"
    # There is no unsafe parsing for a sanitiser to watch.
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" "$CORPUS" -- \
        -max_total_time="$seconds" -timeout=20 -print_final_stats=1
done

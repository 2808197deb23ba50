#!/usr/bin/env bash
# The seven-set comparison: ColorFill's own total time over idalab's whole-process time on one
# thread. docs/performance.md says where the jar and the sets come from.
# Needs Java, GNU time and 6 GB of memory.
set -euo pipefail
export LC_ALL=C

if [ $# -ne 2 ] || [ ! -f "$1" ] || [ ! -d "$2" ]; then
    echo "usage: $0 COLORFILL.jar FOLDER-OF-SETS" >&2
    exit 2
fi
jar=$(realpath "$1")
sets=$(realpath "$2")
cd "$(dirname "$0")/.."
cargo build --release --quiet
idalab=$(realpath "${CARGO_TARGET_DIR:-target}/release/idalab")
# ColorFill writes its solutions beside its input.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Appends one run's milliseconds to `ours` and its peak in KiB to `peaks`.
run_idalab() {
    local started=$EPOCHREALTIME
    command time --format %M --append --output peaks "$idalab" solve "$@" --threads 1 --output lengths >answers 2>notes
    awk -v from="$started" -v to="$EPOCHREALTIME" 'BEGIN { print (to - from) * 1000 }' >>ours
}

peak_megabytes() {
    sort -n peaks | awk 'END { printf "%.0f", $1 * 1024 / 1e6 }'
}

printf '%-10s %7s %13s %10s %6s %8s\n' set boards 'ColorFill ms' 'idalab ms' ratio 'peak MB'
for entry in pc19:1000 b10c15:1000 b24c4:1000 b12c12:100 b14c8:100 b18c6:100 floodtest:100; do
    name=${entry%:*} boards=${entry#*:} lines=1 options=(--format compact)
    if [ "$name" = floodtest ]; then
        lines=20 options=(--format grid --origin center)
    fi
    head -n $((boards * lines)) "$sets/$name.txt" >"$name.txt"
    rm -f ours peaks
    # Our runs stand on both sides of the long one, and their median counts.
    for _ in 1 2 3 4; do run_idalab "$name.txt" "${options[@]}"; done
    theirs=$(java -Xms6G -Xmx6G -XX:+AlwaysPreTouch -XX:+UseParallelGC -XX:+UseTransparentHugePages \
        -jar "$jar" -benchmark "$name.txt" AStarPuchertStrategy | sed -n 's/.*total=\([0-9]*\).*/\1/p')
    for _ in 1 2 3 4 5; do run_idalab "$name.txt" "${options[@]}"; done
    head -n "$boards" "$sets/$name.optimal" | cmp - answers
    sort -n ours | awk -v name="$name" -v boards="$boards" -v theirs="${theirs:?}" -v peak="$(peak_megabytes)" \
        'NR == 5 { printf "%-10s %7d %13d %10.0f %6.0f %8d\n", name, boards, theirs, $1, theirs / $1, peak }' | tee -a table
done
awk '{ sum += log($5) } END { printf "geometric mean: %.0f\n", exp(sum / NR) }' table

for name in 99problems b24c6.txt; do
    rm -f ours peaks
    run_idalab "$sets/$name"
    printf '%s, all boards: %.0f ms, peak %s MB\n' "$name" "$(cat ours)" "$(peak_megabytes)"
done

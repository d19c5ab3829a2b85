# Every trace command beside the floor of reading the file: on a small app's start, and on a service's long run.
# shellcheck shell=bash source=lib.sh
source "$(dirname "$0")/lib.sh"
# shellcheck source=long_traces.sh
source "$(dirname "$0")/long_traces.sh"

for trace in "$(long_trace 0x1F000080018:5,Microsoft-DotNETCore-SampleProfiler:0:5 compile 100)" "$(steady_trace 400)"; do
  for command in info "events --count" jit "jit --by reason" "top --samples all" "tree --samples all" \
    "convert --to "{speedscope,chromium,pprof,folded}" --samples all" "mibc create" "diff '$trace'" report; do
    job=${command% --samples all}
    compare "${job% \'*}" "$trace" "'$AOTKIT' $command '$trace' -o '$SCRATCH/result'"
    rm "$SCRATCH/result"
  done
  compare "events --format jsonl" "$trace" "'$AOTKIT' events --format jsonl '$trace'"
done

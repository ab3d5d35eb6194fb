# Read by bin/prvfuse when it meets a Java for the first time: checks it, and makes $archive.

# An empty archive stands for an attempt that failed; the next is made a day later.
[ -z "$(find "$archive" -mtime -1 2>/dev/null)" ] || return 0

version=$("$java" -Xmx64m -version 2>&1 | sed -n 's/.* version "\(1\.\)\{0,1\}\([0-9]*\).*/\2/p')
[ "${version:-17}" -ge 17 ] || fail 1 "$java is Java $version, and prvfuse needs 17 or later." \
  "Load a newer one (try 'module avail java'), or set JAVA_HOME to one."

# The archive only saves time, so no fault here is the user's concern.
(
  cache=${archive%/*}
  mkdir -p "$cache" && work=$(mktemp -d "$cache/classes-work.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  trap exit INT TERM HUP
  sample=$home/share/prvfuse/testdata/lts
  "$java" -Xmx256m -XX:+UseParallelGC "-XX:DumpLoadedClassList=$work/list" -cp "$home/lib/*" \
    io.prvfuse.cli.Prvfuse merge "$sample/ins_mix.prv.gz" "$sample/ops_set.prv.gz" \
    -o "$work/merged.prv" --table "$work/merged.csv" --threads 2 &&
    "$java" -Xmx256m -Xshare:dump "-XX:SharedClassListFile=$work/list" \
      "-XX:SharedArchiveFile=$work/archive" -cp "$home/lib/*" ||
    : >"$work/archive"
  mv -f "$work/archive" "$archive"
  find "$cache" -mindepth 1 -maxdepth 1 -name 'classes-*' -mtime +30 -exec rm -rf {} +
) </dev/null >/dev/null 2>&1 || true

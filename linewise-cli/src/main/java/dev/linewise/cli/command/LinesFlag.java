package dev.linewise.cli.command;

import dev.linewise.internal.query.LineRanges;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code --lines}. */
final class LinesFlag {
  static final Flag FLAG =
      new Flag(
          "--lines",
          Flag.Kind.VALUES,
          "A:B,...",
          "Only records that start on lines A to B. Either end may be left out, and -1 is the last"
              + " line.");

  private static final String LINE = "-?0*[1-9]\\d{0,17}";

  private LinesFlag() {}

  static LineRanges of(Arguments arguments) {
    List<long[]> ranges = new ArrayList<>();
    for (String value : arguments.values(FLAG.name())) {
      for (String range : value.split(",", -1)) {
        ranges.add(parse(range.strip()));
      }
    }
    return ranges.isEmpty() ? LineRanges.ALL : LineRanges.union(ranges);
  }

  private static long[] parse(String range) {
    Matcher ends = Pattern.compile("(" + LINE + ")?(:(" + LINE + ")?)?").matcher(range);
    if (!range.isEmpty() && ends.matches()) {
      long first = ends.group(1) == null ? 1 : Long.parseLong(ends.group(1));
      long last =
          ends.group(2) == null
              ? first
              : ends.group(3) == null ? Long.MAX_VALUE : Long.parseLong(ends.group(3));
      if (first <= last || (first > 0 && last < 0)) {
        return new long[] {first, last};
      }
    }
    throw Arguments.refusal(
        FLAG, range, "A:B, A:, :B or A, with lines from 1, or from -1 at the end, and A at most B");
  }
}

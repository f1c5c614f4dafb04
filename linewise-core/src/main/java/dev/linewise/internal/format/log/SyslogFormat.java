package dev.linewise.internal.format.log;

import dev.linewise.internal.bytes.Bytes;
import java.util.List;

/** RFC 3164, with or without a priority, and with its own stamp or one in ISO 8601. */
public final class SyslogFormat extends LogFormat {
  private static final List<String> NAMES = List.of("time", "host", "program", "pid", "message");

  private static final int TIME = 0;
  private static final int HOST = 1;
  private static final int PROGRAM = 2;
  private static final int PID = 3;
  private static final int MESSAGE = 4;

  public SyslogFormat() {
    super(
        "syslog",
        NAMES,
        List.of("pid"),
        "MMM [ ]d HH:mm:ss[.SSSSSSSSS]",
        "Jan 31 23:59:59 host program[pid]: message");
  }

  @Override
  LogLine newLine() {
    return new Line();
  }

  private static final class Line extends LogLine {
    private static final int LONGEST_PROGRAM = 128;

    Line() {
      super(NAMES.size());
    }

    @Override
    boolean parse(int start) {
      // The journal indents a message's further lines, and puts its own notes after two dashes.
      if (has(start, ' ')
          || has(start, '\t')
          || (has(start, '-') && has(start + 1, '-') && has(start + 2, ' '))) {
        set(MESSAGE, Bytes.skipBlanks(bytes, start, end), end);
        return true;
      }
      int stamp =
          has(start, '<') && has(skipDigits(start + 1), '>') ? skipDigits(start + 1) + 1 : start;
      int stampEnd = stampEnd(stamp);
      if (stampEnd < 0 || stampEnd + 1 >= end) {
        return false;
      }
      set(TIME, stamp, stampEnd);
      int hostEnd = find(stampEnd + 1, ' ');
      // A line that was never relayed may have no host. An IPv6 address may end in two colons.
      boolean hasHost = bytes[hostEnd - 1] != ':' || bytes[hostEnd - 2] == ':';
      if (hasHost) {
        set(HOST, stampEnd + 1, hostEnd);
      }
      set(MESSAGE, takeProgram(hasHost ? Math.min(end, hostEnd + 1) : stampEnd + 1), end);
      return true;
    }

    /** Where a stamp of either kind ends; -1 if none starts here. */
    private int stampEnd(int start) {
      int clock;
      if (skipDigits(start) == start + 4 && has(start + 4, '-')) {
        clock = start + "2027-01-31T".length();
      } else if (has(start + 3, ' ') && Character.isLetter(bytes[start])) {
        clock = skipDigits(Bytes.skipBlanks(bytes, start + 3, end)) + 1;
      } else {
        return -1;
      }
      return skipDigits(clock) == clock + 2 && has(clock + 2, ':') && has(clock + 5, ':')
          ? find(clock, ' ')
          : -1;
    }

    /** Takes {@code program[pid]:} if that stands here, and returns where the message starts. */
    private int takeProgram(int start) {
      int colon = find(start, ':');
      while (colon + 1 < end && bytes[colon + 1] != ' ') {
        colon = find(colon + 1, ':');
      }
      if (colon == end || colon == start || colon - start > LONGEST_PROGRAM) {
        return start;
      }
      int digits = colon - 1;
      while (digits > start && Bytes.isDigit(bytes[digits - 1])) {
        digits--;
      }
      if (bytes[colon - 1] == ']' && digits < colon - 1 && bytes[digits - 1] == '[') {
        set(PROGRAM, start, digits - 1);
        set(PID, digits, colon - 1);
      } else if (find(start, ' ') > colon) {
        set(PROGRAM, start, colon);
      } else {
        return start;
      }
      return Math.min(end, colon + 2);
    }
  }
}

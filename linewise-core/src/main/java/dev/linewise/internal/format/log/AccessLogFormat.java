package dev.linewise.internal.format.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.internal.bytes.Words;
import java.util.List;

/**
 * The Common and Combined formats of web servers. Quoted fields keep their escapes, and further
 * fields at the end are passed over.
 */
public final class AccessLogFormat extends LogFormat {
  private static final List<String> NAMES =
      List.of("ip", "user", "time", "method", "path", "status", "bytes", "referer", "agent");

  private static final int IP = 0;
  private static final int USER = 1;
  private static final int TIME = 2;
  private static final int METHOD = 3;
  private static final int PATH = 4;
  private static final int STATUS = 5;
  private static final int BYTES = 6;
  private static final int REFERER = 7;
  private static final int AGENT = 8;

  public AccessLogFormat() {
    super(
        "access-log",
        NAMES,
        List.of("status", "bytes"),
        "dd/MMM/yyyy:HH:mm:ss Z",
        "ip - user [time] \"request\" status bytes");
  }

  @Override
  LogLine newLine() {
    return new Line();
  }

  private static final class Line extends LogLine {
    private static final byte[] PROTOCOL = " HTTP/".getBytes(UTF_8);

    /** What follows the address in most lines. */
    private static final long ANONYMOUS = Words.get(Bytes.padded(" - - [".getBytes(UTF_8)), 0);

    Line() {
      super(NAMES.size());
    }

    @Override
    boolean parse(int start) {
      int ipEnd = find(start, ' ');
      boolean anonymous = ipEnd < end && Words.prefix(Words.get(bytes, ipEnd), 6) == ANONYMOUS;
      int identityEnd = anonymous ? ipEnd + 2 : find(ipEnd + 1, ' ');
      int open = anonymous ? ipEnd + 5 : find(identityEnd, '[');
      int close = find(open, ']');
      // Clients choose the user's name, so it may hold brackets.
      while (close < end && !(has(close + 1, ' ') && has(close + 2, '"'))) {
        open = find(close, '[');
        close = find(open, ']');
      }
      if (close == end || ipEnd == start || open < identityEnd + 3 || bytes[open - 1] != ' ') {
        return false;
      }
      // With one more field in front, such as a virtual host, the address would pass for the
      // identity.
      if (!isDash(ipEnd + 1, identityEnd) && find(identityEnd + 1, ' ') < open - 1) {
        return false;
      }
      set(IP, start, ipEnd);
      set(USER, identityEnd + 1, open - 1);
      set(TIME, open + 1, close);
      int requestEnd = closingQuote(close + 3);
      int statusEnd = takeCount(STATUS, requestEnd + 1);
      int bytesEnd = statusEnd < 0 ? -1 : takeCount(BYTES, statusEnd);
      if (bytesEnd < 0) {
        return false;
      }
      if (wantsAny(METHOD, PATH)) {
        splitRequest(close + 3, requestEnd);
      }
      return !has(bytesEnd + 1, '"') || takeHeaders(bytesEnd + 2);
    }

    /**
     * Takes a space and then digits or a dash. Returns where they end; -1 if they are not there.
     */
    private int takeCount(int field, int space) {
      int stop = has(space + 1, '-') ? space + 2 : skipDigits(space + 1);
      if (!has(space, ' ') || stop == space + 1 || (stop < end && bytes[stop] != ' ')) {
        return -1;
      }
      set(field, space + 1, stop);
      return stop;
    }

    /** What a scanner or a TLS client sends in place of a request has neither method nor path. */
    private void splitRequest(int from, int to) {
      int space = from;
      while (space < to
          && ((bytes[space] >= 'A' && bytes[space] <= 'Z')
              || bytes[space] == '-'
              || bytes[space] == '_')) {
        space++;
      }
      if (space == from || space + 1 >= to || bytes[space] != ' ') {
        return;
      }
      int last = to - 1;
      while (bytes[last] != ' ') {
        last--;
      }
      set(METHOD, from, space);
      int pathEnd = Bytes.startsWith(bytes, last, to, PROTOCOL) ? last : to;
      if (pathEnd > space + 1) {
        set(PATH, space + 1, pathEnd);
      }
    }

    /** A lone quoted field is an addition to the Common format. False if the line is cut short. */
    private boolean takeHeaders(int from) {
      if (!wantsAny(REFERER, AGENT)
          && bytes[end - 1] == '"'
          && bytes[end - 2] != ' '
          && bytes[end - 2] != '\\') {
        return true; // Whatever is open closes there.
      }
      int refererEnd = closingQuote(from);
      if (!has(refererEnd + 2, '"')) {
        return refererEnd < end;
      }
      int agentEnd = closingQuote(refererEnd + 3);
      set(REFERER, from, refererEnd);
      set(AGENT, refererEnd + 3, agentEnd);
      return agentEnd < end;
    }

    /** The next quote that is not escaped and ends a field; else the end of the line. */
    private int closingQuote(int from) {
      for (int at = from; at < end; at += bytes[at] == '\\' ? 2 : 1) {
        at = Words.indexOf(bytes, at, end, '"', '\\');
        if (at == end || (bytes[at] == '"' && (at + 1 == end || bytes[at + 1] == ' '))) {
          return at;
        }
      }
      return end;
    }
  }
}

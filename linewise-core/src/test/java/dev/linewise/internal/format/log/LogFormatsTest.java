package dev.linewise.internal.format.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.linewise.internal.bytes.Bytes;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogFormatsTest {
  private static final String STAMP = "[02/Jan/2027:10:00:00 +0100]";

  /**
   * The line's fields with bars between, which must be the same at every cut; null if it is bad.
   */
  private static String read(String format, String line, String... fields) {
    Outcome outcome =
        SplitKit.verify(
            Sample.of("a.log", line + "\n" + line + "\r\n", "format=" + format).reading(fields));
    return outcome.error() != null
        ? null
        : outcome.values().get(1).stream()
            .map(value -> Objects.toString(value, ""))
            .collect(Collectors.joining("|"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          1.2.3.4 - - @ "GET /a?b=1 HTTP/1.1" 200 5 "-" "curl/8"          ! 1.2.3.4||GET|/a?b=1|200|5||curl/8
          2001:db8::1 id ada @ "POST /p HTTP/2.0" 304 -                   ! 2001:db8::1|ada|POST|/p|304|||
          h - a [b] c @ "GET / HTTP/1.0" 401 0                            ! h|a [b] c|GET|/|401|0||
          h - - @ "GET /\\"a\\" b HTTP/1.1" 400 1 "r\\\\" "A \\"B\\" C"   ! h||GET|/\\"a\\" b|400|1|r\\\\|A \\"B\\" C
          h - - @ "GET /\\x22 HTTP/1.1" 200 1 "r" "a" "10.0.0.1" rt=0.1   ! h||GET|/\\x22|200|1|r|a
          h - - @ "GET / HTTP/1.1" 200 1 0.003 TLSv1.3                    ! h||GET|/|200|1||
          h - - @ "GET / HTTP/1.1" 200 1 "10.0.0.1"                       ! h||GET|/|200|1||
          h - - @ "GET /" 200 1                                           ! h||GET|/|200|1||
          h - - @ "\\x16\\x03\\x01 \\x00" 400 157 "-" "-"                 ! h||||400|157||
          h - - @ "" 000 0 "-" "-"                                        ! h||||0|0||
          h - - @ "-" 408 -                                               ! h||||408|||
          h - - @ "GET / HTTP/1.1" 200 1 "r" "cut                         !
          h - - @ "GET / HTTP/1.1" 200                                    !
          h - - @ "GET / HT                                               !
          example.org:443 1.2.3.4 - - @ "GET / HTTP/1.1" 200 1            !
          2027/01/02 10:00:00 [error] 7#7: *1 open() failed               !
          """)
  void accessLog(String line, String expected) {
    assertThat(
            read(
                "access-log",
                line.replace("@", STAMP),
                "ip",
                "user",
                "method",
                "path",
                "status",
                "bytes",
                "referer",
                "agent"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          Jan  2 10:00:00 web sshd[12]: Accepted: a             ! Jan  2 10:00:00|web|sshd|12|Accepted: a
          <13>Jan 02 10:00:00.123456 web kernel: [ 0.1] up      ! Jan 02 10:00:00.123456|web|kernel||[ 0.1] up
          2027-01-02T10:00:00.1+01:00 web postfix/smtpd[3]: a   ! 2027-01-02T10:00:00.1+01:00|web|postfix/smtpd|3|a
          2027-01-02T10:00:00+0100 fe80:: (sd-pam)[4]:          ! 2027-01-02T10:00:00+0100|fe80::|(sd-pam)|4|
          Jan 12 10:00:00 mac Google Chrome[5]: a               ! Jan 12 10:00:00|mac|Google Chrome|5|a
          Jan 12 10:00:00 web last message repeated 2 times: a  ! Jan 12 10:00:00|web|||last message repeated 2 times: a
          Jan 12 10:00:00 cron[7]: no host                      ! Jan 12 10:00:00||cron|7|no host
          -- Boot 4f2a --                                       ! ||||-- Boot 4f2a --
          `      at a.B.c(B.java:1)`                            ! ||||at a.B.c(B.java:1)
          <34>1 2027-01-02T10:00:00Z web su - ID47 - a          !
          Jan 12 10:00:00                                       !
          and so on                                             !
          """)
  void syslog(String line, String expected) {
    assertThat(read("syslog", line, "time", "host", "program", "pid", "message"))
        .isEqualTo(expected);
  }

  @Test
  void aDamagedLineGivesSlicesOfItselfOrIsBad() {
    Random random = new Random(1);
    Map<LogFormat, String> lines =
        Map.of(
            new AccessLogFormat(),
            "h - u " + STAMP + " \"GET /a HTTP/1.1\" 200 5 \"r\" \"a\"",
            new SyslogFormat(),
            "<1>Jan  2 10:00:00 h p[1]: m");
    lines.forEach(
        (format, sound) -> {
          LogLine line = format.newLine();
          LogLine wantingNothing = format.newLine();
          line.wanted = -1;
          int good = 0;
          for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder(sound);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
              int at = random.nextInt(text.length() + 1);
              text.replace(
                  at,
                  at + random.nextInt(random.nextInt(8) == 0 ? 99 : 4),
                  List.of("", " ", "\"", "\\", "[", "]", ":", ": ", "-", "1")
                      .get(random.nextInt(10)));
            }
            byte[] bytes = (text + "x").getBytes(UTF_8);
            int end = Math.max(1, bytes.length - 1);
            boolean read = line.read(Bytes.padded(bytes), 0, end);
            assertTrue(read == wantingNothing.read(Bytes.padded(bytes), 0, end), text::toString);
            if (read) {
              good++;
              for (int field = 0; field < line.starts.length; field++) {
                assertTrue(
                    !line.found(field)
                        || (line.starts[field] <= line.ends[field] && line.ends[field] <= end),
                    text::toString);
              }
            }
          }
          assertThat(good).isBetween(2000, 18_000);
        });
  }
}

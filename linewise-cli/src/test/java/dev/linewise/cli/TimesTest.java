package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimesTest extends InFolder {
  private static final String LOG =
      """
      ::1 - - [02/Jan/2027:10:59:59 +0100] "GET / HTTP/1.1" 500 1
      ::1 - - [02/Jan/2027:11:00:01 +0100] "GET / HTTP/1.1" 502 2
      ::1 - - [02/Jan/2027:11:00:02 +0100] "GET / HTTP/1.1" 200 4
      ::1 - - [02/Jan/2027:09:00:30 -0100] "GET / HTTP/1.1" 503 8
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t >= 2027-01-02 10:00         |                         | 3 4 5
          t > 2027-01-02T10:00:00       |                         | 4 5
          t < 2027-01-02T10:00:00.25    |                         | 2 3
          t <= 2027-01-02               |                         | 2 3 4
          t > 2027-01-01                |                         | 3 4 5
          t != 2027-01-02               |                         | 2 5
          t = 2027-01-02                | --time-zone=Asia/Tokyo  | 2 3 4
          t = 2027-01-02T01:00Z         | --time-zone=Asia/Tokyo  | 3
          t/1h = 2027-01-02T10:00       |                         | 3 4
          t/1d = 2027-01-03 or _row%3=1 |                         | 2 5
          """)
  void aBareTimeComparesByTime(String where, String flag, String lines) throws IOException {
    Path file =
        write(
            "a.csv",
            "k,t\na,2027-01-01T23:30:00Z\nb,2027-01-02 10:00\nc,2027-01-02T10:00:00.5\nd,2027-1-3\ne,\n");
    String out =
        Result.of(
                "cat",
                "--fields=_line",
                "--where",
                where,
                flag == null ? "--threads=2" : flag,
                file)
            .quietOut();
    assertThat(out.strip().replace('\n', ' ')).isEqualTo("_line " + lines);
  }

  @Test
  void filteringAsWrittenAndGroupingInUtcNeedsAZone() throws IOException {
    Path log = write("a.log", LOG);
    String where = "--where=status >= 500 and time >= 2027-01-02T11:00";
    assertThat(
            Result.of("stats", "--format=access-log", where, "--by=time/1m", "--on-error=skip", log)
                .error(1))
        .contains("a.log:2: in 'time',", "--time-zone", "+01:00");
    assertThat(
            Result.of(
                    "stats",
                    "--format=access-log",
                    where,
                    "--by=time/1m",
                    "--time-zone=+01:00",
                    log)
                .quietOut())
        .isEqualTo("time/1m\tcount\n2027-01-02T11:00:00+01:00\t2\n");
    assertThat(
            Result.of(
                    "stats",
                    "--format=access-log",
                    "--by=time/1h,status",
                    "--where=status > 501",
                    log)
                .quietOut())
        .isEqualTo(
            "time/1h\tstatus\tcount\n2027-01-02T10:00:00Z\t502\t1\n2027-01-02T10:00:00Z\t503\t1\n");
  }

  @Test
  void bucketsStayInTimeOrderWhenTheClocksGoBack() throws IOException {
    Path file =
        write(
            "a.jsonl", "{\"t\":\"2027-10-31T01:10:00Z\"}\n{}\n{\"t\":\"2027-10-31T00:40:00Z\"}\n");
    assertThat(Result.of("stats", "--by=t/30m", "--time-zone=Europe/Oslo", file).quietOut().lines())
        .containsExactly(
            "t/30m\tcount", "2027-10-31T02:30:00+02:00\t1", "2027-10-31T02:00:00+01:00\t1", "\t1");
    assertThat(Result.of("stats", "--by=tt/1m", file).error(1))
        .contains("no record has the field 'tt'");
  }

  @Test
  void aColumnThatIsNamedLikeABucketIsItself() throws IOException {
    assertThat(
            Result.of("stats", "--by=km/1h", write("a.csv", "km,km/1h\n1,90\n2,50\n")).quietOut())
        .isEqualTo("km/1h\tcount\n50\t1\n90\t1\n");
    assertThat(
            Result.of("cat", "--fields=_line,km/1h", write("a.jsonl", "{\"km/1h\":90}\n"))
                .quietOut())
        .isEqualTo("_line\tkm/1h\n1\t90\n");
  }

  @Test
  void aFolderIsWrittenForEachBucket() throws IOException {
    Path out = folder.resolve("out");
    Result.of(
            "cat",
            "--format=access-log",
            "--fields=status,bytes",
            "--by=time/1h",
            "--out",
            out,
            write("a.log", LOG))
        .quietOut();
    assertThat(tree(out))
        .filteredOn(name -> name.contains("part-"))
        .map(name -> name.split("/")[0])
        .containsExactly("time-1h=2027-01-02T09%3A00%3A00Z", "time-1h=2027-01-02T10%3A00%3A00Z");
    assertThat(Result.of("stats", "--value=bytes", out).quietOut()).contains("\n4\t15\t");
  }

  @Test
  void aStampWithoutAYearGoesByItsFilesLastChange() throws IOException {
    String lines = "Dec 31 23:00:00 h p: a\nJan  3 01:00:00 h p: b\nJan  4 01:00:00 h p: c\n";
    Files.setLastModifiedTime(
        write("1.log", lines), FileTime.from(Instant.parse("2020-01-02T12:00:00Z")));
    Files.setLastModifiedTime(
        write("2.log", lines), FileTime.from(Instant.parse("2023-06-01T12:00:00Z")));
    assertThat(
            Result.of("stats", "--format=syslog", "--by=time/1d", "--threads=1", folder)
                .quietOut()
                .lines()
                .skip(1)
                .map(line -> line.substring(0, 10)))
        .containsExactly(
            "2019-01-04", "2019-12-31", "2020-01-03", "2022-12-31", "2023-01-03", "2023-01-04");
  }

  @Test
  void onlyLikelyEpochStampsAreInferredAsTimes() throws IOException {
    Path file = write("a.csv", "id,t\n7,1798880400\n");
    assertThat(Result.of("schema", "--timestamp-format=epoch-seconds", file).ok())
        .contains("id\tBIGINT", "t\tTIMESTAMP");
    assertThat(Result.of("count", "--where=t > 2027-01-01", file).error(1))
        .contains("set --timestamp-format=epoch-seconds");
  }

  @Test
  void checkConvertsEveryComparedCell() throws IOException {
    Path file = write("a.csv", "k,n,t\na,1,soon\nb,x,2027-01-01\nc,2,2027-01-01\n");
    Result result = Result.of("check", "--where=k = z and n > 0 and t > 2020-01-01", file);
    assertThat(relative(result.out()).lines().map(line -> line.split(",")[0]))
        .containsExactly("a.csv:2: in 't'", "a.csv:3: in 'n'");
  }
}

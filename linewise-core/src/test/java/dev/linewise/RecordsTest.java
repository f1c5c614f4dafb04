package dev.linewise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.linewise.internal.query.input.Formats;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records that are safe to keep, other sources, typed fields and rejecting. */
class RecordsTest {
  @TempDir Path folder;

  private Linewise read(String name, String text, String... options) throws IOException {
    ReadOptions all = ReadOptions.defaults();
    for (String option : options) {
      all = all.with(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    return Linewise.read(Files.writeString(folder.resolve(name), text)).options(all);
  }

  private static List<Object> describe(LineRecord record) {
    return Arrays.asList(
        record.position(), record.endLine(), record.text(), record.field("a"), record.field("b"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.csv   | a,b~ | #,"x""#~y"~                 |      | quote="
          a.csv   | a,b~ | #,NA~#,1,2~                 |      | on-error=keep
          a.jsonl |      | {"b":"x\\n#","a":#}~{}~     |      | missing=7
          a.jsonl |      | {"a":#,"b":[1,2,#]}~        |      | explode=b
          a.jsonl |      | {"a":#,"b":[1,2,#]}~        |      | where=a > 17
          a.xml   | <x>~ | <r><a>#</a>~<b>&lt;#</b></r>| </x> | tag=r
          a.log   |      | #=x#~                       |      | pattern=(?<a>.*)=(?<b>.*)
          """)
  void keptRecordsShowWhatTheViewDid(
      String name, String top, String record, String end, String option) throws IOException {
    StringBuilder text = new StringBuilder(top == null ? "" : top);
    for (int i = 0; i < 300; i++) {
      text.append(record.replace("#", Integer.toString(i)));
    }
    Linewise file = read(name, (text + (end == null ? "" : end)).replace('~', '\n'), option);
    List<List<Object>> viewed = new ArrayList<>();
    try (RecordReader records = file.open()) {
      while (records.next()) {
        viewed.add(describe(records));
      }
    }
    assertThat(viewed).hasSizeGreaterThan(200);
    List<LineRecord> kept = new ArrayList<>(file.stream().toList());
    Collections.reverse(kept);
    Collections.reverse(viewed);
    assertThat(kept.parallelStream().map(RecordsTest::describe).toList()).isEqualTo(viewed);
  }

  @Test
  void recordsOutliveTheirBatchAndTheirFile() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "n,only\n" + "7,padding-padding\n".repeat(150_000));
    Files.writeString(folder.resolve("b.csv"), "other,n\nx,8\n");
    List<LineRecord> kept = new ArrayList<>();
    try (RecordReader records = Linewise.read(folder).open()) {
      for (LineRecord record : records) {
        if (record.line() == 2) {
          kept.add(record);
        }
      }
    }
    assertThat(kept.get(0).field("only")).isEqualTo("padding-padding");
    assertThat(kept).map(record -> record.longField("n")).containsExactly(7L, 8L);
    assertThatThrownBy(() -> kept.get(1).field("only")).hasMessageContaining("no field 'only'");
  }

  @Test
  void aPathWithSeveralValuesFailsOnlyTheRecordsThatAreAskedForIt() throws IOException {
    List<LineRecord> kept =
        read("a.xml", "<x><r><a>1</a></r>\n<r><a>1</a><a>2</a><b>3</b></r></x>", "tag=r").stream()
            .toList();
    assertThat(kept.get(0).field("a")).isEqualTo("1");
    assertThat(kept.get(1).field("b")).isEqualTo("3");
    assertThatThrownBy(() -> kept.get(1).field("a"))
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("a.xml:2:", "[*]");
  }

  @Test
  void aStreamIsReadOnceAndItsNameChoosesTheFormat() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new java.util.zip.GZIPOutputStream(zipped)) {
      out.write("city,n\nOslo,1\nParis,2\n".getBytes(UTF_8));
    }
    Linewise upload = Linewise.read(new ByteArrayInputStream(zipped.toByteArray()), "up.csv.gz");
    assertThat(upload.stream().map(record -> record.file() + record.line() + record.field("city")))
        .containsExactly("up.csv.gz2Oslo", "up.csv.gz3Paris");
    assertThatThrownBy(() -> upload.forEach(record -> {})).hasMessageContaining("only once");
    InputStream plain = new ByteArrayInputStream("{\"a\":1}".getBytes(UTF_8));
    assertThat(Linewise.read(plain).options(ReadOptions.jsonl()).stream().map(r -> r.field("a")))
        .containsExactly("1");
  }

  @Test
  void datesTimesAndBooleans() throws IOException {
    String table = "day,at,utc,ok\n31.01.2027,2027-07-01 10:00,2027-07-01T10:00:00.123456789Z,TRUE";
    LineRecord record =
        read("a.csv", table, "date-format=dd.MM.yyyy").stream().findFirst().orElseThrow();
    assertThat(record.dateField("day")).isEqualTo("2027-01-31");
    assertThat(record.dateTimeField("day")).isEqualTo("2027-01-31T00:00");
    assertThat(record.dateTimeField("at")).isEqualTo("2027-07-01T10:00");
    assertThat(record.instantField("at", ZoneId.of("Europe/Oslo")))
        .isEqualTo("2027-07-01T08:00:00Z");
    assertThat(record.instantField("utc")).isEqualTo("2027-07-01T10:00:00.123456789Z");
    assertThat(record.booleanField("ok")).isTrue();
    assertThatThrownBy(() -> record.instantField("at")).hasMessageContaining("names no time zone");
    assertThatThrownBy(() -> record.dateTimeField("utc")).hasMessageContaining("names a time zone");
    assertThatThrownBy(() -> record.dateField("ok"))
        .hasMessageContaining("a.csv:2: in 'ok', 'TRUE' is no date of the pattern dd.MM.yyyy");
  }

  @Test
  void aRejectedRecordFollowsOnError() throws IOException {
    String table = "k,n\na,1\nb,x\nc,2,3\nd,4\ne,y\n";
    AtomicLong total = new AtomicLong();
    Consumer<LineRecord> add =
        record -> {
          try {
            total.addAndGet(record.longField("n"));
          } catch (DataException e) {
            record.reject(e.reason());
          }
        };
    List<BadRecord> bad = new ArrayList<>();
    Linewise skipping = read("a.csv", table, "on-error=skip").onSkipped(bad::add);
    skipping.forEach(add);
    assertThat(total).hasValue(5);
    assertThat(bad)
        .extracting(BadRecord::line, BadRecord::text)
        .containsExactly(tuple(3L, "b,x"), tuple(4L, "c,2,3"), tuple(6L, "e,y"));
    assertThat(bad.get(0).reason()).startsWith("in 'n', 'x' is not a number");

    List<BadRecord> first = List.copyOf(bad);
    bad.clear();
    skipping.stream().forEach(add);
    assertThat(bad).containsExactlyInAnyOrderElementsOf(first);
    bad.clear();
    try (RecordReader records = skipping.open()) {
      records.next();
      records.reject("no");
    }
    assertThat(bad).map(BadRecord::reason).startsWith("no");
    assertThatThrownBy(() -> read("a.csv", table).forEach(add))
        .hasMessageContaining("a.csv:3: in 'n', 'x'");
  }

  @Test
  void aSkippedRecordGivesTheErrorThatWouldHaveEndedTheRead() {
    byte[] table = "a,b\n1,x\n2\n".getBytes(UTF_8);
    List<BadRecord> skipped = new ArrayList<>();
    Linewise.read(new ByteArrayInputStream(table), "t.csv")
        .options(ReadOptions.csv().with(Option.ON_ERROR, "skip"))
        .onSkipped(skipped::add)
        .forEach(record -> {});
    assertThatThrownBy(
            () -> Linewise.read(new ByteArrayInputStream(table), "t.csv").forEach(record -> {}))
        .hasMessageStartingWith("t.csv:3: ")
        .hasMessage(skipped.get(0).toException().getMessage());
  }

  @Test
  void indexWritesOneBesideEachFile() throws IOException {
    Linewise file = read("a.log", "line\n".repeat(10));
    assertThat(file.index()).singleElement().satisfies(index -> assertThat(index).isNotEmptyFile());
    assertThatThrownBy(read("a.csv", "a,b\n1,\"open\n")::index).isInstanceOf(DataException.class);
  }

  @Test
  void copiesThatAreRejectedAreReportedInFileOrder() throws IOException {
    List<Long> lines = new ArrayList<>();
    Linewise orders =
        read("a.csv", "k,n\n" + "a,1\nshort\nb,-1\n".repeat(500), "on-error=skip")
            .onSkipped(bad -> lines.add(bad.line()));
    try (RecordReader records = orders.open()) {
      for (LineRecord record : records) {
        if (record.longField("n") < 0) {
          record.reject("negative");
        }
      }
    }
    assertThat(lines).hasSize(1000).isSorted();
  }

  @Test
  void aTimeWithoutAZoneIsInThatOfTheOption() throws IOException {
    try (RecordReader records =
        read("a.csv", "k,t\na,2027-07-01 12:00\n", "time-zone=Europe/Oslo").open()) {
      records.next();
      assertThat(records.instantField("t")).hasToString("2027-07-01T10:00:00Z");
      assertThat(records.instantField("t", ZoneOffset.UTC)).hasToString("2027-07-01T12:00:00Z");
      assertThat(records.dateTimeField("t")).hasToString("2027-07-01T12:00");
    }
  }

  @Test
  void everyFormatHasAFactory() {
    assertThat(
            List.of(
                ReadOptions.lines(),
                ReadOptions.kv(),
                ReadOptions.csv(),
                ReadOptions.tsv(),
                ReadOptions.jsonl(),
                ReadOptions.json(),
                ReadOptions.xml("r"),
                ReadOptions.pseudoXml("r"),
                ReadOptions.multiline(),
                ReadOptions.fixedWidth("a:1", "b:2"),
                ReadOptions.accessLog(),
                ReadOptions.syslog()))
        .map(options -> options.text(Option.FORMAT))
        .isEqualTo(Formats.names());
  }
}

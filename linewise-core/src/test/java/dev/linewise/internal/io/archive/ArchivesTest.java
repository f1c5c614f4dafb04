package dev.linewise.internal.io.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.exec.Scan;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.plan.Index;
import dev.linewise.internal.exec.plan.Packing;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.kit.Compression;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipEncodingHelper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchivesTest {
  private static final Query ALL = Query.of(List.of("_file", "_line", "id"));
  private static final String[] MEMBERS = {
    "./x/2.csv",
    "id\n1\n2\n",
    "__MACOSX/x/2.csv",
    "junk",
    "x/.hidden",
    "junk",
    "x/10.jsonl",
    "{\"id\":3}\n"
  };

  private final MemoryStorage storage = new MemoryStorage();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"a.zip", "a.tar", "A.TAR.GZ", "a.tgz", "a.tar.zst", "a.tar.xz", "a.tar.bz2"})
  void anArchiveIsAFolder(String name) throws IOException {
    storage.replace(name, archive(name, MEMBERS));

    assertThat(readEachWay(name, ALL))
        .allSatisfy(
            outcome ->
                assertThat(outcome.records())
                    .map(row -> String.join(" ", row.fields()))
                    .containsExactly(
                        name + "/x/2.csv 2 1", name + "/x/2.csv 3 2", name + "/x/10.jsonl 1 3"));
  }

  @Test
  void pathsAndMatchesLeadIntoAnArchive() throws IOException {
    String zip =
        Files.write(
                folder.resolve("a.zip"),
                archive("a.zip", "x/a.csv", "id\n", "b.log", "", "y/in.zip", ""))
            .toString();
    String other = Files.write(folder.resolve("b.zip"), archive("b.zip", MEMBERS)).toString();
    Inputs named =
        Inputs.of(
            Map.of("input.events.match", "*.jsonl", "input.rest.match", "*.zip"),
            OptionSyntax.PLAIN);

    assertThat(
            new Inputs(OptionSyntax.PLAIN)
                .resolve(List.of(folder + "/*.zip/**/*.csv", zip + "/b.log"), new LocalStorage()))
        .map(InputFile::name)
        .containsExactly(zip + "/x/a.csv", other + "/x/2.csv", zip + "/b.log");
    assertThat(named.resolve(List.of(other), new LocalStorage()))
        .map(InputFile::input)
        .containsExactly("rest", "events");
    assertThatThrownBy(
            () -> new Inputs(OptionSyntax.PLAIN).resolve(List.of(zip), new LocalStorage()))
        .hasMessageContaining("a.zip/y/in.zip: an archive inside an archive");
  }

  @Test
  void aSpreadsheetIsRefusedUnderAnyName() throws IOException {
    byte[] sheet = archive("a.zip", "[Content_Types].xml", "<Types/>", "xl/workbook.xml", "<w/>");

    for (String name : List.of("a.zip", "a.xlsx", "a.csv")) {
      storage.replace(name, sheet);
      assertThat(readEachWay(name, ALL))
          .allMatch(outcome -> outcome.error().reason().contains("as CSV"));
    }
  }

  @Test
  void aTarUnderAnotherNameIsNotReadAsText() throws IOException {
    storage.replace("backup.gz", archive("a.tar.gz", MEMBERS));

    assertThat(readEachWay("backup.gz", Query.counting()))
        .allMatch(outcome -> outcome.error().reason().contains("a tar archive"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.zip", "a.tar", "a.tar.gz"})
  void aCutArchiveIsAnError(String name) throws IOException {
    byte[] whole = archive(name, MEMBERS);
    // A tar file ends in two records of zeros, of which one is enough.
    int needed = name.endsWith(".tar") ? whole.length - 512 : whole.length - 2;

    for (int length = 0; length < needed; length += name.endsWith(".tar") ? 128 : 7) {
      storage.replace(name, Arrays.copyOf(whole, length));
      assertThat(readEachWay(name, ALL))
          .as("cut at %d", length)
          .allMatch(outcome -> outcome.error() != null);
    }
  }

  @Test
  void aDamagedMemberOfAZipIsAnErrorOrUnharmed() throws IOException {
    byte[] whole = archive("a.zip", "a.txt", "one\ntwo\nthree\n");
    int directory = new String(whole, ISO_8859_1).indexOf("PK\1\2");

    for (int at = 0; at < directory; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      storage.replace("a.zip", damaged);
      assertThat(readEachWay("a.zip", Query.of(List.of())))
          .as("byte %d", at)
          .allMatch(
              outcome ->
                  outcome.error() != null
                      || outcome.texts().equals(List.of("one", "two", "three")));
    }
  }

  @Test
  void aHardLinkHasItsTargetsRecords() throws IOException {
    storage.replace(
        "a.tgz", archive("a.tgz", "a.csv", "id\n1\n", "b.csv", "id\n2\n", "c.csv", "=a.csv"));

    assertThat(readEachWay("a.tgz", ALL))
        .allSatisfy(
            outcome ->
                assertThat(outcome.records())
                    .map(row -> String.join(" ", row.fields()))
                    .containsExactly("a.tgz/a.csv 2 1", "a.tgz/c.csv 2 1", "a.tgz/b.csv 2 2"));
  }

  @Test
  void aCompressedTarIsPassedAFewTimesHoweverManyMembersItHas() throws IOException {
    Random random = new Random(3);
    String[] members = new String[600];
    for (int i = 0; i < members.length; i += 2) {
      members[i] = random.nextInt() + ".csv";
      members[i + 1] =
          "id\n" + random.longs(100).mapToObj(value -> value + "\n").collect(Collectors.joining());
    }
    byte[] content = archive("a.tgz", members);
    storage.replace("a.tgz", content);
    List<InputFile> files = new Inputs(OptionSyntax.PLAIN).resolve(List.of("a.tgz"), storage);

    Scan scan = new Scan(files, Query.of(List.of("id", "_row")), 4);
    scan.run(() -> rows -> {}, bad -> {});
    List<Split> splits = Engines.planner().splits(files);

    assertThat(Engines.readSplits(() -> splits, Query.counting()).count()).isEqualTo(30_000);
    assertThat(storage.takeBytesRead()).isLessThan(10L * content.length);
    assertThat(Packing.pack(splits, 1)).hasSize(1);
  }

  @Test
  void aZipsMembersAreSeparateTasksAndAPlainTarsSplitAndAreIndexed() throws IOException {
    String[] members = {"a.txt", "1\n".repeat(100), "b.txt", "2\n".repeat(100)};
    storage.replace("a.zip", archive("a.zip", members));
    storage.replace("a.tar", archive("a.tar", members));
    Inputs inputs = Inputs.of(Map.of("split-size", "100"), OptionSyntax.PLAIN);

    assertThat(Packing.pack(Engines.planner().splits(inputs.resolve(List.of("a.zip"), storage)), 1))
        .hasSize(2);
    assertThat(Packing.pack(Engines.planner().splits(inputs.resolve(List.of("a.tar"), storage)), 1))
        .hasSize(4);
    Engines.planner().index(inputs.resolve(List.of("a.tar"), storage));
    assertThat(inputs.resolve(List.of("a.tar"), storage))
        .allMatch(file -> Index.load(file).isPresent() && !Index.location(file).contains("/"));
  }

  @ParameterizedTest
  @CsvSource({"a.zip, ''", "gnu.tar, ''", "gnu.tar, long/", "pax.tar, ''"})
  void namesThatDoNotDecodeAreEachAMember(String name, String folder) throws IOException {
    String top = folder.repeat(30);
    List<String> stored = List.of("M\u0081ller", "M\u0094ller", "M?ller", "M\\x81ller", "\u0095\\");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (name.endsWith(".zip")) {
      try (ZipOutputStream zip = new ZipOutputStream(bytes, ISO_8859_1)) {
        for (int i = 0; i < stored.size(); i++) {
          // With a slash in a name, its backslashes do not stand between folders.
          zip.putNextEntry(new ZipEntry((i == 3 ? "./" : "") + stored.get(i) + ".csv"));
          zip.write(("id\n" + i + "\n").getBytes(UTF_8));
        }
      }
    } else {
      for (int i = 0; i < stored.size(); i++) {
        String path = top + stored.get(i) + ".csv";
        boolean extended = name.equals("pax.tar") || !top.isEmpty();
        if (extended) {
          bytes.write(
              top.isEmpty() ? member("x", 'x', pax("path", path)) : member("x", 'L', path + "\0"));
        }
        bytes.write(member(extended ? "short" : path, '0', "id\n" + i + "\n"));
      }
      bytes.write(new byte[1024]);
    }
    storage.replace(name, bytes.toByteArray());

    assertThat(readEachWay(name, ALL))
        .allSatisfy(
            outcome ->
                assertThat(outcome.values())
                    .map(row -> row.get(0).replace(name + "/" + top, "") + " " + row.get(2))
                    .containsExactlyInAnyOrder(
                        "M\\x81ller.csv 0",
                        "M\\x94ller.csv 1",
                        "M?ller.csv 2",
                        "M\\x5Cx81ller.csv 3",
                        "\\x95\\.csv 4"));
  }

  @Test
  void aZipsUnicodeNamesTellMembersApart() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(bytes)) {
      for (String name : List.of("上.csv", "下.csv")) {
        ZipArchiveEntry entry = new ZipArchiveEntry("_.csv");
        entry.addExtraField(new UnicodePathExtraField(name, "_.csv".getBytes(UTF_8)));
        zip.putArchiveEntry(entry);
        zip.closeArchiveEntry();
      }
    }
    storage.replace("a.zip", bytes.toByteArray());

    assertThat(files("a.zip")).map(InputFile::name).containsExactly("a.zip/上.csv", "a.zip/下.csv");
  }

  @Test
  void aLaterVolumeOfATarIsRefused() throws IOException {
    storage.replace("gnu.tar", tar(member("a.txt", 'M', "00\n2\n")));
    storage.replace(
        "pax.tar",
        tar(
            member("g", 'g', pax("GNU.volume.filename", "a.txt") + pax("GNU.volume.offset", "512")),
            member("GNUFileParts/a.txt.2", '0', "00\n2\n")));

    for (String name : List.of("gnu.tar", "pax.tar")) {
      assertThatThrownBy(() -> files(name))
          .hasMessageContaining("multi-volume")
          .hasMessageNotContaining("damaged");
    }
  }

  @Test
  void theLabelAndTheFolderListingsOfAnIncrementalTarAreNoFiles() throws IOException {
    storage.replace(
        "a.tar",
        tar(
            member("Monday", 'V', ""),
            member("x/", 'D', "Ya.csv\0\0"),
            member("x/a.csv", '0', "id\n7\n")));

    assertThat(files("a.tar")).hasSize(1);
    assertThat(readEachWay("a.tar", ALL))
        .allSatisfy(
            outcome ->
                assertThat(outcome.values()).containsExactly(List.of("a.tar/x/a.csv", "2", "7")));
  }

  @Test
  void aPartOfASplitZipIsUnsupported() throws IOException {
    byte[] zip = archive("a.zip", MEMBERS);
    zip[zip.length - 18] = 1;
    storage.replace("a.zip", zip);

    assertThatThrownBy(() -> files("a.zip"))
        .hasMessageContaining("split zip archive, which is unsupported");
  }

  /** A header and its data. Each character is a byte. */
  private static byte[] member(String name, char type, String data) throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name, (byte) type);
    entry.setSize(data.length());
    byte[] bytes = new byte[512 + (data.length() + 511) / 512 * 512];
    entry.writeEntryHeader(bytes, ZipEncodingHelper.getZipEncoding(ISO_8859_1), false);
    System.arraycopy(data.getBytes(ISO_8859_1), 0, bytes, 512, data.length());
    return bytes;
  }

  /** For a record of 10 to 99 bytes. */
  private static String pax(String key, String value) {
    return (key.length() + value.length() + 5) + " " + key + "=" + value + "\n";
  }

  private static byte[] tar(byte[]... members) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Arrays.stream(members).forEach(bytes::writeBytes);
    bytes.writeBytes(new byte[1024]);
    return bytes.toByteArray();
  }

  private List<Outcome> readEachWay(String name, Query query) {
    List<Outcome> outcomes = new ArrayList<>();
    outcomes.add(Engines.readSplits(() -> Engines.planner().splits(files(name)), query));
    if (outcomes.get(0).error() == null) {
      outcomes.add(Engines.run(new Pipeline(files(name), query).threads(2), query, true));
    }
    return outcomes;
  }

  private List<InputFile> files(String name) {
    return Inputs.of(Map.of("split-size", "4"), OptionSyntax.PLAIN).resolve(List.of(name), storage);
  }

  /** Names and texts take turns. In a tar file, a text that starts with = is a link's target. */
  private static byte[] archive(String name, String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    if (name.endsWith(".zip")) {
      try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
        for (int i = 0; i < members.length; i += 2) {
          zip.putNextEntry(new ZipEntry(members[i]));
          zip.write(members[i + 1].getBytes(UTF_8));
        }
      }
      return bytes.toByteArray();
    }
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (int i = 0; i < members.length; i += 2) {
        boolean link = members[i + 1].startsWith("=");
        byte[] content = link ? new byte[0] : members[i + 1].getBytes(UTF_8);
        TarArchiveEntry entry =
            new TarArchiveEntry(members[i], link ? TarConstants.LF_LINK : TarConstants.LF_NORMAL);
        entry.setLinkName(link ? members[i + 1].substring(1) : "");
        entry.setSize(content.length);
        tar.putArchiveEntry(entry);
        tar.write(content);
        tar.closeArchiveEntry();
      }
    }
    Compression compression =
        switch (name.substring(name.lastIndexOf('.'))) {
          case ".tar" -> null;
          case ".zst" -> Compression.ZSTD;
          case ".xz" -> Compression.XZ;
          case ".bz2" -> Compression.BZIP2;
          default -> Compression.GZIP;
        };
    return compression == null
        ? bytes.toByteArray()
        : compression.of(Sample.of("", bytes.toByteArray()), Integer.MAX_VALUE).content();
  }
}

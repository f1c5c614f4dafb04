package dev.linewise.internal.exec.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.linewise.internal.exec.pipeline.Pipeline;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.query.Query;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.kit.Compression;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Ordinary gzip, and zstd in several frames, split at the points that one pass finds. */
class RestartPointsTest {
  private static final Query ALL = Query.of(List.of());
  private static final int SPLIT = 20_000;
  private static final byte[] TEXT = text(600_000);
  private static final Outcome PLAIN =
      Engines.readPlanned(new MemoryStorage().add(Sample.of("a.csv", TEXT)), ALL);

  static Stream<Named<Sample>> files() throws IOException {
    ByteArrayOutputStream frames = new ByteArrayOutputStream();
    for (int at = 0; at < TEXT.length; at += 50_000) {
      frames.writeBytes(HexFormat.of().parseHex("502a4d1802000000ffff"));
      frames.writeBytes(
          Zstd.compress(Arrays.copyOfRange(TEXT, at, Math.min(TEXT.length, at + 50_000))));
    }
    Sample plain = Sample.of("a.csv", TEXT);
    return Stream.of(
        Named.of("level 1", gzip(TEXT, 1, Deflater.NO_FLUSH)),
        Named.of("level 6, flushed as by pigz", gzip(TEXT, 6, Deflater.SYNC_FLUSH)),
        Named.of("level 9, fully flushed", gzip(TEXT, 9, Deflater.FULL_FLUSH)),
        Named.of("stored", gzip(TEXT, 0, Deflater.NO_FLUSH)),
        Named.of("members", Compression.GZIP.of(plain, 7_000)),
        Named.of("frames with checksums", Compression.ZSTD.of(plain, 70_000)),
        Named.of("frames between skippable ones", Sample.of("a.csv.zst", frames.toByteArray())));
  }

  @ParameterizedTest
  @MethodSource("files")
  void onePassCutsAFileIntoSplitsThatEachReadOnlyTheirPart(Sample sample) {
    MemoryStorage storage = new MemoryStorage(4096, 70_000);

    List<Split> splits =
        Engines.planner().splits(List.of(storage.add(sample.with("split-size=" + SPLIT))));

    assertThat(splits).hasSizeGreaterThan(1);
    assertThat(Engines.readSplits(() -> splits, ALL).equals(PLAIN)).isTrue();
    assertThat(storage.openStreams()).isZero();
    storage.takeBytesRead();
    Split last = splits.get(splits.size() - 1);
    Engines.readSplits(() -> List.of(last), ALL);
    assertThat(storage.takeBytesRead()).isEqualTo(last.length());
  }

  @ParameterizedTest
  @MethodSource("files")
  void anIndexServesThreadsSeeksAndSplitsOfAnySize(Sample sample) {
    MemoryStorage storage = indexed(sample);
    Query end = ALL.onLines(last(PLAIN).line(), Long.MAX_VALUE);

    for (int threads = 1; threads <= 3; threads += 2) {
      assertThat(run(storage.add(sample), ALL, threads).equals(PLAIN)).isTrue();
      assertThat(run(storage.add(sample), end, threads).records()).containsExactly(last(PLAIN));
      assertThat(run(storage.add(sample), ALL.onLines(2, 2), threads).records())
          .containsExactly(PLAIN.records().get(0));
    }
    assertThat(Index.before(storage.add(sample), end.firstLine()).cut()).isPositive();
    assertThat(Engines.readPlanned(storage.add(sample.with("split-size=33333")), ALL).equals(PLAIN))
        .isTrue();
    assertThat(storage.openStreams()).isZero();
  }

  @Test
  void blockHeadersInsideStoredDataMisleadNoReaderAndCostLinearTime() throws IOException {
    byte[] decoy = gzip(text(500), 6, Deflater.SYNC_FLUSH).content();
    ByteArrayOutputStream data = new ByteArrayOutputStream();
    data.writeBytes("top\n".getBytes(UTF_8));
    while (data.size() < 600_000) {
      data.writeBytes(decoy);
    }
    Sample stored =
        Sample.of(
            "a.gz",
            gzip(data.toByteArray(), 0, Deflater.NO_FLUSH).content(),
            "charset=raw",
            "split-size=1000");
    MemoryStorage storage = new MemoryStorage();

    List<Split> splits = Engines.planner().splits(List.of(storage.add(stored)));

    long length = stored.content().length;
    assertThat(storage.takeBytesRead())
        .as("with the data inflated again after wrong guesses")
        .isBetween(length * 3 / 2, 6 * length);
    assertThat(
            Engines.readSplits(() -> splits, ALL)
                .equals(
                    Engines.run(
                        storage.add(Sample.of("a", data.toByteArray(), "charset=raw")), ALL, 1)))
        .isTrue();
  }

  @Test
  void damageAfterIndexingIsAnErrorOfTheSplitThatHoldsIt() throws IOException {
    Sample sample = gzip(TEXT, 0, Deflater.NO_FLUSH).with("split-size=" + SPLIT);
    MemoryStorage storage = indexed(sample);
    byte[] damaged = sample.content().clone();
    damaged[damaged.length / 2] ^= 1;
    InputFile file = storage.add(new Sample(sample.file(), damaged, sample.options(), List.of()));

    assertThat(Engines.planner().splits(List.of(file)))
        .filteredOn(split -> split.from() <= damaged.length / 2 && damaged.length / 2 < split.to())
        .singleElement()
        .satisfies(
            split ->
                assertThat(Engines.readSplits(() -> List.of(split), ALL).error().reason())
                    .contains("checksum"));
    assertThat(run(file, ALL, 2).error().reason()).contains("checksum");
    assertThat(storage.openStreams()).isZero();
  }

  @Test
  void anIndexTakesUnderAHundredthOfItsFile() throws IOException {
    Sample sample = gzip(text(9_000_000), 1, Deflater.NO_FLUSH);
    MemoryStorage storage = new MemoryStorage();
    InputFile file = storage.add(sample);

    FilePlan plan = Engines.planner().index(List.of(file)).get(0);

    assertThat(plan.checkpoints()).hasSizeGreaterThan(2);
    assertThat(storage.content(Index.location(file)).length)
        .isLessThan(sample.content().length / 100);
  }

  @Test
  void noPassIsMadeUnlessItIsAskedForOrPays() throws IOException {
    MemoryStorage storage = new MemoryStorage();
    InputFile small = storage.add(gzip(TEXT, 1, Deflater.NO_FLUSH));
    InputFile oneFrame =
        storage.add(Sample.of("a.csv.zst", Zstd.compress(TEXT), "split-size=" + SPLIT));
    ScanRunner none =
        requests -> {
          throw new AssertionError("scanned");
        };

    assertThat(new Planner(none, 1, file -> SPLIT).withSlots(8).splits(List.of(small, oneFrame)))
        .hasSize(2);
  }

  private static MemoryStorage indexed(Sample sample) {
    MemoryStorage storage = new MemoryStorage();
    Index.save(
        Engines.planner().plans(List.of(storage.add(sample.with("split-size=" + SPLIT)))).get(0));
    return storage;
  }

  private static Outcome run(InputFile file, Query query, int threads) {
    Pipeline pipeline = new Pipeline(List.of(file), query).threads(threads);
    return Engines.run(
        pipeline.startingAt(each -> Index.before(each, query.firstLine())), query, true);
  }

  private static Outcome.Row last(Outcome outcome) {
    return outcome.records().get(outcome.records().size() - 1);
  }

  /** Rows of random digits, some on two lines. */
  private static byte[] text(int length) {
    Random random = new Random(7);
    StringBuilder text = new StringBuilder("id,note\n");
    while (text.length() < length) {
      String note =
          "n" + Long.toHexString(random.nextLong()) + Long.toOctalString(random.nextLong());
      text.append(random.nextInt(1000))
          .append(random.nextInt(5) == 0 ? ",\"a\n" + note + "\"\n" : "," + note + "\n");
    }
    return text.toString().getBytes(UTF_8);
  }

  private static Sample gzip(byte[] data, int level, int flush) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out =
        new GZIPOutputStream(bytes, 64 << 10) {
          {
            def.setLevel(level);
          }

          @Override
          public void flush() throws IOException {
            for (int count = buf.length; flush != Deflater.NO_FLUSH && count == buf.length; ) {
              count = def.deflate(buf, 0, buf.length, flush);
              out.write(buf, 0, count);
            }
          }
        }) {
      for (int at = 0; at < data.length; at += 30_000) {
        out.write(data, at, Math.min(30_000, data.length - at));
        out.flush();
      }
    }
    return Sample.of("a.csv.gz", bytes.toByteArray());
  }
}

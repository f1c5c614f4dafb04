package dev.linewise.internal.io.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.query.Query;
import dev.linewise.kit.Compression;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Sample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DetectionTest {
  private static final Query ALL = Query.of(List.of());
  private static final Sample PLAIN = Sample.of("access.log.1", "one\ntwo\nthree\n");

  @ParameterizedTest
  @EnumSource
  void compressionIsToldFromTheFirstBytesOfAFileOrAPipe(Compression compression) {
    byte[] content = compression.of(PLAIN, 5).content();

    for (String name : List.of("access.log.1", "misnamed.gz")) {
      Sample sample = Sample.of(name, content, "split-size=20");
      MemoryStorage storage = new MemoryStorage();
      assertThat(
              List.of(
                  Engines.run(storage.add(sample), ALL, 2),
                  Engines.run(storage.pipe(sample), ALL, 2),
                  Engines.readPlanned(storage.add(sample), ALL)))
          .allSatisfy(
              outcome -> assertThat(outcome.texts()).containsExactly("one", "two", "three"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x^2,y",
        "BZh,name",
        "BZh9 is a header",
        "BZ",
        "PK,id",
        "]",
        "\u001f\u001f",
        "x^\u0004"
      })
  void textThatResemblesASignatureIsText(String line) {
    Sample sample = Sample.of("a.txt", line + "\nb\n");

    assertThat(Engines.run(new MemoryStorage().add(sample), ALL, 1).texts())
        .containsExactly(line, "b");
  }

  @Test
  void lz4BlocksMayReferToEachOther() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new FramedLZ4CompressorOutputStream(
            bytes, new Parameters(BlockSize.K64, true, false, true))) {
      out.write(PLAIN.content());
    }

    assertThat(
            Engines.run(new MemoryStorage().add(Sample.of("a.lz4", bytes.toByteArray())), ALL, 1)
                .texts())
        .containsExactly("one", "two", "three");
  }

  @Test
  void dataCompressedTwiceIsRefused() {
    Sample twice = Compression.GZIP.of(Compression.ZSTD.of(PLAIN, 99), 99);

    assertThat(Engines.run(new MemoryStorage().add(twice), ALL, 1).error().reason())
        .contains("compressed twice");
  }
}

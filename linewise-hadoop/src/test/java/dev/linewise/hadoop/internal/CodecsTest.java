package dev.linewise.hadoop.internal;

import static dev.linewise.hadoop.Tasks.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.codec.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecsTest {
  /** Three blocks of the smallest size, which compress to a few dozen bytes each. */
  private static final String BLOCKS = "ab\n".repeat(70_000);

  private final Configuration conf = new Configuration(false);
  private final HadoopStorage storage = new HadoopStorage(conf);
  @TempDir Path folder;

  @Test
  void bzip2RangesHoldEachBlockOnceAtEveryCut() throws Exception {
    DataFile file = file("a.BZ2", bzip2("", "first\n", "", "", BLOCKS, "last", ""));
    String whole = "first\n" + BLOCKS + "last";
    for (int cut = 0; cut <= file.length(); cut += 5) {
      assertThat((read(file, 0, cut) + read(file, cut, file.length())).equals(whole))
          .as("cut %d", cut)
          .isTrue();
    }
    StringBuilder joined = new StringBuilder();
    int owners = 0;
    for (int from = 0; from < file.length(); from++) {
      String data = read(file, from, from + 1);
      owners += data.isEmpty() ? 0 : 1;
      joined.append(data);
    }
    assertThat(whole.contentEquals(joined)).isTrue();
    assertThat(owners).isEqualTo(5);
  }

  @Test
  void bzip2CutShortAnywhereIsAnError() throws Exception {
    byte[] whole = bzip2(BLOCKS);
    for (int length = 1; length < whole.length; length++) {
      DataFile file = file("a.bz2", Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> readInTwo(file))
          .as("length %d", length)
          .hasMessageContaining("bzip2");
    }
  }

  @Test
  void bzip2DamagedAnywhereIsAnErrorOrUnharmed() throws Exception {
    byte[] whole = bzip2(BLOCKS.substring(0, 100_100), "last\n");
    int errors = 0;
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 0x10;
      try {
        assertThat(
                readInTwo(file("a.bz2", damaged)).equals(BLOCKS.substring(0, 100_100) + "last\n"))
            .as("byte %d", at)
            .isTrue();
      } catch (IOException e) {
        errors++;
      }
    }
    assertThat(errors).isGreaterThan(whole.length * 3 / 4);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 512, 1_100_000})
  void bzip2PaddedWithZerosIsReadInRanges(int zeros) throws Exception {
    byte[] whole = bzip2("a\n", "b\n");

    assertThat(readInTwo(file("a.bz2", Arrays.copyOf(whole, whole.length + zeros))))
        .isEqualTo("a\nb\n");
  }

  @Test
  void bzip2WithOtherBytesAroundIsAnError() throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(bzip2("a\n"));
    out.writeBytes("appended\n".getBytes(UTF_8));
    assertThatThrownBy(() -> readInTwo(file("a.bz2", out.toByteArray())))
        .hasMessageContaining("damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bz2", "deflate", "snappy"})
  void textUnderACodecsNameIsAnError(String suffix) throws Exception {
    for (String text : new String[] {"a\n", "\0\0\0\1\0\0" + numbers(400)}) {
      DataFile file = file("a." + suffix, text.getBytes(UTF_8));
      assertThatThrownBy(() -> read(file, 0, file.length())).hasMessageContaining("name");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bz2", "deflate", "snappy"})
  void whatHadoopWritesIsReadWholeOrRefused(String suffix) throws Exception {
    // A small buffer makes snappy write one block as several chunks.
    conf.setInt("io.compression.codec.snappy.buffersize", 128);
    for (String text : new String[] {"", "a\n", numbers(90)}) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (OutputStream out =
          new CompressionCodecFactory(conf)
              .getCodec(new org.apache.hadoop.fs.Path("a." + suffix))
              .createOutputStream(bytes)) {
        out.write(text.getBytes(UTF_8));
      }
      assertThat(read(file("a." + suffix, bytes.toByteArray()), 0, bytes.size())).isEqualTo(text);
      for (int length = 1; length < bytes.size(); length++) {
        DataFile cut = file("a." + suffix, Arrays.copyOf(bytes.toByteArray(), length));
        try {
          assertThat(read(cut, 0, length)).as("length %d", length).isEqualTo(text);
        } catch (IOException e) {
          assertThat(e).hasMessageContaining("damaged");
        }
      }
    }
  }

  private static byte[] bzip2(String... streams) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String text : streams) {
      try (OutputStream out = new BZip2CompressorOutputStream(bytes, 1)) {
        out.write(text.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private DataFile file(String name, byte[] content) throws IOException {
    return storage.file(Files.write(folder.resolve(name), content).toString(), name);
  }

  private String readInTwo(DataFile file) throws IOException {
    return read(file, 0, file.length() / 2) + read(file, file.length() / 2, file.length());
  }

  private String read(DataFile file, long from, long to) throws IOException {
    Codec codec = storage.codec(file.name());
    try (InputStream in = codec.open(file, from, to)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}

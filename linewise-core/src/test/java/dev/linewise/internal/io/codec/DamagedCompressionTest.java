package dev.linewise.internal.io.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.query.Query;
import dev.linewise.kit.Compression;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file is an error, never a shorter or different result. */
class DamagedCompressionTest {
  private static final Query ALL = Query.of(List.of());
  private static final Sample PLAIN =
      Sample.of("a.txt", "one\ntwo\nthree\nfour\n", "on-error=skip");
  private static final List<String> LINES = List.of("one", "two", "three", "four");
  private static final int MEMBER = 10;

  @ParameterizedTest
  @EnumSource
  void cutShortAtAnyLength(Compression compression) {
    Sample whole = compression.of(PLAIN, MEMBER);
    // Only BGZF marks its end, so a first member of the others is a whole file.
    Sample first = compression.of(Sample.of("", Arrays.copyOf(PLAIN.content(), MEMBER)), MEMBER);
    for (int length = 0; length < whole.content().length; length++) {
      if (compression == Compression.BGZF || length != first.content().length) {
        assertThat(readEachWay(whole, Arrays.copyOf(whole.content(), length)))
            .as("cut at %d", length)
            .allMatch(outcome -> outcome.error() != null);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void withAnyByteChanged(Compression compression) {
    Sample whole = compression.of(PLAIN, MEMBER);

    for (int i = 0; i < whole.content().length; i++) {
      byte[] damaged = whole.content().clone();
      damaged[i] ^= 0x10;
      assertThat(readEachWay(whole, damaged))
          .as("byte %d changed", i)
          .allMatch(outcome -> outcome.error() != null || outcome.texts().equals(LINES));
    }
  }

  @ParameterizedTest
  @EnumSource
  void withTheWrongSuffix(Compression compression) {
    Sample compressed = compression.of(PLAIN, MEMBER);
    assertThat(readEachWay(compressed, PLAIN.content()))
        .allMatch(outcome -> outcome.error().reason().contains("suffix"));
    assertThat(readEachWay(PLAIN, compressed.content()))
        .allMatch(outcome -> outcome.texts().equals(LINES));
  }

  /** The xz format allows them. */
  @ParameterizedTest
  @EnumSource(names = "XZ", mode = EnumSource.Mode.EXCLUDE)
  void withZerosBetweenMembers(Compression compression) {
    Sample whole = compression.of(PLAIN, MEMBER);
    byte[] member = whole.content();
    byte[] holed = Arrays.copyOf(member, 2 * member.length + 64);
    System.arraycopy(member, 0, holed, member.length + 64, member.length);

    assertThat(readEachWay(whole, holed)).allMatch(outcome -> outcome.error() != null);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BGZF", "BZIP2", "XZ"})
  void zerosAtTheEndAreNoDamage(Compression compression) {
    Sample whole = compression.of(PLAIN, MEMBER);

    assertThat(readEachWay(whole, Arrays.copyOf(whole.content(), whole.content().length + 512)))
        .allMatch(outcome -> outcome.error() == null && outcome.texts().equals(LINES));
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BGZF", "BZIP2", "LZ4"})
  void blanksAtTheEndAreNoDamageUnlessMoreFollows(Compression compression) {
    Sample whole = compression.of(PLAIN, MEMBER);
    byte[] blanks = "\r\n \t\0\n".getBytes(UTF_8);

    assertThat(readEachWay(whole, joined(whole.content(), blanks)))
        .allMatch(outcome -> outcome.error() == null && outcome.texts().equals(LINES));
    assertThat(readEachWay(whole, joined(whole.content(), blanks, new byte[] {'x'})))
        .allMatch(outcome -> outcome.error() != null);
  }

  @Test
  void lz4FramesOfEveryKindMayFollowEachOther() throws IOException {
    ByteArrayOutputStream linked = new ByteArrayOutputStream();
    try (OutputStream out =
        new FramedLZ4CompressorOutputStream(
            linked, new Parameters(BlockSize.K64, true, false, true))) {
      out.write("linked\n".getBytes(UTF_8));
    }
    List<byte[]> frames =
        new ArrayList<>(
            List.of(
                Compression.LZ4.of(Sample.of("", "apart\n"), MEMBER).content(),
                linked.toByteArray(),
                HexFormat.of().parseHex("532a4d1802000000ffff"),
                HexFormat.of().parseHex("02214c1805000000406f6c640a")));
    List<String> lines = new ArrayList<>(List.of("apart", "linked", "", "old"));

    for (int turn = 0; turn < frames.size(); turn++) {
      List<String> expected = lines.stream().filter(line -> !line.isEmpty()).toList();
      assertThat(readEachWay(PLAIN, joined(frames.toArray(new byte[0][]))))
          .allMatch(outcome -> outcome.error() == null && outcome.texts().equals(expected));
      Collections.rotate(frames, 1);
      Collections.rotate(lines, 1);
    }
  }

  /** Each is the header of a frame that names a dictionary. */
  @ParameterizedTest
  @ValueSource(strings = {"28b52ffd2107021100006f0a", "04224d1861400700000000"})
  void aDictionaryIsUnsupportedAndNoDamage(String hex) {
    assertThat(readEachWay(PLAIN, HexFormat.of().parseHex(hex)))
        .allSatisfy(
            outcome ->
                assertThat(outcome.error().reason())
                    .contains("dictionary, which is unsupported")
                    .doesNotContain("damaged"));
  }

  private static byte[] joined(byte[]... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(all::writeBytes);
    return all.toByteArray();
  }

  @Test
  void soundBgzfSplitsAtAnyByte() {
    assertThat(SplitKit.verify(Compression.BGZF.of(PLAIN, 7)).texts())
        .containsExactly("one", "two", "three", "four");
  }

  private static List<Outcome> readEachWay(Sample like, byte[] content) {
    Sample sample = new Sample(like.file(), content, like.options(), List.of());
    Sample split = sample.with("split-size=30");
    return List.of(
        Engines.run(new MemoryStorage().add(sample), ALL, 1),
        Engines.run(new MemoryStorage().add(split), ALL, 2),
        Engines.readPlanned(new MemoryStorage().add(split), ALL));
  }
}

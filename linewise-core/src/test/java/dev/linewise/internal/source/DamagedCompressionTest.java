package dev.linewise.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.read.Selection;
import dev.linewise.kit.Compression;
import dev.linewise.kit.Engines;
import dev.linewise.kit.MemoryStorage;
import dev.linewise.kit.Outcome;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A damaged file is an error, never a shorter or different result. */
class DamagedCompressionTest {
  private static final Selection ALL = Selection.of(List.of());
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

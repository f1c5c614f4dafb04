package dev.linewise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.kit.Compression;
import dev.linewise.kit.Recipe;
import dev.linewise.kit.Sample;
import dev.linewise.kit.SplitKit;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Every format, crossed with terminators, byte order marks, charsets and the line options. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class FormatPropertiesTest {
  @Property(seed = "1", tries = 400)
  void shortFilesReadAsTheReferenceDoes(@ForAll Recipe recipe, @ForAll Random random) {
    SplitKit.spotCheck(recipe.sample(random, 25), 2);
  }

  @Property(seed = "2", tries = 20)
  void filesLongerThanAnyLookAheadReadAsTheReferenceDoes(
      @ForAll Recipe recipe, @ForAll Random random) {
    SplitKit.spotCheck(recipe.sample(random, 3000).with("on-error=skip"), 2);
  }

  @Property(seed = "3", tries = 60)
  void compressionChangesNothing(
      @ForAll Recipe recipe, @ForAll Compression compression, @ForAll Random random) {
    Sample plain = recipe.sample(random, 25);
    int smallest = compression == Compression.BGZF ? 1 : 1 + plain.content().length / 2;
    Sample compressed = compression.of(plain, smallest + random.nextInt(12));
    assertThat(SplitKit.spotCheck(compressed, 2))
        .as("%s", plain)
        .isEqualTo(SplitKit.spotCheck(plain, 1));
  }
}

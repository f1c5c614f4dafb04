package dev.linewise;

import dev.linewise.kit.Recipe;
import dev.linewise.kit.SplitKit;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Every format, crossed with terminators, byte order marks, charsets and the line options. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class FormatPropertiesTest {
  @Property(seed = "1", tries = 500)
  void shortFilesReadAsTheReferenceDoes(@ForAll Recipe recipe, @ForAll Random random) {
    SplitKit.spotCheck(recipe.sample(random, 25), 2);
  }

  @Property(seed = "2", tries = 30)
  void filesLongerThanAnyLookAheadReadAsTheReferenceDoes(
      @ForAll Recipe recipe, @ForAll Random random) {
    SplitKit.spotCheck(recipe.sample(random, 3000).with("on-error=skip"), 2);
  }
}

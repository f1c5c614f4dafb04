package dev.linewise.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.benchmarks.data.DataFolder;
import dev.linewise.benchmarks.data.Shape;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CatalogTest {
  @Test
  void namesAreUnique() {
    assertThat(Catalog.ALL).extracting(Case::name).doesNotHaveDuplicates();
  }

  @Test
  void everyHeadlineCaseExists() {
    assertThat(Catalog.select("headline"))
        .extracting(Case::name)
        .containsExactlyInAnyOrderElementsOf(Catalog.HEADLINE);
  }

  @ParameterizedTest
  @EnumSource
  void aShapeHasTheSameBytesEveryTime(Shape shape, @TempDir Path one, @TempDir Path other)
      throws IOException {
    Path first = new DataFolder(one).get(shape, 10_000);

    assertThat(first).hasSameBinaryContentAs(new DataFolder(other).get(shape, 10_000));
    assertThat(first.toFile().length()).isGreaterThanOrEqualTo(10_000);
  }
}

package dev.linewise.internal.exec.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class PackingTest {
  @Test
  void keepsTheOrderAndLeavesLargePiecesAlone() {
    assertThat(Packing.pack(List.of(40, 60, 10, 500, 30, 30), size -> size, 100))
        .containsExactly(List.of(40, 60), List.of(10), List.of(500), List.of(30, 30));
  }

  @Test
  void emptyFilesDoNotAllGoToOneTask() {
    assertThat(Packing.pack(Collections.nCopies(20_000, 0), size -> size, 128 << 20)).hasSize(3);
  }
}

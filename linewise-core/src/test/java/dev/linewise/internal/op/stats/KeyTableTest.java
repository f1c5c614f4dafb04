package dev.linewise.internal.op.stats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.internal.bytes.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyTableTest {
  @Test
  void numbersKeysThatDifferInOneByteOrOnlyInLengthAsAMapDoes() {
    Random random = new Random(1);
    KeyTable table = new KeyTable(new MemoryBudget(), true);
    Map<String, Integer> expected = new HashMap<>();
    int[] starts = new int[KeyTable.CHUNK];
    int[] ends = new int[KeyTable.CHUNK];
    int[] ids = new int[KeyTable.CHUNK];
    for (int round = 0; round < 1000; round++) {
      byte[] bytes = new byte[50 * KeyTable.CHUNK + Words.PADDING];
      for (int i = 0; i < KeyTable.CHUNK; i++) {
        starts[i] = i == 0 ? 0 : ends[i - 1];
        ends[i] = starts[i] + random.nextInt(50);
        bytes[starts[i] + random.nextInt(50)] = (byte) random.nextInt(256);
      }
      table.idsOf(bytes, starts, ends, 0, KeyTable.CHUNK, ids);
      for (int i = 0; i < KeyTable.CHUNK; i++) {
        String key = new String(bytes, starts[i], ends[i] - starts[i], ISO_8859_1);
        expected.putIfAbsent(key, expected.size());
        assertThat(ids[i]).isEqualTo(expected.get(key));
        assertThat(table.idOf(bytes, starts[i], ends[i])).isEqualTo(ids[i]);
      }
    }
    assertThat(table.size()).isEqualTo(expected.size()).isGreaterThan(50_000);
    expected.forEach(
        (key, id) ->
            assertThat(
                    new String(
                        table.bytes(),
                        table.start(id),
                        table.end(id) - table.start(id),
                        ISO_8859_1))
                .isEqualTo(key));
  }
}

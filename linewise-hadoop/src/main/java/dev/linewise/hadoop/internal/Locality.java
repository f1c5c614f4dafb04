package dev.linewise.hadoop.internal;

import dev.linewise.DataException;
import dev.linewise.internal.exec.split.Split;
import dev.linewise.internal.io.DataFile;
import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a task should run to be near its data. Only a {@link HadoopStorage}'s remote files know.
 */
public final class Locality {
  private static final int HOSTS_PER_PACK = 3;

  private Locality() {}

  /** The hosts that store the block at the middle of the range {@code [from, to)}. */
  public static String[] hosts(DataFile file, long from, long to) {
    return block(file, from, to).hosts().toArray(String[]::new);
  }

  /** The {@link #hosts} that hold the block in memory. */
  public static String[] cachedHosts(DataFile file, long from, long to) {
    return block(file, from, to).cachedHosts().toArray(String[]::new);
  }

  /** The few hosts that store most of the bytes of a task's splits. */
  public static String[] hosts(List<Split> pack) {
    Map<String, Long> bytes = new LinkedHashMap<>();
    for (Split split : pack) {
      for (String host : hosts(split.file().file(), split.from(), split.to())) {
        bytes.merge(host, split.length(), Long::sum);
      }
    }
    return bytes.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(HOSTS_PER_PACK)
        .map(Map.Entry::getKey)
        .toArray(String[]::new);
  }

  private static Block block(DataFile file, long from, long to) {

    if (!(file instanceof HadoopFile remote)) {
      return Block.NOWHERE;
    }
    try {
      List<Block> blocks = remote.blocks();
      Block middle = new Block(from + (to - from) / 2, List.of(), List.of());
      int found = Collections.binarySearch(blocks, middle, Comparator.comparingLong(Block::offset));
      int index = found >= 0 ? found : -found - 2;
      return index < 0 ? Block.NOWHERE : blocks.get(index);
    } catch (IOException e) {
      throw new DataException(file.name(), e);
    }
  }
}

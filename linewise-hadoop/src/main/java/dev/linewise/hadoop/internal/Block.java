package dev.linewise.hadoop.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.BlockLocation;

/**
 * Where a block is stored. A client may hold a million, and HDFS's own descriptions take kilobytes
 * each.
 */
record Block(long offset, List<String> hosts, List<String> cachedHosts) {
  static final Block NOWHERE = new Block(0, List.of(), List.of());

  static List<Block> of(BlockLocation[] locations) throws IOException {
    List<Block> blocks = new ArrayList<>(locations.length);
    for (BlockLocation at : locations) {
      blocks.add(new Block(at.getOffset(), shared(at.getHosts()), shared(at.getCachedHosts())));
    }
    return blocks;
  }

  private static List<String> shared(String[] names) {
    return List.of(Arrays.stream(names).map(String::intern).toArray(String[]::new));
  }
}

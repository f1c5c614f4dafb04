package dev.linewise.hadoop.internal.job;

import java.io.FileNotFoundException;
import java.net.URI;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The folder {@code simulated:///N} holds N files of a thousand blocks, stored on a thousand nodes
 * and described at some length, as by HDFS.
 */
public final class SimulatedFileSystem extends RawLocalFileSystem {
  static final long BLOCK = 128 << 20;
  static final int LINE = 64;

  private static final int BLOCKS = 1000;

  @Override
  public URI getUri() {
    return URI.create("simulated:///");
  }

  @Override
  public FileStatus getFileStatus(Path path) throws FileNotFoundException {
    if (path.getName().startsWith(".")) {
      throw new FileNotFoundException(path.toString());
    }
    return status(path);
  }

  @Override
  public FileStatus[] listStatus(Path folder) {
    return IntStream.range(0, Integer.parseInt(folder.getName()))
        .mapToObj(i -> status(new Path(folder, "part-" + i)))
        .toArray(FileStatus[]::new);
  }

  private static FileStatus status(Path path) {
    return new FileStatus(BLOCKS * BLOCK, path.depth() == 1, 3, BLOCK, 0, path);
  }

  @Override
  public BlockLocation[] getFileBlockLocations(FileStatus file, long from, long length) {
    BlockLocation[] blocks = new BlockLocation[BLOCKS];
    String[] names = new String[3];
    for (int i = 0; i < BLOCKS; i++) {
      int block = i;
      String[] hosts = new String[3];
      Arrays.setAll(hosts, copy -> "node-" + (7 * block + copy) % 1000 + ".cluster.example");
      Arrays.setAll(names, copy -> "/rack/" + hosts[copy] + ":9866/" + new UUID(block, copy));
      blocks[i] = new BlockLocation(names.clone(), hosts, i * BLOCK, BLOCK);
    }
    return blocks;
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) {
    return new FSDataInputStream(
        new FSInputStream() {
          private long position;

          @Override
          public int read() {
            return ++position % LINE == 0 ? '\n' : 'x';
          }

          @Override
          public int read(byte[] target, int offset, int length) {
            for (int i = 0; i < length; i++) {
              target[offset + i] = (byte) read();
            }
            return length;
          }

          @Override
          public void seek(long to) {
            position = to;
          }

          @Override
          public long getPos() {
            return position;
          }

          @Override
          public boolean seekToNewSource(long to) {
            return false;
          }
        });
  }
}

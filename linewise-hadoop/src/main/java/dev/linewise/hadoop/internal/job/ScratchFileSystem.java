package dev.linewise.hadoop.internal.job;

import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local file system as the local runner's jobs see it. It forks no {@code chmod}, since all
 * they write is in a private {@link Scratch} folder, and leaves no checksum files in the output.
 */
public final class ScratchFileSystem extends LocalFileSystem {
  public ScratchFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
  }

  static void install(Configuration conf) {
    conf.setClass("fs.file.impl", ScratchFileSystem.class, LocalFileSystem.class);
    conf.setBoolean("fs.file.impl.disable.cache", true);
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    protected boolean mkOneDirWithMode(Path path, File folder, FsPermission permission) {
      // A task that outlives Ctrl-C must not bring the scratch folder back.
      return !path.getName().startsWith(Scratch.PREFIX) && folder.mkdir();
    }
  }
}

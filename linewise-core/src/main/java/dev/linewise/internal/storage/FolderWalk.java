package dev.linewise.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.linewise.internal.source.DataFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the files in a folder and below. It follows links, but not in circles. */
final class FolderWalk {
  private final @Nullable Pattern glob;
  private final List<DataFile> found = new ArrayList<>();
  private final Set<Path> openFolders = new HashSet<>();

  private FolderWalk(@Nullable Pattern glob) {
    this.glob = glob;
  }

  /** The files without hidden names whose paths below the root fit the glob, if any; sorted. */
  static List<DataFile> files(Path root, @Nullable Pattern glob) throws IOException {
    FolderWalk walk = new FolderWalk(glob);
    walk.enter(root, "");
    walk.found.sort(Comparator.comparing(DataFile::name));
    return walk.found;
  }

  private void enter(Path folder, String below) throws IOException {
    Path real = folder.toRealPath();
    if (!openFolders.add(real)) {
      return;
    }
    String location = LocalFile.locate(folder);
    String prefix = location.endsWith("/") ? location : location + "/";
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String path = entry.toString();
        String name = path.substring(path.lastIndexOf(File.separatorChar) + 1);
        if (!name.startsWith(".") && !name.startsWith("_")) {
          visit(entry, prefix.concat(name), below.concat(name));
        }
      }
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
    openFolders.remove(real);
  }

  private void visit(Path entry, String location, String below) throws IOException {
    if (glob == null || glob.matcher(below).matches()) {
      LocalFile file = LocalFile.ifRegular(entry, entry.toString(), location);
      if (file != null) {
        found.add(file);
        return;
      }
    }
    if (mayHoldMatches(below + "/") && Files.isDirectory(entry)) {
      enter(entry, below + "/");
    }
  }

  private boolean mayHoldMatches(String folder) {
    Matcher matcher = glob == null ? null : glob.matcher(folder);
    return matcher == null || matcher.matches() || matcher.hitEnd();
  }
}

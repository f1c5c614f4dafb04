package dev.linewise.internal.io.archive;

import dev.linewise.DataException;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.io.codec.UnsupportedException;
import dev.linewise.internal.io.storage.Glob;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.io.storage.Walker;
import dev.linewise.internal.problem.Texts;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Zip and tar files as folders. They are known by their names, so listing opens no other file. */
public final class Archives {
  private Archives() {}

  public static boolean isArchive(String name) {
    int dot = name.lastIndexOf('.');
    return switch (name.substring(Math.max(0, dot)).toLowerCase(Locale.ROOT)) {
      case ".zip", ".tar", ".tgz", ".tbz2", ".txz", ".tzst" -> true;
      default -> name.regionMatches(true, dot - 4, ".tar", 0, 4) && Codecs.forName(name) != null;
    };
  }

  /** As {@link Storage#list}, and the path may also lead into archives: {@code a.zip/x/*.csv}. */
  public static List<DataFile> list(String path, Storage storage) {
    try {
      return storage.list(path);
    } catch (DataException notListed) {
      int slash = path.indexOf('/');
      while (slash >= 0 && !isArchive(path.substring(0, slash))) {
        slash = path.indexOf('/', slash + 1);
      }
      if (slash < 0) {
        throw notListed;
      }
      return listInside(path.substring(0, slash), path.substring(slash + 1), storage);
    }
  }

  /** The files to read for a listed one: an archive's members, or else itself. */
  public static List<DataFile> contents(DataFile file, Storage storage) {
    if (!isArchive(file.name())) {
      return List.of(file);
    }
    List<? extends DataFile> members =
        file instanceof Member ? List.of(file) : members(file, storage);
    for (DataFile member : members) {
      if (isArchive(member.name())) {
        throw new DataException(
            member.name(),
            0,
            "an archive inside an archive is not read; unpack the outer one, or name the other"
                + " members, as in "
                + Texts.quoted(Member.outer(member).name() + "/**/*.csv"));
      }
    }
    if (members.isEmpty()) {
      throw new DataException(
          file.name(), 0, "the archive has no files (names that start with . or _ are left out)");
    }
    return List.copyOf(members);
  }

  private static List<DataFile> listInside(String archives, String below, Storage storage) {
    Pattern glob = Glob.withContents(below);
    List<DataFile> found = new ArrayList<>();
    for (DataFile file : storage.list(archives)) {
      for (Member member : isArchive(file.name()) ? members(file, storage) : List.<Member>of()) {
        if (member.path().equals(below) || glob.matcher(member.path()).matches()) {
          found.add(member);
        }
      }
    }
    if (found.isEmpty()) {
      throw new DataException(
          archives + "/" + below,
          0,
          "no member fits this path; check it (names that start with . or _ are left out)");
    }
    return found;
  }

  /**
   * In the order of a folder's files, except that a compressed tar file can only be read in its
   * own. Of two members with one path the later counts, as it would after unpacking.
   */
  private static List<Member> members(DataFile file, Storage storage) {
    Map<String, Entry> byPath = new HashMap<>();
    for (Entry entry : entries(file)) {
      if (!isHidden(entry.path())) {
        byPath.put(entry.path(), entry);
      }
    }
    List<Entry> entries = new ArrayList<>(byPath.values());
    entries.sort(Comparator.comparing(Entry::path, Storage.PATH_ORDER));
    if (!entries.isEmpty() && new Member(file, entries.get(0), storage).sharedStream() != null) {
      entries.sort(Comparator.comparingLong(Entry::from));
    }
    return entries.stream().map(entry -> new Member(file, entry, storage)).toList();
  }

  private static boolean isHidden(String path) {
    String[] names = path.split("/");
    return IntStream.range(0, names.length)
        .anyMatch(i -> !names[i].equals("..") && Walker.isHidden(names[i], i < names.length - 1));
  }

  private static List<Entry> entries(DataFile file) {
    if (!file.isSeekable()) {
      throw new DataException(
          file.name(), 0, "an archive cannot be read from a pipe; save it as a file");
    }
    boolean zip = file.name().toLowerCase(Locale.ROOT).endsWith(".zip");
    try {
      return zip ? Zip.list(file) : Tar.list(file);
    } catch (FileSystemException | UnsupportedException e) {
      throw new DataException(file.name(), e);
    } catch (IOException | IllegalArgumentException e) {
      String why = ExceptionUtils.getRootCause(e).getMessage();
      throw new DataException(
          file.name(),
          new IOException(
              "the file is truncated, damaged or no "
                  + (zip ? "zip" : "tar")
                  + " archive"
                  + (why == null ? "" : " (" + why + ")")
                  + "; get it again, or give it the suffix of what it holds",
              e));
    }
  }
}

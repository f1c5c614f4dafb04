package dev.linewise.spark.internal.files;

import dev.linewise.DataException;
import dev.linewise.internal.exec.plan.Parallel;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.archive.Archives;
import dev.linewise.internal.io.archive.Member;
import dev.linewise.internal.io.storage.FileChangedException;
import dev.linewise.internal.io.storage.Storage;
import dev.linewise.internal.query.input.InputFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which failures of a whole file a query goes on after. A bad record is never one of them. */
public record IgnoredFiles(boolean missing, boolean corrupt) implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(IgnoredFiles.class);

  /** Returns the name of the file to pass over, or throws the failure if it is not ignored. */
  public <E extends Exception> String pass(E failure) throws E {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof DataException error && ignores(error)) {
        LOG.warn("ignored: {}", error.getMessage());
        return error.file();
      }
    }
    throw failure;
  }

  boolean any() {
    return missing || corrupt;
  }

  /** What {@link Archives#contents} gives; nothing for an archive whose failure is ignored. */
  List<DataFile> contents(DataFile file, Storage storage) {
    try {
      return Archives.contents(file, storage);
    } catch (DataException e) {
      pass(e);
      return List.of();
    }
  }

  /** Does some work on files, and does it again without each file that fails and is ignored. */
  public <T> T without(List<InputFile> files, Function<List<InputFile>, T> work) {
    if (!any()) {
      return work.apply(files);
    }
    // Most failures show at the top of a file, where finding them costs no job.
    List<InputFile> left = new ArrayList<>();
    Parallel.mapFiles(files, Listing.THREADS, this::ifItOpens).forEach(left::addAll);
    while (true) {
      try {
        return work.apply(left);
      } catch (Exception e) {
        // A failed job throws a checked exception, which Scala does not declare.
        String name = pass(e instanceof RuntimeException own ? own : new IllegalStateException(e));
        if (!left.removeIf(
            file -> file.name().equals(name) || Member.outer(file.file()).name().equals(name))) {
          throw e;
        }
      }
    }
  }

  private List<InputFile> ifItOpens(InputFile file) {
    try {
      file.layout();
      return List.of(file);
    } catch (DataException e) {
      pass(e);
      return List.of();
    }
  }

  /** Codecs and archives call any failure below them damage, so all causes count. */
  private boolean ignores(DataException error) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      causes.add(cause);
      // A change that garbled the data may be noticed only when the stream is closed.
      causes.addAll(List.of(cause.getSuppressed()));
    }
    if (causes.stream().anyMatch(IgnoredFiles::isAbsence)) {
      return missing;
    }
    return corrupt
        && error.getCause() instanceof IOException
        && causes.stream().noneMatch(IgnoredFiles::mayBeSound);
  }

  private static boolean isAbsence(Throwable cause) {
    return cause instanceof NoSuchFileException || cause instanceof FileNotFoundException;
  }

  private static boolean mayBeSound(Throwable cause) {
    return cause instanceof FileChangedException
        || cause instanceof AccessDeniedException
        || cause instanceof org.apache.hadoop.security.AccessControlException
        || cause.getClass().getSimpleName().equals("BlockMissingException");
  }
}

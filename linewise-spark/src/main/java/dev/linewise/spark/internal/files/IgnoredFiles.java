package dev.linewise.spark.internal.files;

import dev.linewise.DataException;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.plan.Parallel;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which failures of a whole file a query goes on after. A bad record is never one of them. */
public record IgnoredFiles(boolean missing, boolean corrupt) implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(IgnoredFiles.class);

  /** Returns the name of the file to pass over, or throws the failure if it is not ignored. */
  public <E extends Exception> String pass(E failure) throws E {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof DataException error && ignores(error.getCause())) {
        LOG.warn("ignored: {}", error.getMessage());
        return error.file();
      }
    }
    throw failure;
  }

  /** Does some work on files, and does it again without each file that fails and is ignored. */
  public <T> T without(List<InputFile> files, Function<List<InputFile>, T> work) {
    if (!missing && !corrupt) {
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
        if (!left.removeIf(file -> file.name().equals(name))) {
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

  private boolean ignores(@Nullable Throwable cause) {
    if (cause instanceof NoSuchFileException || cause instanceof FileNotFoundException) {
      return missing;
    }
    // The file may be sound in these two cases.
    boolean barred =
        cause instanceof AccessDeniedException
            || cause instanceof org.apache.hadoop.security.AccessControlException;
    boolean unreachable =
        cause != null && cause.getClass().getSimpleName().equals("BlockMissingException");
    return corrupt && cause instanceof IOException && !barred && !unreachable;
  }
}

package dev.linewise.internal.problem;

import static java.util.Objects.requireNonNullElse;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Says in plain words why a file could not be read or written. */
public final class IoProblems {
  private IoProblems() {}

  public static Problem of(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return Problem.malformed("no such file or folder", "check the path");
    }
    if (cause instanceof AccessDeniedException) {
      return Problem.malformed("permission denied", "check who may use it");
    }
    String message = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return Problem.malformed(
        requireNonNullElse(
            message,
            cause instanceof EOFException ? "ends too soon" : cause.getClass().getSimpleName()));
  }
}

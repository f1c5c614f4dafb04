package dev.linewise.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A small input with its right answer, which holds at every split size and in every engine.
 *
 * @param file the file's name, whose suffix may decide format and compression
 * @param fields the columns to read
 * @param value the field to sum, in a case of {@link ReaderCases#stats}
 * @param by the key to count by, in such a case
 * @param records the values of those columns as text, in order; empty if an error is expected
 * @param unseenField whether that error is about a field which no record has
 * @param ofCheck whether its records are the line, field and rule of each fault that {@code check}
 *     lists
 */
public record ReaderCase(
    String name,
    String file,
    byte[] content,
    Map<String, String> options,
    List<String> fields,
    @Nullable String value,
    @Nullable String by,
    List<List<@Nullable String>> records,
    @Nullable Failure error,
    boolean unseenField,
    boolean ofCheck) {

  /**
   * An error that names, where given, the line and some text. Unless it is one of usage, it names
   * the file.
   */
  public record Failure(@Nullable Long line, @Nullable String mentions, boolean ofUsage) {}

  /** Writes the input into the folder and returns its path. */
  public Path writeTo(Path folder) {
    try {
      return Files.write(Files.createDirectories(folder).resolve(file), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a read that returns the case's fields, and checks its records or what it throws. */
  public void verify(Callable<? extends List<? extends List<?>>> read) {
    List<? extends List<?>> actual;
    try {
      actual = read.call();
    } catch (Exception e) {
      if (error == null) {
        throw new AssertionError(name + ": " + e, e);
      }
      assertError(messages(e));
      return;
    }
    assertRecords(actual);
  }

  /**
   * Runs a read that returns the numbers in the case's {@link #value}, and checks their sum or what
   * it throws.
   */
  public void verifySum(Callable<List<BigDecimal>> read) {
    verify(
        () ->
            List.of(
                List.of(
                    read.call().stream()
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .stripTrailingZeros()
                        .toPlainString())));
  }

  /** Checks the records that were read. Values are compared as text, so numbers may be numbers. */
  public void assertRecords(List<? extends List<?>> actual) {
    if (error != null) {
      fail("%s: expected an error, but read %s", name, actual);
    }
    assertThat(actual.stream().map(ReaderCase::texts).toList()).as(name).isEqualTo(records);
  }

  /** Checks the message that the read failed with. */
  public void assertError(String message) {
    if (error == null) {
      throw new AssertionError(name + ": expected records, but failed with " + message);
    }
    if (!error.ofUsage()) {
      assertThat(message)
          .as(name)
          .contains(error.line() == null ? file : file + ":" + error.line() + ":");
    }
    if (error.mentions() != null) {
      // Spark spells an option with its value in another way.
      assertThat(message.replaceAll("\\.option\\(\"([a-z-]+)\", ", "$1="))
          .as(name)
          .contains(error.mentions());
    }
  }

  private static List<@Nullable String> texts(List<?> values) {
    List<@Nullable String> texts = new ArrayList<>();
    for (Object value : values) {
      texts.add(value == null ? null : value.toString());
    }
    return texts;
  }

  /** Engines wrap errors, so the causes count too. */
  private static String messages(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return thrown.getMessage() + (cause == null ? "" : "\n" + messages(cause));
  }

  @Override
  public String toString() {
    return name;
  }
}

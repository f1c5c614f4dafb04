package dev.linewise.internal.format;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kind of file. It knows nothing of threads, splits, engines, codecs or charsets. */
public interface Format {
  /** The value of the {@code format} option. */
  String name();

  /** File name endings, in lower case and with their dot, that choose this format. */
  List<String> suffixes();

  /** The options that it follows, beside those that every format does. */
  List<Option> options();

  /** Whether these options choose this format for a file whose suffix chooses none. */
  default boolean isImpliedBy(ReadOptions options) {
    return false;
  }

  /** Throws {@link dev.linewise.UsageException} for values that this format cannot follow. */
  default void check(ReadOptions options) {}

  /** The charset that the file's first bytes declare, if the format has a way to. */
  default @Nullable Charset declaredCharset(byte[] head) {
    return null;
  }

  /** The fields of any file under these options; null if only a file's header tells them. */
  @Nullable Fields fields(ReadOptions options);

  /** Judges the top of a file, and consumes whatever stands above the first record. */
  Syntax open(Preamble top, ReadOptions options);

  /** The syntax that {@link #open} gave elsewhere, from its {@link Syntax#findings}. */
  Syntax restore(Wire.Reader findings, ReadOptions options);
}

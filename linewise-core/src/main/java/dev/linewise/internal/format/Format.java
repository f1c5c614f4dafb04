package dev.linewise.internal.format;

import dev.linewise.ReadOptions;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kind of file. It knows nothing of threads, splits, engines, codecs or charsets. */
public interface Format {
  /** The value of the {@code format} option. */
  String name();

  /** File name endings, in lower case and with their dot, that choose this format. */
  List<String> suffixes();

  /** Whether these options choose this format for a file whose suffix chooses none. */
  default boolean isImpliedBy(ReadOptions options) {
    return false;
  }

  /** The default of {@code skip-blank}. */
  default boolean skipsBlanks() {
    return true;
  }

  /** Whether {@code tag} says what a record is. */
  default boolean usesTags() {
    return false;
  }

  /** Throws {@link dev.linewise.UsageException} for options that this format cannot follow. */
  default void check(ReadOptions options) {}

  /** The charset that the file's first bytes declare, if the format has a way to. */
  default @Nullable Charset declaredCharset(byte[] head) {
    return null;
  }

  /** Reads whatever stands above the first record, and returns what every split must know of it. */
  default Dialect readPreamble(Preamble preamble, ReadOptions options) {
    return Dialect.NONE;
  }

  RecordScanner scanner(Syntax syntax);

  /** The fields that every record has; null if each record has its own. */
  @Nullable List<String> fixedFields(Syntax syntax);

  /**
   * A decoder of these fields, which may be none. If the format has fixed fields, each name is
   * exactly one of them. No name is given twice.
   */
  FieldDecoder decoder(Syntax syntax, List<String> fields);

  /** What to do about a name that is none of the fixed fields; null if the file is empty. */
  default @Nullable String adviceOnUnknownField(Syntax syntax) {
    return "check the name, or set format";
  }

  /** For a format without fixed fields: finds the names that its records have. */
  default FieldFinder fieldFinder(Syntax syntax) {
    return (batch, names) -> {};
  }

  /** The field that {@code stats} sums when none is named; null if there is no such field. */
  default @Nullable String defaultValue(Syntax syntax) {
    return null;
  }
}

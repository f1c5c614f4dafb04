package dev.linewise.internal.format;

import dev.linewise.Option;
import dev.linewise.ReadOptions;
import dev.linewise.internal.bytes.Wire;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kind of file. It knows nothing of threads, splits, engines, codecs or charsets. */
public abstract class Format {
  private final String name;
  private final List<String> suffixes;
  private final List<Option> options;

  protected Format(String name, List<String> suffixes, Option... options) {
    this.name = name;
    this.suffixes = suffixes;
    this.options = List.of(options);
  }

  /** The value of the {@code format} option. */
  public final String name() {
    return name;
  }

  /** File name endings, in lower case and with their dot, that choose this format. */
  public final List<String> suffixes() {
    return suffixes;
  }

  /** The options that it follows, beside those that every format does. */
  public final List<Option> options() {
    return options;
  }

  /** The options that it sets, unless users do. */
  public ReadOptions defaults() {
    return ReadOptions.defaults();
  }

  /**
   * Whether its decoder finds bad records that its scanner does not, so that even a count must
   * decode.
   */
  public boolean rejectsInDecoding(ReadOptions set) {
    return set.isSet(Option.PATTERN) && options.contains(Option.PATTERN);
  }

  /** Whether these options choose this format for a file whose suffix chooses none. */
  public boolean isImpliedBy(ReadOptions options) {
    return false;
  }

  /** Throws {@link dev.linewise.UsageException} for values that this format cannot follow. */
  public void check(ReadOptions options) {}

  /** The charset that the file's first bytes declare, if the format has a way to. */
  public @Nullable Charset declaredCharset(byte[] head) {
    return null;
  }

  /** The fields of any file under these options; null if only a file's header tells them. */
  public abstract @Nullable Fields fields(ReadOptions options);

  /** Judges the top of a file, and consumes whatever stands above the first record. */
  public abstract Syntax open(Preamble top, ReadOptions options);

  /** The syntax that {@link #open} gave elsewhere, from its {@link Syntax#findings}. */
  public abstract Syntax restore(Wire.Reader findings, ReadOptions options);
}

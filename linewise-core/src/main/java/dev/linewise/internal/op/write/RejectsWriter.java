package dev.linewise.internal.op.write;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.internal.io.storage.Staged;
import dev.linewise.internal.io.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A list of bad records, which appears under its name only when it is published. */
public final class RejectsWriter implements Closeable {
  public static final List<String> COLUMNS =
      List.of("file", "line", "reason", "text", "field", "rule");

  private final String location;
  private final OutputStream out;
  private final RowEncoder encoder;
  private final OutBuffer held = new OutBuffer();

  /** Null for a device or a pipe, which is written directly. */
  private final @Nullable Staged staged;

  private RejectsWriter(String location, @Nullable Staged staged, OutputStream out) {
    this.location = location;
    this.staged = staged;
    this.out = out;
    encoder = new RowEncoder(encoding(location), OutputColumn.of(COLUMNS));
    encoder.header(held);
  }

  /** A file, in the encoding that its suffix names. */
  public static RejectsWriter toFile(Storage storage, String location) {
    Staged staged = new Staged(storage, location);
    try {
      return new RejectsWriter(location, staged, staged.create(""));
    } catch (IOException e) {
      staged.close();
      throw new DataException(location, e);
    }
  }

  public static RejectsWriter toStream(String name, OutputStream out) {
    return new RejectsWriter(name, null, out);
  }

  /** A record's values for {@link #COLUMNS}. */
  public static List<@Nullable Object> row(BadRecord bad) {
    return Arrays.asList(bad.file(), bad.line(), bad.reason(), bad.text(), bad.field(), bad.rule());
  }

  public String location() {
    return location;
  }

  public void add(BadRecord bad) {
    encoder.encode(row(bad), held);
    try {
      // Written at once, so that a full disk stops the run before its other output is complete.
      held.drainTo(out);
    } catch (IOException e) {
      throw new DataException(location, e);
    }
  }

  /** As {@link Staged#publishFile}. */
  public void publish(boolean replace) {
    try {
      held.drainTo(out);
      out.close();
      if (staged != null) {
        staged.publishFile(replace);
      }
    } catch (IOException e) {
      throw new DataException(location, e);
    }
  }

  /** Drops a list that was not published. */
  @Override
  public void close() {
    IOUtils.closeQuietly(out);
    if (staged != null) {
      staged.close();
    }
  }

  private static Encoding encoding(String location) {
    String name = location.toLowerCase(Locale.ROOT);
    return name.endsWith(".csv")
        ? Encoding.CSV
        : name.matches(".*\\.(jsonl?|ndjson)") ? Encoding.JSONL : Encoding.TSV;
  }
}

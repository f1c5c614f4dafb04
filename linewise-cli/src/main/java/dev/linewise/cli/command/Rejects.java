package dev.linewise.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.BadRecord;
import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.UsageException;
import dev.linewise.cli.engine.CommandStorage;
import dev.linewise.internal.input.InputFile;
import dev.linewise.internal.output.Encoding;
import dev.linewise.internal.output.OutBuffer;
import dev.linewise.internal.output.OutputStore;
import dev.linewise.internal.output.RowEncoder;
import dev.linewise.internal.output.Staged;
import dev.linewise.internal.source.DataFile;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The file that lists skipped records. It replaces nothing but an earlier such list. */
final class Rejects implements AutoCloseable {
  static final List<String> COLUMNS = List.of("file", "line", "reason", "text");

  private final String path;
  private final OutputStore store;
  private final OutputStream out;
  private final RowEncoder encoder;
  private final OutBuffer held = new OutBuffer();

  /** Null for a device or a pipe, which is written directly. */
  private final @Nullable Staged staged;

  private Rejects(String path, OutputStore store, @Nullable Staged staged, OutputStream out) {
    this.path = path;
    this.store = store;
    this.staged = staged;
    this.out = out;
    encoder = new RowEncoder(encoding(path), COLUMNS);
    encoder.header(held);
  }

  static Rejects open(String path, List<InputFile> inputs, CommandStorage stores) {
    if (inputs.stream().noneMatch(file -> file.options().is(Option.ON_ERROR, "skip"))) {
      throw new UsageException("--rejects lists skipped records; add --on-error skip");
    }
    OutputStore store = stores.outputStore(path);
    Staged staged = null;
    try {
      if (store.exists(path)) {
        refuseInput(path, inputs, stores);
        File local = new File(path);
        // A link, such as /dev/stderr, is written through, not replaced.
        boolean standard = path.startsWith("/dev/") && Files.isSymbolicLink(local.toPath());
        if (standard || (local.exists() && !local.isFile())) {
          return new Rejects(path, store, null, new FileOutputStream(local, true));
        }
        refuseOtherFile(stores.file(path, path));
      }
      staged = new Staged(store, path);
      return new Rejects(path, store, staged, staged.create(""));
    } catch (IOException e) {
      if (staged != null) {
        staged.close();
      }
      throw new DataException(path, e);
    }
  }

  static List<Object> row(BadRecord bad) {
    return List.of(bad.file(), bad.line(), bad.reason(), bad.text());
  }

  String path() {
    return path;
  }

  void add(BadRecord bad) {
    encoder.encode(row(bad), held);
    try {
      // Written at once, so that a full disk stops the run before its other output is complete.
      held.drainTo(out);
    } catch (IOException e) {
      throw new DataException(path, e);
    }
  }

  void commit() {
    try {
      held.drainTo(out);
      out.close();
      if (staged != null) {
        store.delete(path);
        staged.commit();
      }
    } catch (IOException e) {
      throw new DataException(path, e);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(out);
    if (staged != null) {
      staged.close();
    }
  }

  private static Encoding encoding(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    return name.endsWith(".csv")
        ? Encoding.CSV
        : name.matches(".*\\.(jsonl?|ndjson)") ? Encoding.JSONL : Encoding.TSV;
  }

  private static void refuseInput(String path, List<InputFile> inputs, CommandStorage stores)
      throws IOException {
    String location = stores.file(path, path).location();
    for (InputFile input : inputs) {
      String other = input.file().location();
      boolean local =
          !CommandStorage.isUri(other) && !CommandStorage.isUri(location) && !input.isPipe();
      if (local ? Files.isSameFile(Path.of(other), Path.of(location)) : other.equals(location)) {
        throw new UsageException(path + " is an input of this run; give --rejects another path");
      }
    }
  }

  private static void refuseOtherFile(DataFile file) throws IOException {
    try (InputStream in = file.open(0, Math.min(file.length(), 4096))) {
      String top = new String(in.readAllBytes(), UTF_8);
      String header =
          String.join("[\t,]", COLUMNS) + "\n|\\{\"file\":\".*\",\"line\":\\d+,\"reason\":";
      if (!top.isEmpty() && !Pattern.compile(header).matcher(top).lookingAt()) {
        throw new UsageException(
            file.name()
                + " exists and is no list of rejects; give --rejects another path, or remove it");
      }
    }
  }
}

package dev.linewise.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.internal.io.BulkStream;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.FileVersion;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.InputStream;

/** A file of any length that takes no room: one text, over and over. As a pipe it never ends. */
public record RepeatedFile(String name, byte[] chunk, long length) implements DataFile {
  /** Options are written {@code key=value}. Its index is kept in memory. */
  public static InputFile of(String name, String text, long length, String... options) {
    MemoryStorage storage = new MemoryStorage();
    DataFile file =
        new RepeatedFile(name, text.repeat(1 + 256 / text.length()).getBytes(UTF_8), length);
    storage.mount(file);
    return new InputFile(
        file,
        storage,
        null,
        Inputs.of(Sample.of(name, "", options).options(), OptionSyntax.PLAIN).options(),
        OptionSyntax.PLAIN);
  }

  @Override
  public String location() {
    return name;
  }

  @Override
  public FileVersion version() {
    return new FileVersion(length, 0, 0, "");
  }

  @Override
  public InputStream open(long from, long to) {
    long end = length == UNKNOWN_LENGTH ? Long.MAX_VALUE : to;
    return new BulkStream() {
      private long at = from;

      @Override
      protected int readSome(byte[] target, int offset, int most) {
        int start = (int) (at % chunk.length);
        int count = (int) Math.min(end - at, Math.min(most, chunk.length - start));
        System.arraycopy(chunk, start, target, offset, count);
        at += count;
        return count == 0 ? -1 : count;
      }
    };
  }
}

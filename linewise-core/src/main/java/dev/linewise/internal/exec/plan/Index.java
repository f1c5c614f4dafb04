package dev.linewise.internal.exec.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.Option;
import dev.linewise.internal.bytes.Wire;
import dev.linewise.internal.column.ScanPosition;
import dev.linewise.internal.exec.split.Checkpoint;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.archive.Member;
import dev.linewise.internal.io.storage.Fingerprint;
import dev.linewise.internal.problem.IoProblems;
import dev.linewise.internal.problem.Problem;
import dev.linewise.internal.query.input.FileLayout;
import dev.linewise.internal.query.input.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/**
 * A file's plan, saved. It is a cache: one that is stale, damaged or made with other options counts
 * as absent.
 *
 * <p>In the {@link Wire} encoding it holds a key (version, the file's identity, the options that
 * affect framing), the checkpoints as differences, and the end; then a CRC-32 of all that.
 */
public final class Index {
  private static final String VERSION = "linewise-index-4";
  private static final String SUFFIX = ".lwi";

  private static final int LONGEST_NAME = 200;
  private static final int LARGEST = 256 << 20;

  private Index() {}

  /** The plan in a file's index, if it has one that holds. */
  public static Optional<FilePlan> load(InputFile file) {
    if (file.isPipe()) {
      return Optional.empty();
    }
    try {
      String location = location(file);
      DataFile index = file.storage().file(location, location);
      if (index.length() < Long.BYTES || index.length() > LARGEST) {
        return Optional.empty();
      }
      byte[] bytes;
      try (InputStream in = index.openAnyVersion(0, index.length())) {
        bytes = in.readAllBytes();
      }
      int body = bytes.length - Long.BYTES;
      if (ByteBuffer.wrap(bytes).getLong(body) != checksum(bytes, body)) {
        return Optional.empty();
      }
      byte[] key = key(file);
      Wire.Reader in = new Wire.Reader(Arrays.copyOfRange(bytes, Math.min(body, key.length), body));
      boolean fits = body > key.length && Arrays.equals(bytes, 0, key.length, key, 0, key.length);
      return fits ? Optional.of(decode(file, in)) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * Where to start reading for a line: the index's checkpoint before it, else the file's start. A
   * file's restart points come with it, for reading on several threads.
   */
  public static Checkpoint before(InputFile file, long line) {
    Optional<FilePlan> plan =
        line > 1 || file.restartable() != null ? load(file) : Optional.empty();
    return plan.isPresent() ? plan.get().before(line) : Checkpoint.first(file);
  }

  /** Where a file's index is: a hidden file beside it or its archive, or in {@code index-dir}. */
  public static String location(InputFile file) {
    String data = file.file().location();
    int nameStart = Member.outer(file.file()).location().lastIndexOf('/') + 1;
    String name = data.substring(nameStart);
    String folder = file.options().text(Option.INDEX_DIR);
    boolean nameless = name.contains("/") || name.getBytes(UTF_8).length > LONGEST_NAME;
    if (folder == null && !nameless) {
      return data.substring(0, nameStart) + "." + name + SUFFIX;
    }
    // One folder serves many files, and jobs that frame one file differently.
    byte[] identity = framing(file).text(data).toBytes();
    String unique = Long.toHexString(checksum(identity, identity.length)) + SUFFIX;
    return (folder == null ? data.substring(0, nameStart) : folder + "/")
        + (nameless ? "." : "." + name.replace(':', '_') + ".")
        + unique;
  }

  static void save(FilePlan plan) {
    InputFile file = plan.file();
    Wire.Writer out = new Wire.Writer().number(plan.checkpoints().size());
    Checkpoint last = new Checkpoint(0, 0, ScanPosition.ZERO);
    for (Checkpoint at : plan.checkpoints()) {
      new Checkpoint(
              at.cut() - last.cut(), at.skip(), at.position().minus(last.position()), at.restarts())
          .write(out);
      last = at;
    }
    plan.end().write(out);
    byte[] body = out.toBytes();
    String location = location(file);
    try {
      byte[] key = key(file);
      ByteBuffer all = ByteBuffer.allocate(key.length + body.length + Long.BYTES);
      all.put(key).put(body).putLong(checksum(all.array(), key.length + body.length));
      file.storage().replace(location, all.array());
    } catch (IOException e) {
      throw new DataException(
          location,
          0,
          Problem.malformed(
                  "the index cannot be written (" + IoProblems.of(e).what() + ")",
                  "set {index-dir} to another folder")
              .worded(file.optionSyntax()));
    }
  }

  private static FilePlan decode(InputFile file, Wire.Reader in) {
    List<Checkpoint> checkpoints = new ArrayList<>();
    Checkpoint last = new Checkpoint(0, 0, ScanPosition.ZERO);
    for (int left = in.count(); left > 0; left--) {
      Checkpoint step = Checkpoint.read(in);
      last =
          new Checkpoint(
              last.cut() + step.cut(),
              step.skip(),
              last.position().plus(step.position()),
              step.restarts());
      checkpoints.add(last);
    }
    return new FilePlan(file, checkpoints, ScanPosition.read(in), null);
  }

  private static byte[] key(InputFile file) throws IOException {
    DataFile data = file.file();
    Wire.Writer out = framing(file).number(data.length());
    data.version().write(out);
    FileLayout layout = file.layout();
    layout
        .start()
        .write(
            out.text(layout.charset().name())
                .number(layout.footerCut())
                .number(layout.footerLines()));
    // The ends of a compressed member cost as much to read as all of it.
    return out.number(data.isSeekable() ? Fingerprint.of(data, data.length(), 2).checksum() : 0)
        .toBytes();
  }

  private static Wire.Writer framing(InputFile file) {
    return new Wire.Writer()
        .text(VERSION)
        .text(file.format().name())
        .bytes(file.syntax().fingerprint());
  }

  private static long checksum(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return crc.getValue();
  }
}

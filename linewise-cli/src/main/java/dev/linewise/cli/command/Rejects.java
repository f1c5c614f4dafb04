package dev.linewise.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.linewise.DataException;
import dev.linewise.UsageException;
import dev.linewise.cli.engine.CommandStorage;
import dev.linewise.internal.column.OnError;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.storage.LocalPaths;
import dev.linewise.internal.op.write.RejectsWriter;
import dev.linewise.internal.query.input.InputFile;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Opens the file that lists skipped records. It replaces nothing but an earlier such list. */
final class Rejects {
  /** Lists up to 0.2.0 end with the column of the text. */
  private static final String TOP_OF_LIST =
      "file[\t,]line[\t,]reason[\t,]text([\t,]field[\t,]rule)?\n|\\{\"file\":\".*\",\"line\":\\d+,\"reason\":";

  private Rejects() {}

  static RejectsWriter open(String path, List<InputFile> inputs, CommandStorage storage) {
    if (inputs.stream().noneMatch(file -> OnError.of(file.options()) == OnError.SKIP)) {
      throw new UsageException("--rejects lists skipped records; add --on-error skip");
    }

    try {
      if (storage.exists(path)) {
        File local = new File(path);
        if (!local.isDirectory()) {
          refuseInput(path, inputs, storage);
        }
        // A link, such as /dev/stderr, is written through, not replaced.
        boolean standard = path.startsWith("/dev/") && Files.isSymbolicLink(local.toPath());
        if (standard || (local.exists() && !local.isFile())) {
          return RejectsWriter.toStream(path, new FileOutputStream(local, true));
        }
        refuseOtherFile(storage.file(path, path));
      }
      return RejectsWriter.toFile(storage, path);
    } catch (IOException e) {
      throw new DataException(path, e);
    }
  }

  private static void refuseInput(String path, List<InputFile> inputs, CommandStorage storage)
      throws IOException {
    String location = storage.file(path, path).location();
    for (InputFile input : inputs) {
      String other = input.file().location();
      boolean local =
          !CommandStorage.isUri(other) && !CommandStorage.isUri(location) && !input.isPipe();
      if (local
          ? Files.isSameFile(LocalPaths.of(other), LocalPaths.of(location))
          : other.equals(location)) {
        throw new UsageException(path + " is an input of this run; give --rejects another path");
      }
    }
  }

  private static void refuseOtherFile(DataFile file) throws IOException {
    try (InputStream in = file.open(0, Math.min(file.length(), 4096))) {
      String top = new String(in.readAllBytes(), UTF_8);

      if (!top.isEmpty() && !Pattern.compile(TOP_OF_LIST).matcher(top).lookingAt()) {
        throw new UsageException(
            file.name()
                + " exists and is no list of rejects; give --rejects another path, or remove it");
      }
    }
  }
}

package dev.linewise.internal.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.internal.archive.Entry.InTar;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.source.Codecs;
import dev.linewise.internal.source.DataFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarFile;
import org.apache.commons.io.IOUtils;

/** Tar files. They have no directory, so listing a compressed one decompresses all of it. */
final class Tar {
  private static final int RECORD = 512;

  private Tar() {}

  static List<Entry> list(DataFile file) throws IOException {
    String compression = compression(file);
    try (ReadChannel channel =
            compression.isEmpty() ? ReadChannel.of(file) : decompressing(file, compression);
        TarFile tar = new TarFile(channel, RECORD, RECORD, UTF_8.name(), true)) {
      Map<String, Entry> byPath = new HashMap<>();
      List<Entry> entries = new ArrayList<>();
      long end = 0;
      for (TarArchiveEntry entry : tar.getEntries()) {
        if (!entry.isCheckSumOK()) {
          throw new IOException("a header's checksum is wrong");
        }
        String path = Entry.pathOf(entry.getName());
        if (entry.isSparse()) {
          throw new DataException(
              file.name() + "/" + path,
              0,
              "this member is stored sparse; unpack the archive first");
        }
        end = entry.getDataOffset() + entry.getSize();
        Entry content =
            entry.isLink()
                ? byPath.get(Entry.pathOf(entry.getLinkName()))
                : isRegular(entry)
                    ? new Entry(
                        path, entry.getSize(), entry.getDataOffset(), end, new InTar(compression))
                    : null;
        if (content != null) {
          byPath.put(path, content);
          entries.add(
              new Entry(path, content.length(), content.from(), content.to(), content.storing()));
        }
      }
      // The library takes the end of the data for the end of the archive, but that is a record of
      // zeros.
      if (channel.position() < (end + RECORD - 1) / RECORD * RECORD + RECORD) {
        throw new IOException("its end marker is missing");
      }
      channel.skipPadding();
      return entries;
    }
  }

  static InputStream decompress(DataFile file, String compression) throws IOException {
    return requireNonNull(Codecs.forName(compression)).decompress(file.open(0, file.length()));
  }

  private static ReadChannel decompressing(DataFile file, String compression) {
    return new ReadChannel(
        from -> {
          InputStream data = decompress(file, compression);
          IOUtils.skip(data, from);
          return data;
        },
        Long.MAX_VALUE,
        Long.MAX_VALUE);
  }

  /** As for any file, the first bytes decide, and else the name. */
  private static String compression(DataFile file) throws IOException {
    Window head = new Window(0);
    try (InputStream in = file.open(0, file.length())) {
      head.fill(in, RECORD);
    }
    String shown = Codecs.detect(head);
    String suffix = file.name().substring(file.name().lastIndexOf('.'));
    return shown.isEmpty() && Codecs.forName(suffix) != null ? suffix : shown;
  }

  private static boolean isRegular(TarArchiveEntry entry) {
    return entry.isFile()
        && !entry.isSymbolicLink()
        && !entry.isFIFO()
        && !entry.isBlockDevice()
        && !entry.isCharacterDevice();
  }
}

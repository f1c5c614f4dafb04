package dev.linewise.internal.io.archive;

import static java.util.Objects.requireNonNull;

import dev.linewise.DataException;
import dev.linewise.internal.bytes.Window;
import dev.linewise.internal.io.DataFile;
import dev.linewise.internal.io.archive.Entry.InTar;
import dev.linewise.internal.io.archive.TarHeaders.Header;
import dev.linewise.internal.io.codec.Codecs;
import dev.linewise.internal.io.codec.UnsupportedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Tar files. They have no directory, so listing a compressed one decompresses all of it. */
final class Tar {

  private Tar() {}

  static List<Entry> list(DataFile file) throws IOException {
    String compression = compression(file);
    try (ReadChannel channel =
        compression.isEmpty() ? ReadChannel.of(file) : decompressing(file, compression)) {
      TarHeaders headers = new TarHeaders(channel);
      Map<String, Entry> byPath = new HashMap<>();
      List<Entry> entries = new ArrayList<>();
      for (Header header; (header = headers.next()) != null; ) {
        String path = header.path();
        if (header.continues()) {
          throw new UnsupportedException(
              "this is a later volume of a multi-volume tar archive",
              "unpack all its volumes with tar -M first");
        }
        if (header.isSparse()) {
          throw new DataException(
              file.name() + "/" + path,
              0,
              "this member is stored sparse, which is unsupported; unpack the archive first");
        }
        long from = header.from();
        Entry content =
            header.entry().isLink()
                ? byPath.get(header.linkPath())
                : header.isFile()
                    ? new Entry(
                        path, header.size(), from, from + header.size(), new InTar(compression))
                    : null;
        if (content != null) {
          byPath.put(path, content);
          entries.add(
              new Entry(path, content.length(), content.from(), content.to(), content.storing()));
        }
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
      head.fill(in, TarHeaders.RECORD);
    }
    String shown = Codecs.detect(head);
    String suffix = file.name().substring(file.name().lastIndexOf('.'));
    return shown.isEmpty() && Codecs.forName(suffix) != null ? suffix : shown;
  }
}

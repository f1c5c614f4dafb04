package dev.linewise.benchmarks.contenders;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.file.PathUtils;

/** How to read a contender's answer from what it printed. */
public sealed interface Output {
  Output GROUPS = new Groups(0);
  Output WORDS = new Words(0);

  Answer read(Path printed) throws IOException;

  /** Rows that start with a key, a count and a sum, between tabs, in any order. */
  record Groups(int headerLines) implements Output {
    @Override
    public Answer read(Path printed) throws IOException {
      Answer answer = Answer.NOTHING;
      for (String row : rows(printed, headerLines)) {
        String[] cells = row.split("\t");
        answer = answer.withGroup(cells[0], Long.parseLong(cells[1]), Double.parseDouble(cells[2]));
      }
      return answer;
    }
  }

  /**
   * Rows that start with a key and a value, and end with a text that has no tab but may span lines.
   * Timed runs discard them, like {@link Words}.
   */
  record Ungrouped() implements Output {
    @Override
    public Answer read(Path printed) throws IOException {
      Answer answer = Answer.NOTHING;
      try (BufferedReader lines = Files.newBufferedReader(printed)) {
        lines.readLine();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          String[] cells = line.split("\t");
          answer =
              cells.length < 3
                  ? answer
                  : answer.withGroup(cells[0], 1, Double.parseDouble(cells[1]));
        }
      }
      return answer;
    }
  }

  /** A folder per group, of CSV files with an id and an amount. Reading removes them. */
  record Folders() implements Output {
    /** Relative to the contender's working folder, where its printed output is too. */
    static final Path ROOT = Path.of("groups");

    @Override
    public Answer read(Path printed) throws IOException {
      Path root = printed.resolveSibling(ROOT);
      Answer answer = Answer.NOTHING;
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".csv")).toList()) {
          List<String> rows = rows(file, 1);
          double sum =
              rows.stream().mapToDouble(row -> Double.parseDouble(row.split(",")[1])).sum();
          answer = answer.withGroup(root.relativize(file).getName(0).toString(), rows.size(), sum);
        }
      }
      PathUtils.deleteDirectory(root);
      return answer;
    }
  }

  /**
   * Parquet, grouped by one column with the sum of another. Reading removes a folder that stands in
   * for the printed file.
   */
  record Parquet(String key, String value) implements Output {
    /** Relative to the contender's working folder. */
    static final Path FOLDER = Path.of("dump");

    @Override
    public Answer read(Path printed) throws IOException {
      Path folder = printed.resolveSibling(FOLDER);
      boolean isFolder = Files.exists(folder);
      Answer answer =
          DuckDb.groupsOfParquet(isFolder ? folder.resolve("*.parquet") : printed, key, value);
      if (isFolder) {
        PathUtils.deleteDirectory(folder);
      }
      return answer;
    }
  }

  /** Gzip, compared by the length and checksum of its data. */
  record Gzipped() implements Output {
    @Override
    public Answer read(Path printed) throws IOException {
      try (CheckedInputStream data =
          new CheckedInputStream(
              new GZIPInputStream(Files.newInputStream(printed), 1 << 16), new CRC32())) {
        return new Answer(
            data.transferTo(OutputStream.nullOutputStream()), data.getChecksum().getValue(), 0);
      }
    }
  }

  /** A count for each file, in a column of a table. */
  record Counts(int headerLines, int column) implements Output {
    @Override
    public Answer read(Path printed) throws IOException {
      long total = 0;
      for (String row : rows(printed, headerLines)) {
        total += Long.parseLong(row.strip().split("\t")[column]);
      }
      return new Answer(total, 0, 0);
    }
  }

  /** A sentence whose first number is a count. */
  record FirstNumber() implements Output {
    @Override
    public Answer read(Path printed) throws IOException {
      return new Answer(
          Long.parseLong(Files.readString(printed).replaceFirst("(?s)\\D*(\\d+).*", "$1")), 0, 0);
    }
  }

  /**
   * Records, compared by their runs of letters and digits in order, so that padding and quoting may
   * differ. Timed runs discard this kind of output; an untimed run is checked.
   */
  record Words(int headerLines) implements Output {
    @Override
    public Answer read(Path printed) throws IOException {
      try (InputStream in = Files.newInputStream(printed)) {
        long words = 0;
        long checksum = 0;
        int headerLeft = headerLines;
        boolean inWord = false;
        byte[] chunk = new byte[1 << 16];
        for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
          for (int i = 0; i < length; i++) {
            byte b = chunk[i];
            boolean inWordBefore = inWord;
            inWord = headerLeft == 0 && b > 0 && Character.isLetterOrDigit(b);
            if (inWord) {
              words += inWordBefore ? 0 : 1;
              checksum = checksum * 1_000_003 + b + words;
            } else if (headerLeft > 0 && b == '\n') {
              headerLeft--;
            }
          }
        }
        return new Answer(words, checksum, 0);
      }
    }
  }

  private static List<String> rows(Path printed, int headerLines) throws IOException {
    return Files.readAllLines(printed, UTF_8).stream().skip(headerLines).toList();
  }
}

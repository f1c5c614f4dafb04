package dev.linewise.benchmarks.data;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The records of a shape of JSON Lines as one array, on one line. */
public record JsonArray(Shape shape) implements Dataset {
  @Override
  public String fileName(String size) {
    return shape.fileName(size).replace(shape.suffix(), "-array.json");
  }

  @Override
  public void write(Path target, long bytes, DataFolder folder) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(folder.get(shape, bytes));
        Writer out = Files.newBufferedWriter(target)) {
      String before = "[";
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        out.append(before).append(line);
        before = ",";
      }
      out.append("]");
    }
  }
}

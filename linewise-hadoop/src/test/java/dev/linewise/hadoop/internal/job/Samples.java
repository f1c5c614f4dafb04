package dev.linewise.hadoop.internal.job;

import dev.linewise.hadoop.internal.HadoopStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.InputFile;
import dev.linewise.internal.query.input.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Inputs for the tests of jobs. */
final class Samples {
  private static final HadoopStorage STORE = new HadoopStorage(new Configuration());

  private Samples() {}

  /** A file whose line N, from 1, is what the function gives for N. */
  static Path lines(Path file, int count, IntFunction<String> line) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, IntStream.rangeClosed(1, count).mapToObj(line).toList());
  }

  /**
   * Rows of id, city, amount and note. Every note takes two lines, and its second looks like a row.
   */
  static Path orders(Path file, int rows) throws IOException {
    return lines(
        file,
        rows + 1,
        i ->
            i == 1
                ? "id,city,amount,note"
                : i + ",c" + i % 7 + "," + i + ".25,\"see\n0,nowhere,1,x\"");
  }

  /** The files at a path, with options as names and values in turn. */
  static List<InputFile> files(Path path, String... options) {
    Inputs inputs = new Inputs(OptionSyntax.PLAIN);
    for (int i = 0; i < options.length; i += 2) {
      inputs.set(options[i], options[i + 1]);
    }
    return inputs.resolve(List.of(path.toString()), STORE);
  }

  /** The files below a folder, hidden ones too, sorted. */
  static List<Path> filesBelow(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}

package dev.linewise.benchmarks.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The latest results of each case, so that several short runs add up to one table and one chart. A
 * case has one result on a fresh input and one on a kept input, and the lower ratio is shown.
 *
 * @param fresh whether this run times inputs that have just been written
 * @param tabled the cases in the table, in order
 * @param charted the cases in the chart, in order
 */
public record ResultsFolder(Path root, boolean fresh, List<String> tabled, List<String> charted) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public void put(Result result) throws IOException {
    Files.createDirectories(root);
    JSON.writeValue(fileOf(result.name(), fresh).toFile(), result);
    render();
  }

  public void remove(String name) throws IOException {
    if (Files.deleteIfExists(fileOf(name, fresh))) {
      render();
    }
  }

  private void render() throws IOException {
    Files.writeString(root.resolve("benchmarks.md"), Table.markdown(read(tabled)));
    Files.writeString(root.resolve("benchmarks.svg"), Chart.svg(read(charted)));
  }

  private List<Result> read(List<String> names) throws IOException {
    List<Result> results = new ArrayList<>();
    for (String name : names) {
      List<Result> ofCase = new ArrayList<>();
      for (Path file : List.of(fileOf(name, true), fileOf(name, false))) {
        if (Files.exists(file)) {
          ofCase.add(JSON.readValue(file.toFile(), Result.class));
        }
      }
      ofCase.stream().min(Comparator.comparingDouble(Result::ratio)).ifPresent(results::add);
    }
    return results;
  }

  private Path fileOf(String name, boolean ofFresh) {
    return root.resolve(name.replace('/', '.') + (ofFresh ? ".fresh.json" : ".json"));
  }
}

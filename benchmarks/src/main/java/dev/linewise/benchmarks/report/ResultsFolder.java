package dev.linewise.benchmarks.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The latest result of each case, so that several short runs add up to one table and one chart.
 *
 * @param tabled the cases in the table, in order
 * @param charted the cases in the chart, in order
 */
public record ResultsFolder(Path root, List<String> tabled, List<String> charted) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public void put(Result result) throws IOException {
    Files.createDirectories(root);
    JSON.writeValue(fileOf(result.name()).toFile(), result);
    render();
  }

  public void remove(String name) throws IOException {
    if (Files.deleteIfExists(fileOf(name))) {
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
      if (Files.exists(fileOf(name))) {
        results.add(JSON.readValue(fileOf(name).toFile(), Result.class));
      }
    }
    return results;
  }

  private Path fileOf(String name) {
    return root.resolve(name.replace('/', '.') + ".json");
  }
}

package dev.linewise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.linewise.testkit.ReaderCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReaderCasesTest extends InFolder {
  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#all")
  void catGivesTheRightRecordsAtEverySplitSize(ReaderCase sample) throws IOException {
    for (String splitSize : List.of("1", "3", "16", "1m")) {
      List<Object> args =
          new ArrayList<>(List.of("cat", sample.writeTo(folder), "--output=jsonl", "--threads=3"));
      args.add("--split-size=" + splitSize);
      sample.options().forEach((key, value) -> args.add("--" + key + "=" + value));
      sample.fields().forEach(field -> args.add("--fields=" + field));
      Result result = Result.of(args.toArray());
      if (result.exit() == 0) {
        sample.assertRecords(rows(result.out()));
      } else {
        sample.assertError(result.error(result.exit()));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#stats")
  void statsGivesTheRightResultAtEverySplitSize(ReaderCase sample) throws IOException {
    for (String splitSize : List.of("1", "16", "1m")) {
      verifyStats(sample, folder, List.of("--split-size=" + splitSize));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#faults")
  void checkListsTheRightFaultsAtEverySplitSize(ReaderCase sample) throws IOException {
    for (String splitSize : List.of("1", "16", "1m")) {
      verifyFaults(sample, folder, List.of("--split-size=" + splitSize, "--threads=3"));
    }
  }

  static void verifyFaults(ReaderCase sample, Path folder, List<String> flags) throws IOException {
    List<Object> args = new ArrayList<>(List.of("check", sample.writeTo(folder), "--output=jsonl"));
    args.addAll(flags);
    sample.options().forEach((key, value) -> args.add("--" + key + "=" + value));
    Result result = Result.of(args.toArray());
    assertThat(result.exit()).as(result.err()).isEqualTo(sample.records().isEmpty() ? 0 : 1);
    sample.assertRecords(
        rows(result.out()).stream()
            .map(row -> Arrays.asList(row.get(1), row.get(4), row.get(5)))
            .toList());
  }

  static void verifyStats(ReaderCase sample, Path folder, List<String> flags) throws IOException {
    List<Object> args = new ArrayList<>(List.of("stats", sample.writeTo(folder), "--output=jsonl"));
    args.addAll(flags);
    args.addAll(sample.value() == null ? List.of() : List.of("--value=" + sample.value()));
    args.addAll(sample.by() == null ? List.of() : List.of("--by=" + sample.by()));
    sample.options().forEach((key, value) -> args.add("--" + key + "=" + value));
    Result result = Result.of(args.toArray());
    if (result.exit() != 0) {
      sample.assertError(result.error(sample.error() != null && sample.error().ofUsage() ? 2 : 1));
    } else {
      List<List<String>> rows = rows(result.out());
      sample.assertRecords(sample.by() != null ? rows : List.of(rows.get(0).subList(1, 2)));
    }
  }

  static List<List<String>> rows(String jsonLines) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(jsonLines)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_OBJECT) {
          rows.add(new ArrayList<>());
        } else if (token.isScalarValue()) {
          rows.get(rows.size() - 1).add(parser.getValueAsString());
        }
      }
    }
    return rows;
  }
}

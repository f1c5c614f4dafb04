package dev.linewise.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.linewise.LineRecord;
import dev.linewise.internal.io.storage.LocalStorage;
import dev.linewise.internal.problem.OptionSyntax;
import dev.linewise.internal.query.input.Inputs;
import dev.linewise.testkit.ReaderCase;
import dev.linewise.testkit.ReaderCases;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SharedCasesIT {

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#recordByRecord")
  void holdThroughMultiInputFormat(ReaderCase sample) {
    MultiInputFormat format = new MultiInputFormat();
    for (JobConf job : jobs(sample)) {
      sample.verify(
          () ->
              Tasks.read(
                  format,
                  job,
                  Tasks.splits(format, job),
                  (line, record) -> fields(sample, record)));
    }
  }

  @ParameterizedTest
  @MethodSource("dev.linewise.testkit.ReaderCases#sumsOfValues")
  void valuesMeanWhatTheyDoInStats(ReaderCase sample) {
    MultiInputFormat format = new MultiInputFormat();
    for (JobConf job : jobs(sample)) {
      sample.verifySum(
          () ->
              Tasks.read(
                  format,
                  job,
                  Tasks.splits(format, job),
                  (line, record) ->
                      record.hasValue(sample.value())
                          ? record.decimalField(sample.value())
                          : BigDecimal.ZERO));
    }
  }

  /** It has no fields, so it is held to the lines and texts that MultiInputFormat gives. */
  @ParameterizedTest
  @MethodSource("withoutDeclaredCharset")
  void holdThroughLineNumInputFormat(ReaderCase sample) {
    for (JobConf job : jobs(sample)) {
      job.setIfUnset("linewise.format", formatOf(sample));
      job.setIfUnset("linewise.charset", "UTF-8");
      List<String> expected = outcome(new MultiInputFormat(), job);
      assertThat(outcome(new LineNumInputFormat(), job)).isEqualTo(expected);
    }
  }

  /** What the other InputFormat would choose. */
  private String formatOf(ReaderCase sample) {
    List<String> path = List.of(folder.resolve(sample.file()).toString());
    return Inputs.of(sample.options(), OptionSyntax.PLAIN)
        .resolve(path, new LocalStorage())
        .get(0)
        .format()
        .name();
  }

  static List<ReaderCase> withoutDeclaredCharset() {
    return ReaderCases.all().stream()
        .filter(sample -> !new String(sample.content(), ISO_8859_1).contains("encoding="))
        .toList();
  }

  private static List<String> outcome(InputFormat<?, ?> format, JobConf job) {
    try {
      return Tasks.read(format, job);
    } catch (Exception e) {
      return List.of(e.toString());
    }
  }

  private List<JobConf> jobs(ReaderCase sample) {
    Path file = sample.writeTo(folder);
    int length = sample.content().length;
    return IntStream.of(1, 2, 3, 5, 8, 13, 34, length / 2, length)
        .filter(size -> size > length / 200)
        .distinct()
        .mapToObj(
            size -> {
              JobConf job = Tasks.job(file, size);
              sample.options().forEach((key, value) -> job.set("linewise." + key, value));
              return job;
            })
        .toList();
  }

  private static List<Object> fields(ReaderCase sample, LineRecord record) {
    List<Object> values = new ArrayList<>();
    sample.fields().forEach(name -> values.add(record.field(name)));
    return values;
  }
}

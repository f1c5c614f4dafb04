package dev.linewise.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hadoop's own bzip2 files, in which a block ends at a line's CR. The build unpacks them. */
class BoundaryFilesIT {
  @ParameterizedTest
  @CsvSource({
    "blockEndingInCR.txt.bz2, 41052, 136497, 136500",
    "blockEndingInCRThenLF.txt.bz2, 41052, 136497, 136500",
    "recordSpanningMultipleSplits.txt.bz2, 4, 1, 12"
  })
  void giveTheLinesOfAnotherDecoderAtEachCutAroundTheBlocksEnd(
      String name, int lines, int firstSize, int lastSize) throws Exception {
    Path file = Path.of("target/boundary-files", name).toAbsolutePath();
    List<String> expected = new ArrayList<>();
    try (BZip2CompressorInputStream in =
        new BZip2CompressorInputStream(Files.newInputStream(file))) {
      new String(in.readAllBytes(), UTF_8)
          .lines()
          .forEach(line -> expected.add((expected.size() + 1) + ":" + line));
    }
    assertThat(expected).hasSize(lines);
    LineNumInputFormat format = new LineNumInputFormat();
    for (int cut = firstSize; cut <= lastSize; cut++) {
      List<FileSplit> halves = List.of(range(file, 0, cut), range(file, cut, Files.size(file)));
      assertThat(Tasks.read(format, Tasks.job(file, cut), halves)).isEqualTo(expected);
    }
    for (long pieces : new long[] {2, 99}) {
      JobConf job = Tasks.job(file, Files.size(file) / pieces);
      assertThat(Tasks.splits(format, job)).hasSizeGreaterThanOrEqualTo(lines > 4 ? 2 : 1);
      assertThat(Tasks.read(format, job)).isEqualTo(expected);
    }
  }

  private static FileSplit range(Path file, long from, long to) {
    return new FileSplit(new org.apache.hadoop.fs.Path(file.toUri()), from, to - from, null);
  }
}
